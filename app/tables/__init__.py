"""Reads users' tables. See docs/data-files.md.

bytes -> text (decoding, workbook) -> table (separators, header) -> columns -> values -> rows -> reading
"""

from .columns import Column
from .export import write_csv
from .header import clean_name
from .limits import Limits
from .reading import Preview, Reading, preview, read
from .rows import SkippedRow

__all__ = [
    "Column",
    "Limits",
    "Preview",
    "Reading",
    "SkippedRow",
    "clean_name",
    "preview",
    "read",
    "write_csv",
]
