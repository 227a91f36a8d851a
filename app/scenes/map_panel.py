"""The contours of J, with the descent's path across them."""

import numpy as np

from ..maths.cost import Array
from .axes import linear
from .close_up import close_up
from .plane import Plane, gone
from .shapes import Coordinate, Mark, Panel, fixed, mark, moving, panel
from .subject import Subject, Track


def map_panel(subject: Subject) -> Panel:
    plane = Plane(subject)
    x_axis, y_axis = (
        linear(subject.parameter_title(j), plane.bounds(i), subject.lang)
        for i, j in enumerate(subject.view.pair)
    )

    def xy(points: Array) -> tuple[list[Coordinate], list[Coordinate]]:
        return fixed(points[:, 0], x_axis), fixed(points[:, 1], y_axis)

    marks = [
        mark("contour", "area", "contour", *xy(ring), size=0.7, opacity=0.075) for ring in plane.contours()
    ]
    own, *pins = subject.tracks
    for pin in pins:
        marks += pinned_marks(pin, *xy(pin.theta @ plane.project.T))

    path = own.theta @ plane.project.T
    head_x, head_y = moving(plane.project)
    marks += own_marks(own, *xy(path), head_x, head_y)
    marks.append(mark("steps", "points", "accent", *xy(path[:12]), size=4.5, since=own.iterations[:12]))
    for name, point in (("start", path[:1]), ("minimum", plane.minimum[None])):
        marks.append(mark(name, "points", "ink", *xy(point), size=9 if name == "start" else 15, hollow=True))
        # Each label goes on the side that faces away from the other end of the path.
        above = (name == "start") == (path[0, 1] > plane.minimum[1])
        marks.append(
            mark(
                f"{name}-label",
                "label",
                "ink",
                *xy(point),
                text=subject.say(f"chart.{name}"),
                side="top" if above else "bottom",
            )
        )
    if "arrow" in subject.view.show:
        marks.append(_downhill(subject, plane))
    marks.append(mark("head", "points", "accent", [head_x], [head_y], size=11, inside=True))
    if subject.bounces(subject.run):
        marks += close_up(subject, plane)
    if subject.run.descent.diverges:
        marks += gone(subject, plane.window, path, "chart.gone")

    result = panel("map", subject.say("chart.map"), _notes(subject, plane), x_axis, y_axis, marks)
    result["square"] = plane.square
    origin = subject.problem.optimum - plane.to_theta @ plane.minimum
    result["pick"] = np.column_stack([origin, plane.to_theta]).tolist()
    return result


def own_marks(
    track: Track, x: list[Coordinate], y: list[Coordinate], head_x: Coordinate, head_y: Coordinate
) -> list[Mark]:
    """The run so far, ending exactly at its head, over a faint trace of where it will go."""
    return [
        mark("future", "line", "accent", x, y, size=1, opacity=0.25),
        mark("path", "line", "accent", [*x, head_x], [*y, head_y], size=2.2, since=[*track.iterations, 0]),
    ]


def pinned_marks(track: Track, x: list[Coordinate], y: list[Coordinate]) -> list[Mark]:
    name = colour = track.colour
    return [
        mark(f"{name}-future", "line", colour, x, y, size=1, opacity=0.4),
        mark(f"{name}-path", "line", colour, x, y, size=1.8, since=track.iterations),
        mark(f"{name}-head", "points", colour, x, y, size=8, since=track.iterations, last=True, inside=True),
    ]


def _downhill(subject: Subject, plane: Plane) -> Mark:
    """Where −gradient points: the way a batch step would go from here."""
    landscape = subject.run.landscape
    pull = plane.project @ landscape.to_data @ landscape.hessian @ landscape.from_data / landscape.steepest
    tail_x, tail_y = moving(plane.project)
    tip_x, tip_y = moving(plane.project - pull, pull @ subject.problem.optimum)
    return mark("downhill", "arrow", "ink", [tail_x, tip_x], [tail_y, tip_y], size=2)


def _notes(subject: Subject, plane: Plane) -> list[str]:
    if subject.problem.size > 2:
        return [subject.say("chart.shadow")]
    if subject.scaled:
        return [subject.say("chart.scaled")]
    if subject.setup.scaling != "none":
        return [subject.say("chart.unscaled")]
    return [subject.say("chart.rings" if plane.square else "chart.oblique")]
