"""What the request's query string asks for."""

from flask import request

from ..lesson.challenges import posed
from ..runs import links
from ..runs.setup import Setup
from ..runs.view import View
from ..scenes.scene import Scene
from .replies import language
from .services import services


def asked() -> tuple[Setup, View]:
    return posed(*links.parse(services().engine, request.args.items(multi=True)))


def scene_of(setup: Setup, view: View) -> Scene:
    engine = services().engine
    run = engine.run(setup)
    iteration = min(view.iteration, run.descent.max_iteration)
    return Scene(engine, run, view.model_copy(update={"iteration": iteration}), view.lang or language())
