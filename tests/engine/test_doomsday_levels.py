"""What The Doomsday Project's staff does at `normal` and `hard` that it does not at `easy`."""

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.dice import Dice
from fulda.engine.core.sheets.standing_orders import amend
from fulda.engine.doomsday.rules import topics
from fulda.engine.doomsday.rules.logistics import detachments
from fulda.engine.doomsday.staff import approaches, storming
from fulda.engine.doomsday.staff.situation import Situation
from tests.engine.grid import give
from tests.engine.test_doomsday_staff import ARMY, BERLIN, BRIGADE, CORPS, DIVISION, position

STRATEGY = BERLIN.title.strategy


def usual(game):
    advice = STRATEGY.answer(game.sandbox(game.waiting), (), approaches.USUAL)
    return [line.split("#")[0].strip() for line in advice.lines]


def attacked(game):
    return [line.split()[1] for line in usual(game) if line.startswith("attack")]


def test_an_objective_is_attacked_before_a_nearer_army_uses_up_the_aircraft():
    units = {"A1": "EG 6/T55/BMP S4", "ARMY": "EG HQ10 S6", "D2": "US 1 S3"}
    units |= {"A2": f"{DIVISION} NE3", "FAR": "SU HQ10 NE6", "D1": "US 1 T"}
    game = position(units=units, state={"objectives": {"T": [2]}})
    assert attacked(game)[0] == "T"


@pytest.mark.parametrize(("terrain", "stormed"), [("clear", True), ("city", False)])
def test_a_city_is_stormed_before_its_garrison_can_deploy(terrain, stormed):  # 7.4.2
    game = position(
        units=ARMY | {"A1": "SU 6/T62 NE2", "D1": f"{BRIGADE} T"},
        board={"terrain": {"city": "T"}},
        state={"objectives": {"T": [2]}, "units": {"D1": {"terrain": terrain}}},
    )
    assert ("T" in attacked(game)) == stormed


@pytest.mark.parametrize(
    ("at", "spent", "size"), [("SW2", False, 3), ("SW2", True, 0), ("SW", False, 0)]
)
def test_only_fresh_units_that_are_not_yet_beside_it_count_as_reserves(at, spent, size):  # 7.5.2
    units = ARMY | CORPS | {"A1": f"{DIVISION} NE3", "D1": "US 1 T", "D2": f"{BRIGADE} {at}"}
    game = position(units=units, state={"units": {"D2": {"spent": spent}}})
    assert storming.reserves(Situation(game, "east"), "T") == size


def test_nato_keeps_its_aircraft_for_the_objectives_in_the_pacts_phase():
    units = ARMY | CORPS | {"D1": f"{BRIGADE} T", "A1": f"{DIVISION} NE3"}
    game = position("strategy", units=units, state={"advantage": "east", "objectives": {"T": [1]}})
    staff.adopt(game, "west", staff.advise(game, "west", (), "normal"))
    assert game.ruling("west", topics.SUPPORT, ()) == ("at", ["T"])


def test_spetsnaz_land_where_they_shorten_the_flight_to_frankfurt():  # 14.3, 16.1.2
    scenario = registry.built_in("doomsday-fulda")
    game, frankfurt = scenario.title.new_game(scenario, "tests"), "16.38"
    game.loaded = lambda sides: 1
    assert detachments.depth(game, "east", frankfurt) > 6
    give(game, "\n".join(usual(game)))
    assert detachments.depth(game, "east", frankfurt) == 0


def test_a_garrison_and_its_cover_lower_the_pacts_prospects():
    def worth(garrison, terrain="clear"):
        game = position(
            units=ARMY | {"A1": f"{DIVISION} NE2", "D1": f"{BRIGADE} {garrison}"},
            board={"terrain": {"city": "T"}},
            state={"objectives": {"T": [2]}, "units": {"D1": {"terrain": terrain}}},
        )
        return STRATEGY.worth(game)

    assert worth("SW5") > worth("T") > worth("T", "city")


def test_after_the_pacts_last_phase_the_objectives_are_natos():  # 8.2.4-C
    units = CORPS | {"A1": f"{DIVISION} NE", "D1": f"{BRIGADE} SW3"}
    game = position("west activation", turns=1, units=units, state={"objectives": {"T": [3]}})
    features = STRATEGY.features(game)
    assert features["prospects"] == 0 > features["points"]


@pytest.mark.parametrize("level", ["normal", pytest.param("hard", marks=pytest.mark.long)])
def test_a_search_offers_distinct_plans_whatever_is_hidden(level):
    units = ARMY | CORPS | {"A1": "SU 3/T64 NE2", "D1": f"{BRIGADE} T"}
    game = position(turns=2, units=units, state={"objectives": {"T": [2]}})
    courses = staff.alternatives(game, "east", (), level, 3)
    assert len({tuple(course.advice.lines) for course in courses}) == len(courses) > 1
    game.state.dice = Dice.keyed("another secret")
    amend(game, "west", "die d6; join none; reserve join")
    game.state.standing["west"].thaw()
    assert staff.alternatives(game, "east", (), level, 3) == courses


def test_a_move_and_a_bonus_move_reach_an_empty_objective_round_a_brigade():  # 7.6, 8.2.4-B
    units = {"A1": f"{DIVISION} NE3", "ARMY": "SU HQ10 NE4", "D1": f"{BRIGADE} N2"}
    game = position(units=units, state={"objectives": {"SW3": [2]}})
    give(game, "\n".join(usual(game)))
    assert game.stores["east"].victory == 2


def test_reporters_come_as_often_as_the_chits_and_the_event_tables_say():  # 7.7.5
    # Three Deliberate chits in ten name table C, with 3 faces, and one names B, with 2.
    assert storming.reporters(BERLIN, "deliberate") == pytest.approx((3 * 3 + 2) / 100)
