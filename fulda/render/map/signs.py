"""Small signs for the hex features that stand on top of the ground."""

from collections.abc import Callable

from PIL import Image

from fulda.engine.core.board import Cell

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, arc, placed
from ..drawing.pen import Pen, SpritePen
from ..drawing.style import COMMAND, INK, PAPER, SOFT_INK, WATER_INK, mix
from .motifs import LOOKS

_SIZE = 0.2
_CORNER = (0.56, -0.18)
"""Below the hex's label, and above a settlement's name."""


def _anchor(pen: Pen, at: Point, size: float) -> None:
    pen.disc(at, size, WATER_INK)
    flukes = arc(Box.about((0, 0.05), 1.1, 1.1), 15, 165, 10)
    for line in ([(0, -0.65), (0, 0.6)], [(-0.3, -0.3), (0.3, -0.3)], flukes):
        pen.line(placed(line, at, size), size * 0.19, PAPER)


def _aeroplane(pen: Pen, at: Point, size: float) -> None:
    half = [(0, -0.8), (0.13, -0.6), (0.13, -0.25), (0.75, 0.12), (0.75, 0.28), (0.12, 0.12)]
    half += [(0.1, 0.48), (0.32, 0.64), (0.32, 0.74), (0, 0.66)]
    pen.disc(at, size, SOFT_INK)
    pen.fill(placed(half + [(-x, y) for x, y in reversed(half)], at, size), PAPER)


def _derrick(pen: Pen, at: Point, size: float) -> None:
    pen.disc(at, size, INK)
    legs = [(-0.42, 0.6), (0, -0.72), (0.42, 0.6)]
    for line in (legs, [(-0.2, -0.1), (0.2, -0.1), (-0.32, 0.3), (0.32, 0.3)]):
        pen.line(placed(line, at, size), size * 0.15, PAPER)


def _blocks(pen: Pen, at: Point, size: float) -> None:
    look = LOOKS["city"]
    pen.disc(at, size, look.ink)
    pen.disc(at, size * 0.92, look.tint)
    for x in (-0.54, 0.08):
        for y in (-0.54, 0.08):
            block = [(x, y), (x + 0.46, y), (x + 0.46, y + 0.46), (x, y + 0.46)]
            pen.fill(placed(block, at, size), mix(look.ink, INK, 0.1))


def _depot(pen: Pen, at: Point, size: float) -> None:
    pen.disc(at, size, COMMAND)
    bowl = arc(Box.about((0.08, -0.2), 0.66, 0.66), -90, 90, 10)
    pen.line(
        placed([(-0.28, 0.58), (-0.28, -0.53), *bowl, (-0.28, 0.13)], at, size), size * 0.22, PAPER
    )


def _no_entry(pen: Pen, at: Point, size: float) -> None:
    ink = mix(SOFT_INK, PAPER, 0.25)
    pen.line(arc(Box.about(at, size * 1.7, size * 1.7)), size * 0.22, ink)
    pen.line(placed([(-0.6, 0.6), (0.6, -0.6)], at, size), size * 0.22, ink)


# Each feature's drawing, with its place in the hex and its size, in hex radii.
SIGNS: dict[str, tuple[Callable[[Pen, Point, float], None], Point, float]] = {
    "minor-city": (_blocks, (0, 0), 0.33),
    "port": (_anchor, _CORNER, _SIZE),
    "airfield": (_aeroplane, (-_CORNER[0], _CORNER[1]), _SIZE),
    "oilfield": (_derrick, (-_CORNER[0], _CORNER[1]), _SIZE),
    "second-airfield": (_aeroplane, (-_CORNER[0], _CORNER[1] + 2 * _SIZE), _SIZE),
    "depot": (_depot, _CORNER, _SIZE),
    "closed": (_no_entry, _CORNER, _SIZE),
}
ENLARGED = ("airfield", "second-airfield", "depot")
"""Few enough to keep their size in pixels on a map whose hexes are below `_LEGIBLE` in radius."""
_LEGIBLE = 46


def signs_of(cell: Cell) -> list[str]:
    return [feature for feature in SIGNS if feature in cell.features]


@SPRITES.keep
def sign(feature: str, radius: int) -> Image.Image:
    """To be stamped on a hex's centre."""
    pen = SpritePen(2 * radius, radius)
    SIGNS[feature][0](pen, *sign_place(feature, radius))
    return pen.finished()


def sign_place(feature: str, radius: int) -> tuple[Point, float]:
    """A sign's middle and size, in hex radii."""
    _, at, size = SIGNS[feature]
    if feature in ENLARGED and (growth := min(_LEGIBLE / radius, 2.4)) > 1:
        x, y = at[0] * (1 - size * growth) / (1 - size), at[1] * growth
        return (x, y), size * growth
    return at, size


@SPRITES.keep
def key_sign(feature: str, radius: int) -> Image.Image:
    pen = SpritePen(2 * radius + 4, radius)
    SIGNS[feature][0](pen, (0, 0), 1)
    return pen.finished()
