"""What The Third World War's staff no longer gets wrong, and what its higher levels add."""

import pytest

from fulda.engine.core import staff
from fulda.engine.core.dice import Dice
from fulda.engine.third_world_war.rules import isolation, victory
from fulda.engine.third_world_war.staff.approaches import USUAL
from tests.engine.test_tww_fronts import TWW, scenario
from tests.engine.test_tww_play import give
from tests.engine.test_tww_staff import TANK, first_move, orders, position

LAST_TURN = {"turn": 8}


def arctic(question):
    game = TWW.new_game(scenario("arctic"), "levels", preset="fast")
    game.state.reserve = ""
    while game.question.name != question:
        give(game, "done")
    return game


def arctic_move():
    return arctic("tww-movement")


def play_usual(game):
    side = game.waiting
    give(game, "\n".join(TWW.strategy.answer(game.sandbox(side), (), USUAL[side]).lines))


def test_nato_does_not_attack_at_even_odds_in_hope_of_its_aircraft():
    units = {"A1": f"{TANK} T", "D1": "WG 9-9-6 N", "F": "US 0-5-0 off air"}
    assert orders(position("west combat", units=units)) == ["done"]
    stronger = position("west combat", units=units | {"D1": "WG 14-9-6 N"})
    assert orders(stronger)[0].startswith("attack T with D1 air F")


def test_force_is_shared_between_two_targets():
    units = {f"A{n}": "SU 20-9-6 NE" for n in range(2)} | {"D1": "WG 2-2-6 T", "D2": "WG 2-2-6 N"}
    lines = orders(position("east combat", units=units))
    assert {line.split()[1] for line in lines[:-1]} == {"T", "N"}


def test_finland_is_not_crossed_while_leningrad_is_empty():  # 16.2.1
    game = arctic("tww-invasions")
    places = game.scenario.place_hexes
    for handle in ("45M", "54M", "45GM", "77GM"):
        game.put(handle, places["Kirkenes"] if handle in ("45M", "54M") else places["Vadsø"])
    assert orders(game) == ["done"]
    game.put("111GM", places["Leningrad"])
    assert orders(game)[0] == "invade FI passage"


def test_the_pact_garrisons_a_city_that_paratroops_could_take_for_good():  # 12.2, 21.2.2.1
    game = position(
        "east second movement",
        board={"terrain": {"city": "NE7"}, "features": {"major-city": "NE7"}},
        units={"A1": "SU 4-4-5 NE5", "P": "US 2-2-6 SW7 brigade leg airborne"},
        state=LAST_TURN,
    )
    play_usual(game)
    assert game.at("A1") in game.scenario.major_cities


def test_no_unit_is_kept_back_to_garrison_a_city_behind_the_main_front():
    game = first_move()
    assert not [line for line in staff.advise(game, "east", level="easy").lines if "guard" in line]


def test_leningrad_is_garrisoned_once_finland_is_invaded():  # 16.2
    game = arctic("tww-invasions")
    game.state.chits["FI"] = 0
    give(game, "invade FI")
    while game.question.name != "tww-movement":
        give(game, "done")
    leningrad = game.scenario.place_hexes["Leningrad"]
    assert not game.stack(leningrad)
    give(game, "\n".join(staff.advise(game, "east", level="easy").lines))
    assert game.stack(leningrad)


def test_paratroops_drop_on_a_far_airfield_for_the_dice_at_sea():  # 13.4.3.1
    game = arctic_move()
    lines = TWW.strategy.answer(game.sandbox("east"), (), USUAL["east"]).lines
    (goal,) = [line.split()[3] for line in lines if line.startswith("drop 76GD")]
    assert goal in game.scenario.region("NO-airfield")
    assert goal not in isolation.locations(game, "east")


def test_natos_last_move_cuts_off_a_city_that_it_cannot_take():  # 8.4, 21.2.2.1
    game = position(
        "west second movement",
        board={"terrain": {"city": "T"}, "features": {"major-city": "T"}},
        units={"A1": "SU 20-40-8 T", "D1": "WG 1-1-5 N3 brigade", "D2": "WG 1-1-5 S3 brigade"},
        state=LAST_TURN | {"captured": {"T": "east"}},
    )
    before = victory.points(game)
    play_usual(game)
    assert isolation.isolated(game, "A1")
    assert victory.points(game) == before - 2


def test_normal_offers_different_plans_with_their_reasons():
    courses = staff.alternatives(arctic_move(), "east", (), "normal", 3)
    assert len({tuple(course.advice.lines) for course in courses}) == len(courses) > 1
    assert all(course.reason for course in courses)


@pytest.mark.parametrize("level", ["normal", pytest.param("hard", marks=pytest.mark.long)])
def test_the_look_ahead_does_not_depend_on_what_is_hidden(level):
    game = arctic_move()
    advice = staff.advise(game, "east", level=level)
    game.state.dice = Dice.keyed("another secret")
    game.state.chits = {code: (chit + 1) % 3 for code, chit in game.state.chits.items()}
    assert staff.advise(game, "east", level=level) == advice
