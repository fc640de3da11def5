"""The Third World War's charts, against the battles and forces that they show."""

from fulda.engine import registry
from tests.engine.grid import give
from tests.engine.test_tww_buttons import position

GERMANY = registry.built_in("tww-germany")


def test_a_battle_picks_out_its_own_cell_of_the_combat_table():
    game = position("east combat", units={"A1": "SU 24-9-6 N", "D1": "WG 8-8-6 T"})
    table = game.title.tables(game.scenario)["combat"]
    assert table.rows[game.title.odds(game, "east", ["T"]).row][0] == "3:1"
    give(game, "attack T; resolve T")
    (battle,) = [event.battle for event in game.events if event.battle]
    assert (table.rows[battle.row][0], table.columns[battle.column]) == ("3:1", "Die 1")
    assert table.rows[battle.row][battle.column] == battle.result == "D/D"


def test_every_reinforcement_is_listed_in_rows_short_enough_to_draw():
    game = GERMANY.title.new_game(GERMANY, "charts")
    rows = [row[-1].split() for row in game.title.displays(game, None)["reinforcements"].rows]
    due = [handle for handle, counter in GERMANY.ground.items() if 1 <= counter.turn <= 8]
    assert sorted(handle for row in rows for handle in row) == sorted(due)
    assert max(map(len, rows)) <= 6
