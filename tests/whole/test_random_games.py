from fulda.engine import registry
from fulda.engine.core import selfplay

from .random_games import LEAST, deal, play, shares


def test_a_scenario_s_fewest_games_have_each_option_on_and_off():
    for name, outline in registry.outlines().items():
        deals = [deal(name, seed) for seed in range(1, LEAST + 1)]
        assert sorted(each for dealt in deals for each in dealt.options) == sorted(outline.options)


def test_the_games_asked_for_are_shared_out_with_most_to_the_smallest():
    counts = shares(["sandown", "fulda-gap", "doomsday-berlin"], 100)
    assert list(counts) == ["doomsday-berlin", "fulda-gap", "sandown"]
    assert sum(counts.values()) == 100
    assert counts["doomsday-berlin"] > counts["fulda-gap"] > counts["sandown"] >= LEAST


def test_a_game_that_breaks_is_named_with_its_seed(monkeypatch, capsys):
    assert play(deal("fulda-gap", 7))[1] in ("east", "west", "draw")
    monkeypatch.setitem(selfplay.PLAYERS, "random", lambda *_: 1 / 0)
    assert play(deal("fulda-gap", 7))[1] == "broken"
    assert "scenario='fulda-gap', seed=7" in capsys.readouterr().out
