"""The warning of the enemy's next move is true, and its moves can be played."""

import pytest

from tests.engine.doomsday_scenes import scene
from tests.engine.grid import give, position

TITLES = ("brezhnev", "pincher", "tww")
CORPS = {f"A{n}": "SU 5-5-6 T" for n in (1, 2, 3)}
FLANKS = {"D1": "US 4-4-6 N3", "D2": "US 4-4-6 S3"}


def perils(game):
    before = game.state.dump()
    found = game.title.perils(game, game.waiting)
    assert game.state.dump() == before
    return found


def enemy_plays(game, peril):
    side = game.waiting
    while game.waiting == side or not game.title.touches.moving(game):
        game.conclude(game.question)
        game.settle()
    run = give(game, "\n".join(f"move {handle} to {at}" for handle, at in peril.moves.items()))
    assert {result.status for result in run.results} == {"done"}


@pytest.mark.parametrize("title", TITLES)
def test_two_zones_of_control_would_close_every_way_out(title):
    game = position(title=title, units=CORPS | FLANKS)
    (peril,) = perils(game)
    assert peril.text.startswith("The enemy could cut off A1, A2 and A3, by moving D")
    assert all(game.title.ground.supplied(game, handle) for handle in CORPS)
    enemy_plays(game, peril)
    assert not any(game.title.ground.supplied(game, handle) for handle in CORPS)


@pytest.mark.parametrize("title", TITLES)
def test_one_unit_cannot_close_a_ring(title):
    assert perils(position(title=title, units=CORPS | {"D1": "US 4-4-6 N3"})) == []


def town(phase="west movement", turn=4, **units):
    """The Soviets win as soon as they hold two city hexes."""
    board = {"places": {"Kassel": "T", "Hanau": "S3"}}
    units = {"A1": "SU 5-5-6 NE3", "A2": "SU 5-5-6 SE4", "D1": "WG 4-4-6 NW6"} | units
    outline = {"victory": {"cities": 2}}
    return position(phase, board=board, units=units, turn=turn, outline=outline)


def test_open_objectives_are_named_and_a_win_needs_a_unit_for_each():
    (peril,) = perils(town())
    assert peril.text == "The enemy could walk into Hanau and Kassel, which is enough to win."
    (peril,) = perils(town(A2="SU 5-5-6 eliminated"))
    assert "win" not in peril.text
    (peril,) = perils(town(D1="WG 4-4-6 T"))
    assert peril.text == "The enemy could walk into Hanau."


def test_the_win_that_is_warned_of_can_be_played():
    game = town()
    enemy_plays(game, perils(game)[0])
    while not game.state.outcome and game.state.turn == 5:
        game.conclude(game.question)
        game.settle()
    assert game.state.outcome.winner == "east"


def test_an_enemy_with_no_move_left_is_no_peril():
    assert perils(town(turn=10)) == []


def test_a_game_that_is_lost_as_it_stands_is_said_to_be():
    (peril,) = perils(town(A1="SU 5-5-6 T", A2="SU 5-5-6 S3"))
    assert peril.text.startswith("As things stand, you lose at the end of this turn.")


def test_engaged_units_are_no_peril_in_the_reserve_impulse():
    """5.1: D1 begins it in the zone of A4."""
    assert perils(position(title="tww", units=CORPS | FLANKS | {"A4": "SU 5-5-6 N4"})) == []


def test_a_doomsday_unit_is_a_peril_only_if_an_hq_can_activate_it():
    """7.2."""

    def warned(hq):
        units = {"HQ": f"SU HQ10 {hq}", "A": "SU 6 NE2 corps=HQ", "D": "US 3 SW6"}
        units |= {"VHQ": "US HQ10 SW7"}
        game = scene(units, "west activation", state={"objectives": {"T": [3]}})
        return [peril.text for peril in perils(game)]

    assert warned("NE5") == ["The enemy could walk into T."]
    assert warned("eliminated") == []
