"""What follows from a change in the engine: the log, the news, the hand-off and the jobs."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from fulda.engine.core.events import Event
from fulda.engine.core.sheets.sheet import Run
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Outcome
from fulda.engine.core.wording import narrate

from ..debrief import ledger
from ..story import desk
from . import clocks, ending, history, log, news, teams, timeline
from .match import Match
from .record import Result

How = Literal["played", "resigned", "agreed", "forfeit", "adjudicated"]
_FRAMED = frozenset({"move", "battle"})


def log_orders(
    match: Match, kind: str, side: Side, lead: str, orders: Sequence[str], public: Sequence[str]
) -> None:
    """Orders that hold a secret are logged without it, and again whole for their own side."""
    sealed = [order for order, shown in zip(orders, public, strict=True) if order != shown]
    told = list(filter(None, public))
    if sealed:
        told = [line for line, _ in groupby(told)]  # Even the number of sealed lines is secret.
    entry, place = {"kind": kind, "side": side}, match.record.place
    if told:
        match.write(entry | {"text": f"{lead}: {'; '.join(told)}"}, under=place)
    if sealed:
        text = f"{lead}, in full: {'; '.join(sealed)}"
        match.write({**entry, "text": text, "secret": True}, under=place)


def ran(match: Match, side: Side, run: Run, by: str) -> list[Event]:
    """Store what a sheet did. `by` is a player's tag, or says who else gave the orders."""
    record = match.record
    orders = [order for result in run.results for order in result.understood]
    public = [order for result in run.results for order in result.public]
    # A line that has to wait may still have closed a step on its way, with no order to show.
    revealed = any(result.revealed for result in run.results)
    if not orders and not revealed:
        return []
    if not record.acted:
        history.mark_point(match, f"Start of {match.side_name(side)} sitting: {record.place}", True)
    elif orders and revealed:
        first = next(filter(None, public), "an order")
        history.mark_point(match, f"{record.place}, before {first}", False)
    if orders:
        log_orders(match, "orders", side, by, orders, public)
    # Orders that can be undone could be given again and again, only to put off a claim.
    if record.terms.clock.kind == "none" and (revealed or not record.acted):
        clocks.restart(match)
    record.acted = True
    if side not in record.computer:
        record.spare_dones = []
    record.played_on(side)
    ledger.add_sheet(match, side, run)
    events = moved(match)
    ledger.sheet_stored(match)
    match.tx.binding = True
    return events


def moved(match: Match, how: How = "played") -> list[Event]:
    """Store the engine's state and all that follows from it. Returns the new events."""
    game, record = match.game, match.record
    narrate(game)
    events, game.events = game.events, []
    for event in events:
        assert event.kind not in log.OWN_KINDS, f"A title cannot record a `{event.kind}` event"
        entry = event.model_dump(mode="json", exclude_defaults=True, exclude={"mark", "phase"})
        match.write(entry, under=match.heading_of(event.turn, event.phase))
    record.state, record.place = game.state.dump(), match.heading
    record.moment += 1
    ledger.follow(match, how == "played")
    _note_passes(match)
    _report_phases(match)
    if outcome := game.state.outcome:
        reason = outcome.reason + (f" (Rule {outcome.rule})" if outcome.rule else "")
        margin, turn = game.view(None).margin, game.state.turn
        ending.close(
            match, Result(winner=outcome.winner, how=how, reason=reason, margin=margin, turn=turn)
        )
        return events
    if game.state.sittings != record.sitting:
        record.sitting, record.waiting = game.state.sittings, game.waiting
        record.acted = record.auto = False
        game.commanded = None
        clocks.switch(match, game.waiting)
        call_to_table(match)
        if desk.worth_a_post(match):
            match.tx.tell(news.DispatchDue(match))
    elif not record.auto:
        teams.open_phase(match)
    desk.wait_for_more(match)
    if record.auto or record.waiting in record.computer:
        match.call_staff()
    return events


def _note_passes(match: Match) -> None:
    game, record = match.game, match.record
    passed, game.passed = game.passed or [], []
    record.spare_dones += [seat.player for side in passed for seat in record.seats[side][:1]]


def call_to_table(match: Match) -> None:
    record = match.record
    if record.waiting in record.computer:
        match.call_staff()
    elif record.waiting and record.seats[record.waiting]:
        teams.hand_off(match, record.waiting)


def _report_phases(match: Match) -> None:
    game = match.game
    finished, game.reports = game.reports or [], []
    for report in finished:
        _reach_turn(match, report.view.turn)
        facts = desk.facts_of(match, report)
        if framed := _worth_a_frame(report.events):
            history.add_frame(match, history.for_the_record(report.view))
        desk.hold(match, report, timeline.add(match, report, framed), facts)
    _reach_turn(match, game.state.turn)


def _reach_turn(match: Match, turn: int) -> None:
    if turn > (ended := match.record.turn):
        desk.end_turn(match, ended)
        if ended:
            match.tx.tell(news.TurnEnded(match))
    match.record.turn = turn


def _worth_a_frame(events: Sequence[Event]) -> bool:
    return any(event.kind in _FRAMED for event in events)


def end(match: Match, outcome: Outcome, how: How) -> None:
    """End a running game by something other than its own victory conditions."""
    match.game.end(outcome)
    moved(match, how)


def abort(match: Match, reason: str) -> None:
    ending.close(match, Result(winner=None, how="aborted", reason=reason, turn=match.record.turn))


def roll_back(match: Match, number: int, how: str) -> None:
    label = history.point(match, number).label
    match.tx.tell(news.DispatchDue(match))
    history.restore(match, number)
    desk.rewind(match, number)
    ledger.rewind(match, number)
    match.announce(f"The game is rolled back {how}, to: {label}.")
    moved(match)
