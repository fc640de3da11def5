"""What a game does by itself: the staff's moves, reminders, deadlines and stale lobbies."""

import logging

from fulda.engine.core import staff
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.view import Outcome
from fulda.store.transaction import Transaction

from ..debrief import asking
from ..durations import spoken
from ..refusals import TryLater
from ..services import Services
from ..story import desk
from ..tasks import Task
from . import attendance, clocks, flow, news, seating
from .match import Match
from .record import Remedy

logger = logging.getLogger(__name__)


def staff_moves(tx: Transaction, services: Services, task: Task) -> None:
    """If the game changes while the staff thinks, the commit fails and the answer is dropped."""
    match = Match.open(tx, task.subject)
    if not match or not (side := match.record.waiting) or "moderator" in match.record.timing.stops:
        return
    if side not in match.record.computer and not match.record.auto:
        return
    try:
        advice = services.staff.courses(match.game, side, match.record.level(side))[0].advice
        alone = side in match.record.computer
        lines = staff.adopt(match.game, side, advice) if alone else advice.lines
        if alone and advice.standing:
            match.record.state = match.game.state.dump()  # A debrief replays the sheet from here.
    except TryLater:
        raise
    except Exception:
        # A fault in the staff's judgement must not strand the other player.
        logger.exception("The staff failed, so the defaults are taken", extra={"key": task.subject})
        lines = ["done"]
    match.record.trail.clear()
    by = "The computer" if side in match.record.computer else f"The {match.side_name(side)} staff"
    flow.ran(match, side, staff.follow(match.game, side, lines), by)


def deferred_ping(tx: Transaction, services: Services, task: Task) -> None:
    match = Match.open(tx, task.subject)
    if match and (side := match.record.waiting):
        person = match.record.players[int(task.detail)]
        if match.record.seat(side, person.id):
            tx.tell(news.Reminder(match, person))


def gone_quiet(tx: Transaction, services: Services, task: Task) -> None:
    if match := Match.open(tx, task.subject):
        tx.tell(news.DispatchDue(match))


def stale_lobby(tx: Transaction, services: Services, task: Task) -> None:
    match = Match.open(tx, task.subject)
    if match and not match.record.state and not match.record.result:
        flow.abort(match, "Nobody filled the seats in a week, so the game is closed.")


def dispute_lapses(tx: Transaction, services: Services, task: Task) -> None:
    if match := Match.open(tx, task.subject):
        clocks.lapse_dispute(match)


def clock_strikes(tx: Transaction, services: Services, task: Task) -> None:
    match = Match.open(tx, task.subject)
    if not match or (due := clocks.deadline(match)) is None or match.record.timing.expired:
        return
    timing = match.record.timing
    assert timing.side
    if tx.now >= due:
        _expire(match, timing.side)
        return
    reminded = timing.reminded
    while (lead := clocks.next_reminder(match)) and tx.now >= due - lead:
        timing.reminded = lead
    if timing.reminded != reminded:
        for person in match.record.people(timing.side):
            tx.tell(news.Reminder(match, person))
    clocks.arm(match)


def _expire(match: Match, side: Side) -> None:
    game, name = match.game, match.side_name(side)
    question = game.question
    match.tx.tell(news.DispatchDue(match))
    if question and question.topic and game.state.phasing != side:
        match.announce(f"{name} time is up, so its standing order answers.")
        match.record.trail.clear()
        flow.ran(match, side, staff.follow(game, side, ["done"]), attendance.CLOCK)
        if match.record.waiting == side:
            clocks.restart(match)
        return
    match.record.timing.expired = True
    if match.record.solitary:
        flow.abort(
            match, f"Nobody has played for {spoken(clocks.ABANDONED)}, so the game is closed."
        )
    elif remedy := match.record.terms.clock.on_expiry:
        apply_remedy(match, side, remedy)
    else:
        match.note(text := f"{name} time is up.")
        match.tx.tell(news.TimeUp(match, side, text))


def apply_remedy(match: Match, late: Side, remedy: Remedy) -> None:
    name, gone = match.side_name(late), not match.record.manned(late)
    if remedy == "win":
        reason = f"The {name} side {'has left the game' if gone else 'ran out of time'}."
        flow.end(match, Outcome(winner=enemy_of(late), reason=reason), "forfeit")
        return
    if remedy == "computer":
        why = "has nobody" if gone else "time is up"
        match.announce(f"{name} {why}, and the computer takes over.")
        seating.seat_computer(match, late)
    else:
        match.announce(f"{name} time is up, and its players lose their seats.")
        seating.vacate(match, late)
    seating.changed(match, late)


JOBS = {
    "staff": staff_moves,
    asking.JOB: asking.draw_up,
    "nudge": deferred_ping,
    desk.JOB: gone_quiet,
    "lobby": stale_lobby,
    "dispute": dispute_lapses,
    "clock": clock_strikes,
}
"""By the kind that is stored with each."""
