"""What The Doomsday Project's staff does at `normal` and `hard` that it does not at `easy`."""

import random
from statistics import fmean, pstdev

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.dice import Dice
from fulda.engine.core.sheets.standing_orders import amend
from fulda.engine.core.title import Advice
from fulda.engine.doomsday.rules import topics
from fulda.engine.doomsday.rules.logistics import detachments
from fulda.engine.doomsday.staff import approaches, luck, storming
from fulda.engine.doomsday.staff.situation import Situation
from fulda.engine.staff.trials import Bench, Trials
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


def test_a_garrison_of_size_0_is_overrun_and_its_objective_entered():  # 7.7.4.1, 8.2.4-B
    game = position(
        units=ARMY | {"A1": f"{DIVISION} NE2", "D1": "US 1/M1 T"},
        state={"objectives": {"T": [2]}, "units": {"D1": {"size_losses": 1}}},
    )
    assert usual(game)[-1].startswith("overrun T")
    for _ in range(2):
        give(game, "\n".join(usual(game)))
    assert game.stores["east"].victory == 2


def test_missiles_go_first_at_a_garrison_that_one_hit_would_leave_open_to_overrun():  # 16.2
    units = ARMY | {"A1": f"{DIVISION} NE3", "D1": "US 1 T", "D2": f"{BRIGADE} N3"}
    state = {"advantage": "west", "objectives": {"T": [2], "N3": [2]}}
    game = position("strategy", units=units, state=state)
    assert next(line for line in usual(game) if line.startswith("missile")) == "missile D1 above 0"


def test_one_unit_enters_an_empty_objective_and_the_others_go_on():
    units = ARMY | {"A1": f"{DIVISION} NE2", "A2": f"{DIVISION} NE3", "D1": f"{BRIGADE} S6"}
    game = position(units=units, state={"objectives": {"N2": [2], "S6": [2]}})
    before = game.board.distance(game.at("A2"), "S6")
    give(game, "\n".join(usual(game)))
    assert game.stores["east"].victory == 2
    assert all(game.board.distance(game.at(h), "S6") < before for h in ("A1", "A2"))


@pytest.mark.parametrize("start", ["SW2", "T"])
def test_natos_reserves_man_a_city_between_the_pacts_activations(start):  # 7.5.3
    game = position(
        "strategy",
        units=ARMY
        | CORPS
        | {"A1": f"{DIVISION} NE5", "D1": f"{BRIGADE} {start}", "D2": "US 1 SE4"},
        board={"terrain": {"city": "T"}},
        state={"advantage": "east", "objectives": {"T": [2]}},
    )
    give(game, "\n".join(usual(game)))
    give(game, "done")
    give(game, "activate ARMY with A1\nnext")
    assert (game.at("D1"), game.units["D1"].terrain) == ("T", "city")


def test_the_initiative_passes_twice_a_turn_so_that_hard_sees_the_pacts_reply():
    game, spells = BERLIN.title.new_game(BERLIN, "tests"), {}
    while game.waiting:
        spells.setdefault(STRATEGY.spell(game), {})[game.state.phase] = None
        staff.follow(game, game.waiting, ["done"])
    assert [list(phases) for phases in spells.values()] == 2 * [
        ["Strategic Phase", "Pact activations"],
        ["NATO activations"],
    ]


def stormed(seed):
    """The Pact's lead in victory points after one attack on an objective, and the luck in it."""
    units = ARMY | CORPS | {"A1": f"{DIVISION} NE", "D1": f"{BRIGADE} T"}
    before = position(units=units, state={"objectives": {"T": [2]}})
    game, dice = before.twin(), random.Random(seed)
    game.loaded = game.picking = lambda sides: dice.randint(1, sides)
    give(game, "activate ARMY with A1\nattack T with A1 meeting")
    return game.stores["east"].victory - game.stores["west"].victory, luck.points(
        before, game.events
    )


def test_luck_averages_nothing_and_explains_most_of_a_combats_result():
    leads, lucks = zip(*map(stormed, range(60)), strict=True)
    assert abs(fmean(lucks)) < 3 * pstdev(lucks) / 60**0.5
    assert pstdev(lead - luck for lead, luck in zip(leads, lucks, strict=True)) < pstdev(leads) / 2


def test_trials_draw_every_chit_and_not_only_the_top_one(monkeypatch):  # 7.4.4
    game = position(units=ARMY | {"A1": f"{DIVISION} NE", "D1": f"{BRIGADE} T"})
    drawn = set()

    def note(before, events):
        drawn.update(str(e.details["chit"]) for e in events if e.what == "check.declare")
        return 0

    monkeypatch.setattr(STRATEGY, "sheet_luck", note)
    advice = Advice("", ["activate ARMY with A1", "attack T with A1 meeting"])
    trials = Trials(Bench(STRATEGY, game.sandbox("east"), (), random.Random(1)), advice, spells=1)
    for number in range(6):
        trials.run(number)
    assert len(drawn) >= 3
