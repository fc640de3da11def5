"""What a press does, and what is then said of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from fulda.engine.core.errors import Refusal
from fulda.engine.core.orders import says_done
from fulda.engine.core.sheets import drafting, sheet
from fulda.engine.core.text import counted, listed, split_sheet
from fulda.engine.core.title import Level
from fulda.engine.core.view import Mark

from .. import drafts, orders, plans, standing
from ..debrief import asking
from ..games import sheets
from ..people import Person, bare_name
from ..refusals import Declined
from ..visit import Visit
from . import checking, telling
from . import sandbox as sandboxes
from .sandbox import Sandbox
from .standpoint import Standpoint, standpoint
from .state import State
from .telling import Entry


@dataclass(frozen=True)
class Acted:
    outcome: Literal["drafted", "ran", "faulty", "held", "warned", "undone", "filed"] = "drafted"
    notes: Sequence[str] = ()
    events: Sequence[Entry] = ()
    marks: Sequence[Mark] = ()
    state: State | None = None
    """It is looked up once the act has been committed."""


def _ran(visit: Visit, ran: orders.Ran) -> Acted:
    run, game = ran.run, visit.match.game
    notes = [f"`{each.line.text}`: {each.refusal}" for each in run.results if each.refusal]
    events = [telling.entry(game, event) for event in ran.events]
    return Acted("ran", [*notes, *filter(None, [run.pause])], events, telling.marks(ran.events))


def _unfolded(point: Standpoint, text: str) -> list[str]:
    """`take` is drafted as its moves and its attack, so that the map shows who has gone where."""
    order = drafting.understood(point.game, point.side, text)
    if order and order.fights and len(split_sheet(text)) == 1:
        with suppress(Refusal):
            moves = order.expand(checking.uncommitted(point))
            return [*map(str, moves), order.sequel.text] if order.sequel else []
    return []


def draft(visit: Visit, text: str) -> Acted:
    player, point = visit.player_for("game draft"), standpoint(visit)
    if not point.asked:
        drafts.add(visit, text)
        return Acted()
    if plain := _unfolded(point, text):
        for line in plain:
            draft(visit, line)
        return Acted()
    added, lines = [line.text for line in sheet.read_sheet(text)], list(point.lines)
    index, closes = drafting.place(point.game, point.side, text, lines, point.shown)
    # An order for the next step ends this one by itself, if the sheet has given one here.
    begun = drafting.begun(point.game, point.side, lines[:index])
    lines[index:index] = ["done", *added] if closes and not begun else added
    player.write_draft("\n".join(line.text for line in split_sheet("\n".join(lines))))
    return Acted()


def give(visit: Visit, text: str) -> Acted:
    """With the drafted lines that lead to the position shown. The others stay in the draft."""
    player, point = visit.mover_for("give"), standpoint(visit)
    order = drafting.understood(point.game, point.side, text)
    closing = ["done"] if order and drafting.needs_done(point.game, order) else []
    before, later = point.lines[: point.shown], point.lines[point.shown :]
    if closing and later and says_done(split_sheet(later[0] or "#")[0].words):
        later = later[1:]
    whole = "\n".join([*before, *closing, text])
    ran = orders.give(visit, whole)
    left = "\n".join(filter(None, [sheets.rest(ran.run, whole), *later]))
    if left != player.draft.text:
        player.write_draft(left, leftover=True)
    return _ran(visit, ran)


def run(visit: Visit) -> Acted:
    match orders.run_draft(visit):
        case orders.Held(reason):
            return Acted("held", [f"{reason} Your draft is kept."])
        case orders.Faulty(lines):
            faults = [f"Line {each.line.number}: {each.refusal}" for each in lines]
            return Acted("faulty", ["Nothing was run.", *faults])
        case ran:
            return _ran(visit, ran)


def _names(people: Sequence[Person]) -> str:
    return listed([bare_name(person) for person in people])


def done(visit: Visit, anyway: bool) -> Acted:
    match orders.done(visit, anyway):
        case orders.Warnings() as warnings:
            said = warnings.said(_names(warnings.awaited))
            return Acted(
                "warned", [f"Before you finish: {said}.", *(p.text for p in warnings.perils)]
            )
        case orders.PartDone() as part:
            return Acted("ran", [part.said(_names(part.awaited))])
        case ran:
            return _ran(visit, ran)


def undo(visit: Visit, count: int) -> Acted:
    return Acted("undone", [f"Taken back: `{order}`" for order in orders.undo(visit, count)])


def suggest(visit: Visit, toward: str, plan: int | None) -> Acted:
    """The state has the plans."""
    words = ["toward", toward] if toward else []
    found = plans.take(visit, plan) if plan else plans.suggest(visit, words)
    return Acted(notes=[found.plans[0].summary] if found.taken is None else [])


def mend(visit: Visit) -> Acted:
    return Acted(notes=[f"{counted(drafts.mend(visit), 'line')} dropped."])


def auto(visit: Visit, level: Level) -> Acted:
    orders.auto(visit, level)
    return Acted("ran", ["The staff plays the rest of this sitting."])


def debrief(visit: Visit) -> Acted:
    asking.ask(visit)
    return Acted()


def file(visit: Visit, text: str) -> Acted:
    now = standing.amend(visit, text)
    return Acted("filed", ["Filed." if now else "Filed, for your next sitting."])


def keep(visit: Visit, sandbox: Sandbox) -> Acted:
    visit.player_for("game draft")
    if not (lines := sandboxes.play(visit, sandbox).own):
        raise Declined("You gave no order for your own side in the sandbox.")
    drafts.write(visit, "\n".join(lines))
    return Acted(notes=[f"{counted(len(lines), 'line')} kept as your draft."])


def try_out(visit: Visit, sandbox: Sandbox, text: str) -> tuple[Acted, Sandbox]:
    """One order at a time, so that each is either carried out or refused."""
    if len([line for line in sheet.read_sheet(text) if line.words]) > 1:
        raise Declined("Give the sandbox one order at a time.")
    longer = replace(sandbox, lines=(*sandbox.lines, text))
    played = sandboxes.play(visit, longer)
    if played.refusal:
        raise played.refusal
    entries = [telling.entry(played.game, event) for event in played.events]
    return Acted("ran", [], entries, telling.marks(played.events)), longer
