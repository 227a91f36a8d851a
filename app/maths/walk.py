"""The plain loop, for the methods that have no closed form. It runs once, and is then looked up."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from .cost import Array, gradient
from .descent import HIGHEST_COST, Descent, Flags, Iterations
from .landscape import Landscape
from .methods import Memory, Method

MAX_ITERATION = 10_000
# A noisy method has converged once J, on average, stays within this share of its minimum.
NOISE = 0.02
SMOOTHING = 50


class Walk(Descent):
    """`tables` yields the (X, y) on which each step takes its gradient."""

    def __init__(
        self,
        landscape: Landscape,
        method: Method,
        alpha: float,
        start: Array,
        tables: Iterator[tuple[Array, Array]],
    ) -> None:
        super().__init__(landscape, method, alpha, start)
        history: dict[str, list[Any]] = defaultdict(list)
        w = start
        memory: Memory = {}
        with np.errstate(all="ignore"):
            for _ in range(MAX_ITERATION + 1):
                g = gradient(w, *next(tables))
                history["w"].append(w)
                history["g"].append(g)
                w, memory = method.rule(w, g, alpha, memory)
                for name, value in memory.items():
                    history[name].append(value)
            self._workings = {name: np.array(values) for name, values in history.items() if name != "t"}
            self._w = self._workings.pop("w")
            costs = landscape.cost(self._w)
            if method.limit is None:
                self._workings["direction"] = -np.diff(self._w, axis=0, append=[w]) / alpha
        self.nbytes = self._w.nbytes * (1 + len(self._workings))

        # An adaptive method may overshoot a millionfold and still come back.
        blown = np.flatnonzero(~(costs <= (self.ceiling if method.limit else HIGHEST_COST)))
        self.max_iteration = MAX_ITERATION
        if len(blown):
            self.diverges = True
            self.max_iteration = int(blown[0] if costs[blown[0]] < HIGHEST_COST else blown[0] - 1)
        costs = costs[: self.max_iteration + 1]
        self._rises_after = int(np.flatnonzero(costs <= costs[0])[-1])
        self.converges_at = None if self.diverges else self._settling(costs)

    def at(self, k: Iterations) -> Array:
        return self._w[k]

    def workings(self, k: Iterations, w: Array) -> dict[str, Array]:
        return {name: values[k] for name, values in self._workings.items()}

    def converged(self, k: Iterations, theta: Array) -> Flags:
        return k >= (MAX_ITERATION + 1 if self.converges_at is None else self.converges_at)

    def diverged(self, k: Iterations, cost: Array) -> Flags:
        return super().diverged(k, cost) & (k > self._rises_after)

    def _settling(self, costs: Array) -> int | None:
        problem = self.landscape.problem
        if not self.method.noisy:
            misses = np.flatnonzero(~problem.reached(self.landscape.theta(self._w)))
            first = int(misses[-1]) + 1 if len(misses) else 0
            return first if first <= MAX_ITERATION else None

        # A perfect fit has no minimum to take a share of, so y's own spread gives a floor.
        floor = 1e-4 * (problem.train.variance or problem.y_size**2)
        allowed = max(NOISE * problem.least_cost, floor)
        excess = costs - problem.least_cost
        hovering = excess[-MAX_ITERATION // 10 :].mean()
        if hovering > allowed:
            return None
        # Convergence is when J first comes down to the level at which it ends up hovering, and stays.
        level = min(allowed, max(3 * hovering, 1e-3 * allowed))
        soon = np.convolve(excess, np.full(SMOOTHING, 1 / SMOOTHING), mode="valid")
        settled = np.flatnonzero((excess[: len(soon)] <= level) & (soon <= level))
        return int(settled[0]) if len(settled) else None
