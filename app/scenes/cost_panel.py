"""J against iterations, on log axes."""

import numpy as np

from .axes import logarithmic
from .map_panel import own_marks, pinned_marks
from .shapes import COST, ITERATION, TEST_COST, Panel, fixed, following, mark, panel
from .subject import Subject

# A log axis has no zero, so iteration 0 is drawn here, on its left edge.
ZERO = 0.4


def cost_panel(subject: Subject) -> Panel:
    own, *pins = subject.tracks
    least = subject.problem.least_cost
    costs = np.concatenate(
        [track.cost for track in subject.tracks] + ([] if own.test_cost is None else [own.test_cost])
    )
    highest = min(max(float(costs.max()), least), 1e280) or 1.0
    # A perfect fit goes down to rounding noise, which would take up most of the axis.
    floor = 1e-12 * min(highest, subject.problem.y_size**2)
    y_axis = logarithmic(
        subject.cost_title(), max(min(float(costs.min()), least), floor), highest, subject.lang
    )
    x_axis = logarithmic(
        subject.say("chart.iteration"), 1, max(track.iterations[-1] for track in subject.tracks), subject.lang
    )
    bottom, top = y_axis["range"]
    y_axis["range"] = (bottom - 0.12 * (top - bottom), top)  # room for the minimum's label, under every curve
    edge = float(np.log10(ZERO))
    x_axis["range"] = (edge, x_axis["range"][1])
    x_axis["ticks"] = [
        (edge, "0"),
        *(tick for tick in x_axis["ticks"] if tick[0] > 0.06 * x_axis["range"][1] + edge),
    ]

    lowest = max(least, floor)
    far = 10 ** x_axis["range"][1]
    label = subject.say("chart.least", cost=least if least > floor else 0)
    marks = [
        mark("minimum", "line", "muted", [0, far], [lowest, lowest], size=1, dashed=True),
        mark(
            "minimum-label",
            "label",
            "muted",
            [10 ** (edge + 0.5 * (x_axis["range"][1] - edge))],
            [lowest],
            text=label,
            side="bottom",
        ),
    ]
    for pin in pins:
        marks += pinned_marks(pin, list(pin.iterations), fixed(pin.cost, y_axis))
    now = following(ITERATION)
    if own.test_cost is not None:
        x, y = own.iterations, fixed(np.minimum(own.test_cost, highest), y_axis)
        marks.append(mark("test-future", "line", "test", x, y, size=1, opacity=0.35))
        marks.append(
            mark("test", "line", "test", [*x, now], [*y, following(TEST_COST)], size=2, since=[*x, 0])
        )
        marks.append(
            mark(
                "test-head", "points", "test", [now], [following(TEST_COST)], size=9, hollow=True, inside=True
            )
        )
    marks += own_marks(own, list(own.iterations), fixed(own.cost, y_axis), now, following(COST))
    marks.append(mark("head", "points", "accent", [now], [following(COST)], size=11, inside=True))
    return panel(
        "cost", subject.say("chart.cost_curve"), [subject.say("chart.log_axes")], x_axis, y_axis, marks
    )
