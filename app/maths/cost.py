"""The cost J and its gradient.

X has one row per example and one column per parameter; its first column is all ones, for θ₀.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

BLOCK = 4096


def cost(theta: Array, X: Array, y: Array) -> Array:
    """J(θ) = 1/2m · Σ (h(xᵢ) − yᵢ)², for one θ or for a stack of them."""
    errors = theta @ X.T - y
    return np.asarray((errors**2).sum(axis=-1) / (2 * len(y)))


def gradient(theta: Array, X: Array, y: Array) -> Array:
    """∂J/∂θⱼ = 1/m · Σ (h(xᵢ) − yᵢ) · xᵢⱼ"""
    errors = theta @ X.T - y
    return errors @ X / len(y)


def compress(X: Array, y: Array) -> tuple[Array, Array]:
    """A table of at most n + 1 rows that has the same J as this one, at every θ.

    With [X y] = QR, the errors Xθ − y are Q times the errors on R, and Q keeps lengths.
    So after one pass, a million rows cost no more than three. The new X is upper triangular.
    """
    # A block at a time stays in the processor's cache, and the blocks' own R then stand for them.
    blocks = (np.column_stack([X[i : i + BLOCK], y[i : i + BLOCK]]) for i in range(0, len(y), BLOCK))
    R = np.linalg.qr(np.vstack([np.linalg.qr(block, mode="r") for block in blocks]), mode="r")
    R = R * np.sqrt(len(R) / len(y))
    return R[:, :-1], R[:, -1]
