"""The lesson's figures, as links that any author could write, and the cues by which the prose drives them."""

from typing import NamedTuple
from urllib.parse import parse_qsl

from ..runs import links
from .polynomials import TRAINED, polynomial


def _wave(degree: int) -> str:
    return links.query(links.pairs(polynomial(degree, seed=2), always={"terms"}), iteration=TRAINED)


FIGURES = {
    "question": "panels=data&controls=predict&predict=45&asking=700&iteration=1000000",
    "model": "panels=data&controls=theta&start=100,4",
    "data": "panels=data,table&controls=none&start=100,4",
    "cost": "panels=data,map&controls=theta&show=residuals&start=100,4",
    "slope": "panels=slice&controls=theta,step&start=223,1",
    "descent": "panels=data,map&controls=step,jumps,play,reset",
    "rate": "panels=data,map&controls=rate,step,reset&iteration=10",
    "scaling": "panels=data,map&controls=scaling,step,play,reset&iteration=10",
    "testing": f"panels=data,metrics&controls=none&{_wave(9)}",
}


class Cue(NamedTuple):
    """What a link in the prose asks of a figure: the host script's `data-configure`, `-step` and `-play`."""

    figure: str
    configure: str = ""
    step: int = 0
    play: bool = False

    def pairs(self) -> links.Pairs:
        """The link of the figure once it has taken the cue."""
        fields = dict(parse_qsl(FIGURES[self.figure])) | dict(parse_qsl(self.configure, True))
        if self.step:
            fields["iteration"] = str(int(fields.get("iteration", 0)) + self.step)
        return [(name, value) for name, value in fields.items() if value]


CUES = {
    "lift": Cue("model", "start=300,4"),
    "tilt": Cue("model", "start=300,9"),
    "poor": Cue("cost", "start=100,4"),
    "fair": Cue("cost", "start=150,7"),
    "steep_down": Cue("slope", "start=223,1&iteration=0"),
    "gentle_down": Cue("slope", "start=223,5.5&iteration=0"),
    "gentle_up": Cue("slope", "start=223,8.5&iteration=0"),
    "steep_up": Cue("slope", "start=223,13&iteration=0"),
    "first": Cue("descent", "iteration=0", step=1),
    "early": Cue("descent", "iteration=0", step=10),
    "whole": Cue("descent", "iteration=0", play=True),
    "timid": Cue("rate", "alpha=0.00001&iteration=10"),
    "zigzag": Cue("rate", "alpha=0.0004&iteration=10"),
    "wild": Cue("rate", "alpha=0.00045&iteration=10"),
    "unscaled": Cue("scaling", "scaling=none&alpha=&iteration=10"),
    "scaled": Cue("scaling", "scaling=standard&alpha=&iteration=0", play=True),
    "stiff": Cue("testing", _wave(1)),
    "supple": Cue("testing", _wave(3)),
    "contorted": Cue("testing", _wave(9)),
}
