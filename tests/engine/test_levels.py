"""The look-ahead, and the plans that Brezhnev's and Stalin's staffs give it."""

from random import Random

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.dice import Dice
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sheets import sheet
from fulda.engine.core.text import split_sheet
from fulda.engine.staff import lookahead
from fulda.engine.staff.lookahead import Stage
from fulda.engine.staff.trials import Bench
from tests.engine.grid import position

GAP = registry.built_in("fulda-gap")
TANK = "SU 12-8-10/6-4"


@pytest.fixture
def brief(monkeypatch):
    """The same stages with few trials, where strength is not the point."""
    near, far = Stage(1, 2_000, 3, 1), Stage(2, 4_000, 2, 1)
    monkeypatch.setattr(lookahead, "STAGES", {"normal": [near], "hard": [near, far]})


def opening():
    return position(scenario="fulda-gap", turn=1)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_looking_ahead_changes_nothing_and_sees_nothing_hidden(brief, level):
    game = opening()
    before, courses = game.state.dump(), staff.alternatives(game, "east", (), level, 3)
    assert game.state.dump() == before
    game.state.dice = Dice.keyed("another secret")
    game.state.standing["west"].in_force.preset = "live"
    assert staff.alternatives(game, "east", (), level, 3) == courses


def test_the_plans_differ_and_each_is_legal_and_has_its_reason():
    game = opening()
    courses = staff.alternatives(game, "east", (), "normal", 3)
    sheets = [split_sheet("\n".join(course.advice.lines)) for course in courses]
    assert len({frozenset(tuple(line.words) for line in lines) for lines in sheets}) == 3
    assert len({course.reason for course in courses if course.reason.endswith(".")}) == 3
    assert [sheet.check(game, "east", lines) for lines in sheets] == [[], [], []]


def test_a_team_players_plans_name_only_his_own_units(brief):
    game = opening()
    game.commanded = frozenset({"7GT", "9T"})
    for course in staff.alternatives(game, "east", (), "normal", 3):
        lines = split_sheet("\n".join(course.advice.lines))
        words = {word for line in lines for word in line.words}
        assert words & set(game.counters) <= game.commanded


def test_a_seed_gives_one_game(brief):
    players = {"east": PLAYERS["normal"], "west": PLAYERS["hard"]}
    first, second = (play(GAP, 3, players).game.state.dump() for _ in range(2))
    assert first == second


def test_six_trials_see_each_face_of_a_die_once():
    bench = Bench(GAP.title.strategy, opening(), (), Random(1))
    for throw in (1, 2):
        assert sorted(bench.die(trial, throw, 6) for trial in range(6)) == [1, 2, 3, 4, 5, 6]


def test_two_fair_attacks_are_made_in_place_of_one_crushing_one():
    units = {f"A{n}": f"{TANK} NE" for n in range(4)}
    units |= {"D1": "WG 4-4-10/2-2 T", "D2": "WG 4-4-10/2-2 N"}
    lines = staff.advise(position("east combat", units=units), "east", (), "normal").lines
    assert {line.split()[1] for line in lines if line.startswith("attack")} == {"T", "N"}


@pytest.mark.parametrize("name", ["fulda-gap", "sandown"])
def test_a_position_is_worth_less_to_the_side_that_has_lost_a_unit(name):
    scenario = registry.built_in(name)
    game, worth = scenario.title.new_game(scenario, "worth"), scenario.title.strategy.worth
    while not game.state.turn:
        staff.follow(game, game.waiting, staff.advise(game, game.waiting).lines)
    without = {}
    for side in ("east", "west"):
        less = game.sandbox(side)
        less.eliminate(max(less.forces(side), key=lambda handle: less.factors(handle).attack))
        without[side] = worth(less)
    assert without["east"] < worth(game) < without["west"]


def test_orders_that_no_other_plan_would_change_have_no_reason():
    game = position("east combat", units={"A1": "SU 4-4-10 N", "D1": "WG 12-12-10/6-6 T"})
    (course,) = staff.alternatives(game, "east", (), "normal", 3)
    assert (course.advice.lines, course.reason) == (["done"], "")
