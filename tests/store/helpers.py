from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
from sqlalchemy import func, select

from app.datasets.dataset import Dataset
from app.errors import Refusal

LIFETIME = 3600


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


def table(rows=5, columns=1, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, columns + 1))
    return Dataset(values[:, :-1], values[:, -1], (*(f"x{index}" for index in range(columns)), "y"))


def contents(dataset):
    """Equal only for datasets that are the same to the bit."""
    return dataset.names, dataset.x.shape, dataset.x.tobytes(), dataset.y.tobytes()


def count(database, sql_table):
    return database.read(select(func.count()).select_from(sql_table))[0][0]


def together(*calls):
    """What each call returns or refuses, all having started at once."""
    start = Barrier(len(calls))

    def attempt(call):
        start.wait()
        try:
            return call()
        except Refusal as refusal:
            return refusal

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(attempt, calls))
