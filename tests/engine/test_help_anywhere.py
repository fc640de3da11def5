"""Wherever random play goes, the help answers or refuses, and what it says can be done."""

import random
from contextlib import suppress
from itertools import islice

import pytest

from fulda.engine import registry
from fulda.engine.core.errors import Refusal
from fulda.engine.core.sheets import drafting, preview, sheet
from fulda.engine.core.sides import SIDES, enemy_of
from tests.engine.wandering import SCENARIOS, reopened, wander

EVERYWHERE = [
    *(pytest.param(name, 60, id=name) for name in ("fulda-gap", "tww-balkan", "doomsday-berlin")),
    *(
        pytest.param(name, 120, id=f"{name} at length", marks=pytest.mark.long)
        for name in SCENARIOS
    ),
]


@pytest.mark.parametrize(("name", "length"), EVERYWHERE)
def test_help_changes_nothing_and_a_take_gets_its_odds(name, length):
    scenario, chance = registry.built_in(name), random.Random(1)
    for given in islice(wander(name, 1, "live"), 0, length, 12):
        game = reopened(scenario, given.before)
        side, before = game.waiting, game.state.dump()
        for each in SIDES:
            near = sorted(game.enemy_hexes(each), key=lambda at: (game.gap(enemy_of(each), at), at))
            if not (near and game.troops(each)):
                continue
            target = chance.choice(near[:8])
            with suppress(Refusal):
                assert game.title.odds(game.sandbox(each), each, ["take", target]).chances
            if each == side:
                unit = min(game.troops(side), key=lambda h: game.board.distance(game.at(h), target))
                preview.preview(game, side, sheet.read_sheet(f"move {unit} next to {target}"))
                line = f"take {target} at 1:1"
                shown = preview.preview(game, side, sheet.read_sheet(line))
                assert not [r for r in shown.run.having("withheld") if r.owed], (line, shown.run)
                game.title.perils(drafting.moved(game, side, [line]), side)
        for peril in game.title.perils(game, side):
            assert all(game.side_of(handle) != side for handle in peril.moves)
            assert len(set(peril.moves.values())) == len(peril.moves)
        assert game.state.dump() == before
