"""Nothing that The Third World War remembers about a position outlives it."""

import pytest

from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.third_world_war.game import Game
from fulda.engine.third_world_war.rules.isolation import Lines
from fulda.engine.third_world_war.rules.movement.passage import Passage
from tests.engine.tww_raider import lasting


def plain(fact):
    if isinstance(fact, Lines):
        return fact._goals, fact._cut, fact._ferries, plain(fact._passage)
    # Whether the bridges are down is part of its key.
    return fact.obstacles[:2] if isinstance(fact, Passage) else fact


@pytest.mark.long
@pytest.mark.parametrize(("name", "turns"), [("tww-arctic", 2), ("tww-south", 2), ("tww-gulf", 1)])
def test_each_remembered_fact_is_what_a_reopened_game_works_out(name, turns, monkeypatch):
    """A map is looked at before every step, as a player might, so that there is much to forget."""
    memo, push, checked = Game.memo, Game.push, set()
    works = {}

    def remembering(game, key, work, of=None):
        if not game.rehearsing:
            works[key, of] = game, work
        return memo(game, key, work, of)

    def checking(game, *steps):
        if not game.rehearsing:
            own = [(key, of, work) for (key, of), (each, work) in works.items() if each is game]
            kept = [(key, memo(game, key, work, of), work) for key, of, work in own]
            game.forget()
            for key, fact, work in kept:
                assert plain(fact) == plain(work()), (game.state.phase, key)
                checked.add(key if isinstance(key, str) else key[0])
            works.clear()
            game.view(None)
        push(game, *steps)

    monkeypatch.setattr(Game, "memo", remembering)
    monkeypatch.setattr(Game, "push", checking)
    play(lasting(name, turns), 1, dict.fromkeys(("east", "west"), PLAYERS["random"]))
    assert {"zones", "lines", "sources", "cut"} <= checked
