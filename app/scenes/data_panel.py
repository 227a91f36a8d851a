"""The data with the model over it: a curve for one column, predicted against actual for several."""

import numpy as np

from ..maths.cost import Array
from ..maths.terms import TERMS, evaluate, with_ones
from ..text import number
from .axes import linear, padded, with_zero
from .shapes import Axis, Coordinate, Mark, Panel, fixed, mark, moving, panel
from .subject import Subject

CURVE_POINTS = 120
EARLIER_LINES = 10


def data_panel(subject: Subject) -> Panel:
    sample = subject.sample
    notes = []
    if len(sample.y) < sample.total:
        notes.append(subject.say("chart.sampled", shown=len(sample.y), total=sample.total))
    X = with_ones(evaluate(subject.setup.terms, sample.x))
    return _curve(subject, X, notes) if len(subject.columns) == 1 else _against_actual(subject, X, notes)


def _curve(subject: Subject, X: Array, notes: list[str]) -> Panel:
    sample, view, optimum = subject.sample, subject.view, subject.problem.optimum
    (column,) = subject.columns
    x, y = sample.x[:, column], sample.y
    xs, ys = [x.min(), x.max()], [y.min(), y.max()]
    if subject.question is not None:
        xs += view.predict
        ys += [*(subject.question @ optimum), *([] if view.asking is None else [view.asking])]
    straight = all(TERMS[name].function is np.asarray for name in subject.setup.terms)
    x_axis = linear(subject.labels[column], padded(with_zero(xs) if straight else xs), subject.lang)
    y_axis = linear(subject.labels[-1], padded(with_zero(ys), 0.06 if straight else 0.15), subject.lang)

    # Two points make a line, unless it can get so steep that they are cut off at different distances.
    grid = np.linspace(*x_axis["range"], 2 if straight and not subject.run.descent.diverges else CURVE_POINTS)
    basis = with_ones(evaluate(subject.setup.terms, np.repeat(grid[:, None], column + 1, axis=1)))
    defined = np.isfinite(basis).all(axis=1)
    grid, basis = grid[defined], basis[defined]
    across, curve = grid.tolist(), moving(basis)

    marks = []
    if "residuals" in view.show:
        marks.append(
            _residuals(
                [
                    *zip(across, curve, [None] * len(grid), strict=True),
                    *zip(x.tolist(), moving(X), y.tolist(), strict=True),
                ]
            )
        )
    marks += _points(subject, x.tolist(), y.tolist())
    if "best" in view.show:
        marks.append(
            mark("best", "line", "best", across, fixed(basis @ optimum, y_axis), size=1.5, dashed=True)
        )
    if subject.bounces(subject.run):
        marks.append(_earlier_lines(subject, across, basis, y_axis))
        notes.append(subject.say("chart.earlier_lines"))
    marks.append(mark("preview", "line", "ink", across, curve, size=1.5, opacity=0.6, preview=True))
    marks.append(mark("model", "line", "accent", across, curve, size=3))
    if subject.question is not None:
        marks += _question(subject, view.predict[0], *moving(subject.question))
    return panel(
        "data", subject.say("chart.data" if straight else "chart.data_curve"), notes, x_axis, y_axis, marks
    )


def _against_actual(subject: Subject, X: Array, notes: list[str]) -> Panel:
    y, name = subject.sample.y, subject.labels[-1]
    best = X @ subject.problem.optimum
    bounds = padded(with_zero([y.min(), y.max(), best.min(), best.max()]))
    x_axis = linear(subject.say("chart.actual", name=name), bounds, subject.lang)
    y_axis = linear(subject.say("chart.predicted", name=name), bounds, subject.lang)
    actual, predicted = y.tolist(), moving(X)

    marks = [mark("diagonal", "line", "muted", bounds, bounds, size=1.5)]
    if "residuals" in subject.view.show:
        marks.insert(0, _residuals(list(zip(actual, actual, predicted, strict=True))))
    if "best" in subject.view.show:
        marks.append(mark("best", "points", "best", actual, fixed(best, y_axis), size=4, opacity=0.6))
    marks += _points(subject, actual, predicted, "accent")
    notes.append(subject.say("chart.diagonal"))
    return panel("data", subject.say("chart.against"), notes, x_axis, y_axis, marks)


def _points(subject: Subject, x: list[Coordinate], y: list[Coordinate], colour: str = "point") -> list[Mark]:
    size, opacity = (9, 0.9) if len(x) <= 40 else (6, 0.5)
    train, test = (np.flatnonzero(rows).tolist() for rows in (~subject.sample.test, subject.sample.test))
    marks = [
        mark(
            "points",
            "points",
            colour,
            [x[i] for i in train],
            [y[i] for i in train],
            size=size,
            opacity=opacity,
            hover=True,
        )
    ]
    if test:
        marks.append(
            mark(
                "test",
                "points",
                "test",
                [x[i] for i in test],
                [y[i] for i in test],
                size=size,
                hollow=True,
                hover=True,
            )
        )
    return marks


def _residuals(stops: list[tuple[float, Coordinate, Coordinate]]) -> Mark:
    """One line that runs along the model and out to each point and back: far cheaper than a line each."""
    x: list[Coordinate] = []
    y: list[Coordinate] = []
    for across, on_model, point in sorted(stops, key=lambda stop: stop[0]):
        detour = [on_model] if point is None else [on_model, point, on_model]
        x += [across] * len(detour)
        y += detour
    return mark("residuals", "line", "accent", x, y, size=1, opacity=0.45)


def _earlier_lines(subject: Subject, across: list[float], basis: Array, y_axis: Axis) -> Mark:
    """The first steps' lines stay, faintly: a still picture then shows the model swinging."""
    track = subject.tracks[0]
    x: list[Coordinate] = []
    y: list[Coordinate] = []
    since: list[int] = []
    for k, theta in zip(track.iterations[:EARLIER_LINES], track.theta, strict=False):
        x += [*across, None]
        y += [*fixed(basis @ theta, y_axis), None]
        since += [k + 1] * (len(across) + 1)
    return mark("earlier", "line", "accent", x, y, size=1, opacity=0.35, since=since)


def _question(subject: Subject, x: float, predicted: Coordinate) -> list[Mark]:
    marks = [mark("prediction", "points", "accent", [x], [predicted], size=11, hollow=True)]
    if (asking := subject.view.asking) is not None:
        text = number(asking, subject.lang, 6) + subject.unit("\u00a0{y}")
        marks.insert(0, mark("gap", "line", "ink", [x, x], [asking, predicted], size=1.5))
        marks.append(mark("asking", "points", "ink", [x], [asking], size=10))
        marks.append(mark("asking-label", "label", "ink", [x], [asking], text=text, side="top"))
    return marks
