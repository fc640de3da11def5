"""Positions with much to move, and legal moves in them, for any title."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.game import Game
from fulda.engine.core.sheets.sheet import Runner, check
from fulda.engine.core.sides import Side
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
    return legal(game, first(_marching(game.sandbox(side)), count)) if side else []


def first(lines: Iterable[str], count: int) -> list[str]:
    """So many moves, with the activations between them."""
    kept: list[str] = []
    for line in lines:
        kept.append(line)
        if tally(kept) == count:
            break
    return kept


def tally(lines: Iterable[str]) -> int:
    return sum(map(is_move, lines))


def is_move(line: str) -> bool:
    return line.startswith("move ")


def singles(game: Game, lines: Sequence[str], count: int) -> list[str]:
    """Moves from all over the sheet that are each legal alone."""
    opening = list(takewhile(is_move, lines))
    spread = opening[:: max(1, len(opening) // count)]
    return [line for line in spread if legal(game, [line])][:count]


def legal(game: Game, lines: Sequence[str]) -> list[str]:
    """Without those that depend on a line that is not there."""
    kept, side = list(lines), game.waiting
    while side and (failed := check(game, side, split_sheet("\n".join(kept)))):
        del kept[failed[0].line.number - 1]
    return kept


def _does(sandbox: Game, side: Side, line: str) -> bool:
    return bool(Runner(sandbox, side).run(split_sheet(line)).having("done"))


def _activations(game: Game) -> list[str]:
    """In a title whose units move only once activated, an order for each headquarters."""
    side = game.waiting
    if not side or "activate" not in game.title.verbs:
        return []
    leaders = [h for h in game.forces(side) if game.scenario.counters[h].symbol == "headquarters"]
    return [f"activate {handle}" for handle in leaders]


def _marching(sandbox: Game) -> Iterator[str]:
    side = sandbox.waiting
    yield from _moving(sandbox)
    for line in _activations(sandbox):
        if side and sandbox.waiting == side and _does(sandbox, side, line):
            yield line
            yield from _moving(sandbox)


def _moving(sandbox: Game) -> Iterator[str]:
    side, ground, chance = sandbox.waiting, sandbox.title.ground, random.Random(1)
    assert side
    for handle in movers(sandbox):
        if sandbox.waiting != side or not ground.can_move(sandbox, handle):
            continue
        spots = sorted(at for at, reach in ground.reach(sandbox, [handle]).items() if reach.sure)
        for at in chance.sample(spots, min(len(spots), _SPOTS_TRIED)):
            line = f"move {handle} to {at}"
            if _does(sandbox, side, line):
                yield line
                break


def _readied(game: Game, side: Side) -> tuple[Game, int]:
    """The game, with its first activation made if it needs one, and how many units are free."""
    if game.question and "activate" in game.question.takes:
        for line in _activations(game):
            copy = game.title.open(game.scenario, game.state.dump())
            if _does(copy, side, line) and copy.waiting == side and len(movers(copy)) > 1:
                return copy, len(game.question.idle(game))
    early = game.question and game.question.optional and "move" not in game.question.takes
    return game, 0 if early else len(movers(game))  # A move then would play the phases before it.


def busiest(scenario_id: str) -> Game:
    """Where the side to move has most units free, in an opening of default orders."""
    scenario = registry.built_in(scenario_id)
    game = scenario.title.new_game(scenario, "benchmark", preset="fast")
    most, best, found = 0, "", 0
    while (side := game.waiting) and most < _ENOUGH:
        at_war = 2 * most > len(game.forces(side))  # Pre-war turns free only a few units.
        if at_war and game.state.turn >= found + _TURNS_SEARCHED:
            break
        ready, free = _readied(game, side)
        if free > most and moves(ready, 1):
            most, best, found = free, ready.state.dump(), found or game.state.turn
        staff.follow(game, side, ["done"])
    if not best:
        raise CannotMeasure(f"No unit of {scenario_id} can move.")
    return scenario.title.open(scenario, best)
