"""A run: a setup with its defaults worked out and its descent ready to be read at any iteration."""

from collections.abc import Callable, Iterator
from decimal import ROUND_DOWN, Context
from itertools import repeat
from math import ceil, log10

import numpy as np

from ..datasets.dataset import Dataset
from ..errors import Refusal
from ..maths.cost import Array
from ..maths.descent import BLOW_UP, HIGHEST_COST, Descent
from ..maths.holdout import held_out
from ..maths.jump import Jump
from ..maths.landscape import Landscape
from ..maths.methods import METHODS, minibatches
from ..maths.problem import Problem
from ..maths.terms import evaluate, with_ones
from ..maths.walk import Walk
from .setup import Setup

# Up to here a walk uses the rows themselves, as the exported script does. Compressed rows round
# differently, and RMSProp and Adam amplify any difference once they hover.
FEW_ROWS = 2000


def round_down(rate: float, digits: int) -> float:
    """A limit rounded to the nearest could diverge when typed back in."""
    return float(Context(digits, ROUND_DOWN).create_decimal(repr(rate)))


class Run:
    """`dataset` is called only by methods that need the rows; a run keeps none of them."""

    def __init__(self, setup: Setup, problem: Problem, dataset: Callable[[], Dataset]) -> None:
        self.setup, self.problem = setup, problem
        self.landscape = landscape = Landscape(problem, setup.scaling)
        self.method = method = METHODS[setup.method]
        self.default_alpha = landscape.default_rate(method, setup.batch_size)
        self.alpha = setup.alpha or self.default_alpha
        self.start = np.zeros(problem.size) if setup.start is None else np.array(setup.start)
        if len(self.start) != problem.size:
            raise Refusal("model.start_length", count=len(self.start), parameters=problem.size)

        with np.errstate(all="ignore"):
            start = landscape.from_data @ self.start
            if not landscape.cost(start) < HIGHEST_COST / BLOW_UP:
                raise Refusal("model.start_too_far")
            self.descent: Descent = (
                Jump(landscape, self.alpha, start)
                if setup.method == "batch"
                else Walk(landscape, method, self.alpha, start, self._tables(dataset))
            )
        if self.descent.max_iteration == 0:
            raise Refusal("model.overflow", alpha=self.alpha, default=self.default_alpha)

        self.nbytes = self.descent.nbytes + problem.nbytes
        self.limit = self.descent.limit and round_down(self.descent.limit, 4)
        self.fast_alpha = round_down((1 + 1e-12) / landscape.steepest, 2)
        """1/λmax: the largest rate at which batch descent never overshoots."""
        self.digits = min(max(3, 2 + ceil(log10(problem.condition))), 15)
        """Significant digits of θ that give predictions to about three: more when terms cancel out."""

    def _tables(self, dataset: Callable[[], Dataset]) -> Iterator[tuple[Array, Array]]:
        setup = self.setup
        if not self.method.sampled and self.problem.train.rows > FEW_ROWS:
            return repeat((self.landscape.X, self.landscape.y))
        data = dataset()
        train = ~held_out(len(data.y), setup.holdout, setup.seed)
        offset, spread = self.problem.scalings[setup.scaling]
        X, y = with_ones((evaluate(setup.terms, data.x[train]) - offset) / spread), data.y[train]
        if self.method.sampled:
            return ((X[rows], y[rows]) for rows in minibatches(len(y), setup.batch_size, setup.seed))
        return repeat((X, y))

    def theta(self, iterations: list[int]) -> Array:
        return self.landscape.theta(self.descent.at(np.array(iterations, dtype=np.int64)))

    @property
    def end(self) -> int:
        """Where watching stops being useful: convergence, or else the run's limit."""
        converges_at = self.descent.converges_at
        return self.descent.max_iteration if converges_at is None else converges_at
