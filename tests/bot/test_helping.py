"""Orders by the odds, and the staff's warning, as they are typed in chat."""

import pytest

from fulda.bot.chat import luck
from fulda.play.games import audit

OPEN_ROAD = "move 79GT 20G 39G 57G to E1833"


async def test_a_take_is_logged_as_plain_orders(party):
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    assert "After moving " in (await party.ok("@ann odds Fulda with 8GA")).private
    assert "40 v 10 = 4:1" in (await party.ok("odds 40 v 10")).private
    await party.ok("take Fulda at 4:1 with 8GA")
    log = audit.export(party.match, "east")
    assert "attack E1733 with " in log and "4:1 with 8GA" not in log
    assert party.game.state.phase == "Soviet combat"


async def test_a_bare_attack_tells_only_its_giver_what_it_wastes(party):
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    sheet = f"{OPEN_ROAD}; move 34GA to E1834; attack Fulda"
    assert "More than it needs" in (await party.ok(f"@ann preview {sheet}")).private
    said = await party.ok("run")
    assert "More than it needs" in said.private
    assert "More than it needs" not in said.public + (await party.ok("@bob log")).private


@pytest.mark.parametrize("settings", ["fast", "fast no-staff"])
async def test_the_warning_rides_on_replies_and_holds_nothing_up(party, settings):
    """Schweinfurt is one of the objectives, and US3M holds it."""
    await party.start(settings, scenario="fulda-gap")
    await party.until("phase-order")
    await party.ok(f"@ann orders {OPEN_ROAD}; done; done")
    replies = [(await party.ok("@bob preview advance US3M toward Frankfurt")).private]
    replies.append((await party.ok("draft")).private)
    await party.ok("run")
    replies += [(await party.ok("status")).private, await party.refused("done")]
    for reply in replies:
        assert ("The enemy could walk into Schweinfurt" in reply) == (settings == "fast"), reply
    assert ("Hint:" in replies[2]) == (settings == "fast")
    assert "Warning" not in (await party.ok("@ann status")).private
    said = await party.ok("@bob orders done; done")
    assert party.game.state.phase not in ("NATO movement", "NATO combat")
    assert "Warning" not in said.public


async def test_a_sheet_that_would_end_the_sitting_is_warned_of_as_a_draft(party):
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    await party.ok(f"@ann orders {OPEN_ROAD}; done; done")
    for line in ("@bob preview advance US3M toward Frankfurt; done; done", "draft"):
        assert "The enemy could walk into Schweinfurt" in (await party.ok(line)).private


async def test_help_tells_of_the_warning(party):
    assert "`help staff`" in (await party.ok("help")).private
    for topic in ("staff", "warnings", "no-staff"):
        assert "`preview` a sheet" in (await party.ok(f"help {topic}")).private


async def test_a_result_s_code_comes_with_its_meaning_in_the_last_post(party):
    await party.ok("@ann learn", "retreat to E1735", "move 9T to E1634; attack Fulda")
    # At 6:1 the table has only DE and EX (13.23).
    meanings = {"DE": "every defender loses a step", "EX": "each side loses a step"}
    posted = (await party.ok("resign yes")).public
    assert any(f"gave {code} ({words})" in posted for code, words in meanings.items())
    note = luck.chart(party.match, None).note
    assert all(f"{code}: {words}." in note for code, words in meanings.items())
