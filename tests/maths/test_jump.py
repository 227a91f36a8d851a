import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.maths.cost import gradient
from app.maths.methods import batch
from app.maths.terms import with_ones
from app.runs.frames import frames
from tests.maths.cases import run_on, scatters, seeded
from tests.support import AREA, RENT, plain_loop


def status(run, k):
    return frames(run, [k])[0]["status"]


@seeded
@given(scatters(), st.sampled_from([0.01, 0.5, 1.3, 1.99]), st.integers(1, 300), st.booleans())
def test_jump_matches_the_plain_loop(scatter, pace, count, from_zero):
    x, y = scatter
    X = with_ones(x)
    alpha = pace / np.linalg.eigvalsh(X.T @ X / len(y))[-1]
    theta = start = np.zeros(2) if from_zero else -np.abs(y).max() / np.abs(X).max(axis=0)
    for _ in range(count):
        theta, _ = batch(theta, gradient(theta, X, y), alpha, {})
    run = run_on(x, y, alpha=alpha, start=start.tolist())
    assert run.theta([count])[0] == pytest.approx(theta, rel=1e-9, abs=0)


@seeded
@given(scatters(), st.sampled_from([10**6, 10**10, 10**15]))
def test_far_jumps_match_150_digit_arithmetic(scatter, count):
    x, y = scatter
    run = run_on(x, y)
    with mpmath.workdps(150):
        X, Y = mpmath.matrix(with_ones(x).tolist()), mpmath.matrix(y.tolist())
        optimum = mpmath.lu_solve(X.T * X, X.T * Y)
        exact = optimum - (mpmath.eye(2) - X.T * X * run.alpha / len(y)) ** count * optimum
    assert run.theta([count])[0] == pytest.approx([float(value) for value in exact], rel=1e-9, abs=0)


def test_a_million_iterations_equal_the_plain_loop():
    (frame,) = frames(run_on(AREA, RENT), [10**6])
    assert (*frame["theta"], frame["cost"]) == pytest.approx(plain_loop(10**6), rel=1e-9)


@pytest.mark.parametrize(
    ("scaling", "alpha", "limit", "count"),
    [("none", 0.0001, 0.0004408, 488_037), ("minmax", 0.4, 1.746, 325), ("standard", 0.5, 2, 10)],
)
def test_the_known_numbers(scaling, alpha, limit, count):
    run = run_on(AREA, RENT, scaling=scaling)
    assert (run.alpha, run.limit, run.descent.converges_at) == (alpha, limit, count)
    assert (status(run, count - 1), status(run, count)) == ("running", "converged")
    assert status(run_on(AREA, RENT, scaling=scaling, alpha=limit), 10**15) != "diverged"


@pytest.mark.parametrize("alpha", [0.00044086, 0.001, 1000, 1e100])
def test_a_high_rate_ends_diverged_and_finite(alpha):
    run = run_on(AREA, RENT, alpha=alpha)
    first, before, last = frames(run, [0, run.descent.max_iteration - 1, 10**15])
    assert last["status"] == "diverged"
    assert before["cost"] <= 1e6 * first["cost"] < last["cost"] < np.inf


@pytest.mark.parametrize("y", [[4, 4, 4], [2, 4, 6], [0, 0, 0], [1e9 + 1, 1e9 + 2, 1e9 + 3]])
@pytest.mark.parametrize("scaling", ["none", "standard"])
def test_an_optimum_at_zero_converges(y, scaling):
    run = run_on([1, 2, 3], y, scaling=scaling, start=[1, 1])
    (frame,) = frames(run, [run.end])
    assert frame["status"] == "converged"
    assert frame["theta"][1] == pytest.approx(y[1] - y[0], abs=3e-3)
    assert (frame["r2"] is None) == (y[0] == y[1])


def test_a_flat_cost_is_not_convergence():
    assert status(run_on([100, 101, 102], [203, 205, 207], alpha=5e-5), 1000) == "running"
