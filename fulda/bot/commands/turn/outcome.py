"""What came of a sheet, in a few lines for its sender. The log has the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from fulda.engine.core.events import Event
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sheets.sheet import Result
from fulda.engine.core.text import fold, listed, words_of

ROOM = 200
"""Characters for whatever is not a battle, a capture, a loss or a setback."""
READINGS = 4

_AS_ORDERED = frozenset(
    {"move", "arrival", "air", "declaration", "jam", "allocation", "advance", "set-up", "support"}
)
_WORKING = frozenset(
    {"check", "standing", "mission", "interception", "stealth", "air-combat", "air-defence"}
    | {"die", "momentum", "outcome", "capture"}
)
_AFTERMATH = frozenset({"loss", "retreat", "trapped", "stand"})
_IN_THE_RESULT = frozenset({"disruption", "chemical"})
_WEIGHTY = frozenset(
    {"halt", "turned-back", "plan", "lapsed", "nuclear", "prestige", "frankfurt", "dictate"}
    | {"objective", "surrender", "alignment", "escalation"}
)


class Line(NamedTuple):
    text: str
    weighty: bool


def readings(results: Sequence[Result]) -> list[str]:
    """The orders that name a unit or hex which their line did not: the rest were read as typed."""
    found = []
    for result in results:
        typed = set(map(fold, result.line.words))
        for order in result.understood:
            names = (word for word in words_of(order) if not word.replace("-", "").islower())
            if not typed.issuperset(map(fold, names)):
                found.append(order)
    return found


def _battle(scenario: Scenario, event: Event) -> str:
    battle = event.battle
    assert battle
    where = scenario.board.describe(event.at) if event.at else listed(event.units)
    dice = f"die {'+'.join(str(roll.value) for roll in event.rolls)}" if event.rolls else ""
    working = [battle.odds, dice if len(event.rolls) == 1 else "", f"**{battle.result}**."]
    return f"{where}: {', '.join(filter(None, working))}"


def _lines(scenario: Scenario, events: Sequence[Event], teaching: bool) -> list[Line]:
    lines: list[Line] = []
    alone = sum(event.battle is not None for event in events) == 1
    in_battle = False
    for event in events:
        if event.battle:
            whole = f"{event.text}\n  {event.battle.sum}"
            lines.append(Line(whole if alone or teaching else _battle(scenario, event), True))
            in_battle = True
        elif in_battle and event.kind in _AFTERMATH:
            gap = "\n" if alone or teaching else " "
            lines[-1] = Line(f"{lines[-1].text}{gap}{event.text}", True)
        elif event.lost or event.kind in _WEIGHTY:
            lines.append(Line(event.text, True))
            in_battle = False
        elif event.kind not in _AS_ORDERED | _WORKING and not (
            in_battle and event.kind in _IN_THE_RESULT
        ):
            lines.append(Line(event.text, teaching or event.secret))
            in_battle = False
    return lines


def _captures(scenario: Scenario, events: Sequence[Event]) -> list[str]:
    board = scenario.board
    taken = [(e.side, board.nearest(e.at)) for e in events if e.kind == "capture" and e.at]
    return [
        f"{name} forces take {listed(places, limit=8)}."
        for side, name in scenario.side_names.items()
        if (places := list(dict.fromkeys(place for by, place in taken if by == side)))
    ]


def happened(scenario: Scenario, events: Sequence[Event]) -> list[str]:
    """Everything weighty, in order, and as much else as there is room for."""
    shown, room, left_out = [], ROOM, 0
    for text, weighty in _lines(scenario, events, bool(scenario.outline.teaches)):
        if weighty or len(text) <= room:
            shown.append(text)
            room -= 0 if weighty else len(text)
        else:
            left_out, room = left_out + 1, 0
    more = [f"…and {left_out} more, under Details."] if left_out else []
    return [*shown, *_captures(scenario, events), *more]
