"""Giving orders, taking them back, and ending a phase."""

from dataclasses import dataclass

from fulda.engine.core.events import Event
from fulda.engine.core.orders import says_done
from fulda.engine.core.sheets import sheet
from fulda.engine.core.sheets import undo as trails
from fulda.engine.core.sheets.sheet import Run
from fulda.engine.core.sides import Side
from fulda.engine.core.text import Line, split_sheet, those
from fulda.engine.core.title import Level, Peril

from . import perils, plans
from .games import flow, log, sheets, teams
from .games.match import without_leading_done
from .games.record import Result
from .people import Person
from .refusals import Declined
from .staff import DEFAULT_LEVEL
from .visit import Player, Visit


@dataclass(frozen=True)
class Ran:
    """A sheet that passed its check."""

    run: Run
    """What became of each line, and why it paused, if it did."""
    events: list[Event]
    """Those that the side may know of."""
    logged: log.Span
    """All that it added to the log."""
    waiting: Side | None
    question: str
    """The name of what is asked next, if it is asked of this side. `choices` has the rest."""
    result: Result | None


@dataclass(frozen=True)
class Faulty:
    """A draft that failed its check. Nothing ran, and it is kept."""

    lines: list[sheet.Result]


@dataclass(frozen=True)
class Held:
    """A draft that is kept, because its owner may not move now."""

    reason: Declined


@dataclass(frozen=True)
class Warnings:
    """Why `done` has not gone ahead."""

    awaited: list[Person]
    left_open: str
    draft_unrun: bool
    perils: list[Peril]
    """They are told with the rest, and are never the only reason."""

    def said(self, awaited: str) -> str:
        """`awaited` names those people, in the interface's own way."""
        warnings = {
            f"you are still waiting for {awaited}": awaited,
            self.left_open: self.left_open,
            "your draft has not been run": self.draft_unrun,
        }
        return "; ".join(those(warnings))


@dataclass(frozen=True)
class PartDone:
    """A teammate has finished. The senior commander ends the phase."""

    awaited: list[Person]

    def said(self, awaited: str) -> str:
        after = f", once {awaited} can say the same" if awaited else ""
        return f"You have finished. Your senior commander ends the phase{after}."


def run_draft(visit: Visit) -> Ran | Faulty | Held:
    player = visit.player_for("game run")
    if not player.drafted_orders:
        raise Declined(
            "Your draft is empty. `suggest` fills it, and so do the buttons in `status`."
        )
    try:
        visit.mover_for("game run")
    except Declined as reason:
        return Held(reason)
    run = _give(visit, player, split_sheet(player.draft.text))
    if run.refused:
        return Faulty(run.results)
    rest = sheets.rest(run, player.draft.text)
    player.write_draft(without_leading_done(rest) if player.game.passed else rest, leftover=True)
    return _stored(player, run)


def give(visit: Visit, text: str) -> Ran:
    """Carry out orders at once, leaving the draft alone."""
    player = visit.mover_for("give")
    run = _give(visit, player, sheet.read_sheet(text))
    if run.refused:
        raise Declined(str(run.results[0].refusal)) from run.results[0].refusal
    return _stored(player, run)


def _give(visit: Visit, player: Player, lines: list[Line]) -> Run:
    assert not visit.only_looking, "A look that ran a sheet would show the dice to come"
    with player.match.record.trail.written_by(player.seat.player):
        return sheets.give(player.match, player.side, lines)


def _stored(player: Player, run: Run) -> Ran:
    start, entries = log.end(player.match.tx, player.match.record), player.match.record.log.entries
    events = flow.ran(player.match, player.side, run, player.tag)
    game, record = player.game, player.match.record
    seen = [event for event in events if not event.secret or event.side == player.side]
    question = game.question.name if game.question and player.to_move else ""
    logged = start._replace(length=record.log.entries - entries)
    return Ran(run, seen, logged, record.waiting, question, record.result)


def undo(visit: Visit, count: int | None = 1) -> list[str]:
    """Take back so many orders, or with None all since the last die. Returns them."""
    player = visit.mover_for("undo")
    match, trail = player.match, player.match.record.trail
    if count is None:
        count = max(len(trail.lines), 1)
    elif count < 1:
        raise Declined("Undo takes back one order or more.")
    commanded, public = player.game.commanded, trail.public
    if not trail.all_by(player.seat.player, count):
        visit.require("undo (another's order)")
    earlier, undone = trails.undo(player.game, trail, count)
    match.replace_game(earlier)
    earlier.commanded = commanded
    told = [public.get(order, "an order") for order in undone]
    flow.log_orders(match, "undo", player.side, f"{player.tag} undoes", undone, told)
    flow.moved(match)
    return undone


def spare_done(visit: Visit) -> bool:
    """Uses up a `done` that was said for this player, so that theirs cannot end the next phase."""
    player = visit.player_for("done")
    spare = player.match.record.spare_dones
    if found := player.seat.player in spare:
        spare.remove(player.seat.player)
    return found


def spare_leading_done(visit: Visit) -> bool:
    """Likewise for a draft that starts with `done`, which loses that line."""
    player = visit.player_for("game run")
    first = next((line for line in split_sheet(player.draft.text) if line.words), None)
    if not first or not says_done(first.words) or not spare_done(visit):
        return False
    player.write_draft(without_leading_done(player.draft.text))
    return True


def done(visit: Visit, anyway: bool = False) -> Ran | PartDone | Warnings:
    player = visit.mover_for("done")
    match, question = player.match, player.game.question
    assert question
    if question.senior:
        visit.require("done (for the side)")
    late = teams.unfinished(match, player.side) if player.senior else []
    left_open, unrun = question.left_open(player.game), bool(player.drafted_orders)
    if (late or left_open or unrun) and not anyway:
        return Warnings(teams.people(match, late), left_open, unrun, perils.facing(player))
    player.write_draft("", shelve=True)
    if player.senior:
        return give(visit, "done")
    return PartDone(teams.people(match, teams.finish(match, player.side, player.seat)))


def auto(visit: Visit, level: Level = DEFAULT_LEVEL) -> None:
    """Have the staff play the rest of the sitting."""
    player = plans.with_staff(visit, "auto")
    match = player.match
    player.write_draft("", shelve=True)
    match.record.auto, match.record.levels[player.side] = True, level
    match.write({"kind": "notice", "text": f"{player.tag} hands this sitting to the staff."})
    match.call_staff()
