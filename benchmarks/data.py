"""Inputs that nothing was tuned to."""

from functools import cache

import numpy as np

from app.datasets.dataset import Dataset
from app.tables import write_csv

from .server import form

MILLION = 1_000_000


def dataset(rows: int) -> Dataset:
    random = np.random.default_rng(rows)
    x = random.lognormal(3.5, 0.5, rows)
    return Dataset(x[:, None], 200 + 7 * x + random.normal(0, 40, rows), ("x", "y"))


@cache
def csv(rows: int, decimals: int = 2) -> bytes:
    data = dataset(rows)
    return write_csv(data.names, [data.x[:, 0].round(decimals), data.y.round(decimals)])


def upload(rows: int, decimals: int = 2) -> bytes:
    return form(csv(rows, decimals))
