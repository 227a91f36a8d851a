"""What a run is doing at one iteration and why, and the change of setup that cures it."""

from typing import Any

from typing_extensions import TypedDict

from ..maths.jump import Jump
from ..text import subscript
from .engine import Engine
from .run import Run

# A run with more iterations than this to go is worth curing.
LONG = 1000
PROBLEMS = {"diverging", "unstable", "bouncing", "zigzag", "slow", "stalled", "timid", "unfinished"}


class Diagnosis(TypedDict):
    kind: str
    """Names a message; `values` fills it."""
    values: dict[str, float | str]


def diagnose(run: Run, k: int, status: str, theta: list[float], cost: float) -> Diagnosis:
    descent, problem = run.descent, run.problem

    def found(kind: str, **values: float | str) -> Diagnosis:
        return {"kind": kind, "values": values}

    if status == "converged":
        if run.method.noisy:
            return found("hovering", count=run.end, least=problem.least_cost)
        return found("converged", count=min(k, run.end))
    if descent.diverges:
        if run.limit and run.alpha > run.limit:
            return found("diverging", alpha=run.alpha, limit=run.limit)
        return found("unstable", alpha=run.alpha)

    remaining = None if descent.converges_at is None else descent.converges_at - k
    if isinstance(descent, Jump):
        factor = float(descent.factor[0])  # what a step does to the distance across the valley
        across = abs(factor) ** k
        if factor <= -1 + 1e-11:
            return found("bouncing", alpha=run.alpha)
        if factor < -0.01 and across > 0.01:
            return found("zigzag", alpha=run.alpha, fast=run.fast_alpha, percent=-100 * factor)
        if remaining is None or remaining > LONG:
            if run.alpha < run.fast_alpha / 20 and across > 0.02:
                return found("timid", alpha=run.alpha, fast=run.fast_alpha)
            gaps = abs(theta - problem.optimum) / problem.theta_size
            if across <= 0.02 and gaps[j := int(gaps.argmax())] > 0.1:
                # "Looks right": it already explains half as much of y as the best fit does.
                close = 2 * cost < (problem.train.variance + 2 * problem.least_cost) / 2
                sigma = run.landscape.sigma
                return found(
                    "alike" if run.setup.scaling == "standard" else "slow" if close else "stalled",
                    name=subscript("θ", j),
                    value=theta[j],
                    count=remaining or "> 10¹⁵",
                    best=float(problem.optimum[j]),
                    ratio=float(f"{min(sigma[0] / max(sigma[-1], 1e-150), 1e150) ** 2:.2g}"),
                )
        if remaining is None:
            return found("endless", count=descent.max_iteration)
    if remaining is None:
        return found("unfinished", count=descent.max_iteration, alpha=run.alpha)
    return found("converging" if k else "ready", count=remaining)


def cure(engine: Engine, run: Run) -> dict[str, Any]:
    """The smallest change of setup after which none of the PROBLEMS shows, at any iteration.

    A safe rate alone often isn't it: on unscaled data it trades divergence for half a million steps.
    """
    candidates: list[dict[str, Any]]
    if run.setup.method == "batch":
        candidates = [{"alpha": run.fast_alpha}]
    elif run.descent.converges_at is None:
        candidates = [{"alpha": None}, {"scaling": "standard", "alpha": None}]
    else:
        return {}
    for change in candidates:
        cured = engine.run(run.setup.model_copy(update=change))
        if cured.descent.converges_at is not None and (cured.end <= LONG or cured.setup.method != "batch"):
            return change
    if run.setup.method != "batch":
        return {"method": "batch", "scaling": "standard", "alpha": None}
    return candidates[0] if run.setup.scaling == "standard" else {"scaling": "standard", "alpha": None}
