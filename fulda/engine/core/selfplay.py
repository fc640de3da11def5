"""Whole games between computer players, with the engine's invariants checked on the way."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from . import staff
from .game import Game
from .scenario import Scenario
from .sheets.sheet import Run
from .sides import Side
from .standing import Preset
from .title import LEVELS, Level
from .wording import narrate

Player = Callable[[Game, Side, random.Random], list[str]]
"""Gives a sheet for the open question."""


def _staff(level: Level) -> Player:
    return lambda game, side, _: staff.adopt(game, side, staff.advise(game, side, level=level))


PLAYERS: Mapping[str, Player] = {
    "random": lambda game, side, chance: game.title.improvise(game.sandbox(side), chance),
    **{level: _staff(level) for level in LEVELS},
    "staff": _staff("normal"),
    "idle": lambda *_: ["done"],
}
MAX_SHEETS_IN_A_PHASE = 500


class Broken(Exception):
    """A game has reached a dead end, or a position that the rules forbid."""


class Played(NamedTuple):
    game: Game
    """As it ended."""
    winner: str
    turns: int
    battles: int
    handoffs: int
    events: dict[str, int]
    """How often each rule was cited."""
    digest: str


def play(
    scenario: Scenario,
    seed: int,
    players: Mapping[Side, Player],
    preset: Preset = "standard",
    options: Sequence[str] = (),
    watch: Callable[[Run], None] | None = None,
) -> Played:
    """Play to the end, storing and reopening the game after every sheet as the bot does."""
    game = scenario.title.new_game(scenario, f"self-play {seed}", options, preset)
    chance, digest = random.Random(seed), hashlib.sha256()
    cited: Counter[str] = Counter()
    sheets: Counter[tuple[int, str]] = Counter()
    battles, logged, set_up_sittings = 0, 0, None
    while True:
        narrate(game)
        for event in game.events:
            digest.update(event.model_dump_json().encode())
            cited.update(event.rules)
            logged += len(event.rolls)
            battles += event.battle is not None
        if logged != game.state.dice.counter:
            raise _broken(game, ["a die was rolled and not logged"])
        game = _reopened(game)
        state, side = game.state, game.waiting
        if set_up_sittings is None and state.turn:
            set_up_sittings = state.sittings
        if state.outcome:
            break
        sheets[state.turn, state.phase] += 1
        if not side or sheets[state.turn, state.phase] > MAX_SHEETS_IN_A_PHASE:
            raise _broken(game, ["the game cannot go on"])
        dead = _dead(game)
        run = staff.follow(game, side, players[side](game, side, chance))
        if watch:
            watch(run)
        if faults := game.title.faults(game) + _miscounted(game, dead):
            raise _broken(game, faults)
    digest.update(state.dump().encode())
    return Played(
        game=game,
        winner=state.outcome.winner,
        turns=state.turn,
        battles=battles,
        handoffs=state.sittings - (set_up_sittings or state.sittings),
        events=dict(sorted(cited.items())),
        digest=digest.hexdigest()[:16],
    )


def _broken(game: Game, faults: Sequence[str]) -> Broken:
    return Broken(f"Turn {game.state.turn}, {game.state.phase}: {'; '.join(faults)}")


def _dead(game: Game) -> set[str]:
    return {handle for handle, unit in game.state.units.items() if unit.eliminated}


def _miscounted(game: Game, dead_before: set[str]) -> list[str]:
    """Every counter is still in the game, and none has come back but as a replacement."""
    replaced = {h for event in game.events if event.kind == "replacement" for h in event.units}
    risen = dead_before - _dead(game) - replaced
    strays = set(game.state.units) ^ set(game.scenario.counters)
    return [
        *(f"{handle} has appeared or vanished" for handle in sorted(strays)),
        *(f"{handle} has come back from the dead" for handle in sorted(risen)),
    ]


def _reopened(game: Game) -> Game:
    copy = game.title.open(game.scenario, game.state.dump())
    if copy.state != game.state:
        changed = [name for name, value in game.state if getattr(copy.state, name) != value]
        raise _broken(game, [f"saving and loading changes {', '.join(changed)}"])
    return copy
