"""Where hexes lie on the plane. The unit is the distance from a hex's centre to a corner."""

import math
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator

from fulda.engine.core.board import DIRECTIONS

from ..drawing.geometry import Point

Axial = tuple[int, int]
Node = tuple[int, int]
"""A centre or corner in whole numbers, so that those which hexes share compare equal."""
Edge = tuple[Node, Node]

HALF_HEIGHT = math.sqrt(3) / 2
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


def node(at: Axial) -> Node:
    return 3 * at[0], 2 * at[1] + at[0]


def point(at: Node, pointed: bool) -> Point:
    x, y = at[0] / 2, at[1] * HALF_HEIGHT
    return (x * HALF_HEIGHT + y / 2, y * HALF_HEIGHT - x / 2) if pointed else (x, y)


def hex_at(spot: Point, pointed: bool) -> Axial:
    x, y = spot
    if pointed:
        x, y = x * HALF_HEIGHT - y / 2, y * HALF_HEIGHT + x / 2
    q = round(x / 1.5)
    near = ((c, round((y / HALF_HEIGHT - c) / 2)) for c in (q - 1, q, q + 1))
    return min(near, key=lambda at: math.dist(point(node(at), False), (x, y)))


def hexagon(pointed: bool) -> list[Point]:
    """The closed outline of a hex about the origin."""
    return [point(corner, pointed) for corner in _CORNERS]


def around(at: Axial) -> Iterator[tuple[int, Axial]]:
    for direction, (dq, dr) in enumerate(DIRECTIONS):
        yield direction, (at[0] + dq, at[1] + dr)


def edge(at: Axial, direction: int) -> Edge:
    """A hexside, running clockwise: its hex is on the right hand."""
    x, y = node(at)
    (ax, ay), (bx, by) = _CORNERS[direction : direction + 2]
    return (x + ax, y + ay), (x + bx, y + by)


def outlines(region: Collection[Axial]) -> list[list[Node]]:
    """The closed loops around a region: clockwise outside it, anticlockwise round its holes."""
    return runs(edge(at, d) for at in sorted(region) for d, n in around(at) if n not in region)


def runs(edges: Iterable[Edge]) -> list[list[Node]]:
    """Joins directed edges that never fork, keeping their direction."""
    onward = dict(edges)
    entered = set(onward.values())
    found = []
    for start in sorted(onward, key=lambda at: (at in entered, at)):
        run = [start]
        while run[-1] in onward:
            run.append(onward.pop(run[-1]))
        if len(run) > 1:
            found.append(run)
    return found


def chains(edges: Iterable[Edge], stops: Container[Node] = ()) -> list[list[Node]]:
    """Joins undirected edges into lines that end where they fork, and at any of the stops."""
    links: defaultdict[Node, set[Node]] = defaultdict(set)
    for a, b in edges:
        links[a].add(b)
        links[b].add(a)
    through = {at for at, others in links.items() if len(others) == 2 and at not in stops}
    found = []
    for start in sorted(links, key=lambda at: (at in through, at)):
        while links[start]:
            chain = [start]
            while links[here := chain[-1]] and (len(chain) == 1 or here in through):
                onward = min(links[here])
                links[here].remove(onward)
                links[onward].remove(here)
                chain.append(onward)
            found.append(chain)
    return found


def chance(at: tuple[int, int], salt: int = 0) -> float:
    """A fixed number from 0 to 1 for a place, to vary the drawing without any randomness."""
    value = (at[0] * 374761393 + at[1] * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    value = ((value ^ value >> 13) * 1274126177) & 0xFFFFFFFF
    return (value ^ value >> 16) / (1 << 32)
