"""Arrows for moves, flights, retreats and advances."""

import math
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Mark

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Line, dashes, heading, pieces, placed, smooth, stations
from ..drawing.pen import SpritePen, stamp, strokes
from ..drawing.style import SIDE, WHITE
from .scene import Scene

ARROWS = ("move", "flight", "retreat", "advance")

# The east's arrowheads are barbed and the west's are plain.
HEADS: dict[Side, Line] = {
    "east": [(0, 0), (-1.15, 0.66), (-0.8, 0), (-1.15, -0.66)],
    "west": [(0, 0), (-1, 0.6), (-1, -0.6)],
}
_WIDTHS = {"move": 1.0, "advance": 1.5, "retreat": 1.1, "flight": 0.6}


class Arrow(NamedTuple):
    line: Line
    kind: str
    side: Side
    doubtful: bool
    width: float

    @property
    def head(self) -> float:
        return self.width * 3.2

    def draw_shaft(self, image: Image.Image) -> None:
        width, colour = self.width * _WIDTHS[self.kind], SIDE[self.side]
        tip = self.line[-1]
        line = list(self.line)
        while len(line) > 2 and math.dist(line[-1], tip) < self.head * 0.6:
            line.pop()
        parts = (
            dashes(line, width * 4.4)
            if self.doubtful
            else list(pieces([*line[:-1:2], line[-1]], 4))
        )
        strokes(image, parts, width + self.width * 0.45, WHITE)
        strokes(image, parts, width, colour)
        if self.kind == "retreat":
            strokes(image, parts, width * 0.5, WHITE)

    def draw_head(self, image: Image.Image) -> None:
        tip = self.line[-1]
        neck = next(
            (p for p in self.line[::-1] if math.dist(p, tip) > self.head * 0.7), self.line[0]
        )
        degrees = round(math.degrees(heading(neck, tip)) / 3) * 3
        size = round(self.head * (1.2 if self.kind == "advance" else 1))
        stamp(image, _head(self.side, self.kind == "retreat", size, degrees), tip)


@SPRITES.keep
def _head(side: Side, hollow: bool, size: int, degrees: int) -> Image.Image:
    pen = SpritePen(3 * size + 2, size)
    outline = placed([*HEADS[side], (0, 0)], (0, 0), 1, math.radians(degrees))
    pen.line(outline, 0.18, WHITE)
    pen.fill(outline, SIDE[side])
    if hollow:
        inner = placed(HEADS[side], (-0.28, 0), 0.45)
        pen.fill(placed(inner, (0, 0), 1, math.radians(degrees)), WHITE)
    return pen.finished()


def arrows_of(scene: Scene, mark: Mark, signed: Collection[Hex]) -> list[Arrow]:
    """One arrow for each stretch of the path on this sheet, stopping short of what it reaches."""
    arrows, width = [], scene.size(0.115, 5.5)
    for here, stretch in groupby(mark.path, scene.geography.centres.__contains__):
        hexes = [label for label, _ in groupby(stretch)]
        if not here or len(hexes) < 2:
            continue
        points = [scene.frame.centre(label) for label in hexes]
        if mark.kind == "flight" and len(points) == 2:
            bow = placed([(0.5, -0.16)], points[0], math.dist(*points), heading(*points))
            points.insert(1, bow[0])
        if not Box.of(points).grown(scene.radius).meets(scene.frame.box):
            continue
        line = stations(smooth(points), width * 1.1)
        if hexes[-1] in scene.cards or hexes[-1] in signed:
            sign = Box.about(points[-1], scene.radius * 0.9, scene.radius * 0.9)
            face = scene.cards.get(hexes[-1], sign).grown(-scene.radius * 0.1)
            # The hex's label stands over a card, and would hide a head that came from above.
            label = Box.about((face.centre[0], face.top), scene.radius * 0.6, scene.radius * 0.5)
            while len(line) > 3 and (face.holds(line[-1]) or label.holds(line[-1])):
                line.pop()
        arrows.append(Arrow(line, mark.kind, mark.side, mark.doubtful, width))
    return arrows
