"""What is laid over whole hexes: captured ground and the front, overlays, and picked hexes."""

import math
from collections.abc import Collection, Iterable, Sequence

from PIL import Image

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Shading

from ..drawing.cache import SPRITES
from ..drawing.geometry import Line, beside, dashes, heading, pieces, placed, smooth, star, stations
from ..drawing.pen import finished, sprite_pen, stamp, stroke, strokes
from ..drawing.style import AMBER, BORDER, INK, PAPER, SIDE, SOFT_INK, TONE, Colour, mix
from . import grid
from .scene import Scene

SIGNED = 36
"""The least hex radius at which captured hexes carry their holder's sign."""

_TOOTH = [(-1.0, 0.0), (0.0, -1.35), (1.0, 0.0)]


@SPRITES.keep
def wash(radius: int, pointed: bool, opacity: int) -> Image.Image:
    pen = sprite_pen(2 * radius + 2, radius, "L")
    pen.fill(grid.hexagon(pointed), opacity)
    return finished(pen)


@SPRITES.keep
def tone_mask(radius: int, pointed: bool, tone: str) -> Image.Image:
    """Tones differ in pattern as well as hue: plain, dotted and hatched."""
    pen = sprite_pen(2 * radius + 2, radius, "L")
    outline = placed(grid.hexagon(pointed), (0, 0), 0.92)
    pen.fill(outline, 62)
    if tone == "fair":
        for spot in placed(outline[:6], (0, 0), 0.74):
            pen.disc(spot, 0.06, 200)
    elif tone == "bad":
        for x, reach in ((-0.5, 0.55), (-0.17, 0.74), (0.17, 0.74), (0.5, 0.55)):
            pen.line(placed([(x, -reach), (x, reach)], (0, 0), 1, 0.785), 0.05, 120)
    pen.line(outline, max(0.04, 1 / radius), 190)
    return finished(pen)


@SPRITES.keep
def ring(radius: int, pointed: bool, colour: Colour, casing: Colour) -> Image.Image:
    width = max(0.075, 3.5 / radius)
    pen = sprite_pen(2 * radius + 2 * round(radius * width) + 4, radius)
    pen.line(grid.hexagon(pointed), width * 1.6, casing)
    pen.line(grid.hexagon(pointed), width, colour)
    return finished(pen)


def _stamp_hexes(
    scene: Scene, hexes: Iterable[Hex], sprite: Image.Image, colour: Colour | None = None
) -> None:
    for label in hexes:
        if centre := scene.frame.hexes.get(label):
            stamp(scene.image, sprite, centre, colour)


def draw_overlay(scene: Scene, overlay: Sequence[Shading]) -> None:
    pointed, areas = scene.geography.pointed, [s for s in overlay if s.outlined]
    if areas:
        beyond = scene.frame.hexes.keys() - {at for area in areas for at in area.hexes}
        _stamp_hexes(scene, sorted(beyond), wash(scene.radius, pointed, 96), SOFT_INK)
    for shading in overlay:
        if not shading.outlined:
            mask = tone_mask(scene.radius, pointed, shading.tone)
            _stamp_hexes(scene, dict.fromkeys(shading.hexes), mask, TONE[shading.tone])
            continue
        axial = scene.geography.axial
        for loop in grid.outlines({axial[at] for at in shading.hexes if at in axial}):
            line = scene.frame.pixels([scene.geography.point(corner) for corner in loop])
            edge_line(scene.image, line, shading.tone, scene.size(0.1, 6))


def edge_line(image: Image.Image, line: Line, tone: str, width: float) -> None:
    """Only the good tone's is unbroken, so that they differ by more than hue."""
    parts = list(pieces(line, 4)) if tone == "good" else dashes(line, width * 5)
    strokes(image, parts, width + 4, INK)
    strokes(image, parts, width, mix(TONE[tone], PAPER, 0.25))


def draw_picked(scene: Scene, picked: Collection[Hex]) -> None:
    if picked:
        _stamp_hexes(scene, picked, ring(scene.radius, scene.geography.pointed, AMBER, INK))


@SPRITES.keep
def holder_sign(side: Side, radius: int) -> Image.Image:
    pen = sprite_pen(4 * radius, radius)
    for size, colour in ((1.3, PAPER), (1.0, SIDE[side])):
        if side == "east":
            pen.fill(placed(star(2, 1), (0, 0), size * 1.3), colour)
        else:
            pen.disc((0, 0), size, colour)
    return finished(pen)


def draw_captured(scene: Scene) -> None:
    """Close up, a sign in each hex, since a strong tint would disguise its terrain."""
    geography, radius = scene.geography, scene.radius
    for label, (x, y) in scene.frame.hexes.items():
        side = scene.view.captured.get(label)
        if side is None or geography.ground[label] == "sea":
            continue
        if radius >= SIGNED:
            at = x + radius * (0.72 if geography.pointed else 0.78), y
            stamp(scene.image, holder_sign(side, round(scene.size(0.06, 3.6))), at)
        else:
            mask = wash(radius, geography.pointed, 40 if radius > 12 else 72)
            stamp(scene.image, mask, (x, y), SIDE[side])


def _holder(scene: Scene, label: Hex | None) -> Side | None:
    if label is None or scene.geography.ground[label] == "sea":
        return None
    country = scene.geography.board.cells[label].country
    return scene.view.captured.get(label) or scene.view.homelands.get(country)


def draw_front(scene: Scene) -> bool:
    """Draws the front where it has left the start line. Says whether any of it shows."""
    geography, captured = scene.geography, scene.view.captured
    if not captured:
        return False
    edges = [
        grid.edge(geography.axial[label], direction)
        for label in geography.hexes_in(scene.frame.window.grown(2.5))
        if _holder(scene, label) == "east"
        for direction, other in grid.around(geography.axial[label])
        if _holder(scene, geography.label.get(other)) == "west"
        and (label in captured or geography.label[other] in captured)
    ]
    shown = False
    for run in grid.runs(edges):
        # Set back from the hexside, so as not to hide a river that the front follows.
        line = beside(smooth([geography.point(corner) for corner in run], 2), 0.12)
        shown = shown or any(map(scene.frame.window.holds, line))
        front_line(
            scene.image, scene.frame.pixels(line), scene.size(0.04, 4 if scene.radius > 12 else 2.5)
        )
    return shown


def front_line(image: Image.Image, line: Line, width: float) -> None:
    """Its teeth point to the left hand, at the west. Its colour is no arrow's."""
    if width < 3:
        stroke(image, line, width, BORDER)
        return
    strokes(image, pieces(line, 6), width, BORDER)
    points = stations(line, width * 3)
    for index in range(1, len(points) - 1, 3):
        if 0 < points[index][0] < image.width and 0 < points[index][1] < image.height:
            degrees = round(math.degrees(heading(points[index - 1], points[index + 1])) / 10) * 10
            stamp(image, _tooth(round(width * 1.8), degrees), points[index], BORDER)


@SPRITES.keep
def _tooth(size: int, degrees: int) -> Image.Image:
    pen = sprite_pen(3 * size, size, "L")
    pen.fill(placed(_TOOTH, (0, 0), 1, math.radians(degrees)))
    return finished(pen)
