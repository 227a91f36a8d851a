"""Where the data start, below any title, comments, names and units, and what the columns are called."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from ..errors import Refusal
from .cells import MISSING
from .separators import GAP, SPACE, Row, Sample

LONGEST_NAME = 80
_UNIT = re.compile(
    r"[(\[].*[)\]]|(in|en) \S+|\S*[°%$€£²³/]\S*|units?|unités?"
    r"|[kMGcmµμun]?(m[23]?|s|g|L|l|V|A|W|Wh|J|N|K|Pa|Hz|Ω|ohms?|mol|bar)|h|min|sec|rad|deg\w*|ppm|mph|rpm|lbs?"
    r"|EUR|USD|euros?|dollars?|years?|ans|days?|jours?|hours?|heures?|second(s|es)|met(er|re)s|mètres"
    r"|minutes?|volts?|amps?|ampères?|newtons?|gram(me)?s?|percent|inches|feet|miles"
)
_YEAR = re.compile(r"(1[89]|20)\d\d")


@dataclass(frozen=True)
class Header:
    names: list[str]
    """One for each column; empty where the file gives none."""
    units: list[str]
    line: int
    """The first line of the data, from 0."""
    aliases: tuple[str, ...] = ()
    """When two rows could be the header, the cells of the other one."""


def clean_name(text: str) -> str:
    """One short line, without the invisible characters that could disguise or reorder it."""
    text = " ".join(unicodedata.normalize("NFC", text[: 10 * LONGEST_NAME]).split())
    text = "".join(filter(str.isprintable, text)).strip()
    if not text.endswith("'"):
        text = text.removeprefix("'")  # A spreadsheet's way to say "this is text".
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"


def find_header(sample: Sample) -> Header:
    typical = [row for row in sample.typical if not row.is_comment] or sample.typical
    if not typical:
        raise Refusal("tables.no_numbers")
    late = typical[len(typical) // 2 :]
    numeric = {i for i in range(sample.width) if _mostly_numbers(late, i)}
    first = next((row for row in typical if _is_data(row, numeric)), typical[0])
    above = [row for row in sample.rows if row.line < first.line]
    titles = [row for row in above if _is_header(row, numeric, sample)]
    # A comment names the columns only when nothing else does.
    titles = [row for row in titles if not row.is_comment] or titles
    names, units = titles[-1] if titles else None, None
    if len(titles) > 1 and _is_units(titles[-1]) and len(titles[-2].cells) >= len(titles[-1].cells) - 1:
        names, units = titles[-2:]
    elif _is_numbered(first, typical) and not (names and len(names.cells) == sample.width):
        names = first
    elif not names and above and len(above[-1].cells) == sample.width and all(above[-1].cells[1:]):
        names = above[-1] if above[-1].numbers and not above[-1].is_comment else None
    if not names:
        if _is_one_column(sample, above, first):
            raise Refusal("tables.unnamed_cells", names=1, cells=2)
        return Header([""] * sample.width, [""] * sample.width, first.line)

    below = [row for row in sample.rows if row.line > (units or names).line]
    if not units and below and below[0].line < first.line and not below[0].numbers and _is_units(below[0]):
        units, below = below[0], below[1:]
    below = [row for row in below if not re.fullmatch(r"[-=:+]{4,}", "".join(row.cells))]
    labels = _align(_words(names, sample), sample, typical, numeric)
    symbols = [cell.strip("()[]") for cell in _words(units, sample)] if units else []
    if len(symbols) != len(labels):
        symbols = [""] * len(labels)
    line = below[0].line if below else first.line + 1
    others = [row.cells for row in titles[-2:] if row is not names and len(row.cells) == len(labels)]
    aliases = tuple(map(clean_name, others[-1])) if others else ()
    return Header(list(map(clean_name, labels)), list(map(clean_name, symbols)), line, aliases)


def _is_one_column(sample: Sample, above: list[Row], first: Row) -> bool:
    """A name above 1,5 and 2,25 heads one column with decimal commas, not two of whole numbers."""
    named = len(above) == 1 and above[0].line == first.line - 1 and not above[0].is_comment
    decimals = all(re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) for row in sample.typical)
    return sample.separator == "," and named and len(above[0].cells) == 1 and decimals


def _mostly_numbers(rows: list[Row], position: int) -> bool:
    return 2 * sum(position in row.numbers for row in rows) > sum(
        row.cells[position] not in MISSING for row in rows
    )


def _is_data(row: Row, numeric: set[int]) -> bool:
    return all(i in row.numbers or row.cells[i] in MISSING for i in numeric)


def _words(row: Row, sample: Sample) -> list[str]:
    """The cells of a row of names, without a comment sign, and with "t (s)" in one piece."""
    cells = list(row.cells)
    if sample.separator == SPACE and not _is_units(row):
        cells = re.sub(r"\n(?=[(\[])", " ", "\n".join(cells)).split("\n")
    if cells[0] in ("#", "%") and (len(cells) > sample.width or sample.separator == SPACE) and cells[1:]:
        return cells[1:]
    return [cells[0].lstrip("# ") or cells[0], *cells[1:]]


def _is_header(row: Row, numeric: set[int], sample: Sample) -> bool:
    """Words above the numbers. A title fills one cell; in aligned text, any number of them."""
    cells = _words(row, sample)
    if sample.separator in (SPACE, GAP) and len(cells) not in (sample.width, sample.width - 1):
        return False
    if (row.is_comment or row.cells[0] == "%") and len(cells) != sample.width:
        return False
    words = [cell for cell in cells if cell not in MISSING and cell.strip("-=:+")]
    enough = len(words) >= max(2, len(numeric) / 2) or (len(cells) == 2 and words == cells[1:])
    return enough and len(row.numbers & numeric) == 0


def _is_units(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell not in MISSING]
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)


def _is_numbered(row: Row, rows: list[Row]) -> bool:
    """Names that are numbers: years above values that aren't years, or the 0, 1, 2 that pandas writes."""
    positions = sorted(row.numbers)
    cells = [row.cells[i] for i in positions]
    others = [other.cells[i] for other in rows if other.line > row.line for i in positions]
    if len(cells) < 2 or not others:
        return False
    if all(map(_YEAR.fullmatch, cells)) and len(set(cells)) == len(cells):
        return 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in others) < len(others) - 1
    counts = cells == [str(i) for i in range(len(cells))]
    index = not row.cells[0] and all(other.cells[0] for other in rows if other is not row)
    return counts and (index or (len(cells) > 2 and not any(map(str.isdigit, others))))


def _align(names: list[str], sample: Sample, rows: list[Row], numeric: set[int]) -> list[str]:
    """A name for each column. R leaves out the first one, above its row names."""
    lacking = sample.width - len(names)
    if lacking == 1 and any(row.cells[-1] for row in rows):
        firsts = [row.cells[0] for row in rows]
        rising = all(map(str.isdecimal, firsts)) and all(float(a) < float(b) for a, b in pairwise(firsts))
        # Between commas, only R's quotes tell row numbers from a first column beside a number cut in two.
        numbered = rising and len(names) in numeric and (sample.quoted or sample.separator != ",")
        if 0 not in numeric or numbered:
            return ["", *names]
    if sample.separator in (",", SPACE) and max(numeric, default=0) >= len(names):
        # The separator may be cutting numbers in two: 1,5 or 45 000.
        raise Refusal("tables.unnamed_cells", names=len(names), cells=sample.width)
    return names + [""] * lacking
