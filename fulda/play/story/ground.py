"""The news in how the map has changed: cities, rivers, pockets and marches."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import pairwise

from fulda.engine.core.board import Hex, Place
from fulda.engine.core.events import Event
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.view import Face

from .facts import Fact
from .scene import Scene, objectives, want_of

_PLACES = {"capital": 85, "city": 60, "town": 30}
_OBJECTIVE = 40
_OVERLAND = ("move", "advance")
_LEAST_RIVER = 10
"""Hexsides. Nobody marks the crossing of a brook."""
_LARGEST_POCKET = 30


def gains(scene: Scene) -> dict[Hex, Event]:
    """Each hex that changed hands, with the event in which its new holder entered it.

    A hex that changes hands with no unit entering, as when its nation does, is not among them.
    """
    before, now = scene.before.captured, scene.view.captured
    holders = {at: side for at, side in now.items() if before.get(at) != side}
    holders |= {at: enemy_of(side) for at, side in before.items() if at not in now}
    found: dict[Hex, Event] = {}
    for event in scene.events:
        if (mark := event.mark) and mark.kind not in ("battle", "strike"):
            for at in mark.path[-1:] if mark.kind == "flight" else mark.path:
                if holders.get(at) == mark.side:
                    found.setdefault(at, event)
    return found


def falls(scene: Scene, gained: dict[Hex, Event], enclaves: Container[Hex]) -> Iterator[Fact]:
    """`enclaves` were held inside enemy country as the war began, so they are not retaken."""
    taken: dict[tuple[str, Side], tuple[Place, list[Hex]]] = {}
    for at, event in gained.items():
        if (place := scene.board.settlement.get(at)) and event.mark:
            taken.setdefault((place.name, event.mark.side), (place, []))[1].append(at)
    now, prizes = scene.view.captured, objectives(scene.view)
    for (name, side), (place, hexes) in taken.items():
        if hexes[0] in now:
            how = "taken" if all(now.get(at) == side for at in place.hexes) else "entered"
        elif any(at in now for at in place.hexes):
            how = "entered"
        else:
            how = "taken" if hexes[0] in enclaves else "retaken"
        weight = _PLACES[place.kind] + min(3 * len(place.hexes), 12) - 18 * (how == "entered")
        weight //= 2 if all(gained[at].kind == "retreat" for at in hexes) else 1
        weight += _OBJECTIVE * any(at in prizes for at in hexes)
        force = scene.force(handle for at in hexes for handle in gained[at].units)
        yield Fact(
            kind="fall",
            weight=weight,
            side=side,
            at=hexes[0],
            name=name,
            force=force,
            count=len(hexes),
            how=how,
        )


def crossings(scene: Scene, gained: dict[Hex, Event], told: Container[str]) -> Iterator[Fact]:
    """Into enemy ground. `told` has `side river` for those that are news no longer."""
    steps = {
        (origin, at): event
        for event in scene.events
        if event.mark and event.mark.kind in _OVERLAND
        for origin, at in pairwise(event.mark.path)
        if gained.get(at) is event and at in scene.view.captured
    }
    if not steps:
        return
    rivers = [rim for rim in scene.board.hexsides if rim.name and rim.kind.endswith("river")]
    lengths, found = Counter(rim.name for rim in rivers), set()
    for rim in rivers:
        for step in (rim.hex, rim.neighbour), (rim.neighbour, rim.hex):
            if not (event := steps.get(step)) or not event.mark or lengths[rim.name] < _LEAST_RIVER:
                continue
            if (key := f"{event.mark.side} {rim.name}") not in told and key not in found:
                found.add(key)
                raid = not any("XX" in scene.scenario.counters[h].size for h in event.units)
                yield Fact(
                    kind="crossing",
                    weight=28 + (25 if raid else 55) * lengths[rim.name] / max(lengths.values()),
                    side=event.mark.side,
                    at=step[1],
                    name=rim.name,
                    force=scene.force(event.units),
                )


def _pocket(scene: Scene, face: Face) -> set[Hex]:
    """The ground about a unit, if enemy units and the hexes next to them close it in."""
    enemy, neighbours = enemy_of(face.side), scene.board.neighbours
    inside, edge = {face.hex}, [face.hex]
    while edge:
        for at in neighbours[edge.pop()]:
            barred = any(scene.holds(enemy, each) for each in (at, *neighbours[at]))
            if at not in inside and (scene.holds(face.side, at) or not barred):
                inside.add(at)
                edge.append(at)
        if len(inside) > _LARGEST_POCKET:
            return set()
    return inside


def shortages(scene: Scene) -> Iterator[Fact]:
    """Units newly cut off: a fact for each pocket, and one for the rest of each formation."""
    known = set(scene.before.cut_off)
    fresh = [f for f in scene.view.faces if want_of(f) and not f.neutral and f.handle not in known]
    loose: dict[tuple[Side, str, str], list[Face]] = {}
    closed: set[Hex] = set()
    moving = {e.mark.side for e in scene.events if e.mark and e.mark.kind in _OVERLAND}
    for face in fresh:
        if face.hex in closed:
            continue
        inside = _pocket(scene, face) if enemy_of(face.side) in moving else set()
        trapped = [f for f in scene.view.faces if f.hex in inside and f.side == face.side]
        if trapped and all(each in fresh for each in trapped):
            closed |= inside
            yield _cut_off(scene, trapped, pocket=True)
        else:
            loose.setdefault((face.side, face.formation, want_of(face)), []).append(face)
    for faces in loose.values():
        yield _cut_off(scene, faces, pocket=False)


def _cut_off(scene: Scene, faces: list[Face], pocket: bool) -> Fact:
    size = min(len(faces), 6)
    return Fact(
        kind="pocket" if pocket else "shortage",
        weight=38 + 9 * size if pocket else 18 + 7 * size,
        side=faces[0].side,
        at=faces[0].hex,
        force=faces[0].name if len(faces) == 1 else scene.force(face.handle for face in faces),
        count=len(faces),
        how=want_of(faces[0]),
    )


def marches(scene: Scene) -> Iterator[Fact]:
    """For each side: its moves, by the formation that went furthest; its landings; its arrivals."""
    for side in SIDES:
        marked = [(e, e.mark) for e in scene.events if e.mark and e.mark.side == side]
        if moves := [(e, mark) for e, mark in marked if mark.kind in ("move", "flight")]:
            gone: dict[str, list[tuple[int, Hex]]] = {}
            for event, mark in moves:
                leg = len(mark.path) * max(len(event.units), 1), mark.path[-1]
                gone.setdefault(scene.force(event.units), []).append(leg)
            force = max(gone, key=lambda each: sum(length for length, _ in gone[each]))
            count = len({handle for event, _ in moves for handle in event.units})
            at = max(gone[force])[1]
            yield Fact(kind="march", weight=22, side=side, at=at, force=force, count=count)
        for event, mark in marked:
            if mark.kind == "drop" or event.what == "landing.ashore":
                yield Fact(
                    kind="landing",
                    weight=42,
                    side=side,
                    at=mark.path[-1],
                    force=scene.scenario.counters[event.units[0]].name if event.units else "",
                    how="air" if mark.kind == "drop" else "sea",
                )
        come = [(e, mark) for e, mark in marked if mark.kind == "arrival"]
        stood = scene.before.stands[side]
        arrived = scene.units(side, (handle for event, _ in come for handle in event.units))
        if new := [handle for handle in arrived if handle not in stood]:
            at = next(mark.path[-1] for event, mark in come if new[0] in event.units)
            weight = 14 + min(len(new), 12)
            yield Fact(kind="arrival", weight=weight, side=side, at=at, count=len(new))
