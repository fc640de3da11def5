"""A sheet does what its writer meant: nothing struck out, and no phase spent by a spare `done`."""

import pytest

from fulda.engine import registry
from fulda.engine.core.errors import Malformed
from fulda.engine.core.sheets import sheet, standing_orders
from fulda.engine.core.text import split_sheet
from tests.engine.grid import give, position


def stroked(text, mark="\u0336"):
    return "".join(letter + mark for letter in text)


def orders(typed):
    return {line.number: " ".join(line.words) for line in sheet.read_sheet(typed) if line.words}


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("~~move A to X~~\nmove B to Y", {2: "move B to Y"}),
        ("~move A to X~\r\nmove B to Y", {2: "move B to Y"}),
        ("～move A to X～\nmove B to Y", {2: "move B to Y"}),
        ("~~~move A to X~~~\nmove B to Y", {2: "move B to Y"}),
        ("- _~move A to X~_\nmove B to Y", {2: "move B to Y"}),
        ("~~move A to X\nmove C to Z~~\nmove B to Y", {3: "move B to Y"}),
        ("~~move A to X # too far~~\nmove B to Y", {2: "move B to Y"}),
        ("move B to Y~~; move A to X;~~ done", {1: "move B to Y", 2: "done"}),
        ("move ~~A~~ B to ~X~ Y", {1: "move B to Y"}),
        (f"{stroked('A -> Köln')}\nmove B to Y", {2: "move B to Y"}),
        (f"{stroked('move A to X', chr(0x338))}\nmove B to Y", {2: "move B to Y"}),
        (f"move {stroked('A, ')}B to {stroked('X ')}Y", {1: "move B to Y"}),
        ("~~~\nmove A to X\n~~~\n~~~text\ndone\n~~~", {2: "move A to X", 5: "done"}),
        ("move A to X # ~~ why\nmove B to Y # ~~ why", {1: "move A to X", 2: "move B to Y"}),
        ("withdraw A ~2; withdraw B ~3", {1: "withdraw A 2", 2: "withdraw B 3"}),
        ("A ~> X; B ~> Y", {1: "A to X", 2: "B to Y"}),
    ],
)
def test_what_is_struck_out_is_left_out(typed, left):
    assert orders(typed) == left
    assert orders("\n".join(line.text for line in split_sheet(typed))) == left, "as a draft"


@pytest.mark.parametrize("typed", ["~~move A to X", "move A to X~", "~79GT to X\n39G to Y~"])
def test_half_a_strike_out_is_refused(typed):
    with pytest.raises(Malformed, match="Line 2 has a `~`"):
        sheet.read_sheet(f"done\n{typed}")


def test_a_struck_standing_order_is_not_filed():
    game = position(units={"A1": "SU 5-5-6 N"})
    standing_orders.amend(game, "east", "~~momentum never~~; live")
    book = game.state.standing["east"].latest
    assert (book.preset, book.orders) == ("live", [])


def opened(name, question):
    scenario = registry.built_in(name)
    game = scenario.title.new_game(
        scenario, "meant", preset="fast" if "spetsnaz" in question else "live"
    )
    while game.question.name != question:
        sheet.Runner(game, game.waiting).run(split_sheet("done"))
    return game


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("doomsday-fulda", "doomsday-spetsnaz"),
        ("doomsday-fulda", "doomsday-awacs"),
        ("tww-germany", "tww-arrivals"),
    ],
)
def test_done_after_orders_that_ended_their_step_spends_nothing(name, question):
    game = opened(name, question)
    side, asked, before, lines = game.waiting, game.question, game.state.dump(), []
    while game.question is asked:
        lines.append(asked.prompt(game).example)
        assert not give(game, lines[-1]).refused
    again = game.title.open(game.scenario, before)
    run = sheet.give(again, side, sheet.read_sheet("\n".join([*lines, "done"])))
    assert [result.status for result in run.results] == ["done"] * len(lines) + ["withheld"]
    assert again.state == game.state


def test_a_second_done_ends_the_next_phase():
    once, twice = (opened("doomsday-fulda", "doomsday-spetsnaz") for _ in range(2))
    landings = "; ".join(map(str, once.question.placings(once)))
    give(once, landings)
    give(once, "done")
    give(twice, f"{landings}; done; done")
    assert twice.state == once.state


def test_done_after_declaring_the_phase_order_ends_the_phase_that_it_opened():
    game = opened("fulda-gap", "phase-order")
    give(game, "phases fight-move; done")
    assert game.state.phase == "Soviet movement"
