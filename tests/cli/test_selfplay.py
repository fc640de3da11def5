import json

import pytest

from fulda.cli.failure import Failure
from fulda.cli.matches import score
from fulda.cli.selfplay import match, scenarios, selfplay


def test_scenarios_are_listed_with_their_sizes(capsys):
    scenarios(as_json=True)
    rows = {row["id"]: row for row in json.loads(capsys.readouterr().out)}
    assert rows["fulda-gap"] == {
        "id": "fulda-gap",
        "title": "brezhnev",
        "turns": 3,
        "hexes": 16 * 14,
        "units": 21,
    }
    assert rows["brezhnev-blitz"] == rows["brezhnev"] | {"id": "brezhnev-blitz", "turns": 4}


def test_each_game_gets_a_line_of_json_and_its_own_seed(capsys):
    selfplay("fulda-gap", games=2, seed=7, players="Staff, random", as_json=True)
    selfplay("fulda-gap", seed=8, players="staff,random", as_json=True)
    first, second, again = map(json.loads, capsys.readouterr().out.splitlines())
    assert set(first) == {"winner", "turns", "battles", "handoffs", "seconds", "events", "digest"}
    assert first["digest"] != second["digest"] == again["digest"]


def test_plain_output_ends_with_the_score(capsys):
    selfplay("fulda-gap", games=2, players="idle,idle")
    assert capsys.readouterr().out.splitlines()[-1] == "East 0, west 2, drawn 0."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"scenario_id": "fulda-gp"}, "Did you mean `fulda-gap`"),
        ({"players": "staff"}, "two players"),
        ({"players": "staff,genius"}, "No player is called `genius`"),
        ({"standing": "slow"}, "No preset is called `slow`"),
        ({"games": 0}, "at least 1"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(Failure, match=cause):
        selfplay(**{"scenario_id": "fulda-gap", **arguments})


def test_a_match_plays_each_seed_from_both_sides(capsys):
    match("fulda-gap", players="idle,idle", pairs=2, seed=4, as_json=True)
    *games, total = map(json.loads, capsys.readouterr().out.splitlines())
    # NATO wins if nobody moves.
    assert [(game["seed"], game["side"], game["points"]) for game in games] == [
        (4, "east", 0),
        (4, "west", 1),
        (5, "east", 0),
        (5, "west", 1),
    ]
    assert (total["games"], total["points"], total["share"]) == (4, 2, 0.5)
    with pytest.raises(Failure, match="at least 1"):
        match("fulda-gap", pairs=0)


def test_the_interval_is_wilsons_and_a_draw_is_a_half():
    # The textbook's 8 of 10.
    assert score([1] * 7 + [0.5, 0.5, 0]) == (10, 8, 0.8, 0.49, 0.943)
