"""Nothing that The Third World War remembers about a position outlives it."""

import pytest

from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sides import SIDES
from fulda.engine.third_world_war.game import Game
from fulda.engine.third_world_war.rules import isolation, zones
from fulda.engine.third_world_war.rules.movement.passage import Passage
from tests.engine.tww_raider import lasting


def facts(game):
    return [
        (
            zones.exerted(game, side),
            isolation.sources(game, side, ""),
            [(isolation.linked(game, h), Passage.of(game, h).barred) for h in game.forces(side)],
            game.stacks[side],
        )
        for side in SIDES
    ]


@pytest.mark.long
@pytest.mark.parametrize(("name", "turns"), [("tww-arctic", 2), ("tww-south", 2), ("tww-gulf", 1)])
def test_each_remembered_fact_is_what_a_reopened_game_works_out(name, turns, monkeypatch):
    """The facts are read before every step, so that there is much to go out of date."""
    push, phases = Game.push, set()

    def checking(game, *steps):
        if not game.rehearsing:
            reopened = game.title.open(game.scenario, game.state.dump())
            assert facts(game) == facts(reopened), game.state.phase
            phases.add(game.stage.phase)
        push(game, *steps)

    monkeypatch.setattr(Game, "push", checking)
    play(lasting(name, turns), 1, dict.fromkeys(SIDES, PLAYERS["random"]))
    assert {"movement", "combat", "neutral-activation"} <= phases
