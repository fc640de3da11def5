"""The debrief: what is noted during a game, and what is made of it afterwards."""

import pytest

from fulda import render
from fulda.bot.chat import debriefs
from fulda.engine import registry
from fulda.engine.core.hindsight import Leg, Sheet
from fulda.engine.core.sheets.sheet import Runner
from fulda.engine.core.text import split_sheet
from fulda.engine.staff import review
from fulda.engine.staff.strategy import Fitted
from fulda.play.debrief import asking, ledger


@pytest.fixture(autouse=True)
def few_tries(monkeypatch):
    monkeypatch.setattr(review, "_MOST_TRIES", 3)


def forecast(monkeypatch, wanted):
    strategy = registry.built_in("fulda-gap").title.strategy
    forecasts = {"fulda-gap": dict(strategy.prior)} if wanted else {}
    monkeypatch.setitem(vars(strategy), "fitted", Fitted(weights={}, forecasts=forecasts))


@pytest.mark.parametrize("borne_out", [True, False])
async def test_a_side_that_never_moved_is_shown_the_staff_s_way(party, monkeypatch, borne_out):
    forecast(monkeypatch, borne_out)
    said = await party.ok("@ann new fulda-gap east fast", "computer west")
    while not said.over:
        assert "once the game is over" in await party.refused("debrief")
        said = await party.ok("done anyway")
    posted = (await party.ok(str(said.buttons["Debrief"]))).public
    again = await party.ok("@cat debrief")
    assert (again.private, again.public) == (posted, "")
    assert "the Soviet orders gave up" in posted
    assert "NATO orders" not in posted
    assert ("%" in posted, "by turn is left out" in posted) == (borne_out, not borne_out)
    match = party.match
    found = asking.stored(match)
    assert any(order.startswith("move ") for order in found.decisions[0].orders)
    assert not any(ledger.legs(match, spell) for spell in ledger.read(match).spells)
    if borne_out:
        assert (found.chances[-1].turn, found.chances[-1].east) == (3, 0)
        (chart,) = render.draw(debriefs.page(match, found).pictures[0], None)
        assert "Soviet chance of winning as each turn began: Turn 1 " in chart.alt


async def test_no_staff_bars_it_and_a_game_without_notes_says_so(party):
    await party.start("no-staff", "fulda-gap")
    assert "Debrief" not in (await party.ok("@ann resign yes")).buttons
    assert "barred" in await party.refused("debrief")
    await party.start("fast", "fulda-gap")
    assert "no notes" in (await party.ok("@ann resign yes", "debrief")).public


async def test_the_notes_replay_what_stands_after_an_undo_and_a_rollback(party):
    await party.ok("@ann new fulda-gap east fast", "computer west")
    await party.until("phase-order")
    await party.ok(
        "phases move-fight", "move 7GT to E2232", "undo", "move 39G 57G to E1833", "auto"
    )
    point = next(p for p in party.match.record.points if "Start of Soviet" in p.label)
    await party.ok(f"game rollback {point.number}")
    await party.until("phase-order")
    await party.ok(
        "phases move-fight",
        "move 7GT to E2232",
        "undo",
        "move 39G 57G to E1833; done; attack Fulda",
    )
    match = party.match
    (spell,) = ledger.read(match).spells
    last = ledger.legs(match, spell)[-1]
    game = match.scenario.title.open(match.scenario, last.state)
    for sheet in last.sheets:
        Runner(game, sheet.side).run(split_sheet(sheet.text))
    assert game.state.units == match.game.state.units
    assert sum(len(s.battles) for leg in ledger.legs(match, spell) for s in leg.sheets) == 1


def test_a_battle_s_luck_is_good_for_its_best_result_and_bad_for_its_worst():
    scenario, luck = registry.built_in("fulda-gap"), {}
    for seed in range(40):
        game = scenario.title.new_game(scenario, f"luck {seed}", preset="fast")
        while game.question.name != "phase-order":
            game.conclude(game.question)
            game.settle()
        game.events = []
        game.state.air_markers, game.state.jammed = [], {}
        start, text = game.state.dump(), "move 39G to E1832; done; attack E1831 with 39G"
        Runner(game, "east").run(split_sheet(text))
        (battle,) = [event.battle for event in game.events if event.battle]
        if battle.result in ("DE", "AL1") and battle.result not in luck:
            legs = [Leg(start, [Sheet("east", text, None, [battle.result])])]
            (fortune,) = scenario.title.review(scenario, legs, False).fortunes
            luck[battle.result] = fortune.luck
            strayed = [Leg(start, [Sheet("east", text, None, ["another"])])]
        if len(luck) == 2:
            break
    assert luck["DE"] > 0 > luck["AL1"]
    assert not scenario.title.review(scenario, strayed, False).fortunes


async def test_a_replay_passes_the_sittings_that_play_passed(party):
    await party.ok("@ann new fulda-gap east", "@bob join west", "done")
    await party.until("phase-order")
    await party.ok("@ann done anyway")
    while party.game.question.topic:
        await party.ok("@bob done anyway")
    match = party.match
    assert match.record.spare_dones
    leg = ledger.legs(match, ledger.read(match).spells[0])[-1]
    game = match.scenario.title.open(match.scenario, leg.state)
    for sheet in leg.sheets:
        review._replayed(game, sheet)
    assert (game.waiting, game.question.name) == ("west", "phase-order")


async def test_the_turn_that_a_lesson_dictates_is_not_held_against_the_learner(party):
    said = await party.ok("@ann learn")
    while not said.over:
        said = await party.ok("done anyway")
    await party.ok("debrief")
    turns = {decision.text.split()[1] for decision in asking.stored(party.match).decisions}
    assert turns
    assert "2" not in turns
