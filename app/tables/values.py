"""The chosen columns as numbers, each read with the decimal mark that the file suggests."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import Refusal
from .cells import Mark
from .columns import Column, filled, holds_dates
from .notation import Notation, Numbers
from .table import Table


def label(column: Column) -> str:
    """For messages. A column without a name goes by its position."""
    return column.name or str(column.position)


def read_values(
    table: Table, columns: Sequence[Column], positions: Sequence[int], decimal: Mark | None
) -> list[Numbers]:
    """A column's mark is the one that its cells prove, or else `decimal`, or else the other columns'."""
    samples = {c.position: Notation(filled(table, c.position)) for c in columns if c.numeric}
    proven = {mark for sample in samples.values() if (mark := sample.mark)}
    neighbours = proven.pop() if len(proven) == 1 else None
    default = decimal or neighbours

    def fallback(notation: Notation) -> Mark:
        # Semicolons separate cells where the comma is the decimal mark.
        french = table.separator == ";" and "," in (notation.ambiguous_cell or "")
        return default or notation.likely_mark or ("," if french else ".")

    for position in positions:
        if holds_dates(cells := filled(table, position)):
            raise Refusal("tables.dates", column=label(columns[position]), cell=cells[0])

    # pandas reads bare numbers ten times faster than text, so it tries first.
    read: dict[int, Numbers] = {}
    bare = {p: samples[p] for p in positions if p in samples and set(samples[p].units) == {""}}
    marks = {p: s.mark or (fallback(s) if s.ambiguous_cell else default) for p, s in bare.items()}
    for mark in set(marks.values()):
        group = [position for position in marks if marks[position] == mark]
        for position, values in zip(group, table.floats(group, mark) or (), strict=False):
            read[position] = Numbers(values, mark or ".", samples[position].ambiguous_cell)
    for position in positions:
        if position not in read:
            notation = Notation(table.texts(position))
            if units := notation.mixed_units:
                name = label(columns[position])
                raise Refusal("tables.mixed_units", column=name, first=units[0], second=units[1])
            read[position] = notation.numbers(fallback(notation))
    return [_settle(read[position], neighbours) for position in positions]


def _settle(numbers: Numbers, neighbours: Mark | None) -> Numbers:
    """Other columns remove the doubt, except for 25.461 beside decimal commas: programs write it too."""
    if numbers.ambiguous_cell and (neighbours == "." or (neighbours and "," in numbers.ambiguous_cell)):
        return replace(numbers, ambiguous_cell=None)
    return numbers
