"""The Third World War's staff, in small positions and at the outbreak of war."""

import pytest

from fulda.engine.cases.file import Case
from fulda.engine.cases.position import set_up
from fulda.engine.core import staff
from fulda.engine.core.dice import Dice
from fulda.engine.third_world_war.rules.movement.routes import Pathfinder
from fulda.engine.third_world_war.staff import stakes
from fulda.engine.third_world_war.state import Request, StrikeMarker
from tests.engine.grid import orders
from tests.engine.test_tww_fronts import scenario
from tests.engine.test_tww_play import TWW, give, opening

TANK = "SU 11-9-6"


def position(phase="east movement", **fields):
    game = set_up(TWW, Case.model_validate({"title": "tww", "phase": phase, **fields}))
    game.rehearse()
    game.settle()
    return game


def first_move():
    game = opening()
    while game.question.name != "tww-movement":
        give(game, "done")
    return game


@pytest.mark.parametrize("goal", ["N4", "S4"])
def test_an_objective_sets_the_direction(goal):
    game = position(units={"A1": f"{TANK} T"})
    assert orders(game, [goal]) == [f"move A1 to {goal}", "done"]


def test_a_neutral_is_invaded_only_for_an_objective():
    game = opening()
    vienna = next(place.hexes for place in game.board.places if place.name == "Wien")
    assert orders(game) == ["done"]
    assert orders(game, vienna)[0] == "invade AT"


def test_units_mass_for_good_odds():
    units = {f"A{n}": f"{TANK} {at}" for n, at in enumerate(["NE3", "SE3", "N3"])}
    game = position(units=units | {"D1": "WG 6-8-6 T"})
    give(game, "\n".join(orders(game)))
    assert orders(game)[0].startswith("attack T with A0 A1 A2")


def test_a_hopeless_attack_is_not_made():
    game = position("east combat", units={"A1": f"{TANK} N", "D1": "US 15-15-7 T"})
    assert orders(game) == ["done"]


def test_ground_attack_flies_where_it_lifts_the_odds():
    units = {"A1": "SU 16-9-6 N", "D1": "WG 8-8-6 T", "F": "SU 0-4-0 off air"}
    assert orders(position("east combat", units=units))[0].startswith("attack T with A1 air F")


def test_a_bomber_strikes_the_bigger_stack():
    units = {"A1": f"{TANK} N", "B": "SU 0-0-4 off air", "D1": "WG 3-3-6 NE"}
    units |= {"D2": "US 15-15-7 T", "D3": "US 15-15-7 T"}
    assert orders(position("east strikes", units=units)) == ["strike T with B", "done"]


def test_a_worn_unit_leaves_the_enemy_zone_to_regroup():  # 7.1
    game = position(
        "west movement",
        units={"A1": f"{TANK} N", "D1": "WG 13-13-7 T"},
        state={"units": {"D1": {"disruptions": 4}}},
    )
    give(game, "\n".join(orders(game)))
    assert game.board.distance(game.at("D1"), "N") > 1


def test_a_team_player_is_advised_only_on_his_own_units():
    game = first_move()
    game.commanded = frozenset({"20T", "6GM"})
    lines = orders(game)
    assert {word for line in lines for word in line.split()} & set(game.counters) == game.commanded
    assert "done" not in lines


def test_advice_does_not_depend_on_what_is_hidden():
    game = first_move()
    advice = staff.advise(game, "east")
    game.state.dice, game.state.chits = Dice.keyed("another secret"), {"AT": 2, "YU": 1}
    game.state.standing["west"].in_force.preset = "live"
    game.state.plans["west"] = [Request(kind="strike", where="A2420")]
    assert staff.advise(game, "east") == advice


def test_a_search_for_one_hex_finds_the_same_way():
    game = position(units={"A1": f"{TANK} T", "D1": "WG 8-8-6 SE2"})
    game.state.strikes = [StrikeMarker(hex="N", side="west", rating=1, segment="west")]
    finder = Pathfinder(game, "A1")
    routes = finder.routes()
    assert not all(map(finder.safe, routes.values()))
    assert {at: finder.routes(until=at)[at] for at in routes} == routes


def test_an_exchange_is_paid_in_whole_units():  # 6.5
    division, brigade = (10, 21.0), (2, 3.0)
    assert stakes.forfeit([division], 2) == 21
    assert stakes.forfeit([division, brigade], 2) == 3
    assert stakes.forfeit([division, brigade, brigade], 4) == 6
    assert stakes.forfeit([division, brigade], 13) == 24


@pytest.mark.parametrize(("escort", "first"), [({}, "done"), ({"A2": "SU 4-1-4 NE"}, "attack T")])
def test_an_outnumbered_division_risks_an_exchange_only_with_small_change(escort, first):
    hosts = {f"D{n}": f"WG 8-8-6 {at}" for n, at in enumerate(["S6", "SW6", "SE6", "S7"], 2)}
    units = {"A1": "SU 15-20-4 N", "D1": "WG 6-4-4 T"} | hosts | escort
    assert orders(position("east combat", units=units))[0].startswith(first)


def test_a_replaced_guard_unit_goes_where_the_enemy_is():  # 15.8
    board = {"country": {"IR": "N5 S5"}, "terrain": {"city": "N5 S5"}}
    guards = {"G1": "RG 2-4-3 eliminated", "G2": "RG 2-4-3 eliminated"}
    for enemy, city in (("N3", "N5"), ("S3", "S5")):
        game = position("west movement", board=board, units=guards | {"A1": f"SU 4-4-5 {enemy}"})
        placed = [line for line in orders(game) if line.startswith("place")]
        assert placed == [f"place G1 in {city}"]


def test_marines_with_no_port_land_on_a_beach():  # 19.2.2
    game = position(
        "west movement",
        outline={"appearing": {"port": {"in": "ports", "sea": "north-sea"}}},
        board={"features": {"port": "N4", "coast": "N2", "zone-north-sea": "N4 N2"}},
        units={"M1": "US 3-4-7 off brigade amphibious entry=port turn=4", "A1": f"{TANK} N4"},
        state={"captured": {"N4": "east"}},
    )
    assert orders(game) == ["land M1 on N2", "done"]


def test_a_neutral_chit_does_not_steer_the_enemy_staff():  # 16.3.8.1, 17.5
    game = TWW.new_game(scenario("south"), "chits", preset="fast")
    while game.question.name != "tww-movement":
        give(game, "done")
    advice = staff.advise(game, "east")
    game.state.chits = {code: (chit + 1) % 3 for code, chit in game.state.chits.items()}
    assert staff.advise(game, "east") == advice
