"""Levels, the plans that `suggest` offers, and the lesson."""

import asyncio
import threading

import pytest

from benchmarks import lesson
from fulda.play.games import log
from fulda.play.staff import Staff
from fulda.play.staff_child import Brief


@pytest.fixture
def asked(monkeypatch, true_levels):
    """The side and level of each thought, which is then answered quickly."""
    levels, solve = [], Brief.solve

    def noted(brief):
        levels.append((brief.side, brief.level))
        return solve(brief._replace(level="easy"))

    monkeypatch.setattr(Brief, "solve", noted)
    return levels


@pytest.mark.parametrize(("words", "level"), [("west", "normal"), ("HARD nato", "hard")])
async def test_the_computer_plays_at_its_level_and_keeps_it_in_a_rematch(
    party, asked, words, level
):
    await party.ok("@ann new fulda-gap east", f"computer {words}")
    assert f"NATO (west): the computer ({level})" in (await party.ok("status")).private
    await party.ok("resign yes", "game rematch", "done")
    assert set(asked) == {("west", level), ("east", level)}


async def test_levels_are_changed_and_auto_and_suggest_have_their_own(party, asked):
    await party.ok("@ann new fulda-gap east")
    assert "easy, normal or hard" in await party.refused("computer west tough")
    await party.ok("computer west", "computer easy")
    await party.refused("@bob computer west hard")
    assert "easy, normal or hard" in await party.refused("@ann auto tough")
    asked.clear()
    await party.ok("suggest")
    assert asked == [("east", "normal")]
    asked.clear()
    await party.ok("auto hard")
    assert set(asked) == {("east", "hard"), ("west", "easy")}


async def test_a_game_stored_without_levels_keeps_its_opponent(party):
    await party.ok("@ann new fulda-gap east", "computer west")
    record = party.match.record
    stored = type(record).model_validate_json(record.model_dump_json(exclude={"levels"}))
    assert stored.level("west") == "easy"


async def test_a_long_thought_holds_up_no_other_game_and_outlasts_a_change(
    party, monkeypatch, true_levels
):
    thinking, enough, thoughts, solve = threading.Event(), threading.Event(), [], Staff.solve

    def slowly(staff, brief):
        if brief.slow:
            thoughts.append(brief)
            thinking.set()
            assert enough.wait(120)
        return solve(staff, brief._replace(level="easy"))

    monkeypatch.setattr(Staff, "solve", slowly)
    table = party.table
    await party.ok("#two @ann new fulda-gap east", "#one new fulda-gap east")
    assert await table._command("computer west hard")
    first = asyncio.create_task(table._worker.tick())
    try:
        await asyncio.to_thread(thinking.wait, 120)
        assert await table._command("draft add done")
        table.channel = "two"
        assert await table._command("computer west")
        while table.record_in("two").waiting == "west":
            await table._worker.tick()
        assert table.record_in("one").waiting == "west"
    finally:
        enough.set()
        await first
    assert table.record_in("one").waiting == "east"
    assert len(thoughts) == 1


async def test_suggest_offers_distinct_plans_and_one_press_takes_each(party, true_levels):
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    await party.ok("@ann draft add move 27G to E2136")
    said = await party.ok("suggest")
    assert "Why: " in said.private
    draft = party.match.record.drafts["east:0"]
    sheets = [draft.text]
    for label in ("Plan 2", "Plan 3"):
        said = await party.ok(str(said.buttons[label]))
        sheets.append(party.match.record.drafts["east:0"].text)
    assert len(set(sheets)) == len({plan.reason for plan in draft.plans}) == 3
    assert "has 3 plans" in await party.refused("suggest plan 4")
    assert "27G to E2136" in (await party.ok("draft restore")).private
    await party.ok("suggest plan 2", "run")
    assert "no plans" in await party.refused("suggest plan 1")


async def test_a_learner_who_does_as_told_retreats_moves_cuts_supply_and_attacks(party):
    typed = await lesson.follow(party.table)
    assert typed.count("odds Fulda") == 2
    match = party.match
    done = [e for e in log.entries(match.tx, match.record) if e.get("side") == "east"]
    kinds = [entry["kind"] for entry in done]
    assert kinds.index("retreat") < kinds.index("move") < kinds.index("battle")
    # Two regiments of 4, halved by 10.9, against three divisions.
    assert done[kinds.index("battle")]["battle"]["strengths"] == ["32", "4"]
    assert match.record.result.how == "played"


async def test_a_lesson_follows_the_draft_and_goes_on_if_the_learner_strays(party):
    await party.ok("@ann learn", "retreat to E1736", "phases move-fight")
    assert "Lesson 3 of 4" in (await party.ok("draft add move 7GT to E2139")).private
