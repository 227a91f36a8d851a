"""Thalweg: see how gradient descent works.

Imports run one way: web → scenes → runs → maths, with the store and the datasets beside them.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from .settings import Settings


def create_app(settings: "Settings | None" = None) -> "Flask":
    """The WSGI application. Without `settings`, they come from the environment."""
    # Imported here so that the command line, and anyone who wants only the maths, skips Flask.
    from .settings import Settings
    from .web.application import build

    return build(settings or Settings())
