"""Which rows count, and why the others don't."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .cells import MISSING, is_number
from .columns import Column
from .header import clean_name
from .table import Table
from .totals import footer, subtotals
from .workbook import as_shown

LISTED = 20
_NINES = re.compile(r"-99+\.(0|9+)")


@dataclass(frozen=True)
class SkippedRow:
    line: int
    """In the file or the sheet, from 1."""
    column: int | None
    """The position of the cell at fault; None when it is the whole row."""
    cell: str
    reason: str
    """A message's key."""


class Rows:
    """`values` holds the columns at `positions`, with NaN where a cell gave no number."""

    def __init__(
        self,
        table: Table,
        columns: Sequence[Column],
        positions: Sequence[int],
        values: Sequence[NDArray[np.float64]],
    ) -> None:
        self._table, self._positions, self._values = table, positions, values
        self._unread = unread = [np.isnan(column) | _coded(column) for column in values]
        empty = np.logical_and.reduce(unread)
        if empty.any():
            empty[empty] = table.are_empty(np.flatnonzero(empty))
        self._ragged = _ragged(table, columns)
        self.kept: NDArray[np.bool_] = ~(np.logical_or.reduce(unread) | self._ragged)
        self._end = self._find_end(np.logical_and.reduce(unread) & ~empty, empty)
        self.kept[self._end :] = False
        self._totals = np.zeros(len(table), bool)
        self._totals[footer(table, values, self.kept, empty[: self._end])] = True
        self._totals[subtotals(table, values)] = True
        self.kept &= ~self._totals
        self.skipped = np.flatnonzero(~self.kept & ~empty)

    def explain(self) -> tuple[SkippedRow, ...]:
        return tuple(self._explain(int(row)) for row in self.skipped[:LISTED])

    def _explain(self, row: int) -> SkippedRow:
        line, cells = self._table.line(row), [as_shown(cell) for cell in self._table.cells(row)]
        faults = {"other_table": row >= self._end, "total": self._totals[row], "ragged": self._ragged[row]}
        if fault := next(filter(faults.get, faults), None):
            return SkippedRow(line, None, clean_name(" | ".join(cells).strip("| ")), f"tables.skip_{fault}")
        column = next(i for i, unread in enumerate(self._unread) if unread[row])
        cell = cells[position := self._positions[column]]
        if np.isnan(self._values[column][row]):
            reason = "missing" if cell in MISSING else "notation" if is_number(cell) else "text"
        else:
            reason = "code"
        return SkippedRow(line, position, clean_name(cell), f"tables.skip_{reason}")

    def _find_end(self, wordy: NDArray[np.bool_], empty: NDArray[np.bool_]) -> int:
        """Where a second table starts: soon after an empty row, new names with numbers right below."""
        for row in map(int, np.flatnonzero(wordy[:-1] & self.kept[1:])[:LISTED]):
            cells, names = self._table.cells(row), self._table.header.names
            words = not any(cells[p] in MISSING or is_number(cells[p]) for p in self._positions)
            renamed = any(clean_name(cells[p]) != names[p] for p in self._positions)
            if words and renamed and empty[max(row - 2, 0) : row].any() and self.kept[:row].any():
                return row
        return len(empty)


def _coded(column: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Instruments and surveys write −999 or −99.99 for no value, far below any that they do measure."""
    lowest = float(np.fmin.reduce(column, initial=0))
    if _NINES.fullmatch(repr(lowest)):
        coded = np.equal(column, lowest)
        if np.fmin.reduce(column[~coded], initial=0) > lowest / 10:
            return coded
    return np.zeros(len(column), bool)


def _ragged(table: Table, columns: Sequence[Column]) -> NDArray[np.bool_]:
    """Rows whose cells may have moved to other columns.

    Between separators, a short row has merely left out its last cells. Between spaces, any cell may be
    the absent one, and only a final column of words can vary in length.
    """
    if not table.aligned:
        return table.widths > table.width
    if all(column.numeric for column in columns[:-1]) and not columns[-1].numeric:
        short = table.widths < table.width
        return short & (table.widths > 0)
    return np.not_equal(table.widths, table.width)
