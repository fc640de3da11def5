"""Holding what happened in a case against what it expects."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..core.errors import DataError, quoted
from ..core.events import Event
from ..core.game import Game
from .file import Expected

Comparison = tuple[str, object, object]
"""What is compared, the value expected, and the value found."""


def mismatches(game: Game, expected: Expected, events: Sequence[Event], told: str) -> list[str]:
    found = [
        f"{what}: expected {_shown(wanted)}, found {_shown(actual)}"
        for what, wanted, actual in (
            *_position(game, expected),
            *_battle(expected, events),
            *_within(expected.state, game.state.model_dump(mode="json"), "state"),
        )
        if wanted is not None and wanted != actual
    ]
    cited = {rule for event in events for rule in event.rules}
    found += [f"rule {rule} was not applied" for rule in expected.rules if rule not in cited]
    found += [f"rule {rule} was applied" for rule in expected.not_rules if rule in cited]
    return found + [f"nothing says {quoted(words)}" for words in expected.says if words not in told]


def _shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


def _position(game: Game, expected: Expected) -> Iterator[Comparison]:
    view, question, outcome = game.view(None), game.question, game.state.outcome
    faces = {face.handle: face for face in view.faces}
    for handle in (*expected.units, *expected.supplied):
        if handle not in game.state.units:
            raise DataError(f"expect: there is no unit {quoted(handle)}")
    for handle, wanted in expected.units.items():
        actual = "eliminated" if game.state.units[handle].eliminated else "off"
        if face := faces.get(handle):
            actual = f"{face.hex} reduced" if face.reduced else face.hex
        yield handle, " ".join(wanted.split()), actual
    for handle, has_supply in expected.supplied.items():
        on_map = bool(game.state.units[handle].hex)
        state = game.title.ground.supplied(game, handle) if on_map else "it off the map"
        yield f"supply of {handle}", has_supply, state
    for at, side in expected.control.items():
        if at not in game.board.cells:
            raise DataError(f"expect.control: {quoted(at)} is not on the map")
        owner = view.homelands.get(game.board.cells[at].country)
        yield f"control of {at}", side, view.captured.get(at, owner)
    tracks = {track.name: track.value for track in view.tracks}
    for name, value in expected.tracks.items():
        yield name, value, tracks.get(name)
    asked = f"{question.side} {question.name}" if question else "none"
    yield "question", expected.question, asked
    yield "turn", expected.turn, game.state.turn
    yield "winner", expected.winner, outcome.winner if outcome else "none"


def _battle(expected: Expected, events: Sequence[Event]) -> Iterator[Comparison]:
    """The step's last battle."""
    battle = next((event.battle for event in reversed(events) if event.battle), None)
    strengths = " v ".join(battle.strengths) if battle and battle.strengths else "none"
    yield "strengths", expected.strengths, strengths
    yield "odds", expected.odds, battle.odds if battle and battle.odds else "none"
    yield "result", expected.result, battle.result if battle else "none"


def _within(wanted: Any, actual: Any, path: str) -> Iterator[Comparison]:
    """A table names only the keys that matter, but an empty one means empty."""
    if wanted and isinstance(wanted, dict) and isinstance(actual, dict):
        for key, value in wanted.items():
            yield from _within(value, actual.get(key), f"{path}.{key}")
    elif path != "state":
        yield path, wanted, actual
