"""The news off the map: nations, objectives, and whatever else a title reports."""

from collections import Counter
from collections.abc import Iterator

from fulda.engine.core.events import Event

from .facts import Fact
from .scene import Scene

_DEEDS = {"joins": 80, "defects": 105, "surrenders": 100, "leaves": 100, "demoralized": 70}
_TOLD_AS_THEY_ARE = {
    "mobilization": 95,
    "invasion": 90,
    "rebellion": 70,
    "alignment": 66,
    "frankfurt": 64,
    "outcome.map": 90,
    "flood": 55,
    "alert": 50,
    "conflict": 50,
    "sortie": 50,
    "partisans": 45,
    "neutral": 44,
    "morale": 44,
    "reserve.dice": 40,
    "card": 60,
    "pomcus": 34,
    "airfield": 26,
    "sky": 21,
    "superiority": 20,
    "influence": 19,
    "sea-control": 18,
    "dictate": 17,
    "weather": 12,
    "set-up": 12,
    "ew": 11,
    "supply": 10,
    "maintenance": 6,
    "prestige": 6,
}
"""By name, or else by kind. Any other is worth `_ROUTINE`, so a new title's events are told too."""
_ROUTINE = 3
_OF_A_KIND = 3
_NEVER = frozenset({"standing", "check", "declaration", "capture", "loss", "die"})
_LONGEST = 200
"""Characters. A longer sentence is a list, which is for the full report."""


def _deed(event: Event) -> str:
    details = event.details
    match event.what:
        case "neutral":
            return str(details.get("deed", "joins"))
        case "intervention":
            return "joins"
        case "politics.france":
            return "joins" if details["cause"] else ""
        case "surrender":
            return "surrenders"
        case "politics.collapse" | "politics.wavering":
            return "leaves" if details.get("leaves", True) else ""
        case "morale":
            return "demoralized" if details["broken"] else ""
    return ""


def _weight(event: Event) -> float:
    if event.what == "nuclear.level":
        return 75 if event.details["level"] > event.details["was"] else 15
    return _TOLD_AS_THEY_ARE.get(event.what) or _TOLD_AS_THEY_ARE.get(event.kind, _ROUTINE)


def reported(scene: Scene) -> Iterator[Fact]:
    told: Counter[str] = Counter()
    for event in scene.events:
        if (deed := _deed(event)) in _DEEDS:
            name = scene.nation(event.nation)
            yield Fact(kind="nation", weight=_DEEDS[deed], side=event.side, name=name, how=deed)
        elif event.what == "objective" and event.count:
            weight = 58 + 4 * event.count
            yield Fact(
                kind="objective", weight=weight, side=event.side, at=event.at, count=event.count
            )
        elif event.kind not in _NEVER and not event.mark and len(event.text) <= _LONGEST:
            told[event.what or event.kind] += 1
            if told[event.what or event.kind] <= _OF_A_KIND:
                yield Fact(kind="event", weight=_weight(event), how=event.kind, text=event.text)
