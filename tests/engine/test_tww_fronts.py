"""The fronts of The Third World War as scenarios: joining, secrets, teams and short games."""

import random
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
import tomli_w

from fulda.engine import cases, registry
from fulda.engine.core import staff
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.third_world_war.rules import isolation
from fulda.engine.third_world_war.rules.movement import passage, routes
from fulda.engine.third_world_war.rules.nations import morale
from fulda.engine.third_world_war.state import StrikeMarker

TWW = registry.title_named("tww")


@cache
def scenario(name):
    return registry.load(TWW.files(f"tww-{name}"))


@pytest.mark.parametrize("name", ["balkan", "arctic", pytest.param("gulf", marks=pytest.mark.long)])
def test_a_random_turn_with_every_option_keeps_the_invariants(name):
    texts = scenario(name).files.texts
    outline = texts["scenario.toml"].replace("turns = 8", "turns = 1")
    short = registry.load(DataFiles(texts | {"scenario.toml": outline}))
    options = [option for option in short.outline.options if option not in ("extended", "peace")]
    played = play(short, 1, dict.fromkeys(("east", "west"), PLAYERS["random"]), options=options)
    assert played.game.war_turn == 1
    assert set(played.events) <= {rule.rule for rule in TWW.register.rules}


def test_the_cases_answer_all_45_of_the_list_and_try_every_option():
    folder = Path(__file__).parents[1] / "cases" / "tww"
    variants = [v for path in folder.glob("*.toml") for v in cases.read(path.read_bytes()).values()]
    numbers = {int(n) for variant in variants for n in re.findall(r"TWW-(\d+)", variant.about)}
    assert numbers == set(range(1, 46))
    assert {o for v in variants for o in v.options} == set(scenario("combined").outline.options)


def test_the_combined_game_has_every_front_on_two_sheets():  # 1.1, 9.1.1
    combined = scenario("combined")
    game = TWW.new_game(combined, "combined")
    assert TWW.faults(game) == []
    assert len([h for h, c in combined.counters.items() if not getattr(c, "parent", "")]) >= 700
    assert {c.front for c in combined.counters.values()} == {"germany", "south", "arctic", "gulf"}
    order = "northern western southwestern balkan western-asia persian-gulf"
    assert list(combined.theatres) == order.split()
    assert len({cell.sheet for cell in combined.board.cells.values()}) == 2


def test_a_reinforcement_enters_on_its_own_front():
    game = TWW.new_game(scenario("combined"), "entry")
    for handle, theatres in (("98GD", {"southwestern", "balkan"}), ("76GD", {"northern"})):
        game.change(handle, entry="edge-pact")
        found = {game.scenario.theatre[at] for at in routes.entry_hexes(game, handle)}
        assert found
        assert found <= theatres


def test_a_tank_army_may_enter_in_the_west_or_the_south_west():  # 22.3.1
    game = TWW.new_game(scenario("combined"), "tanks", ["theatres"])
    first, second, *_ = (h for h, unit in game.counters.items() if unit.army == "5GTA")

    def ways_in(handle):
        game.change(handle, entry="edge-pact")
        steps = routes.Pathfinder(game, handle).steps(None)
        return {game.scenario.theatre[at]: at for at in steps}

    ways = ways_in(first)
    assert set(ways) == {"western", "balkan"}
    game.put(first, ways["balkan"])
    assert set(ways_in(second)) == {"balkan"}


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
        game.state.clocks["alert"] = 1  # 16.3.6
        public = game.view(viewer), TWW.holdings(game), TWW.displays(game, viewer)
        return public, viewer and game.concealed(viewer)

    learners = [viewer for viewer in ("east", "west", None) if known(0, viewer) != known(2, viewer)]
    assert learners == [holder] * bool(holder)
    events = TWW.new_game(scenario(name), "chits").events
    (drawn,) = [e for e in events if (e.kind, e.nation) == ("chit", nation)]
    assert (drawn.secret, drawn.side) == (True, None if nation == "OM" else holder)


def test_nobody_sees_omans_chit_before_the_alert():  # 16.3.6
    game = TWW.new_game(scenario("gulf"), "oman")
    assert "OM" not in game.sandbox("west").state.chits


def test_a_winter_game_and_a_summer_one_share_no_lines():  # 8.1, 26.2.3
    arctic = scenario("arctic")
    wild = {at for at in arctic.region("SU-arctic") if arctic.terrain(at).wilderness}
    inland = wild - arctic.edge("edge-pact") - arctic.ports
    deep = min(at for at in inland if wild.issuperset(arctic.board.neighbours[at]))
    flier = next(h for h, unit in arctic.ground.items() if unit.gait.flies)
    for options, linked in (([], True), (["winter"], False), ([], True)):
        game = TWW.new_game(arctic, "lines", options)
        assert isolation.linked_at(game, flier, deep) == linked


def test_a_search_for_one_hex_finds_the_way_that_a_full_one_does():  # 5.5, 9.5.3.2
    game, chance = TWW.new_game(scenario("south"), "routes"), random.Random(1)
    game.state.weather["southwestern"] = "severe"
    marked = chance.sample(sorted(game.scenario.owner), 150)
    game.state.strikes = [
        StrikeMarker(hex=at, side="west", rating=1, segment="east") for at in marked
    ]
    compared = 0
    for handle in chance.sample(game.belligerents("east"), 15):
        finder = routes.Pathfinder(game, handle)
        for goal, route in finder.routes().items():
            assert finder.routes(until=goal)[goal] == route
            compared += 1
    assert compared > 200


def test_the_pact_may_study_its_odds_during_natos_forward_movement():
    game = TWW.new_game(scenario("germany"), "odds")
    soviet = game.forces("east")[0]
    assert game.reacting
    assert not passage.out_of_bounds(game, soviet, game.at(soviet))


def test_the_staff_and_the_buttons_answer_each_new_question():
    texts = scenario("gulf").files.texts
    outline = tomllib.loads(texts["scenario.toml"]) | AS_WAR_OPENS
    gulf = registry.load(DataFiles(texts | {"scenario.toml": tomli_w.dumps(outline)}))
    game = TWW.new_game(gulf, "questions", ["extended"], "live")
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


AS_WAR_OPENS = {
    "special": [],
    "clocks": {"war": 0, "east": 0, "west": 0, "alert": -1},
    "belligerents": {"IR": "west", "RG": "west", "TR": "west"},
    "invader": "east",
}
NEW = {
    "tww-mountain-divisions",
    "tww-expedition",
    "tww-oman",
    "tww-grounding",
    "tww-starving",
    "tww-replacement",
}


def test_the_entente_changes_who_draws_chits():  # 16.3, 16.3.1, 17.5
    usual, entente = (scenario("combined").under(options) for options in ((), ["entente"]))
    assert entente.chits.keys() - usual.chits.keys() == {"GR", "AL"}
    assert usual.chits.keys() - entente.chits.keys() == {"RO", "YU"}
