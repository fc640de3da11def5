"""Deadlines, reminders, vacations and notifications, on a clock that the test moves."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from fulda.bot.chat.notices import reachable_at
from fulda.play.directory import Profile
from fulda.play.durations import DAY, HOUR
from fulda.play.games import clocks
from fulda.store import uptime
from fulda.store.transaction import transact

BERLIN = ZoneInfo("Europe/Berlin")


def left(party):
    return clocks.deadline(party.match) - party.now


async def test_reminders_and_the_deadline_each_fire_once(party):
    await party.start(scenario="fulda-gap")
    heard = {}
    for hour in range(1, 100):
        if public := (await party.wait(HOUR)).public:
            heard[hour] = public
    assert list(heard) == [48, 69, 72]
    assert "@bob" in heard[48]
    assert "time is up. @ann" in heard[72]


async def test_a_deadline_survives_a_restart(parties, store):
    first = parties(store)
    await first.start("clock 2h", "fulda-gap")
    second = parties(store)
    assert "time is up" in (await second.wait(2 * HOUR)).public
    assert not (await parties(store).wait(3 * HOUR)).public


@pytest.mark.parametrize("automatic", [False, True])
@pytest.mark.parametrize("remedy", ["win", "seat", "computer"])
async def test_what_can_be_done_about_a_side_out_of_time(party, remedy, automatic):
    await party.start(f"clock 1h {f'expiry {remedy}' * automatic}", "fulda-gap")
    assert "has not run out" in await party.refused(f"@ann game claim {remedy}")
    await party.wait(HOUR)
    if not automatic:
        assert "has not run out" in await party.refused(f"@bob game claim {remedy}")
        await party.ok(f"@ann game claim {remedy}")
    record = party.match.record
    if remedy == "win":
        assert (record.result.winner, record.result.how) == ("east", "forfeit")
    elif remedy == "computer":
        assert (record.computer, record.waiting) == (["west"], "east")
    else:
        await party.wait(30 * DAY)
        assert (await party.ok("@cat join")).waiting == ["cat"]
        assert left(party) == HOUR


async def test_a_late_player_who_moves_before_the_claim_is_safe(party):
    await party.start("clock 1h", "fulda-gap")
    await party.wait(2 * HOUR)
    await party.ok("@bob done")
    assert "has not run out" in await party.refused("@ann game claim win")


async def test_with_no_clock_seven_silent_days_allow_a_claim(party):
    await party.start("clock none", "fulda-gap")
    await party.ok("@bob done")
    await party.wait(6 * DAY)
    await party.ok("@ann done")
    assert "time is up" not in (await party.wait(7 * DAY - 1)).public
    assert "time is up" in (await party.wait(1)).public


async def test_a_bank_gains_its_increment_up_to_the_cap(party):
    await party.start("fast bank 10h+4h/12h", "fulda-gap")
    await party.wait(7 * HOUR)
    await party.ok("@bob done")
    assert left(party) == 10 * HOUR
    await party.wait(HOUR)
    await party.ok("@ann auto")
    assert left(party) == 7 * HOUR
    await party.ok("@bob auto")
    assert left(party) == 12 * HOUR


async def test_a_question_out_of_turn_takes_its_default_when_time_is_up(party):
    await party.start("standard clock 1h expiry win", "fulda-gap")
    await party.until("territorials")
    said = await party.wait(HOUR)
    assert "standing order answers" in said.public
    # The Soviets have no attack to make, so NATO's own turn follows.
    assert (said.over, said.waiting, party.game.state.phasing) == (False, ["bob"], "west")
    assert left(party) == HOUR


async def test_vacation_is_capped_and_an_early_return_gives_days_back(party):
    await party.start("clock 24h vacation 5d", "fulda-gap")
    await party.wait(4 * HOUR)
    assert "5 days of vacation left" in await party.refused("@bob game vacation 6d")
    await party.ok("game vacation 4")
    assert left(party) == 4 * DAY + 20 * HOUR
    await party.wait(DAY)
    await party.ok("game vacation end")
    assert left(party) == 20 * HOUR
    assert "4 days of vacation left" in await party.refused("game vacation 5d")


async def test_a_pause_needs_both_and_keeps_the_time_left(party):
    await party.start("clock 24h", "fulda-gap")
    await party.ok("@bob game pause")
    assert "senior commander can answer" in await party.refused("@bob game accept")
    await party.wait(4 * HOUR)
    await party.ok("@ann game accept")
    assert not (await party.wait(90 * DAY)).public
    await party.ok("@ann game resume")
    assert left(party) == 20 * HOUR


async def test_the_bots_own_downtime_forfeits_nobody(party):
    def beat():
        transact(party.store, lambda: party.now, lambda tx: uptime.beat(tx, "terminal"))

    beat()
    await party.start("clock 1h expiry win", "fulda-gap")
    party.now += 5 * DAY
    beat()
    assert not (await party.wait(0)).over
    assert left(party) == HOUR
    for _ in range(60):
        party.now += 60
        beat()
    assert (await party.wait(0)).over


async def test_a_stale_lobby_frees_its_channel(party):
    await party.ok("@ann new brezhnev east")
    assert "closed" in (await party.wait(7 * DAY)).public
    assert "no game going" in (await party.ok("games")).private
    await party.ok("new brezhnev")


async def test_a_player_who_prefers_direct_messages_is_not_mentioned(party):
    await party.ok("@bob me notify dm")
    started = await party.start(scenario="fulda-gap")
    assert "@bob" not in started.public
    assert started.private.count("It is your move in The Fulda Gap, #table") == 1


async def test_a_ping_in_quiet_hours_comes_when_they_end(party):
    await party.ok("@bob me zone tokyo", "me quiet 8pm-7am")  # The test starts at 21:00 there.
    assert "@bob" not in (await party.start(scenario="fulda-gap")).public
    assert not (await party.wait(10 * HOUR - 1)).public
    assert (await party.wait(1)).public.count("@bob") == 1


async def test_a_snoozed_ping_is_dropped_if_the_player_has_moved(party):
    await party.start(scenario="fulda-gap")
    await party.ok("@bob me snooze 2h")
    assert "@bob" in (await party.wait(2 * HOUR)).public
    await party.ok("me snooze 2h", "done")
    assert not (await party.wait(2 * HOUR)).public


@pytest.mark.parametrize(
    ("evening", "quiet", "hours"),
    [
        (datetime(2027, 3, 20, 23, tzinfo=BERLIN), (22, 8), 9),
        (datetime(2027, 3, 27, 23, tzinfo=BERLIN), (22, 8), 8),  # The clocks go forward.
        (datetime(2027, 10, 30, 23, tzinfo=BERLIN), (22, 8), 10),  # They go back.
        (datetime(2027, 3, 27, 23, tzinfo=BERLIN), (22, 2), 3),  # 02:00 never comes.
        (datetime(2027, 10, 31, 2, 30, fold=1, tzinfo=BERLIN), (22, 3), 0.5),
        (datetime(2027, 3, 20, 8, tzinfo=BERLIN), (22, 8), 0),
        (datetime(2027, 3, 20, 10, tzinfo=BERLIN), (9, 17), 7),
    ],
)
def test_quiet_hours_follow_the_wall_clock(evening, quiet, hours):
    now = evening.timestamp()
    assert reachable_at(Profile(zone="Europe/Berlin", quiet=quiet), now) - now == hours * HOUR


async def test_a_sitting_is_its_full_length_across_a_change_of_the_clocks(party):
    party.now = datetime(2027, 3, 26, 12, tzinfo=BERLIN).timestamp()
    await party.ok("@bob me zone Europe/Berlin")
    await party.start(scenario="fulda-gap")
    due = datetime.fromtimestamp(clocks.deadline(party.match), BERLIN)
    assert due == datetime(2027, 3, 29, 13, tzinfo=BERLIN)


@pytest.mark.parametrize(
    "line", ["me zone UTC+15", "me zone Xyzzy", "me quiet 25-3", "me quiet 8-8", "me snooze soon"]
)
async def test_bad_settings_are_refused(party, line):
    assert await party.refused(line)


async def test_games_lists_those_waiting_for_me_first(party):
    await party.start(scenario="fulda-gap")
    await party.ok("#second @cat new fulda-gap east", "@ann join west")
    first, second = (await party.ok("#dm @ann games")).private.split("\n")
    assert first.startswith("#second")
    assert "your move" in first
    assert second.startswith("#table")


async def test_a_direct_message_asks_which_game_and_then_acts_on_it(party):
    await party.start(scenario="fulda-gap")
    await party.ok("#second @cat new fulda-gap east", "@bob join west")
    asked = await party.say("#dm @bob orders done")
    assert "Which game" in asked.private
    done = await party.ok("2")
    assert [message.to for message in done.messages] == ["@bob", "#second"]
    assert (await party.ok("#table")).waiting == ["bob"]


@pytest.mark.parametrize("expiry", ["", "expiry seat", "expiry win"])
async def test_a_game_against_the_computer_has_no_clock_and_closes_after_90_days(party, expiry):
    await party.ok(f"@ann new fulda-gap west clock 1h {expiry}", "computer east")
    assert not (await party.wait(88 * DAY)).public
    assert "@ann" in (await party.wait(DAY)).public
    assert (await party.wait(DAY)).over
    assert party.match.record.result.how == "aborted"


async def test_no_time_runs_while_the_terminal_table_is_closed(parties, store):
    first = parties(store)
    first.table.attend()
    await first.start("clock 2h", "fulda-gap")
    first.now += HOUR
    first.table.attend()
    second = parties(store)
    second.now += 30 * DAY
    second.table.attend()
    assert not (await second.wait(0)).public
    assert left(second) == HOUR
