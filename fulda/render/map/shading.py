"""What is laid over whole hexes: captured ground, overlays, and picked hexes."""

from collections.abc import Collection, Iterable, Sequence

from PIL import Image

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Shading

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Line, dashes, pieces, placed, star
from ..drawing.lettering import Font, write
from ..drawing.pen import SpritePen, stamp, strokes
from ..drawing.style import AMBER, INK, PAPER, SIDE, SOFT_INK, TONE, Colour, mix
from . import grid
from .scene import Scene

FIGURED = 22
"""The least hex radius at which an overlay's figures are written."""


@SPRITES.keep
def wash(radius: int, pointed: bool, opacity: int) -> Image.Image:
    pen = SpritePen(2 * radius + 2, radius, "L")
    pen.fill(grid.hexagon(pointed), opacity)
    return pen.finished()


@SPRITES.keep
def tone_mask(radius: int, pointed: bool, tone: str) -> Image.Image:
    """Tones differ in pattern as well as hue: plain, dotted and hatched."""
    pen = SpritePen(2 * radius + 2, radius, "L")
    outline = placed(grid.hexagon(pointed), (0, 0), 0.92)
    pen.fill(outline, 62)
    if tone == "fair":
        for spot in placed(outline[:6], (0, 0), 0.74):
            pen.disc(spot, 0.06, 200)
    elif tone == "bad":
        for x, reach in ((-0.5, 0.55), (-0.17, 0.74), (0.17, 0.74), (0.5, 0.55)):
            pen.line(placed([(x, -reach), (x, reach)], (0, 0), 1, 0.785), 0.05, 120)
    pen.line(outline, max(0.04, 1 / radius), 190)
    return pen.finished()


@SPRITES.keep
def ring(radius: int, pointed: bool, colour: Colour, casing: Colour) -> Image.Image:
    width = max(0.075, 3.5 / radius)
    pen = SpritePen(2 * radius + 2 * round(radius * width) + 4, radius)
    pen.line(grid.hexagon(pointed), width * 1.6, casing)
    pen.line(grid.hexagon(pointed), width, colour)
    return pen.finished()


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


def draw_figures(scene: Scene, overlay: Sequence[Shading]) -> None:
    """In the middle of a hex or, beside a stack, at its rim. From afar they could not be read."""
    if scene.afar or scene.radius < FIGURED:
        return
    radius = scene.radius
    for label, figure in (pair for shading in overlay for pair in shading.figures.items()):
        if centre := scene.frame.hexes.get(label):
            (x, y), font = centre, Font(round(scene.size(0.5, 18)), "Bold")
            if card := scene.cards.get(label):
                x, font = card.left - 0.1 * radius, Font(round(scene.size(0.36, 16)), "Bold")
            width = write(
                scene.image, (x, y), figure, font, INK, "centre", width=radius, halo=PAPER
            )
            scene.take("figure", Box.about((x, y), width, font.size * 0.8), label=label)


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
    pen = SpritePen(4 * radius, radius)
    for size, colour in ((1.3, PAPER), (1.0, SIDE[side])):
        if side == "east":
            pen.fill(placed(star(2, 1), (0, 0), size * 1.3), colour)
        else:
            pen.disc((0, 0), size, colour)
    return pen.finished()


def draw_captured(scene: Scene) -> None:
    """A sign in each hex, since control in the rules is not all that lies behind the front."""
    geography, radius = scene.geography, scene.radius
    for label, (x, y) in scene.frame.hexes.items():
        side = scene.view.captured.get(label)
        if side and geography.ground[label] != "sea":
            at = x + radius * (0.72 if geography.pointed else 0.78), y
            stamp(scene.image, holder_sign(side, round(scene.size(0.06, 3.6))), at)
