"""Marks over the map: battles, strikes and arrivals, with their arrows and labels."""

import math
from collections import Counter
from collections.abc import Sequence

from PIL import Image

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Mark

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, between, dashes, heading, placed, rounded, star
from ..drawing.lettering import Font, measure, shorten, write
from ..drawing.pen import cased, fill, finished, sprite_pen, stamp, strokes
from ..drawing.style import AMBER, INK, SIDE, WHITE, Colour, mix
from .arrows import ARROWS, HEADS, arrows_of
from .markers import pin
from .scene import Scene
from .shading import ring


@SPRITES.keep
def burst(side: Side, radius: int) -> Image.Image:
    pen = sprite_pen(2 * radius + 4, radius)
    for size, colour in ((1.0, WHITE), (0.9, SIDE[side]), (0.7, AMBER)):
        pen.fill(placed(star(12, 0.7), (0, 0), size), colour)
    return finished(pen)


class Marks:
    """Shafts and bursts go beneath the counters; heads, pointers and labels go over them."""

    def __init__(self, scene: Scene, marks: Sequence[Mark]) -> None:
        self.scene = scene
        unique = {(m.kind, m.side, m.label, m.doubtful, *m.path, "", *m.sources): m for m in marks}
        self.marks = [mark for mark in unique.values() if mark.path]
        signed = {mark.path[-1] for mark in self.marks if mark.kind not in ARROWS}
        self.arrows = [
            a for m in self.marks if m.kind in ARROWS for a in arrows_of(scene, m, signed)
        ]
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
                share = 1.22 if mark.path[-1] in scene.stacks else 0.62
                stamp(scene.image, burst(mark.side, round(scene.size(share, 26 * share))), centre)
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
        target, size = scene.frame.hexes[mark.path[-1]], scene.size(0.33, 13)
        distance = math.dist(source, target)
        tip = between(target, source, (scene.radius * 0.866 - size * 0.56) / distance)
        if abs(source[0] - target[0]) < 1 and source[1] < target[1]:
            # From straight above it would hide the hex's label.
            tip = target[0] - scene.radius * 0.52, target[1] - scene.radius * 0.8
        if distance > scene.radius * 2:
            line = [between(source, target, scene.radius * 0.8 / distance), tip]
            strokes(scene.image, dashes(line, size * 0.6), size * 0.14, SIDE[mark.side])
        head = placed(HEADS[mark.side], tip, size, heading(source, target))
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
