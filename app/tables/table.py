"""A text file as rows and columns. pandas parses; this module knows which line each row came from."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import Refusal, TooLarge
from .cells import MISSING, Mark, is_number
from .header import find_header
from .limits import MAX_CELLS, MAX_WIDTH, Limits
from .separators import GAP, SPACE, detect, tidy

_COMMENT = re.compile(rb"\n#(?![A-Z/0]+[!?]|N/A)[^\n]*")
_STRAY_LINES = 2000


class Table:
    """Rows are counted from 0, below the header. Empty lines and comments are rows without cells."""

    def __init__(self, text: bytes, limits: Limits, separator: str | None = None) -> None:
        sample = detect(text, separator)
        self.header = find_header(sample)
        self.separator, self.width = sample.separator, len(self.header.names)
        if self.width > MAX_WIDTH:
            raise TooLarge("tables.too_wide", limit=MAX_WIDTH)
        rows = [row for row in sample.rows if row.line >= self.header.line]
        # When most rows start with #, it belongs to a rank or a colour.
        comments = 2 * sum(row.is_comment for row in sample.typical) < len(sample.typical) or not all(
            row.is_comment for row in rows[-3:]
        )
        rows = [row for row in rows if not (comments and row.is_comment and row.cells[0] not in MISSING)]
        self.sample = [row.cells + [""] * (self.width - len(row.cells)) for row in rows]
        """The first rows, as text."""

        self._text = self._below_header(tidy(text, self.separator))
        if comments and b"#" in self._text:
            self._text = _COMMENT.sub(b"\n", self._text)
        # Without the cells' own characters, what is left shows the table's shape and is quick to measure.
        outline = bytes(set(range(256)) - set(f'{self.separator}"\n'.encode()))
        self._outline = self._text.translate(None, outline).replace(b'""', b"")
        lines = self._outline.count(b"\n")
        # The rows are counted exactly later. Twice the limit leaves room for a double-spaced file.
        if lines > 2 * limits.max_rows + 1000:
            raise TooLarge("tables.too_long", limit=limits.max_rows)
        if lines * self.width > MAX_CELLS:
            raise TooLarge("tables.too_many_cells", limit=MAX_CELLS)
        self._starts, self.widths = self._measure()

    def _below_header(self, text: bytes) -> bytes:
        """The data under a full row of stand-in names, from which pandas takes the number of columns."""
        stream = io.BytesIO(text)
        start = sum(len(stream.readline()) for _ in range(self.header.line))
        end = text.find(b"\n", len(text.rstrip(b"\n " + self.separator.encode())))
        names = self.separator.join(map(str, range(self.width))).encode()
        return b"".join([names, b"\n", memoryview(text)[start : end if end >= 0 else None], b"\n"])

    def _measure(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The line on which each row starts (and one more for the end), and its number of cells."""
        widths = np.diff(np.flatnonzero(np.frombuffer(self._outline, np.uint8) == ord("\n")))
        if widths.max() > 100 * MAX_WIDTH:  # Leaves room for separators inside quotes.
            raise TooLarge("tables.too_wide", limit=MAX_WIDTH)
        if b'"' not in self._outline and widths.max() <= self.width:
            return np.arange(1, len(widths) + 2), widths
        # A surplus empty cell is a stray separator, unless it can be the last column's, pushed right.
        stray = all(row[self.width - 1] for row in self.sample)
        reader = csv.reader(self._lines(self._text), **self._dialect)
        shapes = (
            (reader.line_num, min(len(row), self.width) if stray and not any(row[self.width :]) else len(row))
            for row in reader
        )
        measures: NDArray[Any] = np.fromiter(shapes, np.dtype((np.intp, 2)))
        return measures[:, 0], measures[1:, 1]

    @property
    def aligned(self) -> bool:
        """Whether spaces separate the cells, so that an empty cell leaves no trace."""
        return self.separator in (SPACE, GAP)

    def __len__(self) -> int:
        return len(self.widths)

    def line(self, row: int) -> int:
        """The row's line in the file, from 1."""
        return self.header.line + int(self._starts[row])

    def cells(self, row: int) -> list[str]:
        start, end = self._offsets[self._starts[row : row + 2] - 1]
        record = next(csv.reader(self._lines(self._text[start + 1 : end]), **self._dialect), [])
        return [cell.strip() for cell in record] + [""] * (self.width - len(record))

    def are_empty(self, rows: NDArray[np.intp]) -> list[bool]:
        starts, ends = (self._offsets[self._starts[rows + step] - 1].tolist() for step in (0, 1))
        nothing = f'{self.separator}"\n\t '.encode()
        return [not self._text[start:end].strip(nothing) for start, end in zip(starts, ends, strict=True)]

    def rows_with(self, word: re.Pattern[bytes]) -> NDArray[np.intp]:
        """The rows that hold a word, given in lower case. Its first letter must be a plain one."""
        initial = word.pattern[:1]
        if initial not in self._text and initial.upper() not in self._text:  # A file of numbers stops here.
            return np.empty(0, np.intp)
        found = np.fromiter((match.start() for match in word.finditer(self._text.lower())), np.intp)
        lines = np.searchsorted(self._offsets, found)
        return np.unique(np.searchsorted(self._starts, lines, side="right") - 1)

    def texts(self, position: int) -> list[str]:
        return self._parse([position], dtype=object, na_filter=False)[str(position)].tolist()

    def floats(self, positions: Sequence[int], mark: Mark | None) -> list[NDArray[np.float64]] | None:
        """The columns, if they hold bare numbers (whole ones, without `mark`), gaps and a few words."""

        def parse(gaps: frozenset[str]) -> list[NDArray[np.float64]] | None:
            options = {"decimal": mark or "\x01", "na_values": gaps, "keep_default_na": False}
            try:
                frame = self._parse(positions, dtype=np.float64, **options)
            except ValueError:
                return None
            return [frame[str(position)].to_numpy() for position in positions]

        if columns := parse(MISSING):
            return columns
        words = self._stray_words(positions) - MISSING
        return parse(MISSING | words) if words else None

    def _stray_words(self, positions: Sequence[int]) -> set[str]:
        """The columns' cells that are no numbers, if few enough lines hold anything but figures."""
        outline = self._text.translate(None, f'0123456789.,+-eE" {self.separator}'.encode())
        lengths = np.diff(np.flatnonzero(np.frombuffer(outline, np.uint8) == ord("\n")))
        if len(lines := np.flatnonzero(lengths > 1) + 1) > _STRAY_LINES:
            return set()
        rows = map(self.cells, (np.searchsorted(self._starts, lines, side="right") - 1).tolist())
        cells = {row[position] for row in rows for position in positions}
        return {cell for cell in cells if not (is_number(cell) or _is_float(cell))}

    def _parse(self, positions: Sequence[int], **options: Any) -> pd.DataFrame:
        options |= self._dialect | {"usecols": positions, "index_col": False, "skip_blank_lines": False}
        try:
            frame: pd.DataFrame = pd.read_csv(io.BytesIO(self._text), **options)
        except pd.errors.ParserError:
            raise Refusal("tables.open_quote") from None
        if len(frame) != len(self):
            raise Refusal("tables.open_quote")
        return frame

    @property
    def _dialect(self) -> dict[str, Any]:
        return {"delimiter": self.separator, "skipinitialspace": self.separator != SPACE}

    @cached_property
    def _offsets(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))

    @staticmethod
    def _lines(text: bytes) -> Iterator[str]:
        return map(bytes.decode, io.BytesIO(text))


def _is_float(cell: str) -> bool:
    """Told that 1_0 marks a gap, pandas would take every 10 for one."""
    try:
        float(cell)
    except ValueError:
        return False
    return True
