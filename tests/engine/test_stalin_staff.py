"""The staff's judgement in Stalin's World War III."""

import pytest

from fulda.engine.core import staff
from tests.engine.grid import give, where
from tests.engine.test_staff import obey
from tests.engine.test_stalin import new_game, position

TANK = "SU 8-6-8/4-3"
AIR = {"air_superiority": "east", "airlifts_left": 1}
BOMB_USED = {"strikes": {"east": 1}}


def strikes(game):
    lines = staff.advise(game, game.waiting).lines
    return [line.split()[1] for line in lines if line.startswith("strike")]


def massed(prestige):
    units = {f"A{n}": f"{TANK} {at}" for n, at in enumerate(["T", "T", "T", "N2", "N4"])}
    units["W"] = "US 7-9-7/4-5 S2"
    return position("west movement", turn=10, units=units, state={"prestige": prestige})


def test_the_biggest_stack_gets_the_first_bomb():
    assert strikes(massed(20))[0] == "T"


@pytest.mark.parametrize(("prestige", "bombs"), [(3, 0), (4, 1), (6, 1), (7, 2)])
def test_no_roll_can_collapse_prestige(prestige, bombs):
    """13.9: the first bomb of a turn costs up to 3, and so does the second."""
    assert len(strikes(massed(prestige))) == bombs


@pytest.mark.parametrize(("turn", "targets"), [(1, []), (2, ["S2"])])
def test_the_soviets_do_not_free_the_wests_bombs_for_a_small_target(turn, targets):  # 13.1
    units = {f"A{n}": f"{TANK} T" for n in range(4)} | {"W": "US 2-3-7 S2"}
    assert strikes(position(turn=turn, units=units)) == targets


def test_a_stack_breaks_up_under_the_threat_of_the_bomb():
    units = {f"A{n}": f"{TANK} 1208" for n in range(4)}
    game = position(turn=2, units=units, state={"prestige": 50}, board={"places": {"Bonn": "SW3"}})
    obey(game)
    assert len(set(where(game, *units))) == 4


def test_a_bloodbath_is_pressed_until_the_city_falls():  # 12.16, 12.20
    units = {f"A{n}": f"{TANK} N" for n in range(4)} | {"W": "US 7-9-7/4-5 T"}
    board = {"places": {"Kassel": "T"}}
    game = position("east combat", dice=[3], turn=10, units=units, board=board, state=BOMB_USED)
    assert "escalate 1" in obey(game)[0]
    assert game.control("T") == "east"


def test_a_reduced_division_is_rebuilt():  # P 10.6
    units = {"D": "US 7-9-7/4-5 T reduced XX", "R": "US 2-3-7 T augmenter"}
    game = position("west movement", units=units)
    assert obey(game)[0] == "rebuild D with R"


def test_reserves_march_in_and_yugoslavia_alone_is_invaded():  # P 4.4, 10.3
    game = new_game("pincher")
    give(game, "reserve 9GT; done")
    while game.state.phase != "NATO turn":
        staff.follow(game, game.waiting, staff.advise(game, game.waiting).lines)
    assert game.state.invaded == ["YU"]
    assert "9GT" not in game.reserves()


def test_the_dikes_are_blown_as_the_soviets_near_holland():  # P 11.11
    game = position("west movement", scenario="pincher", units={"9GT": "P4408"})
    game.state.prestige = 1
    assert "flood" in obey(game)


def test_paratroops_drop_on_the_canal_in_the_last_turn():  # S 4.8
    state = AIR | BOMB_USED | {"reserve": ["11GAB"]}
    game = position(title="sandown", scenario="sandown", turn=10, state=state)
    obey(game)
    assert {"canal-east", "canal-west"} & game.board.cells[game.at("11GAB")].features


def test_the_british_sail_for_the_oil():  # S 4.5, 11.19
    game = position("west movement", title="sandown", scenario="sandown", units={"6T": "S5466"})
    game.state.prestige = 1
    assert any(line.startswith("sail UK") for line in obey(game))
    assert any("oil" in game.board.cells[at].features for at in where(game, "UK1I", "UK3I"))


def test_slow_divisions_are_swapped_for_mechanized_ones():  # S 3.4
    game = new_game("sandown")
    give(game, "done")
    swaps = [line.split() for line in obey(game) if line.startswith("swap")]
    assert 0 < len(swaps) <= 6
    assert all(game.counters[new].symbol != "infantry" for _, _, _, new in swaps)
