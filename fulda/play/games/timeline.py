"""Every phase in which anything happened: its public events, and the position that it left."""

import zlib

from pydantic import BaseModel, Field

from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.view import View
from fulda.store.documents import Document

from . import history
from .match import Match
from .record import game_key

_SHOWN = {"faces", "markers", "captured", "tracks"}


class Stop(BaseModel):
    heading: str
    turn: int
    phase: int = 0
    """The number of its `Phase`; 0 for a frame that was stored without one."""
    frame: int = 0
    """The replay's frame that holds its position, if one does."""
    position: int = 0
    """Or else the `Phase` that does, which is an earlier one if nothing has changed since."""


class Index(Document):
    first: int
    """The frames up to this one are older than the index."""
    stops: list[Stop] = Field(default_factory=list)
    checksum: int = 0
    """Of the last position."""


class Phase(Document):
    events: list[Event]
    view: View | None = None


def _index(match: Match) -> Index | None:
    return match.tx.peek(Index, game_key(match.record.id, "timeline"))


def add(match: Match, report: PhaseReport, framed: bool) -> None:
    """With `framed`, the replay has just been given this position."""
    record, view = match.record, report.view
    index = _index(match) or Index(first=record.frames - framed)
    number, phase = len(index.stops) + 1, Phase(events=report.events)
    stop = Stop(heading=match.heading_of(view.turn, view.phase), turn=view.turn, phase=number)
    checksum = zlib.crc32(view.model_dump_json(include=_SHOWN).encode())
    if framed:
        stop.frame = record.frames
    elif checksum == index.checksum:
        stop.frame, stop.position = index.stops[-1].frame, index.stops[-1].position
    else:
        stop.position, phase.view = number, view.model_copy(update={"history": []})
    index.stops.append(stop)
    index.checksum = checksum
    match.tx.save(game_key(record.id, f"phase:{number}"), phase)
    match.tx.save(game_key(record.id, "timeline"), index)


def stops(match: Match) -> list[Stop]:
    index = _index(match) or Index(first=match.record.frames)
    frames = ((n, history.frame(match, n)) for n in range(1, index.first + 1))
    older = [
        Stop(heading=match.heading_of(view.turn, view.phase), turn=view.turn, frame=number)
        for number, view in frames
        if view
    ]
    return older + index.stops


def _phase(match: Match, number: int) -> Phase:
    found = match.tx.peek(Phase, game_key(match.record.id, f"phase:{number}")) if number else None
    return found or Phase(events=[])


def at(match: Match, stop: Stop) -> PhaseReport:
    view = history.frame(match, stop.frame) if stop.frame else _phase(match, stop.position).view
    assert view
    return PhaseReport(_phase(match, stop.phase).events, history.for_the_record(view))
