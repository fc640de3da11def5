"""The Third World War's staff beyond Germany: its cards, its nuclear choices and whole games."""

import pytest

from fulda.engine.core import staff
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.third_world_war.state import Choice
from tests.engine.test_tww_fronts import TWW, scenario
from tests.engine.test_tww_play import give
from tests.engine.test_tww_staff import TANK, orders, position

CRISIS = {"SA": "west", "SY": "east"}


def cards(side, options=(), **diplomacy):
    """The Gulf's first diplomacy phase, waiting for the side."""
    game = TWW.new_game(scenario("gulf"), "cards", options, "fast")
    while (game.question.name, game.waiting) != ("tww-card", side):
        give(game, "discard 1" if game.question.name == "tww-card" else "done")
    for name, value in diplomacy.items():
        setattr(game.state.diplomacy, name, value)
    return game


@pytest.mark.parametrize("side", ["east", "west"])
def test_a_crisis_calls_up_the_troops(side):  # 20.4.4.5, 20.4.4.6
    assert orders(cards(side, committed=CRISIS | {"RG": "west"})) == ["card 9"]


def test_the_pact_wins_tehran_by_a_card_before_it_would_invade():  # 20.4.2.2, 20.4.4.7
    game = cards("east", committed=CRISIS, influence={"RG": -1}, played={"east": [9]})
    assert orders(game) == ["card 7"]


def test_nato_does_not_drive_tehran_to_moscow_by_invading():  # 20.4.4.7
    assert orders(cards("west", committed=CRISIS, played={"west": [9]})) != ["card 10"]


def test_a_sealed_card_and_one_set_aside_do_not_steer_the_enemy_staff():  # 20.4.2, 20.6.1
    game = cards("west", ["uncertainty"])
    advice = staff.advise(game, "west")
    for sealed, aside in ((7, 2), (5, 7)):
        game.state.diplomacy.sealed["east"] = Choice(sealed, True)
        game.state.diplomacy.aside["east"] = aside
        assert staff.advise(game, "west") == advice


@pytest.mark.parametrize(
    ("level", "east", "west"),
    [(1, "escalate yes", "restrain yes"), (3, "restrain yes", "escalate yes")],
)
def test_each_side_steers_for_the_level_that_scores(level, east, west):  # 23.6
    game = position(
        "escalation",
        options="nuclear",
        units={"A1": f"{TANK} N", "D1": "WG 8-8-6 S4"},
        state={"nuclear": {"level": level, "peak": level}},
        standing=dict.fromkeys(("east", "west"), "escalation ask"),
    )
    for _ in range(2):
        lines = orders(game)
        assert {"east": east, "west": west}[game.waiting] in lines
        give(game, "\n".join(lines))


def test_nobody_steers_for_a_strategic_exchange():  # 23.4
    game = position(
        "escalation",
        options="nuclear",
        units={"A1": f"{TANK} N", "D1": "WG 8-8-6 S4"},
        state={"nuclear": {"level": 4, "peak": 4}},
        standing=dict.fromkeys(("east", "west"), "escalation ask"),
    )
    assert orders(game)[0] == "restrain yes"


def test_a_tank_army_enters_in_one_theatre():  # 22.3.1
    tanks = "SU 9-9-6 off army=5GTA entry=edge-east turn=4 'theatres=western southwestern'"
    game = position(
        options="theatres",
        board={"features": {"theatre-southwestern": "SE7 SE6", "airfield": "SE6 NE6"}},
        units={"A1": f"{tanks} hex=NE7", "A2": f"{tanks} hex=NE7", "D1": "WG 8-8-6 SW6"},
    )
    give(game, "\n".join(orders(game)))
    assert len({game.scenario.theatre[game.at(handle)] for handle in ("A1", "A2")}) == 1


@pytest.mark.long
@pytest.mark.parametrize("name", ["south", "balkan", "arctic", "gulf"])
def test_the_staff_fights_a_front_to_its_end_with_every_option(name):
    options = [option for option in scenario(name).outline.options if option != "peace"]
    players = dict.fromkeys(("east", "west"), PLAYERS["easy"])
    played = play(scenario(name), 1, players, options=options)
    assert played.game.war_turn == 12
    assert played.battles >= played.game.war_turn
