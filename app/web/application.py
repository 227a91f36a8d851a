"""Puts the application together."""

from flask import Flask

from ..paths import TEMPLATES
from ..settings import Settings
from . import (
    assets,
    datasets,
    deletion,
    downloads,
    embedding,
    health,
    lesson,
    limits,
    manual,
    openapi,
    pages,
    problems,
    replies,
    security,
    sessions,
    templating,
)
from .address import behind_proxy
from .services import Services

# Only uploads need more, and they raise this for themselves.
MAX_BODY = 64_000


def build(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.extensions["thalweg"] = Services(settings)
    limits.install(app, settings)
    app.wsgi_app = behind_proxy(app.wsgi_app, settings)  # type: ignore[assignment]

    app.after_request(replies.compress)
    security.install(app, settings)
    problems.install(app)
    templating.install(app)
    for module in (
        assets,
        datasets,
        deletion,
        downloads,
        embedding,
        health,
        lesson,
        manual,
        openapi,
        pages,
        sessions,
    ):
        app.register_blueprint(module.routes)
    return app
