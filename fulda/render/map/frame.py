"""A window on one sheet: what part of it a picture shows, and at what scale."""

import math
from dataclasses import dataclass
from functools import cached_property

from fulda.engine.core.board import Hex

from ..drawing.geometry import Box, Line, Point
from ..drawing.style import WIDTH
from .geography import Geography

WORKING_HEIGHT = 980
"""With the caption and key, a working map is 1600 by 1200."""
TALLEST = 1700
CLOSEST, WIDEST = 4, 120
"""The limits of `across`."""

_THEATRE_SIDE = 2600
_THEATRE_RADIUS = 18


@dataclass(frozen=True)
class Frame:
    geography: Geography
    radius: int
    """Pixels from a hex's centre to a corner."""
    left: int
    top: int
    width: int
    height: int
    quiet: bool = False
    """The ground is a backdrop to a story: it has fewer tones, and from afar no grid or signs."""

    def pixel(self, point: Point) -> Point:
        return point[0] * self.radius - self.left, point[1] * self.radius - self.top

    def pixels(self, line: Line) -> list[Point]:
        return [self.pixel(point) for point in line]

    def centre(self, label: Hex) -> Point:
        return self.pixel(self.geography.centres[label])

    @cached_property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def window(self) -> Box:
        """The part of the sheet that shows, in its units."""
        edges = self.left, self.top, self.left + self.width, self.top + self.height
        return Box(*(edge / self.radius for edge in edges))

    @cached_property
    def hexes(self) -> dict[Hex, Point]:
        """The hexes of which any part may show, with their centres in the picture."""
        near = self.geography.hexes.inside(self.window.grown(1))
        return {label: self.pixel(centre) for label, centre in near.items()}

    def shows(self, label: Hex) -> bool:
        return label in self.hexes and self.box.holds(self.hexes[label])

    @property
    def whole(self) -> bool:
        return self.window.joined(self.geography.bounds.grown(-1)) == self.window


def radius_for(across: int) -> int:
    return int(WIDTH / (1.5 * min(max(across, CLOSEST), WIDEST) + 1))


def _start(middle: float, size: int, low: float, high: float) -> int:
    """Centres on `middle`, but spends no picture on what lies off the sheet."""
    if high - low <= size:
        return round((low + high - size) / 2)
    return round(min(max(middle - size / 2, low), high - size))


def framed(geography: Geography, middle: Point, radius: int, width: int, height: int) -> Frame:
    left, top, right, bottom = (edge * radius for edge in geography.bounds)
    x = _start(middle[0] * radius, width, left, right)
    y = _start(middle[1] * radius, height, top, bottom)
    return Frame(geography, radius, x, y, width, height)


def working(geography: Geography, middle: Point, across: int, span: float = 0) -> Frame:
    """A working map, made taller if it must show `span` units from top to bottom."""
    radius = radius_for(across)
    height = min(max(WORKING_HEIGHT, math.ceil(span * radius)), TALLEST)
    return framed(geography, middle, radius, WIDTH, height)


def theatre(geography: Geography, part: Box | None = None) -> Frame:
    bounds = part or geography.bounds
    radius = min(max(WIDTH / bounds.width, _THEATRE_RADIUS), radius_for(10))
    radius = max(2, int(min(radius, _THEATRE_SIDE / max(bounds.width, bounds.height))))
    width = max(WIDTH, math.ceil(bounds.width * radius))
    return framed(geography, bounds.centre, radius, width, math.ceil(bounds.height * radius))
