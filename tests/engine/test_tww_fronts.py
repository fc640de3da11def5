"""The fronts of The Third World War as scenarios: joining, secrets, teams and short games."""

import random
from functools import cache

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.third_world_war.ground import routes
from fulda.engine.third_world_war.nations import morale

TWW = registry.title_named("tww")


@cache
def scenario(name):
    return registry.load(TWW.files(f"tww-{name}"))


@pytest.mark.parametrize("name", ["balkan", "arctic", "gulf"])
def test_a_random_turn_with_every_option_keeps_the_invariants(name):
    texts = scenario(name).files.texts
    outline = texts["scenario.toml"].replace("turns = 8", "turns = 1")
    short = registry.load(DataFiles(texts | {"scenario.toml": outline}))
    options = [option for option in short.outline.options if option != "extended"]
    played = play(short, 1, dict.fromkeys(("east", "west"), PLAYERS["random"]), options=options)
    assert played.turns == 1
    assert set(played.events) <= {rule.rule for rule in TWW.register.rules}


def test_the_combined_game_has_every_front_on_two_sheets():  # 1.1, 9.1.1
    combined = scenario("combined")
    game = TWW.new_game(combined, "combined")
    assert TWW.faults(game) == []
    assert len([h for h, c in combined.counters.items() if not getattr(c, "parent", "")]) >= 700
    assert {c.front for c in combined.counters.values()} == {"germany", "south", "arctic", "gulf"}
    order = "northern western southwestern balkan western-asia persian-gulf"
    assert list(combined.theatres) == order.split()
    assert "tww-combined" not in registry.outlines()


def test_a_reinforcement_enters_on_its_own_front():
    game = TWW.new_game(scenario("combined"), "entry")
    for handle, theatres in (("98GD", {"southwestern", "balkan"}), ("76GD", {"northern"})):
        game.units[handle].entry = "edge-pact"
        found = {game.scenario.theatre[at] for at in routes.entry_hexes(game, handle)}
        assert found
        assert found <= theatres


def test_yugoslavia_has_the_german_chits_when_linked():  # 16.3.8
    assert "NATO Turn 1" in [chit.name for chit in scenario("south").chits["YU"]]
    assert "NATO if Austria Invaded" in [chit.name for chit in scenario("combined").chits["YU"]]


def test_turkey_breaks_at_11_and_21_in_the_gulf():  # 17.1, 20.3.7
    game = TWW.new_game(scenario("gulf"), "turkey")
    assert morale.critical_levels(game, "TR") == (11, 21)
    game.state.unnerved["TR"] = 5
    assert morale.critical_levels(game, "TR") == (6, 16)


@pytest.mark.parametrize(
    ("name", "nation", "holder"),
    [
        ("south", "RO", "west"),
        ("balkan", "GR", "west"),
        ("balkan", "AL", "east"),
        ("arctic", "FI", "west"),
        ("arctic", "SE", "west"),
        ("gulf", "OM", "west"),
        ("gulf", "IQ", None),
    ],
)
def test_only_its_holder_learns_a_chit(name, nation, holder):  # 16.3, 17.5
    def known(chit, viewer):
        game = TWW.new_game(scenario(name), "chits", preset="live")
        game.state.chits[nation] = chit
        public = game.view(viewer), TWW.holdings(game), TWW.displays(game, viewer)
        return public, viewer and game.concealed(viewer)

    learners = [viewer for viewer in ("east", "west", None) if known(0, viewer) != known(2, viewer)]
    assert learners == [holder] * bool(holder)
    events = TWW.new_game(scenario(name), "chits").events
    (drawn,) = [e for e in events if e.text.startswith(f"{scenario(name).nation_name(nation)} has")]
    assert (drawn.secret, drawn.side) == (True, holder)


def test_the_staff_and_the_buttons_answer_each_new_question():
    game = TWW.new_game(scenario("gulf"), "questions", ["extended"], "live")
    game.state.chits = {"IQ": 2, "OM": 1}
    asked = set()
    game.eliminate("8P")
    while "tww-replacement" not in asked:
        question = game.question
        if question.name == "tww-oman":
            game.state.clocks["war"] = -5  # On to War Turn 6, and its breakdown.
        if question.name in NEW and question.name not in asked:
            offer = random.Random(1).choice(question.offers(game, []).offers)
            picked = question.offers(game, [offer.pick]).offers[0] if offer.pick else offer
            for line in (picked.order, question.prompt(game).example):
                assert not staff.follow(game.sandbox(question.side), question.side, [line]).having(
                    "illegal"
                )
        asked.add(question.name)
        lines = staff.advise(game, question.side).lines if question.name in NEW else ["done"]
        assert not staff.follow(game, question.side, lines).having("illegal"), question.name
    assert asked >= NEW


NEW = {
    "tww-mountain-divisions",
    "tww-expedition",
    "tww-oman",
    "tww-grounding",
    "tww-starving",
    "tww-replacement",
}
