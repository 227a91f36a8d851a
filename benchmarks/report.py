"""Timing, and the rows of a table of results."""

from collections.abc import Callable, Iterable, Iterator
from statistics import median
from timeit import repeat
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


def best(action: Callable[[], object], times: int = 3) -> float:
    return min(repeat(action, number=1, repeat=times))


def typical(action: Callable[[], object], times: int) -> float:
    return median(repeat(action, number=1, repeat=times))


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1000)} ms"


def beside(what: str, ours: float, rival: str, theirs: float, within: float | None = None) -> Row:
    """Two times, the first of which may be `within` so many times the second."""
    row = Row(what, duration(ours), f"{rival}: {duration(theirs)}", f"{figure(ours / theirs)}× the time")
    return row._replace(target=f"within {within}×", met=ours <= within * theirs) if within else row


def faster(what: str, ours: float, rival: str, theirs: float, by: float | None = None) -> Row:
    """Two times, the first of which should be shorter `by` so many times."""
    row = beside(what, ours, rival, theirs)._replace(ratio=f"{figure(theirs / ours)}× faster")
    return row._replace(target=f"{by}× faster", met=theirs >= by * ours) if by else row


def under(what: str, value: float, limit: float, unit: str) -> Row:
    return Row(what, f"{figure(value)} {unit}", target=f"under {limit} {unit}", met=value < limit)


def table(rows: Iterable[Row]) -> Iterator[str]:
    yield "| What | Measured | Beside | Ratio | Target | Result |"
    yield "| --- " * 6 + "|"
    for row in rows:
        result = "" if row.met is None else "met" if row.met else "**missed**"
        yield f"| {' | '.join((*row[:-1], result))} |"
