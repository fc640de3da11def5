"""What The Third World War's higher levels see behind the front, on the Arctic road."""

from statistics import fmean

import pytest

from fulda.engine.core import staff
from fulda.engine.third_world_war.rules import victory
from fulda.engine.third_world_war.staff import aims
from fulda.engine.third_world_war.staff.lifelines import Lifelines
from tests.engine.test_tww_fronts import TWW, scenario
from tests.engine.test_tww_levels import LAST_TURN, arctic_move, play_usual
from tests.engine.test_tww_play import give
from tests.engine.test_tww_staff import TANK, position

FINNMARK = ("Kirkenes", "Vadsø", "Banak", "Alta", "Hammerfest")


def road(phase, turn, units, taken=FINNMARK, sea="west"):
    """The Arctic with only these units, each at a place or a hex."""
    game = arctic_move()
    state, places = game.state, game.scenario.place_hexes
    for handle in game.alive(game.counters):
        game.put(handle, None)
    for handle in game.counters:
        game.change(handle, entry="", eliminated=handle not in units)
    for handle, where in units.items():
        game.put(handle, places.get(where, where))
        game.change(handle, replaced=False)
    state.captured = {places[name]: "east" for name in taken}
    state.turn, state.norwegian_sea = turn, sea
    game = TWW.open(game.scenario, state.dump())
    while game.stage.key != phase:
        give(game, "done")
    return game


def test_each_airfield_adds_one_to_the_dice_at_sea():  # 13.4.3.1
    """The Pact needs 12, and disputes on 9: with Banak, 11 or 12 of two dice, and 8 to 10."""
    chances = aims.sea_chances(road("east movement", 2, {}))
    assert chances == pytest.approx({"east": 3 / 36, "disputed": 12 / 36, "west": 21 / 36})


@pytest.mark.parametrize(("sea", "points"), [(False, 0), (True, 2)])
def test_a_port_beyond_the_front_scores_only_with_the_sea(sea, points):  # 8.2.2, 8.4
    units = {"6NO": "Skibotn"}
    before = Lifelines(road("east movement", 2, units)).scoring(sea)
    after = Lifelines(road("east movement", 2, units, (*FINNMARK, "Narvik", "Evenes")))
    assert after.scoring(sea) - before == points


def test_a_stack_on_the_road_is_worth_the_points_behind_it():
    game = road("east movement", 2, {"6NO": "Skibotn"}, (*FINNMARK, "Tromsø", "Bardufoss"))
    assert Lifelines(game).plugs() == {game.at("6NO"): 2}


def test_nato_holds_the_pass_that_every_line_must_cross():
    game = road("west second movement", 2, {"BRIGN": "Bardufoss", "45M": "Alta"})
    play_usual(game)
    assert game.at("BRIGN") == game.scenario.place_hexes["Skibotn"]


def test_marines_land_behind_the_pact_in_the_last_move():  # 13.3, 8.4
    """Banak is on the only road, so Alta and Hammerfest go with it."""
    game = road("west second movement", 8, {"4MEB": "Trondheim", "45M": "Skibotn"})
    before = victory.points(game)
    play_usual(game)
    assert victory.points(game) == before - 3


def test_a_marine_in_contact_leaves_a_unit_in_port():  # 13.2
    units = {"4MEB": "Tromsø", "6NO": "Tromsø", "45M": "B2048"}
    game = road("west second movement", 8, units)
    port = game.at("6NO")
    play_usual(game)
    assert game.at("6NO") == port != game.at("4MEB")


def test_natos_last_raid_takes_two_marches():
    """Alta is four rough hexes from the pass, at two points each, and an impulse has six."""
    game = road("west movement", 8, {"BRIGN": "Skibotn", "45M": "Murmansk"}, sea="east")
    before = victory.points(game)
    while not game.state.outcome:
        play_usual(game)
    assert victory.points(game) < before


def test_the_pact_mans_the_road_against_marines():
    units = {"61R": "B1849", "253R": "B1749", "10R": "B1750", "4MEB": "Trondheim"}
    units |= {"221R": "Alta", "251R": "Tana Bru"}
    game = road("east second movement", 8, units)
    play_usual(game)
    assert game.stack(game.scenario.place_hexes["Banak"])


def test_a_home_city_is_garrisoned_against_a_last_raid():
    game = position(
        "east second movement",
        board={"terrain": {"city": "NE7"}, "features": {"major-city": "NE7"}},
        units={"A1": "SU 4-4-5 NE5", "D1": "WG 2-2-6 SW2 brigade"},
        state=LAST_TURN,
    )
    play_usual(game)
    assert game.at("A1") in game.scenario.major_cities


def test_a_battles_luck_averages_nothing_and_follows_the_die():
    lucks = []
    for face in range(1, 7):
        game = position("east combat", units={"A1": f"{TANK} N", "D1": "WG 7-7-6 T"})
        game.rehearse(face)
        before = game.twin()
        give(game, "attack T with A1\ndone")
        lucks.append(sum(TWW.strategy.luck(before, event) for event in game.events))
    assert lucks[0] < 0 < lucks[-1]
    assert fmean(lucks) == pytest.approx(0)


@pytest.mark.long
def test_three_plans_are_offered_on_the_largest_map():
    game = TWW.new_game(scenario("combined"), "plans", preset="fast")
    while not (game.at_war and game.stage.key == "east movement") or game.question.minor(game):
        staff.follow(game, game.waiting, staff.advise(game, game.waiting).lines)
    courses = staff.alternatives(game, "east", (), "normal", 3)
    assert len({course.reason for course in courses}) == 3
