"""Positions with much to move, and legal moves in them, for any title."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.game import Game
from fulda.engine.core.sheet import Runner, check
from fulda.engine.core.text import split_sheet

from .figure import CannotMeasure

_ENOUGH = 110
_TURNS_SEARCHED = 6
_SPOTS_TRIED = 4


def movers(game: Game) -> list[str]:
    side, able = game.waiting, game.title.ground.can_move
    return [handle for handle in game.forces(side) if able(game, handle)] if side else []


def moves(game: Game, count: int) -> list[str]:
    """A sheet of up to `count` moves, a unit each, to hexes picked at random from its reach."""
    side = game.waiting
    return legal(game, list(islice(_moving(game.sandbox(side)), count))) if side else []


def legal(game: Game, lines: Sequence[str]) -> list[str]:
    """Without those that depend on a line that is not there."""
    kept, side = list(lines), game.waiting
    while side and (failed := check(game, side, split_sheet("\n".join(kept)))):
        del kept[failed[0].line.number - 1]
    return kept


def _moving(sandbox: Game) -> Iterator[str]:
    side, ground, chance = sandbox.waiting, sandbox.title.ground, random.Random(1)
    assert side
    for handle in movers(sandbox):
        if sandbox.waiting != side or not ground.can_move(sandbox, handle):
            continue
        spots = sorted(at for at, reach in ground.reach(sandbox, [handle]).items() if reach.sure)
        for at in chance.sample(spots, min(len(spots), _SPOTS_TRIED)):
            line = f"move {handle} to {at}"
            if Runner(sandbox, side).run(split_sheet(line)).having("done"):
                yield line
                break


def busiest(scenario_id: str) -> Game:
    """Where the side to move has most units free, in an opening of default orders."""
    scenario = registry.built_in(scenario_id)
    game = scenario.title.new_game(scenario, "benchmark", preset="fast")
    most, best, first = 0, "", None
    while (side := game.waiting) and most < _ENOUGH:
        if first is not None and game.state.turn >= first + _TURNS_SEARCHED:
            break
        if (free := len(movers(game))) > most and moves(game, 1):
            most, best, first = free, game.state.dump(), first or game.state.turn
        staff.follow(game, side, ["done"])
    if not best:
        raise CannotMeasure(f"No unit of {scenario_id} can move.")
    return scenario.title.open(scenario, best)
