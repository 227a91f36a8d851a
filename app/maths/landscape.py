"""The surface that a descent walks on: J as a function of w, the parameters of the scaled terms.

Without scaling, w is θ.
"""

import numpy as np

from .cost import Array, cost, gradient
from .methods import Method
from .problem import Problem


class Landscape:
    def __init__(self, problem: Problem, scaling: str) -> None:
        self.problem = problem
        self.to_data, self.from_data = problem.to_data(scaling), problem.from_data(scaling)
        rescale = problem.restandardise(scaling)
        self.X, self.y = problem.train.X @ rescale, problem.train.y
        self._test = problem.test and (problem.test.X @ rescale, problem.test.y)
        self.optimum = self.from_data @ problem.optimum

        # X/√m = U·diag(σ)·Vᵀ. V's columns are the bowl's axes and σ² its curvature λ along each.
        # Factoring the longest columns first keeps the small σ accurate when sizes differ wildly.
        order = np.argsort(-np.linalg.norm(self.X, axis=0), kind="stable")
        self.U, self.sigma, Vt = np.linalg.svd(self.X[:, order] / np.sqrt(len(self.X)), full_matrices=False)
        self.V = Vt.T[np.argsort(order)]
        self.steepest = float(self.sigma[0] ** 2)
        """λmax."""

    def theta(self, w: Array) -> Array:
        return w @ self.to_data.T

    def cost(self, w: Array) -> Array:
        return cost(w, self.X, self.y)

    def gradient(self, w: Array) -> Array:
        return gradient(w, self.X, self.y)

    def test_cost(self, w: Array) -> Array | None:
        return cost(w, *self._test) if self._test else None

    @property
    def hessian(self) -> Array:
        """H, such that the gradient is H·(w − optimum)."""
        return self.X.T @ self.X / len(self.X)

    def rate_limit(self, method: Method) -> float | None:
        """The α above which the method diverges, give or take rounding."""
        return method.limit and method.limit * (1 + 1e-12) / self.steepest

    def default_rate(self, method: Method, batch_size: int) -> float:
        if method.limit is None:
            # A move of this length along the steepest axis changes predictions by about y's own size.
            rate = method.rate * self.problem.y_size / float(self.sigma[0])
        else:
            rate = method.rate / self.steepest
        if method.sampled:
            # Sampling keeps J about α·Σλ / (2·batch size) of itself above its minimum: aim at 0.5%.
            rate = min(rate, 0.01 * min(batch_size, self.problem.train.rows) / float((self.sigma**2).sum()))
        return float(f"{rate:.0e}")
