"""How each kind of ground looks: a tint, and a small drawing repeated in its hexes."""

import math
import zlib
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.board import Cell

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, arc, placed, rounded, smooth
from ..drawing.pen import Pen, finished, sprite_pen
from ..drawing.style import INK, LAND, PAPER, ROAD, SEA, Colour, mix
from . import grid

VARIANTS = 3
INDUSTRY = frozenset({"oil", "industry"})

_SPOTS: tuple[tuple[Point, ...], ...] = (
    ((-0.02, -0.3), (-0.5, 0.0), (0.46, -0.06), (0.12, 0.26), (-0.24, 0.52)),
    ((0.26, -0.28), (-0.34, -0.2), (0.5, 0.16), (-0.2, 0.2), (0.16, 0.54)),
    ((-0.26, -0.3), (0.36, -0.14), (-0.48, 0.16), (0.04, 0.14), (0.22, 0.52)),
)
_PEAKS: tuple[tuple[tuple[float, float, float], ...], ...] = (
    ((0.08, 0.08, 0.44), (-0.4, 0.3, 0.32), (0.34, 0.46, 0.3)),
    ((-0.16, 0.06, 0.42), (0.42, 0.24, 0.3), (-0.1, 0.54, 0.32)),
    ((0.3, 0.04, 0.36), (-0.34, 0.14, 0.36), (0.06, 0.52, 0.38)),
)
_FOOT: tuple[Point, ...] = ((-0.24, 0.5), (0.22, 0.54))
_FLANKS: tuple[Point, ...] = ((-0.58, 0.2), (0.58, 0.2))
_HALF_FIR = [(0, -1), (0.45, -0.2), (0.22, -0.2), (0.65, 0.55), (0.1, 0.55), (0.1, 0.9)]
_FIR = _HALF_FIR + [(-x, y) for x, y in reversed(_HALF_FIR)]


class Look(NamedTuple):
    tint: Colour
    ink: Colour
    motif: Callable[[Pen, "Look", int], None] | None = None
    spots: tuple[Point, ...] = ()
    """Where the motif keeps to, when it shares its hex."""


def _hills(pen: Pen, look: Look, variant: int) -> None:
    hill = smooth([(-1, 0.3), (-0.6, 0.05), (-0.1, -0.6), (0.5, -0.05), (1, 0.3)])
    shade = smooth([(0.0, -0.42), (0.5, -0.05), (1, 0.3)]) + smooth([(0.3, 0.3), (0.3, -0.1)])
    for spot in look.spots or _SPOTS[variant]:
        pen.fill(placed(shade, spot, 0.21), mix(look.tint, look.ink, 0.45))
        pen.line(placed(hill, spot, 0.21), 0.024, look.ink)


def _peak(pen: Pen, look: Look, foot: Point, size: float) -> None:
    ridge = [(-1, 0), (-0.52, -0.56), (-0.38, -0.5), (0, -1.1), (0.5, -0.48), (1, 0)]
    shade = [(0, -1.1), (0.5, -0.48), (1, 0), (0.22, 0), (-0.02, -0.34), (0.12, -0.6)]
    pen.fill(placed(ridge, foot, size), mix(look.tint, PAPER, 0.45))
    pen.fill(placed(shade, foot, size), mix(look.tint, look.ink, 0.6))
    pen.line(placed(ridge, foot, size), 0.022, look.ink)


def _peaks(pen: Pen, look: Look, variant: int) -> None:
    for x, y, size in [(x, y + 0.14, 0.3) for x, y in look.spots] or _PEAKS[variant]:
        _peak(pen, look, (x, y), size)


def _tufts(pen: Pen, look: Look, variant: int) -> None:
    for spot in look.spots or _SPOTS[variant]:
        for foot, tip in ((-0.3, (-0.8, -0.5)), (0, (0, -0.9)), (0.3, (0.8, -0.5))):
            pen.line(placed([(foot, 0.3), tip], spot, 0.1), 0.022, look.ink)


def _reeds(pen: Pen, look: Look, variant: int) -> None:
    _tufts(pen, look, variant)
    for spot in look.spots or _SPOTS[variant]:
        pen.line(placed([(-1, 0.3), (1, 0.3)], spot, 0.16), 0.022, look.ink)
        pen.line(placed([(-0.5, 0.7), (0.5, 0.7)], spot, 0.16), 0.022, look.ink)


def _trees(pen: Pen, look: Look, variant: int) -> None:
    for x, y in look.spots or _SPOTS[variant]:
        pen.fill(placed(_FIR, (x + 0.09, y - 0.04), 0.11), mix(look.tint, look.ink, 0.6))
        pen.fill(placed(_FIR, (x - 0.06, y), 0.14), look.ink)


def _wooded_hills(pen: Pen, look: Look, variant: int) -> None:
    hill = smooth([(-1, 0.3), (-0.6, 0.05), (-0.1, -0.6), (0.5, -0.05), (1, 0.3)])
    for x, y in look.spots or _SPOTS[variant]:
        pen.line(placed(hill, (x + 0.05, y + 0.04), 0.21), 0.028, mix(look.ink, INK, 0.15))
        pen.fill(placed(_FIR, (x - 0.09, y - 0.06), 0.13), look.ink)


def _gap(pen: Pen, look: Look, variant: int) -> None:
    for x in (-0.5, 0.5):
        _peak(pen, look, (x, 0.2), 0.28)


def _ditches(pen: Pen, look: Look, variant: int) -> None:
    for spot in look.spots or _SPOTS[variant]:
        for y in (-0.5, 0, 0.5):
            pen.line(placed([(-1, y), (1, y)], spot, 0.13, -0.3), 0.018, look.ink)


def _dunes(pen: Pen, look: Look, variant: int) -> None:
    for x, y in look.spots or _SPOTS[variant]:
        pen.line(arc(Box.about((x, y), 0.3, 0.16), 200, 340, 10), 0.02, look.ink)
        for dx in (-0.07, 0.02, 0.11):
            pen.disc((x + dx, y + 0.04), 0.013, look.ink)


def _stipple(pen: Pen, look: Look, variant: int) -> None:
    for x, y in look.spots or _SPOTS[variant]:
        for dx, dy in ((-0.06, 0.04), (0.06, 0.04), (0, -0.06)):
            pen.disc((x + dx, y + dy), 0.025, look.ink)


def _streets(pen: Pen, look: Look, variant: int) -> None:
    angle = (0.3, -0.25, 0.65)[variant]
    for column in range(-3, 3):
        for row in range(-3, 3):
            x, y, luck = (
                (column + 0.5) * 0.22,
                (row + 0.5) * 0.19,
                grid.chance((column, row), variant),
            )
            reach = math.hypot(x, y * 1.2)
            if reach < 0.44 + luck * 0.24:
                width = 0.125 if luck < 0.3 else 0.175
                house = rounded(Box.about((x, y), width, 0.145), 0.015, 1)
                ink = mix(look.ink, look.tint, 0.0 if reach < 0.36 else 0.4)
                pen.fill(placed(house, (0, 0.02), 1, angle), ink)


def _houses(pen: Pen, look: Look, variant: int) -> None:
    angle = (0.3, -0.25, 0.65)[variant]
    pen.fill(rounded(Box.about((0, 0), 0.74, 0.66), 0.3), look.tint)
    for spot in ((-0.11, -0.1), (0.11, -0.1), (-0.11, 0.1), (0.11, 0.1)):
        house = rounded(Box.about(spot, 0.17, 0.15), 0.015, 1)
        pen.fill(placed(house, (0, 0), 1, angle), look.ink)


def _works(pen: Pen, look: Look, variant: int) -> None:
    _streets(pen, look._replace(ink=mix(look.ink, look.tint, 0.45)), variant)
    roofs = [(-1, 0.6), (-1, -0.05), (-0.5, -0.4), (-0.5, -0.05), (0, -0.4), (0, -0.05)]
    works = placed([*roofs, (0.5, -0.4), (0.55, -1), (0.85, -1), (1, 0.6)], (0, 0.06), 0.3)
    pen.line([*works, works[0]], 0.09, look.tint)
    pen.fill(works, look.ink)


LOOKS = {
    "clear": Look(LAND, LAND),
    "sea": Look(SEA, SEA),
    "rough": Look((219, 222, 182), (162, 168, 118), _hills),
    "mountain": Look((214, 197, 164), (146, 122, 92), _peaks),
    "heath": Look((232, 216, 218), (172, 134, 160), _tufts),
    "forest": Look((182, 206, 162), (104, 146, 102), _trees),
    "wooded-rough": Look((184, 196, 146), (106, 132, 88), _wooded_hills),
    "pass": Look((230, 216, 186), (156, 132, 102), _gap),
    "marsh": Look((204, 226, 212), (98, 152, 150), _reeds),
    "polder": Look((220, 234, 200), (134, 178, 178), _ditches),
    "desert": Look((246, 222, 168), (200, 162, 98), _dunes),
    "wilderness": Look((214, 222, 220), (140, 158, 158), _stipple),
    "rough-wilderness": Look((202, 208, 202), (134, 146, 142), _hills),
    "wooded-wilderness": Look((170, 194, 184), (96, 132, 124), _trees),
    "town": Look((237, 215, 194), (176, 126, 106), _houses),
    "city": Look((234, 210, 188), (176, 126, 106), _streets),
    "industrial city": Look((202, 196, 194), (98, 92, 98), _works),
    "oil city": Look((212, 196, 176), (98, 84, 72), _works),
}
_SYNONYMS = {"woods": "forest", "swamp": "marsh"}
_SPARE_TINTS: tuple[Colour, ...] = ((218, 214, 232), (204, 222, 200), (230, 214, 188))


def look_of(ground: str) -> Look:
    ground = _SYNONYMS.get(ground, ground)
    if ground in LOOKS:
        return LOOKS[ground]
    tint = _SPARE_TINTS[zlib.crc32(ground.encode()) % len(_SPARE_TINTS)]
    return Look(tint, mix(tint, INK, 0.35), _stipple)


def terrains_of(cell: Cell) -> tuple[str, ...]:
    """What a hex shows: one terrain or two, the Primary first."""
    first = cell.terrain if cell.terrain == "town" else ground_of(cell)
    return (first, second) if (second := cell.secondary) else (first,)


def ground_of(cell: Cell) -> str:
    """What tints a hex. A town is too small to, so it stands on its other terrain."""
    if cell.terrain == "town":
        return cell.secondary or "clear"
    if cell.terrain == "sea" or not cell.features & INDUSTRY:
        return cell.terrain
    return "oil city" if "oil" in cell.features else "industrial city"


@SPRITES.keep
def motif(ground: str, variant: int, radius: int) -> Image.Image:
    pen, look = sprite_pen(2 * radius, radius), look_of(ground)
    if look.motif:
        look.motif(pen, look, variant)
    return finished(pen)


@SPRITES.keep
def paired_motif(primary: str, secondary: str, variant: int, radius: int) -> Image.Image:
    """A settlement has the middle of its hex; otherwise the Secondary terrain has the foot."""
    pen, first, second = sprite_pen(2 * radius, radius), look_of(primary), look_of(secondary)
    if primary == "town":
        first, second = second._replace(spots=_FLANKS), first
    elif secondary == "town":
        first = first._replace(spots=_FLANKS)
    elif "city" in primary:
        second = second._replace(spots=_FLANKS)
    else:
        first, second = first._replace(spots=_SPOTS[variant][:3]), second._replace(spots=_FOOT)
    for look in (first, second):
        for spot in second.spots if look is second else ():
            pen.fill(arc(Box.about(spot, 0.56, 0.44)), look.tint)
        if look.motif:
            look.motif(pen, look, variant)
    return finished(pen)


@SPRITES.keep
def pass_sign(radius: int) -> Image.Image:
    pen = sprite_pen(2 * radius, radius)
    for width, ink in ((0.11, LAND), (0.045, mix(ROAD, INK, 0.4))):
        for x, start in ((-0.3, -55), (0.3, 125)):
            pen.line(arc(Box.about((x, 0), 0.34, 0.5), start, start + 110, 10), width, ink)
    return finished(pen)
