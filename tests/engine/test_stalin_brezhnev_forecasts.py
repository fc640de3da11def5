"""A forecast counts every term that the battle will, and names what it cannot know."""

import pytest

from fulda.engine import registry
from fulda.engine.core.sheets import preview, sheet
from tests.engine.grid import position

UNITS = {"A": "SU 12-6-8/6-3 N", "D": "WG 4-4-6/2-2 T"}


def odds(game, side="east", target="T"):
    return game.title.odds(game.sandbox(side), side, [target]).text


@pytest.mark.parametrize("title", ["brezhnev", "pincher", "sandown"])
def test_odds_count_the_shift_that_the_attack_would_declare(title):  # 5.6
    units = UNITS | {"D": "US 4-4-6/2-2 T"}
    game = position("east turn", title=title, units=units)
    assert "12 v 4 = 3:1, prepared 1R (5.6): 4:1" in odds(game)
    assert "that is fighting first" in odds(game)
    assert "fighting first would add a column" in odds(game, "west", "N")
    moved_first = odds(position("east movement", title=title, units=units))
    assert "12 v 4 = 3:1." in moved_first
    assert "first" not in moved_first


@pytest.mark.parametrize(("fight_first", "told"), [(True, "(5.6): 3:1."), (False, "8 v 4 = 2:1.")])
def test_odds_follow_a_dictated_phase_order(fight_first, told):  # 7.7
    units = {"A": "SU 4-4-8 N", "D": "WG 8-4-6 T"}
    game = position("east turn", units=units, state={"dictated": {"west": fight_first}})
    assert told in odds(game, "west", "N")


def test_odds_name_the_airlift_that_the_defender_can_answer_with():  # 10.9, 10.18
    units = {"A": "SU 12-6-8 N", "D": "UK 4-4-6 T"}
    board = {"hexsides": {"sea": "T-NE T-SE T-S T-SW T-NW"}}
    told = [
        odds(position("east combat", units=units, board=board, state=state))
        for state in ({"air_superiority": "west", "airlifts_left": n} for n in (1, 0))
    ]
    assert all("12 v 2 = 6:1" in each for each in told)
    assert "aerial supply (10.18), which makes it 3:1" in told[0]
    assert "aerial" not in told[1]


def test_a_forecast_says_that_the_territorials_are_still_to_be_placed():  # 11.11
    units = UNITS | {"A": "SU 12-6-8 N2", "B": "WG 0-2-0 off X static arrival=territorials"}
    game = position(turn=1, units=units, board={"places": {"Kassel": "T"}})
    shown = preview.preview(game, "east", sheet.read_sheet("move A to N\nattack T"))
    (battle,) = shown.forecasts[2].values()
    assert "12 v 6" in battle.text
    assert "assumes that NATO puts the territorial brigade B there" in battle.text
    game = position(turn=1, units=units | UNITS, board={"places": {"Kassel": "T"}})
    assert "12 v 4" in odds(game)
    assert "NATO may first put a territorial brigade there" in odds(game)


def test_a_total_that_wins_only_at_the_end_says_so():
    scenario = registry.built_in("brezhnev-blitz")
    cities = scenario.title.new_game(scenario, "tests").view(None).tracks[0]
    assert cities.thresholds == {43: "Soviet Turn 4 win", 85: "Soviet win", 23: "NATO win"}
