"""The rule cases' orders, mangled, in the positions for which they were written."""

import random
from contextlib import suppress
from functools import cache

import pytest

from fulda.engine import registry
from fulda.engine.cases.position import set_up
from fulda.engine.core.errors import Refusal
from fulda.engine.core.sheets import preview, sheet, standing_orders
from fulda.engine.core.text import split_sheet
from fulda.engine.core.wording import narrate

from .mangling import mangled
from .rule_cases import FOLDERS, files, on_the_grid


def sittings(case):
    """The position before each of the case's sheets, and that sheet."""
    game = set_up(registry.title_named(case.title), case)
    for step in (case, *case.then):
        load(game, step.dice)
        game.settle()
        if step.orders and game.waiting:
            yield game.scenario, game.state.dump(), "\n".join(step.orders)
            with suppress(Refusal):
                sheet.give(game, game.waiting, sheet.read_sheet("\n".join(step.orders)))


@cache
def positions(path):
    return [each for case in on_the_grid(path)[:1] for each in sittings(case)]


@cache
def vocabulary(scenario):
    usages = " ".join(f"{verb.words[0]} {verb.usage}" for verb in scenario.title.orders)
    words = {*"".join(c if c.isalnum() or c in "-:" else " " for c in usages).split()}
    return [*sorted(words), *scenario.counters, *["T", "N", "S", "NE", "SW2", "S7", "0101"] * 3]


def tries(chances, folder):
    """Several at each position, which costs more to set up than to try."""
    for chance in chances:
        while not (found := positions(chance.choice(files(folder)))):
            pass
        yield from ((chance, chance.choice(found)) for _ in range(8))


def load(game, first=(), seed=0):
    """These dice, then random ones. A case's cups hold only while the dice are loaded."""
    left, chance = list(first), random.Random(seed)
    game.loaded = lambda sides: left.pop(0) if left else chance.randint(1, sides)
    return game


def opened(scenario, dumped, seed=0):
    return load(scenario.title.open(scenario, dumped), seed=seed)


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_sheet_is_refused_whole_or_leaves_a_sound_game(folder, chances):
    for chance, (scenario, before, orders) in tries(chances(4), folder):
        typed = mangled(chance, orders.replace("\n", " ; "), vocabulary(scenario))
        game = opened(scenario, before, chance.random())
        try:
            lines = sheet.read_sheet(typed)
            preview.preview(game, game.waiting, lines)
            assert game.state.dump() == before
            refused = sheet.give(game, game.waiting, lines).refused
        except Refusal:
            refused = True
        assert not refused or (game.state.dump() == before and not game.events)
        narrate(game)
        assert not game.title.faults(game)
        assert scenario.title.open(scenario, game.state.dump()).state == game.state


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_standing_order_is_refused_whole_or_can_be_read_back_and_followed(folder, chances):
    for chance, (scenario, before, orders) in tries(chances(2), folder):
        game, topic = opened(scenario, before), chance.choice(scenario.topics)
        option, side = chance.choice(list(topic.answers)), chance.choice(["east", "west"])
        ending = chance.choice(["", "T", "2", "for T", "N S for T"])
        typed = mangled(chance, f"{topic.name} {option} {ending}", vocabulary(scenario))
        try:
            standing_orders.amend(game, side, typed)
        except Refusal:
            assert game.state.dump() == before
            continue
        game.state.standing[side].thaw()
        game = opened(scenario, game.state.dump())
        assert standing_orders.describe(game, side)
        sheet.give(game, game.waiting, split_sheet(orders))
        assert not game.title.faults(game)
