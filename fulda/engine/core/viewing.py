"""The part of a view that is the same in every title."""

from collections.abc import Iterable
from typing import Any

from .game import Game
from .sides import Side
from .view import Face, View


def view_of(game: Game, viewer: Side | None, faces: Iterable[Face], **own: Any) -> View:
    """`own` holds the fields that the title supplies or overrides, such as `tracks`."""
    state, scenario = game.state, game.scenario
    shared = {
        "scenario": scenario.outline.name,
        "data": scenario.files.digest,
        "viewer": viewer,
        "side_names": scenario.side_names,
        "turn": state.turn,
        "turns": scenario.outline.turns,
        "turn_name": game.turn_name(state.turn),
        "phase": state.phase,
        "to_move": game.waiting,
        "liveries": scenario.liveries,
        "faces": list(faces),
        "history": [series.model_copy(deep=True) for series in state.history],
        "outcome": state.outcome,
    }
    return View.model_validate(shared | own)
