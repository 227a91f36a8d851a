"""Batch descent without the loop: any iteration costs the same as the first.

Along an axis of the bowl with curvature λ = σ², one step multiplies the distance to the minimum by
1 − αλ. So k steps multiply it by (1 − αλ)ᵏ. docs/maths.md has the derivation.
"""

from collections.abc import Callable

import numpy as np

from .cost import Array
from .descent import HIGHEST_COST, Descent, Flags, Iterations
from .landscape import Landscape
from .methods import METHODS

MAX_ITERATION = 10**15  # JavaScript counts exactly up to here


class Jump(Descent):
    def __init__(self, landscape: Landscape, alpha: float, start: Array) -> None:
        super().__init__(landscape, METHODS["batch"], alpha, start)
        X, y, sigma = landscape.X, landscape.y, landscape.sigma
        # A rate on the limit bounces for ever: don't let rounding push it over.
        pace = np.minimum(alpha * sigma**2, np.inf if self.diverges else 2)
        self.factor: Array = 1 - pace
        self._gentle = pace < 0.5
        self._log_factor = np.log1p(-np.where(self._gentle, pace, 0))
        residual = landscape.U.T @ (y - X @ start) / np.sqrt(len(y))
        self._distance = np.divide(residual, sigma, out=np.zeros_like(sigma), where=sigma > 0)

        self.max_iteration, self.converges_at = MAX_ITERATION, None
        with np.errstate(all="ignore"):
            if self.diverges:
                self.max_iteration = self._last_iteration()
            else:
                self.converges_at = _first(lambda k: self._reached(k) & self._reached(k + 1))

    def at(self, k: Iterations) -> Array:
        steps = k[:, None]
        # 1 − αλ rounds to 1 along a very flat axis, so there the power goes through log1p and expm1.
        covered = np.where(self._gentle, -np.expm1(steps * self._log_factor), 1 - self.factor**steps)
        # Measure from the nearer end of the run: from the other, large terms would cancel.
        V = self.landscape.V
        from_start = self.start + (covered * self._distance) @ V.T
        from_end = self.landscape.optimum + ((covered - 1) * self._distance) @ V.T
        past_halfway = (np.abs(covered - 1) < 0.5).all(axis=1, keepdims=True)
        return np.asarray(np.where(past_halfway, from_end, from_start))

    def converged(self, k: Iterations, theta: Array) -> Flags:
        return self.landscape.problem.reached(theta)

    def _reached(self, k: Iterations) -> Flags:
        return self.converged(k, self.landscape.theta(self.at(k)))

    def _last_iteration(self) -> int:
        last = _first(lambda k: ~(self.landscape.cost(self.at(k)) <= self.ceiling)) or MAX_ITERATION
        return last if self.landscape.cost(self.at(np.array([last])))[0] < HIGHEST_COST else last - 1


def _first(holds: Callable[[Iterations], Flags]) -> int | None:
    """The iteration from which something stays true, by trying many at once and closing in."""
    k = np.concatenate([[0], np.geomspace(1, MAX_ITERATION, 100).round().astype(np.int64)])
    while True:
        failures = np.flatnonzero(~holds(k))
        if len(failures) == 0:
            return int(k[0])
        if failures[-1] == len(k) - 1:
            return None
        low, high = k[failures[-1] : failures[-1] + 2]
        if high - low == 1:
            return int(high)
        k = low + (high - low) * np.arange(65) // 64
