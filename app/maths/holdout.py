"""Keeping rows out of training, to test the model on what it has never seen."""

import numpy as np
from numpy.typing import NDArray


def held_out(m: int, share: float, seed: int) -> NDArray[np.bool_]:
    """True for the rows that are kept for the test: `share` of them, and at least one."""
    test = np.zeros(m, dtype=bool)
    if share:
        test[np.random.RandomState(seed).permutation(m)[: max(1, round(share * m))]] = True
    return test
