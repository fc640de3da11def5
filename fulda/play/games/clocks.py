"""Whose time is running, and when it ends. Time when the bot cannot be heard is not counted."""

import re

from fulda.engine.core.sides import Side

from .. import durations
from ..durations import DAY, HOUR, spoken
from ..refusals import Declined
from . import silence
from .match import Match
from .record import ClockRules, Stop

SILENCE = 7 * DAY
"""With no clock, how long a side may say nothing before the other can act."""
ABANDONED = 90 * DAY
"""After this a game that keeps nobody waiting is closed, to free its place on the server."""
DISPUTES = 3 * DAY
"""For how long in all one side's disputes can hold a game's clock."""
REMINDERS = (DAY, 3 * HOUR)

_TIME = f"({durations.PATTERN})"
_BANK = re.compile(rf"\bbank[ =]{_TIME}(?: ?\+ ?{_TIME})?(?: ?(?:/|cap[ =]) ?{_TIME})?")
_SITTING = re.compile(rf"\b(?:clock[ =])?{_TIME}")
_NONE = re.compile(r"\b(?:clock[ =](?:none|off)|no[ -]?clock)\b")
_EXPIRY = re.compile(r"\bexpiry[ =](win|seat|computer)\b")
_VACATION = re.compile(rf"\bvacation[ =](?:{_TIME}|none\b)")
USAGE = (
    "`clock 48h`, `bank 3d+1d/7d` or `clock none`; `expiry win`, `seat` or `computer`; "
    "`vacation 7d`"
)


def read_rules(text: str) -> tuple[ClockRules, str]:
    """The clock that the words ask for, and the words left over."""
    rules, text = ClockRules(), " ".join(text.casefold().split())
    if found := _VACATION.search(text):
        rules.vacation = durations.parse(found[1]) if found[1] else 0
        text = text.replace(found[0], "")
    if found := _EXPIRY.search(text):
        rules = ClockRules.model_validate(rules.model_dump() | {"on_expiry": found[1]})
        text = text.replace(found[0], "")
    if found := _BANK.search(text):
        rules.kind, rules.seconds = "bank", durations.parse(found[1])
        rules.increment = durations.parse(found[2]) if found[2] else 0
        rules.cap = durations.parse(found[3]) if found[3] else rules.seconds
        if rules.cap < rules.seconds:
            raise Declined("A bank's cap cannot be less than the time that it starts with.")
    elif found := _NONE.search(text):
        rules.kind = "none"
    elif found := _SITTING.search(text):
        rules.seconds = durations.parse(found[1])
    return rules, text.replace(found[0], "") if found else text


def describe_rules(rules: ClockRules) -> str:
    time = {
        "sitting": f"{spoken(rules.seconds)} a sitting",
        "bank": f"a bank of {spoken(rules.seconds)}, plus {spoken(rules.increment)} a sitting, "
        f"up to {spoken(rules.cap)}",
        "none": "no clock",
    }[rules.kind]
    then = {"win": "loses", "seat": "loses the seat", "computer": "is replaced by the computer"}
    return time + (f"; a side out of time {then[rules.on_expiry]}" if rules.on_expiry else "")


def _allowance(match: Match, side: Side) -> float:
    rules = match.record.terms.clock
    if match.record.solitary:
        return ABANDONED
    if rules.kind == "bank":
        return match.record.timing.banks.get(side, rules.seconds)
    return rules.seconds if rules.kind == "sitting" else SILENCE


def deadline(match: Match) -> float | None:
    timing = match.record.timing
    if not timing.side or timing.stops:
        return None
    start = max(timing.since, timing.away_until.get(timing.side, 0))
    return start + timing.left + silence.forgiven(match.tx, match.record, start)


def charge(match: Match) -> None:
    """Take off the time used so far. Call it before changing anything that `deadline` reads."""
    timing, now = match.record.timing, match.tx.now
    if (due := deadline(match)) is not None:
        timing.left = max(min(due - now, timing.left), 0)
    timing.since = now


def switch(match: Match, side: Side | None) -> None:
    """End the running sitting's time, and start `side`'s."""
    timing, rules = match.record.timing, match.record.terms.clock
    charge(match)
    if timing.side and rules.kind == "bank":
        timing.banks[timing.side] = min(timing.left + rules.increment, rules.cap)
    timing.side = None if side in match.record.computer else side
    restart(match)


def refresh(match: Match, side: Side) -> None:
    """A substitute starts with a full clock. The vacation is the side's, and is not refilled."""
    timing = match.record.timing
    timing.banks.pop(side, None)
    unspent = max(timing.away_until.pop(side, 0) - match.tx.now, 0)
    timing.vacation_used[side] = timing.vacation_used.get(side, 0) - unspent
    if match.record.waiting == side:
        timing.side = None if side in match.record.computer else side
        restart(match)


def restart(match: Match) -> None:
    timing = match.record.timing
    timing.since, timing.expired, timing.reminded = match.tx.now, False, None
    timing.left = _allowance(match, timing.side) if timing.side else 0
    arm(match)


def next_reminder(match: Match) -> float | None:
    """How long before the deadline it falls. None come in the first half of the time."""
    timing = match.record.timing
    limit = min(
        _allowance(match, timing.side) / 2 if timing.side else 0, (timing.reminded or 1e12) - 1
    )
    return next((lead for lead in REMINDERS if lead <= limit), None)


def arm(match: Match) -> None:
    """Schedule the next reminder or the deadline."""
    due = deadline(match)
    if due is None or match.record.timing.expired:
        match.cancel("clock")
    else:
        due -= next_reminder(match) or 0
        match.schedule("clock", silence.next_look(match.tx, match.record, due))


def stop(match: Match, reason: Stop) -> None:
    charge(match)
    if reason not in match.record.timing.stops:
        match.record.timing.stops.append(reason)
    arm(match)


def resume(match: Match, *reasons: Stop) -> None:
    charge(match)
    match.record.timing.stops = [each for each in match.record.timing.stops if each not in reasons]
    arm(match)


def count_absence(match: Match, side: Side) -> None:
    """Whoever left a seat and takes it again finds that their clock has run on."""
    timing = match.record.timing
    if timing.side == side and side not in timing.excused:
        timing.stops = [each for each in timing.stops if each != "open seat"]


def run_out(match: Match, side: Side) -> bool:
    """True from the deadline itself, though its job may be yet to run."""
    timing, due = match.record.timing, deadline(match)
    return timing.side == side and (timing.expired or (due is not None and due <= match.tx.now))


def hold_for_dispute(match: Match, side: Side) -> float | None:
    """Stop the clock until the time returned, unless the side has no more time to claim."""
    timing = match.record.timing
    left = DISPUTES - timing.dispute_used.get(side, 0)
    if left <= 0 or timing.expired or run_out(match, side):
        return None
    stop(match, "dispute")
    timing.dispute_side, timing.dispute_until = side, match.tx.now + left
    match.schedule("dispute", timing.dispute_until)
    return timing.dispute_until


def end_dispute(match: Match) -> None:
    timing = match.record.timing
    if timing.dispute_side:
        unspent = max(timing.dispute_until - match.tx.now, 0)
        timing.dispute_used[timing.dispute_side] = DISPUTES - unspent
    timing.dispute_side, timing.dispute_until, match.record.disputer = None, 0, None
    match.cancel("dispute")
    resume(match, "dispute")


def lapse_dispute(match: Match) -> None:
    """A dispute stored with no limit has one from when the clock stopped."""
    timing = match.record.timing
    until = timing.dispute_until or timing.since + DISPUTES
    if "dispute" in timing.stops and match.tx.now >= until:
        end_dispute(match)
        match.announce("No moderator has ruled, so the dispute no longer stops the clock.")


def take_vacation(match: Match, side: Side, seconds: float) -> float:
    """The side's clock does not run until the time returned. 0 seconds ends a vacation early."""
    timing, now = match.record.timing, match.tx.now
    if run_out(match, side):
        raise Declined("Your time has already run out.")
    unspent = max(timing.away_until.get(side, 0) - now, 0)
    used = timing.vacation_used.get(side, 0) - unspent
    if seconds > (left := match.record.terms.clock.vacation - used):
        raise Declined(f"Your side has {spoken(left)} of vacation left in this game.")
    charge(match)
    timing.vacation_used[side], timing.away_until[side] = used + seconds, now + seconds
    arm(match)
    return now + seconds


def shown_deadline(match: Match) -> float | None:
    """The deadline, in a game that has one to show."""
    timed = match.record.terms.clock.kind != "none" and not match.record.solitary
    return deadline(match) if timed else None
