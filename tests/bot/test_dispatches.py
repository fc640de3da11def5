"""What the channel is sent, and when; and those who follow a game."""

import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from benchmarks import channel
from fulda.bot.chat import gallery
from fulda.bot.platforms.spans import bare
from fulda.bot.platforms.terminal.table import WORKSPACE
from fulda.engine import registry
from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.view import Mark
from fulda.play import directory
from fulda.play.durations import DAY, HOUR
from fulda.play.games import fronts, log, timeline
from fulda.play.story import desk, following
from tests.bot.tournaments import club

MOVE = "@ann orders advance 8GA toward Fulda; done"


def posts(said):
    return [message for message in said.messages if message.to.startswith("#")]


def whispers(said, person):
    return [message.text for message in said.messages if message.to == f"@{person}"]


@pytest.fixture
async def moving(party):
    await party.start(scenario="fulda-gap")
    await party.until("phase-order")
    return party


async def end_turn(party, place=""):
    turn = party.match.record.turn
    while party.match.record.turn == turn and not party.match.record.result:
        player = party.match.record.people(party.game.waiting)[0].id
        said = await party.ok(f"{place} @{player} done anyway")
    return said


async def test_a_sitting_of_several_sheets_is_one_post_with_the_ping_last(moving):
    assert not (await moving.ok(MOVE)).public
    assert not (await moving.ok("orders attack Fulda stay")).public
    (post,) = posts(await moving.ok("done anyway"))
    dispatch, ping = post.text.split("\n\n")
    headline, *lines, foot = dispatch.splitlines()
    assert re.fullmatch(r"\*\*Turn 1 of 3 · .*Fulda.*\*\*", headline)
    assert 1 <= len(lines) <= 4
    assert foot.endswith(log.seal(moving.match.record))
    assert ping.startswith("@bob: your move")


async def test_what_is_held_outlives_the_process_and_goes_out_once_its_player_is_quiet(
    moving, parties
):
    await moving.ok(MOVE)
    assert not (await moving.wait(desk.QUIET_SECONDS - 1)).public
    await moving.ok("orders attack Fulda stay")
    revived = parties(moving.store)
    revived.now = moving.now
    assert not (await revived.wait(desk.QUIET_SECONDS - 1)).public
    (post,) = posts(await revived.wait(1))
    assert "8th Guards Army" in post.text
    assert "@" not in post.text
    assert "units move" not in (await revived.ok("@ann done anyway")).public


async def test_what_is_held_comes_before_the_end(moving):
    await moving.ok(MOVE)
    dispatch, page = posts(await moving.ok("resign yes"))
    assert "8th Guards Army" in dispatch.text
    assert page.text.startswith("Game over. **NATO victory for bob.**")


async def test_the_turns_end_and_the_last_page_say_who_holds_the_objectives(moving):
    held = (
        "Soviet forces hold none; NATO forces hold Fulda, Schweinfurt, Gießen, Hanau and Frankfurt"
    )
    assert held in (await end_turn(moving)).public
    assert held in posts(await moving.ok("@ann resign yes"))[-1].text


async def test_what_is_held_comes_before_a_timeout(party):
    await party.start("fast clock 30m", "fulda-gap")
    await party.until("phase-order")
    await party.ok(MOVE)
    dispatch, notice = posts(await party.wait(HOUR / 2))
    assert "8th Guards Army" in dispatch.text
    assert "time is up" in notice.text


async def test_play_that_is_rolled_back_is_not_in_the_turns_summary(moving):
    start = moving.match.record.moment
    await moving.ok(MOVE, "orders attack Fulda; done")
    assert moving.match.tx.peek(desk.Desk, f"game:{moving.match.record.id}:desk").today
    await moving.ok(f"@mod mod rollback {start}")
    await end_turn(moving)
    summary = desk.chronicle(moving.match).turns[1]
    assert {item.lead.kind for item in summary.items} <= {"event", "shortage"}


async def test_an_old_dispatchs_buttons_give_the_sums_and_close_ups(moving):
    said = await moving.ok(MOVE, "orders attack Fulda stay; done")
    actions = {action.label: action for action in posts(said)[0].actions.values()}
    await end_turn(moving)
    (battle,) = [e for e in log.entries(moving.match.tx, moving.match.record) if "battle" in e]
    report = await moving.ok(f"@cat {actions['Full report'].command}")
    assert battle["battle"]["sum"] in report.private
    assert not report.public
    closer = await moving.ok(actions["Close-ups"].command)
    assert "Turn 1 of 3 · Soviet combat" in closer.private
    assert "Soviet movement" in (await moving.ok(str(closer.buttons["Soviet movement"]))).private
    for bad in ("game report", "game report 900 999", "game closeups x 2", "game report 5 1"):
        assert "dispatch" in await moving.refused(bad)


async def test_a_follower_has_each_turns_summary_until_they_stop(moving):
    await moving.ok("@cat follow", "follow", "@dan follow", "unfollow")
    said = await end_turn(moving)
    (summary,) = whispers(said, "cat")
    assert summary.startswith("**Turn 1 of 3 · ")
    # No objective has fallen, so the Soviets are behind any pace.
    assert "Turn 1 of 3 ends. NATO is ahead." in summary
    assert not whispers(said, "dan")
    await moving.ok("#dm @cat unfollow", "#table")
    assert not whispers(await end_turn(moving), "cat")


async def test_a_follower_is_not_woken_and_hears_the_result(moving):
    hour = datetime.fromtimestamp(moving.now, UTC).hour
    await moving.ok("@cat follow", f"me quiet {hour}-{hour + 2}")
    assert not whispers(await moving.ok("@ann resign yes"), "cat")
    (last,) = whispers(await moving.wait(2 * HOUR), "cat")
    assert "NATO victory for bob" in last
    match = moving.match
    assert not following.followers(match)
    assert not directory.profile(match.tx, WORKSPACE, "cat").following


async def test_only_someone_in_the_channel_can_follow_and_forgetting_ends_it(moving):
    assert "own channel" in await moving.refused("#dm @cat follow")
    await moving.ok("#table follow", "me forget yes")
    assert not following.followers(moving.match)


async def test_a_tournaments_channel_has_a_daily_digest_and_no_dispatch(party):
    await club.begin(party, "round-robin", "ann bob cat dan")
    heard = []
    for place in list(club.games(party).values())[:2]:
        await party.ok(place)
        await party.until("phase-order")
        heard += (await end_turn(party, place)).messages
    assert not [message for message in heard if message.to == "#table"]
    (digest,) = [m.text for m in (await party.wait(DAY / 2)).messages if m.to == "#table"]
    assert digest.count("after Turn 1 of 3") == 2
    assert digest.count("NATO is ahead.") == 2
    assert not [m for m in (await party.wait(DAY)).messages if m.to == "#table"]


def check_channel(table, scenario, turns):
    sent, pictures = channel.by_turn(table.posts)
    most_posts, most_pictures = channel.LIMITS[scenario]
    specs = [spec for post in table.posts for spec in post.message.pictures]
    for turn in range(1, turns + 1):
        assert 0 < sent[turn] <= most_posts
        assert pictures[turn] <= most_pictures
        assert [spec.kind == "race" and spec.turn for spec in specs].count(turn) == 1
    match = table.match
    fought = [
        stop.heading
        for stop in timeline.stops(match)
        if {"move", "battle"} & {event.kind for event in timeline.at(match, stop).events}
    ]
    pictured = [spec.caption for spec in specs if spec.kind == "changes"]
    assert fought
    assert [pictured.count(heading) for heading in fought] == [1] * len(fought)
    for post in table.posts:
        if any(spec.kind == "changes" for spec in post.message.pictures):
            assert re.search(r"Turn \d", bare(post.message.text).splitlines()[0])


async def test_a_turn_of_sheets_keeps_within_its_posts_and_pictures():
    async with channel.watched("brezhnev") as table:
        await table.play("sheets", 1)
        check_channel(table, "brezhnev", 1)


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["pincher", "tww-germany", "doomsday-northag"])
async def test_two_turns_between_staffs_keep_within_them(scenario):
    async with channel.watched(scenario) as table:
        await table.play("auto", 2)
        check_channel(table, scenario, 2)


def test_a_linked_game_has_a_page_for_each_front_on_which_a_unit_moved():
    scenario = registry.built_in("tww-europe")
    view = scenario.title.new_game(scenario, "fronts").view(None)
    first, _, last = scenario.fronts
    events = []
    for key in (first, last):
        at = fronts.region(scenario, key)[0]
        mark = Mark(kind="move", side="east", path=[scenario.board.neighbours[at][0], at])
        events.append(Event(kind="move", rule="", turn=1, phase="", mark=mark))
    match = SimpleNamespace(scenario=scenario, heading_of=lambda *_: "Turn 1")
    pages = gallery.pages(match, PhaseReport(events, view), [], None)
    names = [scenario.fronts[key].name for key in (first, last)]
    assert [page.caption for page in pages] == [f"Turn 1 · {name}" for name in names]
    assert [page.marks for page in pages] == [[event.mark] for event in events]
