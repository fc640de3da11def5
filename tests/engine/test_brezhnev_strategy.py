"""What Brezhnev's and Stalin's staffs add above `easy`: luck, foresight and the last turn."""

from dataclasses import replace
from random import Random

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from tests.engine.grid import give, position

TANK = "SU 12-8-10/6-4"
BREZHNEV = registry.built_in("brezhnev").title.strategy
CITIES = {"terrain": {"city": "T N"}, "places": {"Kassel": "T", "Bremen": "N"}}


def usual(game, **changes):
    sandbox = game.sandbox(game.waiting)
    temper = replace(BREZHNEV.usual(sandbox, sandbox.question), **changes)
    lines = BREZHNEV.answer(sandbox, (), temper).lines
    return [line.partition("#")[0].strip() for line in lines]


def luck(game, order):
    before, game.events = game.twin(), []
    give(game, order)
    return game.title.strategy.sheet_luck(before, game.events)


@pytest.mark.parametrize(("side", "sign"), [("east", 1), ("west", -1)])
def test_a_battles_luck_averages_nothing_and_follows_the_table(side, sign):
    """At 2:1 a 1 is DE, and a 6 is AL1."""
    ours, theirs = ("SU", "WG")[::sign]
    units = {"A1": f"{ours} 12-8-10/6-4 N", "D1": f"{theirs} 6-6-10/3-3 T"}
    faces = [
        sign * luck(position(f"{side} combat", units=units, dice=[face] + [1] * 9), "attack T")
        for face in range(1, 7)
    ]
    assert sum(faces) == pytest.approx(0)
    assert faces[0] > 0 > faces[5]


def test_a_bombs_luck_averages_nothing():
    units = {"A1": "SU 4-5-6/2-3 NE5", "D1": "US 6-6-8/3-3 T", "D2": "US 6-6-8/3-3 T"}
    throws = {
        (a, b): luck(
            position(title="pincher", units=units, dice=[a, b] + [1] * 9), "strike T confirm"
        )
        for a in range(1, 7)
        for b in range(1, 7)
    }
    assert sum(throws.values()) == pytest.approx(0)
    assert throws[6, 6] > 0 > throws[1, 1]


def test_a_battles_die_is_known_by_its_hex():
    game = position("east combat", units={"A1": f"{TANK} N", "D1": "WG 6-6-10/3-3 T"})
    occasions = []
    game.loaded = lambda sides: occasions.append(BREZHNEV.occasion(game)) or 1
    give(game, "attack T")
    assert occasions == ["T"]


def test_in_the_last_turn_no_force_goes_on_a_city_that_cannot_fall():
    """13.23: the best result takes one step from a division, and none retreats from a city."""
    units = {f"A{n}": f"{TANK} NE" for n in range(3)}
    units |= {"D1": "WG 4-4-10/2-2 T", "D2": "WG 3-9-10 N"}
    game = position("east combat", units=units, board=CITIES, turn=10)
    assert usual(game)[0].startswith("attack N with A0 A1 A2")


def test_nato_still_fears_the_soviets_last_turn():
    units = {"A1": f"{TANK} NE3", "D1": "WG 4-4-10/2-2 SW7"}
    game = position("east turn", units=units, board=CITIES, turn=10)
    assert BREZHNEV.features(game)["threat"] > 0


def test_jamming_buys_the_column_that_an_attack_lacks():
    """7.5: 24 against 5 wants one more factor for 5:1. The larger stack is out of reach."""
    units = {"A1": f"{TANK} NE", "A2": f"{TANK} NE", "D1": "WG 5-5-10 T"}
    units |= {f"D{n}": "WG 12-12-10/6-6 SW5" for n in (2, 3)}
    game = position("electronic warfare", units=units, board=CITIES, dice=[2, 1, 1, 1])
    assert usual(game) == ["jam T 1", "done"]


def test_a_variant_keeps_its_reason_and_gives_a_legal_sheet():
    game, chance = position(scenario="fulda-gap", turn=1), Random(1)
    temper, sheets = BREZHNEV.usual(game, game.question), set()
    for _ in range(8):
        temper = BREZHNEV.variant(game, temper, chance)
        lines = BREZHNEV.answer(game.sandbox("east"), (), temper).lines
        run = staff.follow(game.twin(), "east", lines)
        assert not [result for result in run.results if not result.understood]
        sheets.add(tuple(lines))
    assert temper.reason == BREZHNEV.usual(game, game.question).reason
    assert temper.pins
    assert len(sheets) > 2


def test_the_search_climbs_to_a_garrison_that_its_plans_leave_out(monkeypatch):
    units = {"A1": f"{TANK} NE4", "D1": "WG 6-6-10/3-3 SW3"}
    board = {"terrain": {"city": "T"}, "places": {"Kassel": "T"}}
    game = position("west movement", units=units, board=board, turn=9)
    away = [replace(BREZHNEV.tempers["west"], pins=(("D1", at),)) for at in ("SW6", "SW7")]
    monkeypatch.setattr(BREZHNEV, "approaches", lambda *_: away)
    staff.follow(game, "west", staff.advise(game, "west", (), "normal").lines)
    assert game.at("D1") == "T"
