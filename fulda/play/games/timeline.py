"""Every phase in which anything happened: its public events, and the position that it left."""

from typing import Any

from pydantic import BaseModel, Field

from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.view import Face, View
from fulda.store.documents import Document

from . import history
from .match import Match
from .record import game_key

_TOLD = {"kind", "rule", "text", "side", "at", "mark", "battle", "rolls"}


class Stop(BaseModel):
    heading: str
    turn: int
    frame: int
    """The replay's latest frame at that moment."""
    phase: int = 0
    """The number of its `Phase`; 0 for a frame that is older than the index."""


class Index(Document):
    first: int
    """The frames up to this one are older than the index."""
    stops: list[Stop] = Field(default_factory=list)


class Phase(Document):
    """Its position is kept as what differs from the frame."""

    events: list[dict[str, Any]] = Field(default_factory=list)
    fields: dict[str, Any] = Field(default_factory=dict)
    faces: dict[str, Face | None] = Field(default_factory=dict)
    """None for one that has left the map."""


def _index(match: Match) -> Index | None:
    return match.tx.peek(Index, game_key(match.record.id, "timeline"))


def _frame(match: Match, number: int) -> View:
    view = history.frame(match, number)
    assert view
    return view


def add(match: Match, report: PhaseReport, framed: bool) -> int:
    """With `framed`, the replay has just been given this position. Returns the phase's number."""
    record, view = match.record, history.for_the_record(report.view)
    index = _index(match) or Index(first=record.frames - framed)
    events = [
        e.model_dump(mode="json", include=_TOLD, exclude_defaults=True) for e in report.events
    ]
    number, phase = len(index.stops) + 1, Phase(events=events)
    if not framed:
        frame = _frame(match, record.frames)
        before, now = ({face.handle: face for face in each.faces} for each in (frame, view))
        phase.faces = {h: now.get(h) for h in before | now if before.get(h) != now.get(h)}
        changed = {name for name, value in view if value != getattr(frame, name)}
        phase.fields = view.model_dump(mode="json", include=changed - {"faces", "history"})
    heading = match.heading_of(view.turn, view.phase)
    index.stops.append(Stop(heading=heading, turn=view.turn, frame=record.frames, phase=number))
    match.tx.save(game_key(record.id, f"phase:{number}"), phase)
    match.tx.save(game_key(record.id, "timeline"), index)
    return number


def stop(match: Match, number: int) -> Stop | None:
    index = _index(match)
    return index.stops[number - 1] if index and 0 < number <= len(index.stops) else None


def stops(match: Match) -> list[Stop]:
    index = _index(match) or Index(first=match.record.frames)
    older = [
        Stop(heading=match.heading_of(view.turn, view.phase), turn=view.turn, frame=number)
        for number, view in ((n, _frame(match, n)) for n in range(1, index.first + 1))
    ]
    return older + index.stops


def at(match: Match, stop: Stop) -> PhaseReport:
    phase = match.tx.peek(Phase, game_key(match.record.id, f"phase:{stop.phase}")) or Phase()
    frame = _frame(match, stop.frame)
    faces = {face.handle: face for face in frame.faces} | phase.faces
    in_order = [faces[handle] for handle in match.rules.counters if faces.get(handle)]
    view = View.model_validate(dict(frame) | phase.fields | {"faces": in_order})
    when = {"turn": view.turn, "phase": view.phase}
    return PhaseReport([Event.model_validate(when | event) for event in phase.events], view)
