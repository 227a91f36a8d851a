"""What a host page asks for besides the embed itself."""

from flask import Blueprint, Response

from ..paths import STATIC
from . import assets

routes = Blueprint("embedding", __name__)


@routes.get("/host.js")
def host_script() -> Response:
    """Published posts name this address, so it has no fingerprint and is cached only for a while."""
    return assets.send(STATIC / "host.js", "public, max-age=3600")
