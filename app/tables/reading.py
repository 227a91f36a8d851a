"""From a file to a dataset, with an account of what was left out or assumed."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..datasets.dataset import Dataset
from ..errors import Refusal, TooLarge
from .cells import Mark
from .columns import Column, Wanted, choose, describe
from .decoding import decode
from .header import clean_name
from .limits import Limits
from .rows import Rows, SkippedRow
from .table import Table
from .values import label, read_values
from .workbook import is_workbook, open_sheet

LARGEST = 1e30


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    x: tuple[int, ...]
    y: int
    skipped: int
    """Empty rows and comments aren't counted."""
    skipped_rows: tuple[SkippedRow, ...]
    """The first few."""
    decimal: Mark
    """The mark taken for the ambiguous column, if there is one."""
    ambiguous: bool
    """Whether the file allows the other mark too. It stays true when the caller has chosen."""
    example: str | None
    """An ambiguous cell."""


@dataclass(frozen=True)
class Preview:
    """Holds either a reading or a refusal, and all that is needed to choose otherwise."""

    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    columns: tuple[Column, ...] = ()
    x: tuple[int, ...] = ()
    y: int | None = None
    reading: Reading | None = None
    refusal: Refusal | None = None


def preview(
    content: bytes,
    limits: Limits,
    *,
    x: Sequence[Wanted] = (),
    y: Wanted | None = None,
    sheet: str | None = None,
    decimal: Mark | None = None,
) -> Preview:
    """Like `read`, but raises a refusal only when no other choice of sheet or columns could help."""
    found = Preview()
    try:
        if is_workbook(content):
            opened = open_sheet(content, limits, sheet)
            found = Preview(opened.names, opened.name)
            if isinstance(opened.text, Refusal):
                raise opened.text
            table = Table(opened.text, limits, "\t")
        else:
            table = Table(decode(content), limits)
        found = replace(found, columns=describe(table))
        positions = choose(table, found.columns, x, y)
        found = replace(found, x=positions[:-1], y=positions[-1])
        return replace(found, reading=_read(table, found.columns, positions, decimal, limits))
    except csv.Error:
        raise Refusal("tables.open_quote") from None
    except Refusal as refusal:
        if len(found.sheets) < 2 and (not found.columns or isinstance(refusal, TooLarge)):
            raise
        return replace(found, refusal=refusal.with_traceback(None))


def read(
    content: bytes,
    limits: Limits,
    *,
    x: Sequence[Wanted] = (),
    y: Wanted | None = None,
    sheet: str | None = None,
    decimal: Mark | None = None,
) -> Reading:
    """Columns go by header, or else by position from 0, and are guessed when left out.

    `decimal` applies to columns whose own cells don't prove a mark.
    """
    found = preview(content, limits, x=x, y=y, sheet=sheet, decimal=decimal)
    if found.reading is None:
        raise found.refusal or Refusal("tables.not_a_table")
    return found.reading


def _read(
    table: Table, columns: Sequence[Column], positions: Sequence[int], decimal: Mark | None, limits: Limits
) -> Reading:
    numbers = read_values(table, columns, positions, decimal)
    rows = Rows(table, columns, positions, [column.values for column in numbers])
    count, skipped = int(rows.kept.sum()), rows.explain()
    if count + len(rows.skipped) > limits.max_rows:
        raise TooLarge("tables.too_long", limit=limits.max_rows)
    values = [column.values[rows.kept] for column in numbers]
    for position, column, kept in zip(positions, numbers, values, strict=True):
        name = label(columns[position])
        if np.isnan(column.values).all():
            cell = next(filter(None, columns[position].cells), "")
            raise Refusal("tables.not_numeric" if cell else "tables.empty_column", column=name, cell=cell)
        if count and max(kept.max(), -kept.min()) > LARGEST:
            row = int(np.argmax(rows.kept & (np.abs(column.values) > LARGEST)))
            key = "tables.infinite" if np.isinf(column.values[row]) else "tables.huge"
            raise Refusal(key, column=name, line=str(table.line(row)), limit=LARGEST)
    if count < 2:
        raise Refusal("tables.one_row" if count else "tables.no_rows")
    for position, kept in zip(positions[:-1], values, strict=False):
        if kept.min() == kept.max():
            raise Refusal("tables.constant_x", column=label(columns[position]), value=float(kept[0]))

    stand_ins = ["x", *(f"x{i}" for i in range(2, len(positions))), "y"]
    names = tuple(
        _with_unit(columns[position].name or stand_in, column.unit or table.header.units[position])
        for position, column, stand_in in zip(positions, numbers, stand_ins, strict=True)
    )
    telling = max(numbers, key=lambda column: (column.ambiguous_cell is not None, column.mark == ","))
    return Reading(
        Dataset(np.column_stack(values[:-1]), values[-1], names),
        x=tuple(positions[:-1]),
        y=positions[-1],
        skipped=len(rows.skipped),
        skipped_rows=skipped,
        decimal=telling.mark,
        ambiguous=telling.ambiguous_cell is not None,
        example=telling.ambiguous_cell,
    )


def _with_unit(name: str, unit: str) -> str:
    return clean_name(f"{name} ({unit})") if unit and not name.endswith((")", "]")) else name
