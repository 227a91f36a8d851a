"""The little markup that the lesson's messages use: `*a new word*` and `[words](cue)`."""

import re
from collections.abc import Callable

from markupsafe import Markup, escape

WORD = re.compile(r"\*(.+?)\*")
CUE = re.compile(r"\[(.+?)\]\((\w+)\)")
# A unit stays on the line of its number.
UNIT = re.compile(r"(?<=\d) (?=€|m²)")


def html(message: str, link: Callable[[Markup, str], str]) -> Markup:
    """`link` writes the element for a cue, from its words and its name."""
    text = WORD.sub(r"<dfn>\1</dfn>", UNIT.sub("\u00a0", escape(message)))
    return Markup(CUE.sub(lambda found: link(Markup(found[1]), found[2]), text))
