"""The Third World War played whole: self-play, prompts, buttons, sheets and secrets."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from fulda.engine import registry, third_world_war
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sheets import sheet, standing_orders
from fulda.engine.core.sheets.preview import preview
from fulda.engine.core.text import split_sheet

GERMANY = registry.built_in("tww-germany")
TWW = GERMANY.title
RANDOM = dict.fromkeys(("east", "west"), PLAYERS["random"])


def lasting(turns):
    texts = GERMANY.files.texts
    outline = texts["scenario.toml"].replace("turns = 8", f"turns = {turns}")
    return registry.load(DataFiles(texts | {"scenario.toml": outline}))


def give(game, text):
    run = sheet.give(game, game.waiting, sheet.read_sheet(text))
    assert [str(result.refusal) for result in run.results if result.refusal] == []
    return run


def opening(preset="fast", west="done"):
    """Turn 1 in clear weather, with every die showing 1, at the Pact's first question."""
    game = TWW.new_game(GERMANY, "opening", preset=preset)
    game.loaded = lambda sides: 1
    give(game, west)
    return game


@pytest.mark.parametrize(("seed", "preset", "handoffs"), [(1, "fast", 4), (2, "standard", 6)])
def test_a_random_game_ends_within_its_handoffs(seed, preset, handoffs):
    played = play(lasting(2), seed, RANDOM, preset)
    assert played.turns == 2
    assert played.battles > 0
    assert played.handoffs <= 2 * handoffs
    assert set(played.events) <= {rule.rule for rule in TWW.register.rules}


def test_every_prompt_and_button_gives_an_order_that_works():
    tried, chance = Counter(), random.Random(3)

    def player(game, side, dice):
        question = game.question
        if tried[question.name] < 2:
            tried[question.name] += 1
            lines, picks = [question.prompt(game).example], []
            while offers := question.offers(game, picks).offers:
                offer = chance.choice(offers)
                if offer.order:
                    lines.append(offer.order)
                    break
                picks.append(offer.pick)
            question.left_open(game)
            for line in lines:
                shown = preview(game, side, split_sheet(line))
                assert not shown.run.refused, (question.name, line, shown.run.results[0].refusal)
        return PLAYERS["random"](game, side, dice)

    play(lasting(1), 3, {"east": player, "west": player}, "live")
    assert {"tww-strikes", "tww-interception", "tww-cover", "tww-retreat"} <= set(tried)


def test_an_air_plan_is_a_few_lines():
    game = opening()
    give(game, "air superiority all fighters; strike Hannover with Su-24 escort MiG-29")
    (mission,) = game.state.missions
    assert game.board.settlement[mission.hex].name == "Hannover"
    crews = [*mission.raiders["east"], *mission.fighters["east"]]
    assert [game.aircraft[handle].aircraft for handle in crews] == ["Su-24", "MiG-29"]


def test_a_sealed_plan_is_hidden_and_then_flown_out_of_turn():
    game = opening(west="plan strike Bonn with Tornado; plan strike Leipzig; done")
    assert "Tornado" in game.concealed("west")
    assert "Tornado" not in game.concealed("east")
    assert "Tornado" not in str(TWW.displays(game, "east")["plan"])
    while game.state.phase != "Pact first impulse: first echelon movement":
        give(game, "done")
    assert [game.board.settlement[m.hex].name for m in game.state.strikes] == ["Bonn"]
    (dropped,) = [event for event in game.events if event.kind == "plan"]  # 20.5.3.1.2
    assert (dropped.secret, dropped.side) == (True, "west")
    assert game.state.plans == {}


def test_the_pact_learns_nothing_of_the_chits():
    def known(chits):
        game = opening()
        game.state.chits = chits
        tables = [TWW.displays(game, viewer) for viewer in ("east", None)]
        return game.concealed("east"), game.view("east"), TWW.holdings(game), tables

    assert known({"AT": 0, "YU": 0}) == known({"AT": 2, "YU": 1})
    game = TWW.new_game(GERMANY, "chits")
    assert [event.secret for event in game.events if event.rolls] == [True, True]
    assert set(json.loads(game.concealed("west"))["chits"]) == {"AT", "YU"}


def test_every_standing_order_gives_orders_that_work():
    tried = set()

    def player(game, side, dice):
        question, topic = game.question, game.question.topic
        if topic and topic.name not in tried:
            tried.add(topic.name)
            units = " ".join([*game.forces(side)[:3], *game.in_box(side, "available")[:3]])
            arguments = {"": "", "hexes": "Kassel Kiel", "units": units, "number": "2"}
            for name, option in topic.options.items():
                copy = game.sandbox(side)
                standing_orders.amend(copy, side, f"{topic.name} {name} {arguments[option.takes]}")
                lines = split_sheet("\n".join(copy.defaults(copy.question)))
                failed = sheet.check(game, side, lines[:1] if "stay" in question.takes else lines)
                assert [(name, str(result.refusal)) for result in failed] == []
        return PLAYERS["random"](game, side, dice)

    play(lasting(2), 5, {"east": player, "west": player}, "live")
    assert {"superiority", "deep", "strikes", "intercept", "defence", "retreat"} <= tried


def test_a_team_member_does_not_ground_the_enemy():
    game = opening()
    give(game, "air superiority all fighters")
    while game.question.name != "tww-movement":
        give(game, "done")
    game.commanded = frozenset({"7GD"})
    give(game, "drop 7GD on Osnabrück")
    assert [event.side for event in game.events if event.kind == "interception"] == ["west"]


def test_the_code_cites_only_rules_in_the_register():
    cited = {term.rule for term in TWW.register.terms}
    for path in Path(third_world_war.__file__).parent.rglob("*.py"):
        cited.update(re.findall(r'"(\d+(?:\.\d+)+)"', path.read_text("utf-8")))
    assert {"6.3.4.2", "20.5.3.1.2"} <= cited
    assert cited - {rule.rule for rule in TWW.register.rules} == set()
