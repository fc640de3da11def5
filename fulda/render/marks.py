"""Marks: arrows for what moved, and signs for battles, strikes and arrivals."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Mark

from .cache import SPRITES
from .curves import (
    Box,
    Line,
    Point,
    between,
    dashes,
    heading,
    pieces,
    placed,
    rounded,
    smooth,
    star,
    stations,
)
from .lettering import Font, measure, shorten, write
from .markers import pin
from .pen import cased, fill, finished, sprite_pen, stamp, strokes
from .scene import Scene
from .shading import ring
from .style import AMBER, INK, SIDE, WHITE, Colour, mix

ARROWS = ("move", "flight", "retreat", "advance")

# The east's arrowheads are barbed and the west's are plain.
_HEADS: dict[Side, Line] = {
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
        parts = dashes(line, width * 4.4) if self.doubtful else list(pieces(line, 8))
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
    pen = sprite_pen(3 * size + 2, size)
    outline = placed([*_HEADS[side], (0, 0)], (0, 0), 1, math.radians(degrees))
    pen.line(outline, 0.18, WHITE)
    pen.fill(outline, SIDE[side])
    if hollow:
        inner = placed(_HEADS[side], (-0.28, 0), 0.45)
        pen.fill(placed(inner, (0, 0), 1, math.radians(degrees)), WHITE)
    return finished(pen)


@SPRITES.keep
def burst(side: Side, radius: int) -> Image.Image:
    pen = sprite_pen(2 * radius + 4, radius)
    for size, colour in ((1.0, WHITE), (0.9, SIDE[side]), (0.7, AMBER)):
        pen.fill(placed(star(12, 0.7), (0, 0), size), colour)
    return finished(pen)


def _arrows(scene: Scene, mark: Mark) -> list[Arrow]:
    """One arrow for each stretch of the path on this sheet."""
    arrows, width = [], scene.size(0.115, 4.5)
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
        if card := scene.cards.get(hexes[-1]):
            face = card.grown(-scene.radius * 0.13)
            while len(line) > 3 and face.holds(line[-1]):
                line.pop()
        arrows.append(Arrow(line, mark.kind, mark.side, mark.doubtful, width))
    return arrows


class Marks:
    """Shafts and bursts go beneath the counters; heads, pointers and labels go over them."""

    def __init__(self, scene: Scene, marks: Sequence[Mark]) -> None:
        self.scene = scene
        unique = {(m.kind, m.side, m.label, m.doubtful, *m.path, "", *m.sources): m for m in marks}
        self.marks = [mark for mark in unique.values() if mark.path]
        self.arrows = [a for m in self.marks if m.kind in ARROWS for a in _arrows(scene, m)]
        self.fights = [
            mark
            for mark in self.marks
            if mark.kind in ("battle", "strike") and mark.path[-1] in scene.frame.hexes
        ]

    def draw_beneath(self) -> None:
        scene = self.scene
        for mark in self.fights:
            centre = scene.frame.hexes[mark.path[-1]]
            if mark.kind == "battle":
                share = 1.3 if mark.path[-1] in scene.stacks else 0.62
                stamp(scene.image, burst(mark.side, round(scene.size(share, 18 * share))), centre)
            else:
                outline = ring(scene.radius, scene.geography.pointed, SIDE[mark.side], WHITE)
                stamp(scene.image, outline, centre)
        for arrow in self.arrows:
            arrow.draw_shaft(scene.image)
            for point in arrow.line[::3]:
                scene.room.take(Box.about(point, arrow.width * 2, arrow.width * 2), 0.04)

    def draw_above(self) -> None:
        scene = self.scene
        for arrow in self.arrows:
            arrow.draw_head(scene.image)
        for mark in self.fights:
            for source in dict.fromkeys(mark.sources):
                if source in scene.geography.centres and source != mark.path[-1]:
                    self._draw_pointer(mark, scene.frame.centre(source))
        pinned = Counter(marker.hex for marker in scene.view.markers)
        signs = (m for m in self.marks if m.kind in ("arrival", "drop", "strike"))
        for label, kind, side in dict.fromkeys((m.path[-1], m.kind, m.side) for m in signs):
            if label in scene.frame.hexes:
                pin(scene, label, kind, side, pinned[label])
                pinned[label] += 1

    def _draw_pointer(self, mark: Mark, source: Point) -> None:
        scene = self.scene
        target, size = scene.frame.hexes[mark.path[-1]], scene.size(0.36, 13)
        distance = math.dist(source, target)
        tip = between(target, source, (scene.radius * 0.866 - size * 0.62) / distance)
        if distance > scene.radius * 2:
            line = [between(source, target, scene.radius * 0.8 / distance), tip]
            strokes(scene.image, dashes(line, size * 0.6), size * 0.14, SIDE[mark.side])
        head = placed(_HEADS[mark.side], tip, size, heading(source, target))
        cased(scene.image, head, AMBER, INK, max(1.2, size * 0.08))
        scene.room.take(Box.of(head))

    def draw_labels(self) -> None:
        scene = self.scene
        for mark in sorted(self.marks, key=lambda mark: mark.kind != "battle"):
            if not mark.label or not scene.frame.shows(mark.path[-1]):
                continue
            battle = mark.kind == "battle"
            font = Font(scene.size(0.33, 22) if battle else scene.size(0.24, 16), "Bold")
            text = shorten(mark.label, font, font.size * 9)
            width = min(measure(text, font), font.size * 9) + font.size * 0.8
            height = font.size * 1.3
            spots = self._spots(mark, width, height)
            if box := scene.room.claim(spots, width, height, math.inf if battle else 0.1):
                if battle:
                    self._draw_leader(mark, box)
                tag(scene.image, box, text, font, mix(SIDE[mark.side], INK, 0.55 if battle else 0))

    def _draw_leader(self, mark: Mark, box: Box) -> None:
        target = self.scene.frame.hexes[mark.path[-1]]
        inner = box.grown(-box.height * 0.4)
        root = min(max(target[0], inner.left), inner.right), box.centre[1]
        reach = math.dist(root, target) - self.scene.radius * 0.68
        if reach > 0:
            spike = [(0, -box.height * 0.3), (reach, 0), (0, box.height * 0.3)]
            outline = placed(spike, root, 1, heading(root, target))
            cased(self.scene.image, outline, mix(SIDE[mark.side], INK, 0.55), WHITE, 1.5)

    def _spots(self, mark: Mark, width: float, height: float) -> list[Point]:
        (x, y), radius = self.scene.frame.hexes[mark.path[-1]], self.scene.radius
        ways = ((0, 1), (0, -1), (-1, 0.5), (1, 0.5), (-1, -0.5), (1, -0.5), (-1, 0), (1, 0))
        return [
            (x + dx * (radius * gap + width / 2), y + dy * (radius * gap + height / 2))
            for gap in (0.62, 0.88, 1.2)
            for dx, dy in ways
        ]


def tag(image: Image.Image, box: Box, text: str, font: Font, colour: Colour) -> None:
    fill(image, rounded(box.grown(2), box.height * 0.3 + 2), WHITE)
    fill(image, rounded(box, box.height * 0.3), colour)
    write(image, box.centre, text, font, WHITE, "centre", width=box.width - font.size * 0.6)
