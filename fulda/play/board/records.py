"""What is looked up: the timeline, the log, the tables and the rules."""

from dataclasses import dataclass

from fulda.engine.core.events import Event
from fulda.engine.core.register import Rule
from fulda.engine.core.view import Mark, Table, View

from .. import looking
from ..games import log, timeline
from ..people import bare_name
from ..refusals import Declined
from ..visit import Visit
from . import telling
from .telling import Entry

_MOST_RULES = 40
_RECAP_PARTS = 40
_NEWS = frozenset({"loss", "capture", "strike"})


@dataclass(frozen=True)
class Stop:
    heading: str
    turn: int


@dataclass(frozen=True)
class Timeline:
    stops: list[Stop]


@dataclass(frozen=True)
class Past:
    heading: str
    view: View
    marks: list[Mark]
    entries: list[Entry]


@dataclass(frozen=True)
class Log:
    part: int
    parts: int
    heading: str
    entries: list[Entry]


@dataclass(frozen=True)
class Tables:
    tables: dict[str, Table]
    live: dict[str, Table]


@dataclass(frozen=True)
class Rules:
    rules: list[Rule]
    term: str


def stops(visit: Visit) -> Timeline:
    """The last is the phase in hand."""
    match = visit.started
    past = [Stop(stop.heading, stop.turn) for stop in timeline.stops(match)]
    return Timeline([*past, Stop(match.heading, match.game.state.turn)])


def past(visit: Visit, index: int) -> Past:
    match = visit.started
    game, stored = match.game, timeline.stops(match)
    if not 0 <= index <= len(stored):
        raise Declined("The timeline has no such stop.")
    if index == len(stored):
        heading, events, view = match.heading, game.state.phase_events, game.view(None)
    else:
        heading, (events, view) = stored[index].heading, timeline.at(match, stored[index])
    return Past(heading, view, telling.marks(events), [telling.entry(game, e) for e in events])


def _entry(visit: Visit, stored: log.Entry) -> Entry:
    match = visit.match
    if stored["kind"] in log.OWN_KINDS:
        text = log.named(match.record, stored["text"], bare_name)
        return Entry(text, side=stored.get("side"), kind=stored["kind"])
    return telling.entry(
        match.game, Event.model_validate({"rule": "", "turn": 0, "phase": ""} | stored)
    )


def log_part(visit: Visit, number: int | None) -> Log:
    parts = visit.match.record.log.segments
    number = parts if number is None else number
    if not (part := looking.log_part(visit, number)) and number != parts:
        raise Declined(f"The log's parts are numbered from 1 to {parts}.")
    entries = [_entry(visit, each) for each in part.entries] if part else []
    return Log(number, parts, part.heading if part else "", entries)


def recap(visit: Visit) -> list[Entry]:
    """The battles, losses and captures between the asker's last sitting and now."""
    side, found, parts = visit.looking_as, list[Entry](), visit.match.record.log.segments
    sitting = visit.match.game.state.sitting == side
    for number in range(parts, max(parts - _RECAP_PARTS, 0), -1):
        part = looking.log_part(visit, number)
        for stored in reversed(part.entries if part else []):
            if stored["kind"] == "orders" and not stored.get("secret"):
                if stored["side"] != side:
                    sitting = False
                elif not sitting:
                    return found
            elif stored.get("battle") or stored.get("lost") or stored["kind"] in _NEWS:
                found.insert(0, _entry(visit, stored))
    return found


def tables(visit: Visit) -> Tables:
    return Tables(*looking.tables(visit))


def rules(visit: Visit, asked: str) -> Rules:
    """By number, or by a word."""
    register = visit.match.scenario.title.register
    found, term = register.by_number(asked) or register.by_word(asked), register.term(asked)
    if not found and not term:
        raise Declined("No rule has that number or word.")
    return Rules(found[:_MOST_RULES], term.meaning if term else "")
