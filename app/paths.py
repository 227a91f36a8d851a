"""Where the package's own files are, in a checkout and once installed."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
STATIC = ROOT / "static"
TEMPLATES = ROOT / "templates"
