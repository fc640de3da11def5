"""Lengths of time and zones, as people type and read them."""

from datetime import UTC, datetime

import pytest

from fulda.bot.chat import notices, zones
from fulda.play import durations
from fulda.play.directory import Profile
from fulda.play.durations import DAY, HOUR, MINUTE
from fulda.play.games import clocks
from fulda.play.refusals import Declined


@pytest.mark.parametrize(
    "typed", ["36h", "1.5d", "1,5 days", "1d12h", "1D 12H", "1 day and 12 hours", "2160 mins"]
)
def test_a_day_and_a_half(typed):
    assert durations.parse(typed) == 36 * HOUR
    rules, rest = clocks.read_rules(f"fast clock {typed} vacation {typed}")
    assert (rules.seconds, rules.vacation, rest.split()) == (36 * HOUR, 36 * HOUR, ["fast"])


def test_lengths_beside_other_lengths():
    rules, _ = clocks.read_rules("bank 1d12h+.5d/1w 2d")
    assert (rules.seconds, rules.increment, rules.cap) == (36 * HOUR, 12 * HOUR, 9 * DAY)
    rules, _ = clocks.read_rules("vacation 7d 48h")
    assert (rules.vacation, rules.seconds) == (7 * DAY, 48 * HOUR)


@pytest.mark.parametrize("typed", ["48", "1:30", "-1d", "0.5m", "366d", "2 months", "1,440m", ""])
def test_a_doubtful_length_is_refused(typed):
    with pytest.raises(Declined):
        durations.parse(typed)


def test_a_length_is_shown_to_the_minute_and_never_as_more():
    assert durations.spoken(84 * HOUR) == "3 days and 12 hours"
    assert durations.spoken(72 * HOUR) == "72 hours"
    assert durations.spoken(59) == "0 minutes"
    for seconds in [*range(MINUTE, 365 * DAY, 99_991), HOUR - 1, 3 * DAY + 1, 4 * DAY - 1]:
        assert 0 <= seconds - durations.parse(durations.spoken(seconds)) < MINUTE


async def test_every_command_that_takes_a_length(party):
    assert "36 hours a sitting" in (await party.ok("@ann new fulda-gap clock 1.5d east")).public
    await party.ok("@bob join west")
    assert "away for 36 hours" in (await party.ok("game vacation 1d12h")).public
    assert "02 Mar 2027 00:00" in (await party.ok("me snooze 0.5d")).private
    said = await party.ok("#cup tournament new Cup knockout fulda-gap clock 1d12h deadline 10.5d")
    assert "36 hours a sitting" in said.public


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("Etc/GMT+5", "Etc/GMT+5"),
        ("Mumbai", "Asia/Kolkata"),
        ("India", "Asia/Kolkata"),
        ("Munich", "Europe/Berlin"),
        ("München", "Europe/Berlin"),
        ("Barcelona", "Europe/Madrid"),
        ("St Petersburg", "Europe/Moscow"),
        ("Portland, Maine", "America/New_York"),
        ("UTC+05:30", "UTC+05:30"),
        ("gmt +5.5", "UTC+05:30"),
        ("UTC−3:30", "UTC-03:30"),
        ("+0200", "UTC+02:00"),
    ],
)
def test_zones(typed, zone):
    assert zones.read(typed) == zone


@pytest.mark.parametrize(
    ("typed", "why"),
    [("IST", "not a known"), ("", "not a known"), ("USA", "could be"), ("UTC-13", "offset must")],
)
def test_a_doubtful_zone_is_refused(typed, why):
    with pytest.raises(Declined, match=why):
        zones.read(typed)


def test_quiet_hours_follow_an_offset():
    night = datetime(2027, 3, 1, 17, tzinfo=UTC)
    woken = notices.reachable_at(Profile(zone="UTC+05:30", quiet=(22, 8)), night.timestamp())
    assert datetime.fromtimestamp(woken, UTC) == datetime(2027, 3, 2, 2, 30, tzinfo=UTC)
