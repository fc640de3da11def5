"""Finding a phase's facts, and choosing the few that a dispatch has room for."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from . import fighting, ground, politics
from .facts import Fact, Item
from .race import Summary
from .scene import Scene

LINES = 4
_OVERTAKING = 40
_MOST_FOR_NUMBERS = 8
_ALONE = frozenset({"nation", "event"})
"""Kinds of which each sort has a line of its own."""
_BATTLES = frozenset({"victory", "stand"})
_SETBACKS = frozenset({"pocket", "shortage", "losses", "repulse", "stand"})
_FILLER = 15
"""Lighter facts are told only where nothing weightier happened."""


def find(scene: Scene, crossed: Container[str], enclaves: Container[Hex]) -> list[Fact]:
    gained = ground.gains(scene)
    return [
        *ground.falls(scene, gained, enclaves),
        *ground.crossings(scene, gained, crossed),
        *ground.shortages(scene),
        *ground.marches(scene),
        *fighting.battles(scene),
        *fighting.bombs(scene),
        *fighting.losses(scene),
        *politics.reported(scene),
    ]


def _line_of(fact: Fact) -> tuple[str, str | None, str]:
    if fact.kind == "losses":
        return fact.kind, None, ""
    if fact.kind in _BATTLES:
        return "battles", fact.side, ""
    return fact.kind, fact.side, fact.how if fact.kind in _ALONE else ""


def _weight(item: Item) -> float:
    return item.lead.weight + min(len(item.facts) - 1, _MOST_FOR_NUMBERS) * (
        item.lead.kind != "event"
    )


def choose(facts: Iterable[Fact], most: int = LINES) -> list[Item]:
    """Weightiest first; ties in the order in which they happened."""
    lines: dict[tuple[str, str | None, str], list[Fact]] = {}
    for fact in sorted(_still_true(list(facts)), key=lambda fact: -fact.weight):
        lines.setdefault(_line_of(fact), []).append(fact)
    items = sorted((Item(facts=each) for each in lines.values()), key=lambda item: -_weight(item))
    return ([item for item in items if item.lead.weight >= _FILLER] or items[:2])[:most]


class TurningPoint(NamedTuple):
    summary: Summary
    item: Item
    overtaken: bool
    """The lead changed hands in this turn."""


def turning_points(turns: Sequence[Summary]) -> list[TurningPoint]:
    """The turns that mattered most, in order. A new leader's is told by what went its way."""
    points = []
    for summary, before in zip(turns, [None, *(each.ahead for each in turns)], strict=False):
        overtaken = before not in (None, summary.ahead) and summary.ahead is not None
        own = [item for item in summary.items if overtaken and _helped(item) == summary.ahead]
        points += [TurningPoint(summary, item, overtaken) for item in (own or summary.items)[:1]]
    points.sort(key=lambda point: -_weight(point.item) - _OVERTAKING * point.overtaken)
    return sorted(points[:LINES], key=lambda point: point.summary.turn)


def _helped(item: Item) -> Side | None:
    lead = item.lead
    if lead.side and (lead.kind in _SETBACKS or (lead.kind == "nation" and lead.how != "joins")):
        return enemy_of(lead.side)
    return lead.side


def _still_true(facts: list[Fact]) -> list[Fact]:
    """Of a city only its last change of hands, and no repulse where the hex was then won."""
    last = {fact.name: fact for fact in facts if fact.kind == "fall"}
    won = {(fact.side, fact.at) for fact in facts if fact.kind == "victory"}
    return [
        fact.model_copy(update={"kind": "stand", "weight": _FILLER})
        if fact.kind == "repulse" and (fact.side, fact.at) in won
        else fact
        for fact in facts
        if fact.kind != "fall" or last[fact.name] is fact
    ]
