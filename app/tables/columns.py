"""The columns on offer, and which of them are x and y."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..datasets.dataset import MAX_COLUMNS
from ..errors import Refusal
from .cells import MISSING, is_number
from .header import clean_name
from .table import Table
from .workbook import as_shown

Wanted = str | int
"""A column's header or else its position; an int is only ever a position."""

SHOWN_CELLS = 5
_IDENTIFIER = re.compile(
    r"(?i:|#|n[o°º]\.?|nr|num(ber|[eé]ro)?|row(\W?names?)?|ligne|index|idx|ran[gk]|obs|unnamed: ?\d+"
    r"|(serial|s[lr]?)\W*no\.?|(.*[\W_])?(id|code|zip)|(id|code)[\W_].*)|.*[a-z]I[dD]"
)
_TARGET = re.compile(r"y\b.*|target|label|cible", re.IGNORECASE)
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")


@dataclass(frozen=True)
class Column:
    position: int
    name: str
    """Empty if the file gives none."""
    numeric: bool
    cells: tuple[str, ...]
    """The first few."""


def filled(table: Table, position: int) -> list[str]:
    """The column's first cells, apart from missing values."""
    return [row[position] for row in table.sample if row[position] not in MISSING]


def holds_dates(cells: list[str]) -> bool:
    """20150131 passes for a number, but the next day is 70 further."""
    return bool(cells) and all(map(_COMPACT_DATE.fullmatch, cells))


def describe(table: Table) -> tuple[Column, ...]:
    columns = []
    for position, name in enumerate(table.header.names):
        cells = filled(table, position)
        numeric = 2 * sum(map(is_number, cells)) >= max(len(cells), 1) and not holds_dates(cells)
        shown = tuple(clean_name(as_shown(row[position])) for row in table.sample[:SHOWN_CELLS])
        columns.append(Column(position, name, numeric, shown))
    return tuple(columns)


def choose(table: Table, columns: Sequence[Column], x: Sequence[Wanted], y: Wanted | None) -> tuple[int, ...]:
    """The positions of x's columns, then of y. A guess takes the first good one for x, the last for y."""
    if len(x) > MAX_COLUMNS:
        raise Refusal("tables.too_many_x", limit=MAX_COLUMNS)
    xs = [_find(table, columns, wanted) for wanted in x]
    ys = [] if y is None else [_find(table, columns, y)]
    if len(set(xs + ys)) < len(xs + ys):
        raise Refusal("tables.same_column")
    if needed := (not xs) + (not ys):
        free = [column for column in columns if column.numeric and column.position not in xs + ys]
        if len(free) < needed:
            raise Refusal("tables.two_columns")
        flaws = {column.position: _flaw(table, column) for column in free}
        tolerated = sorted(flaws.values())[needed - 1]
        good = [column for column in free if flaws[column.position] <= tolerated]
        if not ys:
            named = [column for column in good if _TARGET.fullmatch(column.name)]
            later = good if xs else good[1:]
            ys = [min(reversed(named or later), key=lambda c: flaws[c.position]).position]
        if not xs:
            rest = [column for column in good if column.position not in ys]
            xs = [min(rest, key=lambda c: (c.name.lower() != "x", flaws[c.position])).position]
    return (*xs, *ys)


def _find(table: Table, columns: Sequence[Column], wanted: Wanted) -> int:
    if isinstance(wanted, int) and 0 <= wanted < len(columns):
        return wanted
    name = clean_name(str(wanted))
    labels = [column.name for column in columns]
    with_units = [f"{label} ({unit})" for label, unit in zip(labels, table.header.units, strict=True)]
    for fold in (str, str.casefold):
        for names in (labels, with_units, table.header.aliases[: len(labels)]):
            if name and fold(name) in (folded := list(map(fold, names))):
                return folded.index(fold(name))
    if name.isdecimal() and int(name) < len(columns):
        return int(name)
    offer = ", ".join(column.name or str(column.position) for column in columns[:30])
    raise Refusal("tables.no_column", name=name, names=offer)


def _flaw(table: Table, column: Column) -> int:
    """How poor a guess the column makes: 0 for a measurement, up to 4 for a constant."""
    cells = filled(table, column.position)
    if len(set(cells)) < 2:
        return 4
    whole = all(map(str.isdecimal, cells))
    counts = any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))
    named = any(table.header.names)
    if named and _IDENTIFIER.fullmatch(column.name) and (whole or column.name):
        return 3
    if counts and column.position == 0 and column.name.lower() not in ("x", "t"):
        return 2
    if whole and column.name.lower() in ("date", "timestamp"):
        return 2
    categories = whole and len(set(cells)) <= 3 and len(cells) > 10
    return int(categories or 2 * len(cells) < len(table.sample))
