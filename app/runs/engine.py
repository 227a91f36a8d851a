"""Finds datasets and builds runs, remembering both."""

from ..cache import Cache
from ..datasets import builtin
from ..datasets.dataset import Dataset
from ..errors import Refusal
from ..maths.holdout import held_out
from ..maths.problem import Problem
from ..maths.terms import evaluate_or_refuse
from ..store.catalogue import Info
from ..store.datasets import Datasets
from ..turns import Work, turn
from .run import Run
from .setup import Setup

MANY_ROWS = 50_000


def _work_on(rows: int) -> Work:
    return Work.LONG if rows > MANY_ROWS else Work.BRIEF


class Engine:
    def __init__(self, uploads: Datasets, cache: Cache) -> None:
        self.uploads, self.cache = uploads, cache

    def check(self, name: str) -> Info | None:
        """An upload's record; None for a built-in dataset. Refuses one that is gone.

        Call it once per request, before trusting the cache: another worker may have deleted the dataset.
        """
        if name in builtin.BUILTIN:
            return None
        try:
            return self.uploads.info(name)
        except Refusal:
            self.cache.forget(name)
            raise

    def dataset(self, name: str) -> Dataset:
        if name in builtin.BUILTIN:
            return builtin.load(name)

        def load() -> Dataset:
            with turn(_work_on(self.uploads.info(name).rows)):
                return self.uploads.load(name)

        return self.cache.get(name, "dataset", load)

    def run(self, setup: Setup) -> Run:
        name, work = setup.dataset, Work.BRIEF if setup.method == "batch" else Work.LONG
        return self.cache.get(
            name, setup, lambda: Run(setup, self._problem(setup), lambda: self.dataset(name)), work
        )

    def _problem(self, setup: Setup) -> Problem:
        def build() -> Problem:
            data = self.dataset(setup.dataset)
            with turn(_work_on(len(data.y))):
                test = held_out(len(data.y), setup.holdout, setup.seed)
                return Problem(setup.terms, evaluate_or_refuse(setup.terms, data.x), data.y, test)

        return self.cache.get(
            setup.dataset, (setup.terms, setup.holdout, setup.holdout and setup.seed), build
        )
