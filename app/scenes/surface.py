"""J as a surface in three dimensions. Only Plotly draws it."""

from typing import TypedDict

import numpy as np

from .plane import Plane
from .shapes import COST, Coordinate, following, moving
from .subject import Subject

GRID = 41


class Surface(TypedDict):
    titles: list[str]
    x: list[float]
    y: list[float]
    z: list[list[float]]
    path: list[list[Coordinate]]
    """x, y and z of each sample, then of the head."""
    since: list[int]


def surface(subject: Subject) -> Surface:
    plane, track = Plane(subject), subject.tracks[0]
    x, y = (np.linspace(*plane.bounds(axis), GRID) for axis in (0, 1))
    points = np.column_stack([track.theta @ plane.project.T, track.cost])
    return {
        "titles": [*map(subject.symbol, subject.view.pair), "J"],
        "x": x.tolist(),
        "y": y.tolist(),
        "z": plane.cost(np.stack(np.meshgrid(x, y), axis=-1)).tolist(),
        "path": [*points.tolist(), [*moving(plane.project), following(COST)]],
        "since": [*track.iterations, 0],
    }
