"""Derived facts follow the position, and a copy never touches its original."""

import pytest
from pydantic import Field, ValidationError

from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.dice import Dice
from fulda.engine.core.scenario import Outline
from fulda.engine.wargame import state
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.position import Position
from fulda.engine.wargame.scenario import Scenario
from tests.example.title import Counter, MillRace


class Unit(state.Unit):
    routed: bool = False


class State(state.State):
    units: dict[str, Unit]
    fog: list[str] = Field(default_factory=list)
    turncoats: list[str] = Field(default_factory=list)


worked = []


@derived
def zones(game, side):
    worked.append(side)
    stacks = game.stacks[side].items()
    steady = (at for at, stack in stacks if not all(game.units[h].routed for h in stack))
    return {to for at in steady for to in game.board.neighbours[at]} - set(game.state.fog)


@derived
def held_zones(game, side):
    return {at for at in zones(game, side) if game.control(at) == side}


@pytest.fixture
def game():
    title = MillRace()
    files = DataFiles(title.files("mill-race").texts)
    counters = files.rows("units.csv", Counter)
    scenario = Scenario(title, files, files.toml("scenario.toml", Outline), counters)
    scenario.owner = dict.fromkeys(scenario.board.cells, "west")
    units = {counter.handle: Unit(hex=counter.hex) for counter in counters}
    worked.clear()
    return Position(scenario, State(dice=Dice.keyed("tests"), units=units))


def lone_unit(game):
    first, *others = game.forces("east")
    for handle in others:
        game.put(handle, None)
    return first, set(game.board.neighbours[game.at(first)])


def test_a_fact_follows_whatever_it_read(game):
    handle, around = lone_unit(game)
    one, other, *_ = sorted(around)
    assert (zones(game, "east"), held_zones(game, "east")) == (around, set())
    game.give(one, "east")
    game.give(other, "east")
    assert held_zones(game, "east") == {one, other}
    game.state.fog.append(one)
    assert held_zones(game, "east") == {other}
    game.put(handle, other)
    assert zones(game, "east") == set(game.board.neighbours[other]) - {one}
    game.change(handle, routed=True)
    assert zones(game, "east") == held_zones(game, "east") == set()


def test_a_fact_outlives_changes_to_what_it_did_not_read(game):
    zones(game, "east")
    game.put(game.forces("west")[0], None)
    game.give(next(iter(game.board.cells)), "east")
    game.state.turn += 1
    zones(game, "east")
    zones(game.sandbox("west"), "east")
    assert worked == ["east"]


def test_a_copy_hands_back_only_the_facts_that_hold_for_its_original(game):
    handle, around = lone_unit(game)
    trial = game.sandbox("east").sandbox("east")
    zones(trial, "east")
    trial.put(handle, None)
    assert zones(trial, "east") == set()
    assert zones(game.sandbox("west"), "east") == zones(game, "east") == around
    assert worked == ["east", "east"]


def test_a_changed_unit_is_the_one_that_pydantic_would_make(game):
    handle = game.forces("east")[0]
    expected = game.units[handle].model_copy(update={"routed": True})
    game.change(handle, routed=True)
    assert game.units[handle].__getstate__() == expected.__getstate__()


def test_a_copy_and_its_original_go_their_own_ways(game):
    handle, around = lone_unit(game)
    origin, before, to = game.at(handle), game.state.dump(), min(around)
    zones(game, "east")
    copy = game.sandbox("east")
    copy.put(handle, to)
    copy.give(to, "east")
    copy.state.fog.append(origin)
    assert zones(copy, "east") == set(game.board.neighbours[to]) - {origin}
    assert (game.state.dump(), game.stack(origin), zones(game, "east")) == (
        before,
        [handle],
        around,
    )
    game.put(handle, None)
    assert handle in copy.stack(to) and zones(copy, "east")


def test_a_unit_changes_only_through_the_position(game):
    handle = game.forces("east")[0]
    with pytest.raises(ValidationError, match="frozen"):
        game.units[handle].routed = True
    with pytest.raises(TypeError, match="no rooted"):
        game.change(handle, rooted=True)


def test_a_fact_cannot_keep_the_position_or_change_it(game):
    later = derived(lambda game: lambda: game.stacks)(game)
    with pytest.raises(AttributeError):
        later()
    with pytest.raises(TypeError, match="cannot change turn"):
        derived(lambda game: setattr(game.state, "turn", 9))(game)


def test_the_front_is_the_players_own_stack_nearest_the_enemy(game):
    game.put("R2", "0203")
    assert (game.gap("east", "0203"), game.gap("east", "0501")) == (1, 4)
    assert game.front("east") == "0203"
    game.commanded = frozenset({"R1"})
    assert game.front("east") == "0501"
