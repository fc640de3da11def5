"""Adds the front and the formations to each view that goes to the page."""

from dataclasses import replace

from fulda.play.board import records, state
from fulda.play.board.sandbox import Sandbox
from fulda.play.visit import Visit
from fulda.render.tiles.sketch import sketch


def present(visit: Visit, sandbox: Sandbox | None = None) -> state.State:
    found = state.state(visit, sandbox)
    if found.view is None:
        return found
    return replace(found, view=sketch(found.view, visit.match.scenario.board))


def past(visit: Visit, stop: int) -> records.Past:
    found = records.past(visit, stop)
    return replace(found, view=sketch(found.view, visit.match.scenario.board))
