"""A run to take away: its numbers, or a script that reproduces them."""

from collections.abc import Callable
from inspect import getsource
from textwrap import fill, indent

import numpy as np

from ..datasets.dataset import MAX_EDITABLE_ROWS, Dataset
from ..maths import cost, holdout, methods, terms
from ..maths.cost import Array
from ..maths.scaling import SCALINGS
from .frames import samples
from .run import Run

EVERY_ITERATION_UP_TO = 10_000


def last_iteration(run: Run, iteration: int) -> int:
    """Exports go up to the iteration on screen; from a run that hasn't begun, to its end."""
    return min(iteration, run.descent.max_iteration) or run.end


def history(run: Run, last: int) -> dict[str, Array]:
    """Columns by name: every early iteration, then a thousand more, ever further apart."""
    k = np.union1d(np.arange(min(last, EVERY_ITERATION_UP_TO) + 1), samples(last, 1000, pairs=True))
    w = run.descent.at(k)
    theta, test_cost = run.landscape.theta(w), run.landscape.test_cost(w)
    theta[0] = run.start
    return {
        "iteration": k,
        **{f"theta{j}": column for j, column in enumerate(theta.T)},
        "cost": run.landscape.cost(w),
        **({} if test_cost is None else {"test_cost": test_cost}),
    }


def script(run: Run, data: Dataset, last: int) -> str:
    """Plain numpy. Its functions are the engine's own source, so the two can't drift apart."""
    setup, method = run.setup, run.method
    scaled = setup.scaling != "none"
    names = ["x", *(f"x{n}" for n in range(2, data.x.shape[1] + 1)), "y"]
    quoted: list[Callable[..., object]] = [terms.with_ones, cost.cost, cost.gradient, method.rule]
    lines = ["# The data: one row per example, y last.", _table(data)]

    if setup.holdout:
        quoted.append(holdout.held_out)
        lines.append(f"data = data[~held_out(len(data), share={setup.holdout}, seed={setup.seed})]")
    lines += [f"{', '.join(names)} = data.T.copy()", "", "# The model: h(x) = θ₀ + θ₁·(first term) + …"]
    lines.append(f"terms = np.array([{', '.join(terms.TERMS[name].code for name in setup.terms)}]).T")
    if scaled:
        quoted.append(SCALINGS[setup.scaling])
        lines += [f"offset, spread = {setup.scaling}(terms)", "terms = (terms - offset) / spread"]
    lines += ["X = with_ones(terms)", "", "# The descent.", f"alpha = {run.alpha!r}"]
    lines += [f"theta, memory = np.array({run.descent.start.tolist()}), {{}}"]
    if method.sampled:
        quoted.append(methods.minibatches)
        lines.append(f"batches = minibatches(len(y), size={setup.batch_size}, seed={setup.seed})")
    lines.append(f"for _ in range({last:_}):")
    if method.sampled:
        lines += ["    rows = next(batches)", "    g = gradient(theta, X[rows], y[rows])"]
    else:
        lines.append("    g = gradient(theta, X, y)")
    lines += [f"    theta, memory = {method.rule.__name__}(theta, g, alpha, memory)", ""]
    lines.append('print("J =", cost(theta, X, y))')
    if scaled:
        lines += [
            "",
            "# Back to the data's own units.",
            "theta[1:] /= spread",
            "theta[0] -= theta[1:] @ offset",
        ]
    lines.append('print("theta =", theta.tolist())')

    head = '"""Gradient descent, exported from Thalweg."""\n\nfrom __future__ import annotations\n\n'
    head += "import numpy as np\n\nArray, Memory = np.ndarray, dict\n"
    return "\n\n".join([head, *map(getsource, quoted), "\n".join(lines) + "\n"])


def _table(data: Dataset) -> str:
    if len(data.y) > MAX_EDITABLE_ROWS:
        return (
            "# It is too long to list: download it as data.csv, next to this file.\n"
            'data = np.loadtxt("data.csv", delimiter=",", skiprows=1, encoding="utf-8")'
        )
    rows = (f"({','.join(map(repr, row))})," for row in np.column_stack([data.x, data.y]).tolist())
    wrapped = fill(" ".join(rows), 100, break_long_words=False, break_on_hyphens=False)
    return f"data = np.array([\n{indent(wrapped, '    ')}\n])"
