"""Whether a dataset can be learnt from. Nothing is stored that no figure could show."""

import numpy as np

from ..maths.problem import Problem
from ..maths.terms import evaluate_or_refuse
from .dataset import Dataset


def plain_terms(columns: int) -> tuple[str, ...]:
    """One term for each column of x."""
    return ("x", *(f"x{n}" for n in range(2, columns + 1)))


def require_fit(dataset: Dataset) -> None:
    """Refuses too few rows, and columns that are constant, collinear or too small to compute with."""
    terms = plain_terms(dataset.x.shape[1])
    Problem(terms, evaluate_or_refuse(terms, dataset.x), dataset.y, np.zeros(len(dataset.y), bool))
