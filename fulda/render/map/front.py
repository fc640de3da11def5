"""The front as lines on a sheet, in hex radii. Pictures and the board both draw from these."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.view import View

from ..drawing.geometry import Line, Point, between, smooth
from ..specs import Footing
from . import grid
from .holdings import Holdings, holdings, homelands
from .lattice import Lattice

_SLACK = 0.27
"""How near the line may come to a hex's centre, as a share of the way from the next."""
_ROUNDS = 6
_MARGIN = 4
"""Hexes out of sight, over which a line that is cut short settles where the whole one runs."""


class Outline(NamedTuple):
    loops: list[Line]
    """A point is in the area if it is inside an odd number of them."""
    lines: list[Line]
    """The stretches that face the enemy, who is on the left hand."""


class Front:
    """Where the sides stand now, where they stood before, and where they began.

    With an area `in_sight`, lines are traced only there: a close map shows little of a long front.
    """

    def __init__(
        self, lattice: Lattice, view: View, before: Footing | None = None, in_sight: int = 0
    ) -> None:
        self.lattice = lattice
        self._traced = lattice.grown(in_sight, _MARGIN) if in_sight else lattice.whole
        self.home = homelands(lattice, view)
        self.now = holdings(lattice, self.home, Footing.of(view))
        self.before = self._earlier(before, Footing.of(view)) if before else self.now

    def _earlier(self, before: Footing, now: Footing) -> Holdings:
        """Where the line has only settled behind troops that left, nobody has gained ground."""
        lattice = self.lattice
        earlier = holdings(lattice, self.home, before)
        held = {side: earlier.of(side) for side in SIDES}
        changed = {at for at, _ in before.captured.items() ^ now.captured.items()}
        for side in SIDES:
            entered = lattice.area([*changed, *now.stands.get(side, ())])
            for part in lattice.parts(self.now.of(side) & earlier.of(enemy_of(side))):
                if not part & entered:
                    held[side] |= part
                    held[enemy_of(side)] &= ~part
        return Holdings(held["east"], held["west"])

    @property
    def lines(self) -> list[Line]:
        """The east is on the right hand."""
        return self.outline(self.now, "east").lines

    def outline(self, held: Holdings, side: Side) -> Outline:
        return self._trace(held.of(side), (held.east | held.west) ^ held.of(side))

    def gained(self, side: Side) -> int:
        return self.now.of(side) & (self.before.east | self.before.west) & ~self.before.of(side)

    def occupied(self, side: Side) -> int:
        return self.now.of(side) & ~self.home.of(side)

    def pocket(self, area: int) -> Outline:
        return self._trace(area, (self.now.east | self.now.west) ^ area)

    def shore(self) -> Outline:
        """Round all that either side holds."""
        return self._trace(self.now.east | self.now.west, 0)

    def _trace(self, own: int, enemy: int) -> Outline:
        return _outline(self.lattice, own & self._traced, enemy & self._traced)


@lru_cache(maxsize=12)
def _outline(lattice: Lattice, own: int, enemy: int) -> Outline:
    region, rest = own, enemy
    # Carried out to sea, or the line would curl away from the coast.
    for _ in range(2 if enemy else 0):
        region |= lattice.grown(region) & ~rest
        rest |= lattice.grown(rest) & ~region
    inner = region & ~lattice.shrunk(region)
    outside = set(lattice.members(lattice.grown(region) & ~region))
    ours, theirs = set(lattice.members(own & inner)), lattice.grown(own) & enemy
    facing = set(lattice.members(theirs))
    crossings = {
        grid.edge(at, direction): (at, other)
        for at in lattice.members(inner)
        for direction, other in grid.around(at)
        if other in outside
    }
    loops: list[Line] = []
    lines: list[Line] = []
    for run in grid.runs(crossings.keys()):
        pairs = [crossings[edge] for edge in pairwise(run)]
        live = [at in ours and other in facing for at, other in pairs]
        if not all(live):
            start = live.index(False)
            pairs, live = pairs[start:] + pairs[:start], live[start:] + live[:start]
        points = _taut([(lattice.centre(a), lattice.centre(b)) for a, b in pairs], live)
        loops.append(smooth([*points, points[0]], 2 if all(live) else 1) if enemy else points)
        lines += loops[-1:] if all(live) else _stretches(points, live)
    return Outline(loops, lines)


def _taut(spans: list[tuple[Point, Point]], live: list[bool]) -> list[Point]:
    """Each point slides between the two hexes that it parts, so none ends up on the wrong side."""
    points = [between(a, b) for a, b in spans]
    # A small ring would only shrink.
    loose = [index for index, free in enumerate(live) if free and len(spans) > 14]
    for _ in range(_ROUNDS):
        for index in loose:
            (ax, ay), (bx, by) = spans[index]
            x, y = between(points[index - 1], points[(index + 1) % len(points)])
            share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / 3
            share = min(max(share, _SLACK), 1 - _SLACK)
            points[index] = ax + (bx - ax) * share, ay + (by - ay) * share
    if len(spans) <= 14 and all(live):
        return [between(a, b, 0.56) for a, b in spans]
    return points


def _stretches(points: list[Point], live: list[bool]) -> Iterator[Line]:
    for facing, run in groupby(range(len(points)), live.__getitem__):
        if facing:
            first, *_, last = [*run] * 2
            start = between(points[first - 1], points[first])
            end = between(points[last], points[(last + 1) % len(points)])
            yield smooth([start, *points[first : last + 1], end], 2)
