"""A phase's events in a few lines. When they are many, results push out the working."""

from collections.abc import Sequence

from fulda.engine.core.events import Event
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import Side
from fulda.engine.core.text import counted, listed
from fulda.play.games import fronts

MAX_LINES = 16
MAX_CHARACTERS = 3500
"""With its heading and seal, a report is one post on Slack and two on Discord."""
_COUNTED = {"move": "move", "arrival": "arrival", "air": "air marker"}
_QUIET = frozenset({"check", "advance", "standing"})
_WORKING = frozenset(
    {"declaration", "allocation", "mission", "interception"}
    | {"stealth", "air-combat", "air-defence", "die"}
)
_SETTLED_BY = {"declaration": "battle", "allocation": "superiority"}
_AFTERMATH = frozenset({"loss", "retreat", "disruption", "chemical", "stand"})
_LISTED_UP_TO = 3


def told(event: Event) -> str:
    """The plain sentence, then a battle's whole sum."""
    return f"{event.text}\n  {event.battle.sum}" if event.battle else event.text


def summary(scenario: Scenario, events: Sequence[Event]) -> tuple[list[str], bool]:
    """The lines, and whether they leave out anything but what is counted and pictured."""
    counts = {kind: sum(event.kind == kind for event in events) for kind in _COUNTED}
    many = {kind: count for kind, count in counts.items() if count > _LISTED_UP_TO}
    captures = [event for event in events if event.kind == "capture" and event.side and event.at]
    captures = captures if len(captures) > 1 else []
    apart = {*many, *_QUIET}
    kinds = {event.kind for event in events}
    tail = [_together(scenario, captures)] if captures else []
    if many:
        tail.append(", ".join(counted(count, _COUNTED[kind]) for kind, count in many.items()) + ".")
    events = [
        event
        for event in events
        if event.kind not in apart
        and event not in captures
        and not (event.units and _SETTLED_BY.get(event.kind) in kinds)
    ]
    room = MAX_CHARACTERS - sum(map(len, tail))
    whole = [text for _, text in _entries(events, sums=True)]
    if len(whole) <= MAX_LINES and _fitting(whole, room) == whole:
        return whole + tail, False
    # A battle's sentence already says who is disrupted.
    idle = _WORKING | ({"disruption", "chemical"} if "battle" in kinds else set())
    results = [event for event in events if event.kind not in idle] or events
    lines = _by_front(scenario, _entries(results, sums=True))
    if _fitting(lines, room) != lines:
        lines = _fitting(_by_front(scenario, _entries(results, sums=False)), room)
    return lines + tail, lines != whole


def _entries(events: Sequence[Event], sums: bool) -> list[tuple[Event, str]]:
    entries: list[tuple[Event, str]] = []
    for event in events:
        if event.kind in _AFTERMATH and entries:
            cause, text = entries.pop()
            entries.append((cause, f"{text}\n  {event.text}"))
        else:
            entries.append((event, told(event) if sums else event.text))
    return entries


def _by_front(scenario: Scenario, entries: Sequence[tuple[Event, str]]) -> list[str]:
    """Battles go under their fronts, if they are on several."""
    groups: dict[str, list[str]] = {key: [] for key in (*scenario.fronts, "")}
    for event, text in entries:
        key = fronts.at(scenario, event.mark.path[0]) if event.battle and event.mark else ""
        groups[key].append(text)
    others = groups.pop("")
    if sum(map(bool, groups.values())) < 2:
        return [text for _, text in entries]
    names = {key: front.name for key, front in scenario.fronts.items()}
    sections = [(names[key], texts) for key, texts in groups.items()] + [("Also", others)]
    return [line for name, texts in sections if texts for line in (f"**{name}**", *texts)]


def _fitting(lines: list[str], room: int) -> list[str]:
    for index, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            return [*lines[:index], f"…and {len(lines) - index} more; see `log`."]
    return lines


def _together(scenario: Scenario, captures: Sequence[Event]) -> str:
    """One sentence for all that a side has taken."""
    places: dict[Side, list[str]] = {}
    for event in captures:
        if event.side and event.at:
            places.setdefault(event.side, []).append(scenario.board.describe(event.at))
    return " ".join(
        f"{scenario.side_names[side]} forces take {listed(taken, limit=20)}."
        for side, taken in places.items()
    )
