"""Finding a phase's facts, and choosing the few that a dispatch has room for."""

from collections.abc import Container, Iterable, Sequence

from fulda.engine.core.board import Hex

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


def turning_points(turns: Sequence[Summary]) -> list[tuple[Summary, bool]]:
    """The turns that mattered most, in order, each with whether the lead then changed hands."""
    earlier = [None, *(summary.ahead for summary in turns)]
    points = [
        (summary, before not in (None, summary.ahead) and summary.ahead is not None)
        for summary, before in zip(turns, earlier, strict=False)
        if summary.items
    ]
    points.sort(key=lambda point: -_weight(point[0].items[0]) - _OVERTAKING * point[1])
    return sorted(points[:LINES], key=lambda point: point[0].turn)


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
