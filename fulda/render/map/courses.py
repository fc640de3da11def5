"""Rivers and borders: lines that wander like real ones, yet keep to their hexsides."""

import math
from collections.abc import Mapping
from itertools import pairwise

from ..drawing.geometry import Point, between
from . import grid
from .grid import Node

LEEWAY = 0.27
"""The farthest that a line strays from its hexside, in hex radii. A hex's middle is 0.87 away."""
STEPS = 3
"""Points to a hexside."""

_MEANDER = 0.11


def stops(chain: list[Node]) -> list[Node]:
    """A chain's points, as nodes times `STEPS`, so that lines on one hexside share them."""
    found = [
        (ax * STEPS + (bx - ax) * step, ay * STEPS + (by - ay) * step)
        for (ax, ay), (bx, by) in pairwise(chain)
        for step in range(STEPS)
    ]
    return [*found, (chain[-1][0] * STEPS, chain[-1][1] * STEPS)]


def home(stop: Node, pointed: bool) -> Point:
    x, y = grid.point(stop, pointed)
    return x / STEPS, y / STEPS


def tethered(point: Point, to: Point) -> Point:
    away = math.dist(point, to)
    return point if away <= LEEWAY else between(to, point, LEEWAY / away)


def taut(line: list[Point], homes: list[Point], rounds: int) -> list[Point]:
    """Pulled straight, as far as its tethers let it."""
    for _ in range(rounds):
        inner = zip(line, line[1:], line[2:], homes[1:], strict=False)
        pulled = [tethered(between(b, between(a, c), 0.6), to) for a, b, c, to in inner]
        line = [line[0], *pulled, line[-1]]
    return line


def course(chain: list[Node], pointed: bool, bends: Mapping[Node, Point]) -> list[Point]:
    """As near the real line as it may be; and where that is not known, much like one."""
    keys = stops(chain)
    homes = [home(key, pointed) for key in keys]
    plain = homes if all(key in bends for key in keys) else taut(homes, homes, 6)
    line = []
    for key, at, (x, y) in zip(keys, homes, plain, strict=True):
        if bend := bends.get(key):
            x, y = at[0] + bend[0], at[1] + bend[1]
        dx, dy = ((grid.chance(key, salt) * 2 - 1) * _MEANDER for salt in (0, 1))
        line.append(tethered((x + dx, y + dy), at))
    return line
