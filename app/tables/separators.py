"""Which character separates the cells, judged by which one gives a table of numbers."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..errors import TooLarge
from .cells import is_number
from .limits import MAX_WIDTH

SAMPLE_BYTES = 200_000
SAMPLE_ROWS = 500
SPACE = " "
GAP = "\x1f"
"""Stands for two spaces or more, in aligned text whose cells hold single spaces."""


class Row(NamedTuple):
    line: int
    """Where the row starts, from 0."""
    cells: list[str]
    numbers: frozenset[int]
    """The positions of the cells that are numbers."""

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#")


@dataclass(frozen=True)
class Sample:
    """The first rows that aren't empty, split by one separator."""

    separator: str
    rows: list[Row]
    width: int
    """The usual number of cells in a row that holds numbers."""
    quoted: bool
    """Whether any row after the first opens with a quotation mark."""

    @property
    def typical(self) -> list[Row]:
        return [row for row in self.rows if len(row.cells) == self.width and row.numbers]

    @property
    def score(self) -> int:
        return sum(min(len(row.numbers), 2) for row in self.typical) if self.width > 1 else 0


def tidy(text: bytes, separator: str) -> bytes:
    """Leaves one separator between the cells of aligned text, so that it parses like any other."""
    if separator not in (SPACE, GAP):
        return text
    if separator == GAP:
        text = re.sub(rb"[ \t]{2,}|\t", GAP.encode(), text)
    else:
        text = text.replace(b"\t", b" ")
        while b"  " in text:
            text = text.replace(b"  ", b" ")
    mark = separator.encode()
    return text.replace(b"\n" + mark, b"\n").replace(mark + b"\n", b"\n").strip(mark)


def take_sample(text: bytes, separator: str) -> Sample:
    head = text[:SAMPLE_BYTES]
    if len(text) > SAMPLE_BYTES:
        head = head.rpartition(b"\n")[0] or head
    lines = io.StringIO(tidy(head, separator).decode(errors="ignore"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != SPACE)
    rows: list[Row] = []
    line = 0
    while len(rows) < SAMPLE_ROWS and (record := next(reader, None)) is not None:
        cells = [cell.strip() for cell in islice(record, MAX_WIDTH + 1)]
        if any(cells):
            rows.append(Row(line, cells, frozenset(i for i, cell in enumerate(cells) if is_number(cell))))
        line = reader.line_num
    # Later rows weigh more, since an instrument's preamble can be as long as its data.
    widths = Counter[int]()
    for rank, row in enumerate([row for row in rows if not row.is_comment] or rows):
        widths[len(row.cells)] += (len(rows) + rank) * min(len(row.numbers), 2)
    return Sample(separator, rows, max(widths, key=widths.__getitem__, default=0), b'\n"' in head)


def detect(text: bytes, separator: str | None = None) -> Sample:
    sample = take_sample(text, separator) if separator else _best(text)
    if sample.width > MAX_WIDTH:
        raise TooLarge("tables.too_wide", limit=MAX_WIDTH)
    return sample


def _best(text: bytes) -> Sample:
    """Commas and spaces also occur inside numbers, so the other separators go first when they do as well."""
    head = text[:SAMPLE_BYTES]
    marked = [take_sample(text, mark) for mark in "\t;|" if mark.encode() in head]
    commas = take_sample(text, ",")
    rivals = [commas]
    if b" " in head:
        spaced = max((take_sample(text, mark) for mark in (GAP, SPACE)), key=_alignment)
        cells = [cell for row in spaced.rows if len(row.cells) == spaced.width for cell in row.cells]
        decimal_commas = any("," in cell for cell in cells) and all(is_number(c) for c in cells if "," in c)
        cut_thousands = any(re.match(r"0\d\d,", cell) for cell in cells)
        rivals.insert(0 if decimal_commas and not cut_thousands and not _has_header(commas) else 1, spaced)
    best = max(sample.score for sample in marked + rivals)
    # Rows may leave out their last cells; that hardly makes a tab or a semicolon less likely.
    for sample in marked:
        if sum(min(len(row.numbers), 2) for row in sample.rows if len(row.cells) > 1) > 0.6 * best:
            return sample
    return next(sample for sample in rivals if sample.score >= 0.8 * best)


def _has_header(sample: Sample) -> bool:
    return any(len(row.cells) == sample.width and not row.numbers for row in sample.rows)


def _alignment(sample: Sample) -> tuple[int, bool, int]:
    return sample.score, _has_header(sample), sum(len(row.numbers) for row in sample.typical)
