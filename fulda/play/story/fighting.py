"""The news in a phase's battles and losses."""

from collections.abc import Iterator

from fulda.engine.core.events import Battle, Event
from fulda.engine.core.sides import SIDES, Side, enemy_of

from .facts import Fact
from .scene import Scene

_LONG_ODDS = 3
_NUCLEAR = {
    "nuclear.strike": "hex",
    "nuclear.hex": "hex",
    "nuclear.city": "city",
    "nuclear.shells": "shells",
    "nuclear.logistics": "rear",
    "nuclear.infrastructure": "rear",
    "nuclear.runways": "airfields",
    "nuclear.airfields": "airfields",
}


def _ratio(battle: Battle) -> float | None:
    attack, _, defence = (battle.odds or "").partition(":")
    try:
        return float(attack) / float(defence)
    except (ValueError, ZeroDivisionError):
        return None


def _defenders(scene: Scene, event: Event, enemy: Side) -> list[str]:
    stood = [handle for handle, at in scene.before.stands[enemy].items() if event.at == at]
    return list(event.details.get("defenders", stood))


def battles(scene: Scene) -> Iterator[Fact]:
    """One for each battle. A win is a hex cleared of its defenders."""
    fought = [n for n, event in enumerate(scene.events) if event.battle and event.mark]
    for start, end in zip(fought, [*fought[1:], len(scene.events)], strict=False):
        event, after = scene.events[start], scene.events[start:end]
        assert event.battle and event.mark
        side, at = event.mark.side, event.mark.path[0]
        enemy = enemy_of(side)
        defenders = _defenders(scene, event.model_copy(update={"at": at}), enemy)
        lost = {h for each in after for h in each.lost}
        fled = {h for e in after if e.kind in ("retreat", "displacement") for h in e.units}
        standing = [h for h in defenders if h not in lost | fled]
        # A title whose events name no units leaves only the map to judge by.
        won = not standing or (not event.units and not scene.holds(enemy, at))
        ratio, size = _ratio(event.battle), min(len(event.units) + len(defenders), 8)
        counters = scene.scenario.counters
        fact = Fact(
            kind="stand",
            weight=24 + size,
            side=side,
            at=at,
            name=counters[defenders[0]].name if defenders and defenders[0] in counters else "",
            force=scene.force(scene.units(side, event.units)),
            count=len(defenders),
            odds=event.battle.odds or "",
        )
        failed = event.details.get("winner") != side
        if won:
            fact.kind, fact.weight = "victory", 32 + 2 * size
            gone = [h for h in defenders if h in lost or (h not in scene.faces and not event.units)]
            fact.how = "destroyed" if gone == defenders else "dislodged"
            if ratio is not None and ratio < 1:
                fact.weight += 25
        elif ratio is not None and ratio >= _LONG_ODDS and failed and scene.holds(enemy, at):
            fact.kind, fact.weight = "repulse", 36 + 2 * min(ratio, 7) + size
        yield fact


def bombs(scene: Scene) -> Iterator[Fact]:
    for event in scene.events:
        atomic = event.mark and event.mark.kind == "strike" and event.mark.label == "atomic"
        if how := "atomic" if atomic else _NUCLEAR.get(event.what):
            weight = {"city": 110, "atomic": 62 + (event.count or 0)}.get(how, 88)
            yield Fact(kind="bomb", weight=weight, side=event.side, at=event.at, how=how)


def losses(scene: Scene) -> Iterator[Fact]:
    """Units on the map that the phase eliminated, a fact for each side."""
    lost = [handle for event in scene.events for handle in event.lost]
    for side in SIDES:
        if units := scene.units(side, lost):
            counters = [scene.scenario.counters[handle] for handle in units]
            largest = max(counters, key=lambda counter: counter.size.count("X"))
            weight = 30 + 2 * min(len(units), 10)
            yield Fact(kind="losses", weight=weight, side=side, count=len(units), name=largest.name)
