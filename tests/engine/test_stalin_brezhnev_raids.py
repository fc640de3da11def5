"""The cheapest raid on each victory condition must not win the game."""

import pytest

from fulda.engine import registry
from tests.engine.raiders import Raider, raid

long = pytest.mark.long


def marked(*features):
    return lambda game: sorted(game.scenario.books[-1].marked(*features))


def holy_land(game):
    return sorted(game.scenario.books[-1].place("Jerusalem", "Tel Aviv"))


RAIDS = {
    "ruhr": Raider("east", lambda game: sorted(game.board.with_feature("ruhr"))),  # 4.4
    "cities": Raider("east", lambda game: sorted(game.scenario.cities)),  # 4.5
    "collapse": Raider("west", lambda game: sorted(game.scenario.home_cities["east"])),  # 4.5
    "rhine": Raider("east", lambda game: sorted(game.board.with_feature("rhine-west"))),  # 4.6
    "objectives": Raider("east", lambda game: game.scenario.objectives),
    "points": Raider("east", lambda game: sorted(game.scenario.books[0].cities), 1),  # 4.3
    "europe": Raider("east", lambda game: sorted(game.scenario.books[0].capitals), 1),  # P 4.5
    "capitals": Raider("east", marked("capital"), 1),  # S 4.5
    "oil": Raider("east", marked("oil"), 2),  # S 4.5
    "holy land": Raider("east", holy_land),  # S 4.7
    "holy land, patiently": Raider("east", holy_land, patient=True),
    "canal": Raider("east", marked("canal-west", "canal-east"), patient=True),  # S 4.8
    "roads": Raider("west", marked("road-entry-soviet")),  # S 4.9
}


def tries(scenario, name, defender, seeds, turns, start=1):
    """How many the raider wins. It must at least have set out."""
    raider = RAIDS[name]
    games = [raid(scenario, raider, defender, seed, turns, start) for seed in range(seeds)]
    deeds = {event.kind for game in games for event in game.events if event.side == raider.side}
    assert deeds & {"move", "drop"}
    return sum(bool(g.state.outcome and g.state.outcome.winner == raider.side) for g in games)


@pytest.mark.parametrize(
    ("scenario", "name", "seeds"),
    [
        ("sandown", "holy land", 10),
        ("sandown", "holy land, patiently", 30),
        *(("sandown", name, 3) for name in ("oil", "capitals", "roads")),
        *(("brezhnev", name, 1) for name in ("collapse", "ruhr", "rhine")),
        *(
            pytest.param(scenario, name, seeds, marks=long)
            for scenario, names, seeds in [
                ("brezhnev", ["collapse", "cities"], 4),
                ("brezhnev-blitz", ["collapse", "ruhr", "rhine"], 2),
                ("pincher", ["europe"], 3),
                ("stalin-campaign", ["europe", "capitals", "oil", "roads"], 2),
                ("stalin-campaign", ["holy land, patiently"], 20),
            ]
            for name in names
        ),
    ],
)
def test_no_raid_wins_on_the_first_turn_though_the_enemy_only_passes(scenario, name, seeds):
    assert tries(scenario, name, "idle", seeds, turns=1) == 0


def test_no_nato_unit_can_walk_into_an_empty_soviet_city_on_the_first_turn():  # 4.5
    scenario = registry.built_in("brezhnev")
    game = scenario.title.new_game(scenario, "tests")
    reach = {at for h in game.forces("west") for at in game.title.ground.reach(game, [h])}
    assert len(reach) > 1000
    assert reach.isdisjoint(game.cities("east"))


@long
@pytest.mark.parametrize(
    ("scenario", "name", "seeds", "turns", "start"),
    [
        ("fulda-gap", "objectives", 6, 3, 1),
        *(("brezhnev", name, 4, 3, 1) for name in ("ruhr", "rhine", "collapse")),
        ("brezhnev-blitz", "cities", 2, 4, 1),
        ("pincher", "europe", 1, 3, 1),
        ("pincher", "points", 2, 10, 10),
        ("sandown", "holy land, patiently", 12, 10, 1),
        *(("sandown", name, 4, 5, 1) for name in ("oil", "capitals", "roads")),
        *(("sandown", name, 8, 10, 10) for name in ("canal", "points")),
        ("stalin-campaign", "holy land, patiently", 2, 3, 1),
        ("stalin-campaign", "canal", 4, 10, 10),
    ],
)
def test_no_raid_alone_beats_the_staff(scenario, name, seeds, turns, start):
    assert tries(scenario, name, "easy", seeds, turns, start) == 0
