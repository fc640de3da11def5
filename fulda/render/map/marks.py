"""Marks over the map: battles, strikes and arrivals, with their arrows and labels."""

import math
from collections.abc import Sequence

from PIL import Image

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Mark

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, between, dashes, heading, placed, rounded, star, stations
from ..drawing.lettering import Font, measure, shorten, write
from ..drawing.pen import SpritePen, cased, fill, stamp, strokes
from ..drawing.style import AMBER, INK, SIDE, WHITE, Colour, mix
from . import grid
from .arrows import ARROWS, HEADS, arrows_of
from .frame import Frame
from .markers import badge, pin
from .scene import Scene
from .shading import ring

BURST = 31
"""A battle's radius from afar, which shows round the largest pip."""


@SPRITES.keep
def burst(side: Side, radius: int) -> Image.Image:
    pen = SpritePen(2 * radius + 4, radius)
    for size, colour in ((1.0, WHITE), (0.9, SIDE[side]), (0.7, AMBER)):
        pen.fill(placed(star(12, 0.7), (0, 0), size), colour)
    return pen.finished()


@SPRITES.keep
def blaze(side: Side, radius: int, pointed: bool) -> Image.Image:
    """A battle in a hex that has counters. It keeps to the hex, and leaves the rest in sight."""
    pen = SpritePen(round(2.3 * radius), radius)
    rim = stations(grid.hexagon(pointed), 1 / 6)[:-1]
    for size, colour in ((1.0, SIDE[side]), (0.93, AMBER)):
        teeth = (size * (1.08, 0.95)[index % 2] for index in range(len(rim)))
        pen.fill([(x * k, y * k) for (x, y), k in zip(rim, teeth, strict=True)], colour)
    return pen.finished()


def is_whole(frame: Frame, mark: Mark) -> bool:
    """Whether a fight's hex and the attackers next to it all show."""
    board, target = frame.geography.board, mark.path[-1]
    if not frame.shows(target):
        return False
    beside = (at for at in mark.sources if at in board.neighbours[target])
    inner = frame.box.grown(-frame.radius * 0.6)
    return all(frame.shows(at) and inner.holds(frame.hexes[at]) for at in (target, *beside))


class Marks:
    """Shafts and bursts go beneath the counters; heads, pointers and labels go over them.

    A fight that the picture's edge would cut is left out.
    """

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
            if mark.kind in ("battle", "strike") and is_whole(scene.frame, mark)
        ]
        self.marks = [m for m in self.marks if m.kind not in ("battle", "strike")] + self.fights

    def draw_beneath(self) -> None:
        scene = self.scene
        for mark in self.fights:
            centre = scene.frame.hexes[mark.path[-1]]
            if scene.afar:
                radius = round((BURST if mark.kind == "battle" else 17) * scene.scale)
                sign = badge("strike", mark.side, radius - 4)
                stamp(
                    scene.image, burst(mark.side, radius) if mark.kind == "battle" else sign, centre
                )
                scene.take("burst", Box.about(centre, radius * 1.8, radius * 1.8))
            elif mark.kind == "battle" and mark.path[-1] in scene.stacks:
                stamp(scene.image, blaze(mark.side, scene.radius, scene.geography.pointed), centre)
            elif mark.kind == "battle":
                radius = round(scene.radius * 0.5)
                stamp(scene.image, burst(mark.side, radius), centre)
                scene.take("burst", Box.about(centre, 2 * radius, 2 * radius), label=mark.path[-1])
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
        for mark in () if scene.afar else self.fights:
            for source in dict.fromkeys(mark.sources):
                if source in scene.geography.centres and source != mark.path[-1]:
                    self._draw_pointer(mark, scene.frame.centre(source))

    def draw_signs(self) -> None:
        scene = self.scene
        kinds = ("arrival", "drop") if scene.afar else ("arrival", "drop", "strike")
        signs = (m for m in self.marks if m.kind in kinds)
        for label, kind, side in dict.fromkeys((m.path[-1], m.kind, m.side) for m in signs):
            if label in scene.frame.hexes:
                pin(scene, label, kind, side)

    def _draw_pointer(self, mark: Mark, source: Point) -> None:
        scene = self.scene
        target, size = scene.frame.hexes[mark.path[-1]], scene.size(0.33, 13)
        distance = math.dist(source, target)
        tip = between(target, source, (scene.radius * 0.866 - size * 0.56) / distance)
        if abs(source[0] - target[0]) < 1 and source[1] < target[1]:
            # From straight above it would hide the hex's label.
            tip = target[0] - scene.radius * 0.52, target[1] - scene.radius * 0.8
        elif abs(source[0] - target[0]) < 1:
            tip = target[0] + scene.radius * 0.52, target[1] + scene.radius * 0.66
        if distance > scene.radius * 2:
            line = [between(source, target, scene.radius * 0.8 / distance), tip]
            strokes(scene.image, dashes(line, size * 0.6), size * 0.14, SIDE[mark.side])
        head = placed(HEADS[mark.side], tip, size, heading(source, target))
        cased(scene.image, head, AMBER, INK, max(1.2, size * 0.08))
        scene.take("pointer", Box.of(head).grown(-size * 0.12))

    def draw_labels(self) -> None:
        scene, labelled = self.scene, set[str]()
        # Of several battles in one hex, the last has the label.
        latest_first = self.marks[::-1]
        for mark in sorted(latest_first, key=lambda mark: mark.kind != "battle"):
            battle, at = mark.kind == "battle", mark.path[-1]
            if not mark.label or not scene.frame.shows(at) or (battle and at in labelled):
                continue
            labelled.add(at)
            font = Font(scene.size(0.3, 22) if battle else scene.size(0.24, 16), "Bold")
            text = shorten(mark.label, font, font.size * 9)
            size = min(measure(text, font), font.size * 9) + font.size * 0.8, font.size * 1.3
            colour = mix(SIDE[mark.side], INK, 0.55 if battle else 0)
            if box := scene.claim("tag", self._spots(mark, *size), size, 0.6, at):
                if battle:
                    self._draw_leader(mark, box)
                tag(scene.image, box.grown(-2), text, font, colour)
            elif battle and not scene.afar:
                self._draw_heading(mark, colour)

    def _draw_heading(self, mark: Mark, colour: Colour) -> None:
        """Hemmed in by counters, the label takes the place of its hex's number."""
        scene, at = self.scene, mark.path[-1]
        (x, y), font = scene.frame.hexes[at], Font(scene.radius * 0.27, "Bold")
        text = shorten(mark.label, font, scene.radius * 1.2)
        width = min(measure(text, font) + font.size * 0.7, scene.radius * 1.35)
        top = scene.cards[at].top if at in scene.cards else y - scene.radius * 0.56
        box = Box(x - width / 2, top - scene.radius * 0.27, x + width / 2, top - 1)
        scene.take("heading", box, label=at)
        tag(scene.image, box, text, font, colour)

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
            for gap in (0.56, 0.8, 1.05)
            for dx, dy in ways
        ]


def tag(image: Image.Image, box: Box, text: str, font: Font, colour: Colour) -> None:
    fill(image, rounded(box.grown(2), box.height * 0.3 + 2), WHITE)
    fill(image, rounded(box, box.height * 0.3), colour)
    write(image, box.centre, text, font, WHITE, "centre", width=box.width - font.size * 0.6)
