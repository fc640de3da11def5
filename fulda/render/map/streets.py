"""The streets of a built-up hex. They are invented: no open data that we can ship has them."""

import math
from itertools import pairwise

from PIL import Image, ImageChops

from ..drawing.cache import SPRITES
from ..drawing.geometry import Point, between, placed
from ..drawing.pen import SpritePen
from . import grid

PLANS = 4

_RINGS = (0.13, 0.3, 0.48, 0.67, 0.87, 1.15)
_AVENUES = 6


@SPRITES.keep
def street_plan(plan: int, radius: int, pointed: bool) -> Image.Image:
    """A mask: avenues from an old centre, with rings and side streets between them."""

    def crossing(avenue: int, ring: int) -> Point:
        avenue %= _AVENUES
        turn = avenue + plan / PLANS + 0.5 * grid.chance((avenue, plan))
        angle = (turn + 0.16 * grid.chance((avenue, ring), plan)) * math.tau / _AVENUES
        reach = _RINGS[ring] + 0.1 * (grid.chance((ring, avenue), plan + PLANS) - 0.5)
        return math.cos(angle) * reach, math.sin(angle) * reach

    pen, hexagon = SpritePen(2 * radius, radius, "L"), SpritePen(2 * radius, radius, "L")
    lane = max(0.022, 0.9 / radius)
    for avenue in range(_AVENUES):
        rings = [(crossing(avenue, n), crossing(avenue + 1, n)) for n in range(len(_RINGS))]
        pen.line([start for start, _ in rings], 1.7 * lane)
        for index, (inner, outer) in enumerate(pairwise(rings)):
            pen.line(inner, lane)
            for street in range(1, index + 1):
                share = (street + grid.chance((avenue, index), street) * 0.5 - 0.25) / (index + 1)
                pen.line([between(*inner, share), between(*outer, share)], lane)
    hexagon.fill(placed(grid.hexagon(pointed), (0, 0)))
    return ImageChops.darker(pen.finished(), hexagon.finished())
