"""Rows that sum up other rows. Read as data, a single one would pull the whole fit toward it."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .table import Table

Values = Sequence[NDArray[np.float64]]

_FOOTER_ROWS = 12
_SUMMARY = re.compile(
    r"((grand|sub|sous)\W?)?(totals?|totaux|sum|somme|mean|average|avg|moyennes?|median|médiane"
    r"|min(imum)?|max(imum)?|count|sd|std\W*(dev)?|standard deviation|[eé]cart\Wtype|variance|ensemble)"
    r"( général| \(.*\))?\W*|total .*",
    re.IGNORECASE,
)
_TOTAL = re.compile(rb"tota(?:ls?|ux)\b")
# A sheet adds up its exact numbers, and then saves them rounded.
_ROUNDING = 1e-3


def footer(table: Table, values: Values, kept: NDArray[np.bool_], empty: NDArray[np.bool_]) -> list[int]:
    """The last rows, as long as they sum up the others. "Moyenne" higher up too is just a category."""
    totals = []
    for row in np.flatnonzero(~empty)[::-1][:_FOOTER_ROWS].tolist():
        cells = table.cells(row)
        labelled = any(
            _SUMMARY.fullmatch(cell[:80]) and sum(other[i] == cell for other in table.sample) < 2
            for i, cell in enumerate(cells[: table.width])
        )
        set_apart = empty[row - 1] or not cells[0]
        if labelled or (kept[row] and set_apart and _adds_up(values, row)):
            totals.append(row)
        elif kept[row]:
            break
    # Max alone at the end of a list is somebody's name.
    if len(totals) == 1 and {"Max", "Min"} & set(table.cells(totals[0])):
        return []
    return totals


def _adds_up(values: Values, row: int) -> bool:
    with np.errstate(all="ignore"):
        return row > 2 and all(np.isclose(np.nansum(v[:row]), v[row], atol=0) for v in values)


def subtotals(table: Table, values: Values) -> NDArray[np.intp]:
    """The rows that say "total", if half or more hold the sum of their group: Total is also a company.

    A group is the rows from one such row to the next, and a table puts its totals either below or above.
    """
    rows = table.rows_with(_TOTAL)
    if not len(rows):
        return rows
    first, after = np.append(0, rows + 1), np.append(rows, len(table))
    for groups in (slice(None, -1), slice(1, None)):
        start, end = first[groups], after[groups]
        proven, telling = np.zeros(len(rows), bool), np.zeros(len(rows), bool)
        for column in values:
            with np.errstate(all="ignore"):
                sums, counts = (np.append(0, np.nancumsum(v)) for v in (column, np.abs(column) > 0))
                # Equal to a lone number, a cell proves nothing. Nor does an x that counts 1, 2, 3.
                several = counts[end] - counts[start] > (1 if column is values[-1] else 2)
                proven |= several & np.isclose(sums[end] - sums[start], column[rows], _ROUNDING, atol=0)
            telling |= several
        if proven.any() and 2 * proven.sum() >= telling.sum():
            return rows
    return rows[:0]
