"""No victory condition of The Third World War falls to a raid, even if the enemy only passes.

Only the last turn is scored, so a game of one war turn shows what a raid on any turn can take.
"""

from functools import cache

import pytest

from fulda.engine.third_world_war.rules import victory
from tests.engine.tww_raider import TWW, lasting, light, lucky, play_out

BIG = ("tww-germany-south", "tww-germany-arctic", "tww-europe", "tww-combined")
SCENARIOS = [
    pytest.param(name, marks=[pytest.mark.long] * (name in BIG)) for name in TWW.scenario_ids
]
one_turn = cache(lambda name: lasting(name, 1))


def everyone(game, handle):
    return True


def nobody(game, handle):
    return False


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize("invading", [False, True])
def test_drops_hops_and_landings_do_not_earn_a_draw(name, invading):
    game = play_out(lucky(one_turn(name)), light, invading)
    assert game.state.outcome.winner == "west"
    assert (game.state.surrendered, game.state.sortie) == ([], None)


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_unit_running_for_an_empty_objective_does_not_win(name):
    game = play_out(lucky(one_turn(name)), everyone, invading=True)
    assert game.state.outcome.winner != "east"
    assert (game.state.surrendered, game.state.sortie) == ([], None)


def raided_by_nato(name, joins):
    """The Pact has just enough for its best result, and leaves its own cities as they start."""
    game = lucky(one_turn(name))
    game.loaded = lambda sides: 1  # The Norwegian Sea too is NATO's.
    game.state.opening_points -= victory.thresholds(game)[-1][0]
    return play_out(game, joins, raider="west")


@pytest.mark.parametrize("name", SCENARIOS)
def test_natos_drops_hops_and_landings_do_not_undo_a_decisive_win(name):
    game = raided_by_nato(name, light)
    assert (game.state.outcome.winner, game.state.surrendered) == ("east", [])


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_nato_unit_running_for_an_empty_objective_does_not_win(name):
    game = raided_by_nato(name, everyone)
    assert game.state.outcome.winner != "west"
    assert game.state.surrendered == []


def test_natos_raider_does_take_what_lies_open():
    game = raided_by_nato("tww-south", light)
    assert victory.gain(game) < victory.thresholds(game)[-1][0]


def test_the_raider_does_take_what_lies_open():
    assert victory.gain(play_out(lucky(one_turn("tww-arctic")))) > 0


@pytest.mark.long
@pytest.mark.parametrize("options", [(), ("entente",)])
def test_an_early_attack_does_not_find_the_straits_open(options):  # 13.4.2.2, 20.5.1.2
    answers = {"tww-early-attack": "early attack yes"}
    game = play_out(lucky(one_turn("tww-combined"), options), everyone, answers=answers)
    assert game.state.early_attack
    assert (game.state.outcome.winner, game.state.sortie) == ("west", None)


def test_factions_alone_do_not_win_the_gulf():
    game = play_out(lucky(one_turn("tww-gulf")), cards=(1, 2, 3))
    assert {"TU", "IC"} <= game.state.joined.keys()
    assert game.state.outcome.winner == "west"


def test_two_cards_that_win_over_tehran_do_not_win_the_gulf():
    game = play_out(lucky(one_turn("tww-gulf")), invading=True, cards=(7, 5))
    assert game.state.diplomacy.committed["RG"] == "east"
    assert game.state.outcome.winner != "east"


def test_a_pact_that_sits_still_has_no_way_to_bulgaria():
    game = play_out(lucky(lasting("tww-balkan", 8)), nobody)
    assert (game.state.bonus, game.state.outcome.winner) == ({}, "west")


@pytest.mark.parametrize(("options", "turns"), [((), 8), (("extended",), 12)])
def test_a_corridor_open_from_first_to_last_does_not_win(options, turns):
    game = lucky(lasting("tww-balkan", 8), options)
    game.state.bonus["overland"] = turns
    assert victory.outcome(game).winner != "east"


@pytest.mark.parametrize(("gain", "winner"), [(0, "west"), (2, "draw"), (12, "draw"), (13, "east")])
def test_a_winning_pace_is_adjudicated_a_draw(gain, winner):
    """In Germany a draw needs 7% of 113 points, and a win 11%."""
    game = lucky(lasting("tww-germany", 8))
    game.state.opening_points -= gain
    assert TWW.adjudicate(game).winner == winner
