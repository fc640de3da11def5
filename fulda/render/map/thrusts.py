"""The few main thrusts, from a phase's moves or from the ground gained."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import Mark, View

from ..drawing.geometry import Line, Point, between, heading, smooth, stations
from .front import Front

MOST = 4
SPACING = 190
"""Pixels of a whole page within which pushes make one thrust."""
_SLIGHTEST = 0.2
"""The share of the greatest thrust's weight below which there is no arrow."""


class Thrust(NamedTuple):
    side: Side
    line: Line
    share: float
    """Its weight, as a share of the greatest's."""


class _Push(NamedTuple):
    side: Side
    course: Line
    """Four points."""
    weight: float


def of_moves(
    front: Front, marks: Sequence[Mark], centres: Mapping[Hex, Point], spacing: float
) -> list[Thrust]:
    """Long moves weigh most, and those that end at the front. `spacing` is in hex radii."""
    lattice, pushes = front.lattice, []
    near = {
        side: lattice.grown((front.now.east | front.now.west) ^ front.now.of(side), 3)
        for side in SIDES
    }
    for mark in marks:
        if mark.kind not in ("move", "advance") or not all(at in centres for at in mark.path):
            continue
        path = [centres[at] for at in mark.path]
        if path and (span := math.dist(path[0], path[-1])):
            end = lattice.area(mark.path[-1:])
            worth = 3 if end & front.gained(mark.side) else 1 if end & near[mark.side] else 0.25
            pushes.append(_Push(mark.side, _course(path), math.sqrt(span) * worth))
    return _main(pushes, spacing)


def of_gains(front: Front, view: View, spacing: float) -> list[Thrust]:
    """From the old front to the troops that are deepest in the ground gained."""
    lattice, pushes = front.lattice, []
    for side in SIDES:
        gained = front.gained(side)
        stands = lattice.area(f.hex for f in view.faces if f.side == side and not f.neutral)
        rings = [front.before.of(side) & lattice.grown(gained)]
        reached = rings[0]
        while ring := lattice.grown(rings[-1]) & gained & ~reached:
            rings.append(ring)
            reached |= ring
        for depth, ring in enumerate(rings[1:], 1):
            for at in lattice.members(ring & stands):
                path, cone = [lattice.centre(at)], lattice.bit(at)
                for earlier in rings[depth - 1 :: -1]:
                    cone = lattice.grown(cone) & earlier
                    centres = [lattice.centre(member) for member in lattice.members(cone)]
                    middle = _mean(centres)
                    path.append(min(centres, key=lambda centre: math.dist(centre, middle)))
                path[-1] = middle if math.dist(middle, path[0]) > 1 else path[-1]
                pushes.append(_Push(side, _course(path[::-1]), depth))
    return _main(pushes, spacing)


def _mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _course(path: Line) -> list[Point]:
    """Straightened, since an arrow should not wriggle as the roads do."""
    points = stations(path, sum(map(math.dist, path, path[1:])) / 3)
    return [
        between(point, between(path[0], path[-1], i / 3), 0.4) for i, point in enumerate(points)
    ]


def _main(pushes: list[_Push], spacing: float) -> list[Thrust]:
    """The weightiest push leads each group of those that go its way nearby."""
    groups: list[list[_Push]] = []
    for push in sorted(pushes, key=lambda push: -push.weight):
        for group in groups:
            if _alongside(group[0], push, spacing):
                group.append(push)
                break
        else:
            groups.append([push])
    weighed = sorted(((sum(p.weight for p in group), group[0]) for group in groups), reverse=True)
    chosen: list[tuple[float, _Push]] = []
    for weight, push in weighed:
        clear = all(_gap(push, other) > spacing * 0.55 for _, other in chosen)
        if clear and len(chosen) < MOST and weight >= weighed[0][0] * _SLIGHTEST:
            chosen.append((weight, push))
    return [Thrust(p.side, smooth(p.course), weight / weighed[0][0]) for weight, p in chosen]


def _gap(a: _Push, b: _Push) -> float:
    return min(math.dist(p, q) for p in stations(a.course, 2) for q in stations(b.course, 2))


def _alongside(lead: _Push, push: _Push, spacing: float) -> bool:
    turn = heading(lead.course[0], lead.course[-1]) - heading(push.course[0], push.course[-1])
    near = min(math.dist(point, push.course[-1]) for point in lead.course[1:]) < spacing
    return lead.side == push.side and near and math.cos(turn) > 0.3
