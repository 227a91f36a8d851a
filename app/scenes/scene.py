"""A scene: all that a page or a picture needs, for one setup and one view."""

from collections.abc import Callable
from functools import cached_property

from ..runs.frames import Frame, frames
from .cost_panel import cost_panel
from .data_panel import data_panel
from .legend import Entry, legend
from .map_panel import map_panel
from .readouts import readouts, sums
from .shapes import Coordinate, Panel
from .slice_panel import slice_panel
from .subject import Subject

CHARTS: dict[str, Callable[[Subject], Panel]] = {
    "data": data_panel,
    "map": map_panel,
    "cost": cost_panel,
    "slice": slice_panel,
}


class Scene(Subject):
    @cached_property
    def frame(self) -> Frame:
        return frames(self.run, [self.view.iteration])[0]

    @cached_property
    def charts(self) -> dict[str, Panel]:
        return {name: CHARTS[name](self) for name in self.view.panels if name in CHARTS}

    @cached_property
    def legend(self) -> list[Entry]:
        return legend(self)

    @cached_property
    def sums(self) -> dict[str, Coordinate]:
        return sums(self)

    @cached_property
    def readouts(self) -> dict[str, float | None]:
        return readouts(self.frame, self.sums)

    @property
    def title(self) -> str:
        return self.view.title or self.say("page.title")

    @property
    def diagnosis(self) -> str:
        found = self.frame["diagnosis"]
        return self.say(f"live.{found['kind']}", **found["values"])

    @property
    def credit(self) -> str:
        return self.say(f"builtin.credit_{self.setup.dataset.split('-')[0]}") if self.builtin else ""
