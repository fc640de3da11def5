"""The channel's posts about what happened."""

from collections.abc import Sequence

from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.text import counted, listed
from fulda.engine.core.view import View
from fulda.render.specs import ChangesSpec, HistorySpec, MapSpec, Spec, TableSpec, TracksSpec

from ..chat import Message
from .match import heading

MAX_LINES = 16
SNIPPETS = 4
_COUNTED = {"move": "move", "arrival": "arrival", "air": "air marker"}
_QUIET = frozenset({"check", "advance", "standing"})
_LISTED_UP_TO = 3


def told(event: Event) -> str:
    """The plain sentence, then a battle's whole sum."""
    return f"{event.text}\n  {event.battle.sum}" if event.battle else event.text


def summary(events: Sequence[Event], limit: int = MAX_LINES) -> list[str]:
    """Routine events are counted, and the pictures show them; the rest are told."""
    counts = {kind: sum(event.kind == kind for event in events) for kind in _COUNTED}
    many = {kind for kind, count in counts.items() if count > _LISTED_UP_TO}
    captures = [event for event in events if event.kind == "capture"]
    lines: list[str] = []
    for event in events:
        if event.kind in ("loss", "retreat") and lines:
            lines[-1] += f"\n  {event.text}"
        elif event.kind == "capture" and len(captures) > 1:
            continue
        elif event.kind not in many | _QUIET:
            lines.append(told(event))
    if len(lines) > limit:
        lines = [*lines[:limit], f"…and {len(lines) - limit} more; see `log`."]
    if len(captures) > 1:
        lines.append(_together([event.text for event in captures]))
    tally = ", ".join(
        counted(counts[kind], noun) for kind, noun in _COUNTED.items() if kind in many
    )
    return [*lines, f"{tally}."] if tally else lines


def _together(sentences: list[str]) -> str:
    """Sentences that begin alike as one: `They take A.` and `They take B.` share their verb."""
    words = [sentence.removesuffix(".").split(" ") for sentence in sentences]
    shared = 0
    while all(len(each) > shared + 2 and each[shared] == words[0][shared] for each in words):
        shared += 1
    if not shared:
        return " ".join(sentences)
    endings = [" ".join(each[shared:]) for each in words]
    return f"{' '.join(words[0][:shared])} {listed(endings, limit=20)}."


def combat_table(scenario: Scenario, events: Sequence[Event]) -> list[Spec]:
    """The table with the last rolled battle's column and die picked out."""
    for event in reversed(events):
        if event.battle and event.battle.row is not None and event.mark:
            table = scenario.title.tables(scenario)["combat"]
            picked = {
                "title": f"{table.title}: {scenario.board.locate(event.mark.path[0])}",
                "picked_column": event.battle.column,
                "picked_row": event.battle.row,
            }
            return [TableSpec(table=table.model_copy(update=picked))]
    return []


def phase_post(scenario: Scenario, report: PhaseReport, seal: str) -> Message:
    events, view = report
    title = heading(view.turn, view.turns, view.phase)
    marks = [event.mark for event in events if event.mark]
    pictures: list[Spec] = []
    if marks:
        pictures.append(ChangesSpec(view=view, caption=title, marks=marks, limit=SNIPPETS))
    text = "\n".join([f"**{title}**", *summary(events), seal])
    return Message(text=text, pictures=pictures + combat_table(scenario, events))


def standing(view: View) -> str:
    """Where the victory tracks stand."""
    scores = []
    for track in view.tracks:
        marks = ", ".join(f"{meaning} at {value}" for value, meaning in track.thresholds.items())
        scores.append(f"{track.name}: {track.value}" + (f" ({marks})" if marks else ""))
    return " · ".join(scores)


def turn_post(view: View) -> Message:
    title = f"Turn {view.turn} of {view.turns}"
    pictures: list[Spec] = [MapSpec(view=view, caption=title), TracksSpec(view=view)]
    if view.turn > 1:
        pictures.append(HistorySpec(view=view))
    return Message(text=f"**{title} begins.**\n{standing(view)}", pictures=pictures)
