"""What every descent offers, whether it jumps to an iteration or walks there."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from .cost import Array
from .landscape import Landscape
from .methods import Method

Iterations = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A diverging run ends once its cost has grown this many times.
BLOW_UP = 1e6
# No cost above this is reported: the charts still have to do arithmetic with it.
HIGHEST_COST = 1e250


class Descent(ABC):
    max_iteration: int
    converges_at: int | None
    """The first iteration from which it stays converged, if there is one."""
    diverges: bool
    nbytes = 4_000

    def __init__(self, landscape: Landscape, method: Method, alpha: float, start: Array) -> None:
        self.landscape, self.method, self.alpha, self.start = landscape, method, alpha, start
        self.limit = landscape.rate_limit(method)
        self.diverges = self.limit is not None and alpha > self.limit
        self.first_cost = float(landscape.cost(start))
        # From a start that fits perfectly, growth a millionfold would still be rounding noise.
        self.ceiling = min(BLOW_UP * max(self.first_cost, 1e-12 * landscape.problem.y_size**2), HIGHEST_COST)

    @abstractmethod
    def at(self, k: Iterations) -> Array:
        """w at each of these iterations: shape (len(k), n)."""

    @abstractmethod
    def converged(self, k: Iterations, theta: Array) -> Flags:
        """Whether it has converged at each of these iterations, where it stands at θ."""

    def diverged(self, k: Iterations, cost: Array) -> Flags:
        return (cost > self.first_cost) & (k > 0) & self.diverges

    def workings(self, k: Iterations, w: Array) -> dict[str, Array]:
        """What the step out of each of these iterations uses: the gradient g, and the method's memory."""
        return {"g": self.landscape.gradient(w)}
