"""Seeded games between random players, a line at a time, for tests of what holds everywhere."""

import random
from typing import NamedTuple

from fulda.engine import registry
from fulda.engine.core import selfplay
from fulda.engine.core.sheets.sheet import Runner
from fulda.engine.core.text import split_sheet

SCENARIOS = list(registry.outlines())


class Given(NamedTuple):
    side: str
    line: str
    before: str
    after: str
    """The dumped states."""
    closed: bool
    """It was an order that ended its own step, so a `done` just after it would be passed over."""
    sealed: bool
    """The log keeps some of it from the enemy."""


def reopened(scenario, dumped):
    return scenario.title.open(scenario, dumped)


def carry_out(game, side, lines):
    return Runner(game, side).run(split_sheet("\n".join(lines)))


def _give(game, side, line, before):
    """The line's record, and whether it worked."""
    steps = list(game.state.steps)
    run = carry_out(game, side, [line])
    closed = not any(step is steps[-1] for step in game.state.steps)
    sealed = any(result.public != result.understood for result in run.results)
    worked = [result.status for result in run.results] == ["done"]
    return Given(side, line, before, game.state.dump(), closed, sealed), worked


def scripted(start, lines):
    """As `wander`, for set lines from a set position."""
    dumped = start.state.dump()
    for line in lines:
        game = reopened(start.scenario, dumped)
        given, worked = _give(game, game.waiting, line, dumped)
        assert worked, line
        dumped = given.after
        yield given


def wander(name, seed, preset="standard", player="random"):
    """Each line that works, given as a sheet of its own to a game fresh from the store."""
    scenario, chance = registry.built_in(name), random.Random(seed)
    dumped = scenario.title.new_game(scenario, f"secret {seed}", preset=preset).state.dump()
    while side := (game := reopened(scenario, dumped)).waiting:
        start = dumped
        for line in [*selfplay.PLAYERS[player](game, side, chance), None]:
            game = reopened(scenario, dumped)
            if game.waiting != side or (line is None and dumped != start):
                break
            given, worked = _give(game, side, line or "done", dumped)
            if worked or line is None:
                dumped = given.after
                yield given
