"""Teams with a commander for each front."""

import re

import pytest

from fulda.play.story import desk


def pinged(said):
    return re.findall(r"@(\w+)", said.public)


def offered(said):
    return [action.command for action in said.messages[0].actions.values()]


@pytest.fixture
async def team(party):
    """Ann commands the Pact, and Cat its Southern Front."""
    await party.start(scenario="tww-germany-south")
    await party.ok("@ann game team @cat the Southern Front")
    assert "Your command: Southern Front." in (await party.ok("@cat join")).private
    return party


async def test_a_front_commander_orders_that_front_and_reports_back(team):
    await team.until("tww-arrivals")
    units = [line.split()[-1] for line in offered(await team.ok("@cat status")) if "pick" in line]
    assert {team.game.counters[handle].front for handle in units} == {"south"}
    await team.ok("@ann done anyway")

    assert "not under your command" in await team.refused("@cat orders move 79GT to Erfurt")
    await team.ok("@cat suggest", "run")
    game = team.game
    assert {game.counters[h].front for h in game.counters if game.units[h].spent} == {"south"}
    assert "still waiting for cat" in await team.refused("@ann done")
    assert pinged(await team.ok("@cat done anyway")) == ["ann"]
    assert team.game.question.name == "tww-movement"

    await team.ok("@ann suggest")
    draft = team.match.record.drafts["east:0"].text.split()
    assert {game.counters[word].front for word in draft if word in game.counters} == {"germany"}
    assert pinged(await team.ok("@ann done anyway")) == ["cat"]
    assert "senior commander" in await team.refused("@cat orders attack Edirne; resolve all")


async def test_before_the_war_only_the_gulf_is_called(party):
    await party.start(scenario="tww-combined")
    await party.ok("@ann game team @cat south", "game team @dan gulf", "@cat join", "@dan join")
    await party.until("tww-card")
    assert "waiting for ann." in (await party.ok("@bob status")).private
    assert "senior commander" in await party.refused("@dan orders card 1")
    assert "You seal Support the Tudeh (1)" in (await party.ok("@ann orders card 1")).private
    said = await party.ok("@bob orders card 1")
    assert pinged(said) == ["ann", "dan"]


async def test_quiet_phases_share_a_post(party):
    await party.start(scenario="tww-arctic")
    await party.until("tww-invasions")
    await party.ok("@ann orders invade none")
    said = await party.wait(desk.QUIET_SECONDS)
    (post,) = [message.text for message in said.messages]
    report = await party.ok(str(said.buttons["Full report"]))
    assert "· Weather" in report.private
    assert "· Aircraft maintenance" in report.private
    assert post.count("`log ") == 1
