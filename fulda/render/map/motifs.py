"""The small signs that name a hex's ground, so that colour alone never has to."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.board import Cell

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, arc, placed, smooth
from ..drawing.pen import Pen, SpritePen
from ..drawing.style import INK, LAND, PAPER, RIVER, ROAD, SEA, SOFT_INK, Colour, mix
from .palette import BRICK, HILL, LANDFORMS, PEAK, SOOT, TREE, WOODED, landform, usual

VARIANTS = 3
INDUSTRY = frozenset({"oil", "industry"})

_SPOTS: tuple[tuple[Point, ...], ...] = (
    ((0.06, -0.24), (-0.42, 0.1), (0.36, 0.2), (-0.08, 0.5)),
    ((-0.3, -0.2), (0.4, -0.08), (-0.06, 0.14), (0.18, 0.52)),
    ((0.28, -0.22), (-0.44, -0.04), (0.08, 0.16), (-0.2, 0.5)),
)
_FOOT: tuple[Point, ...] = ((0, 0.64),)
_FLANKS: tuple[Point, ...] = ((-0.62, 0.16), (0.62, 0.16))
_HALF_FIR = [(0, -1), (0.45, -0.2), (0.22, -0.2), (0.65, 0.55), (0.1, 0.55), (0.1, 0.9)]
_FIR = _HALF_FIR + [(-x, y) for x, y in reversed(_HALF_FIR)]
_HILL = smooth([(-1, 0.3), (-0.6, 0.05), (-0.1, -0.6), (0.5, -0.05), (1, 0.3)])


class Look(NamedTuple):
    tint: Colour
    ink: Colour
    motif: Callable[[Pen, "Look", Point], None] | None = None
    times: int = 4
    """How often the motif stands in a hex."""


def _hill(pen: Pen, look: Look, at: Point) -> None:
    pen.line(placed(_HILL, at, 0.15), 0.024, look.ink)


def _peak(pen: Pen, look: Look, at: Point) -> None:
    pen.fill(placed([(-1, 0.6), (0, -1), (1, 0.6)], at, 0.14), look.ink)
    pen.fill(placed([(-0.68, 0.42), (-0.04, -0.62), (0.06, 0.42)], at, 0.14), PAPER)


def _tuft(pen: Pen, look: Look, at: Point) -> None:
    for foot, tip in ((-0.3, (-0.8, -0.5)), (0, (0, -0.9)), (0.3, (0.8, -0.5))):
        pen.line(placed([(foot, 0.3), tip], at, 0.09), 0.02, look.ink)


def _reeds(pen: Pen, look: Look, at: Point) -> None:
    _tuft(pen, look, at)
    pen.line(placed([(-1, 0.25), (1, 0.25)], at, 0.17), 0.02, look.ink)
    pen.line(placed([(-0.5, 0.65), (0.5, 0.65)], at, 0.17), 0.02, look.ink)


def _tree(pen: Pen, look: Look, at: Point) -> None:
    pen.fill(placed(_FIR, at, 0.105), look.ink)


def _wooded_hill(pen: Pen, look: Look, at: Point) -> None:
    _hill(pen, look._replace(ink=HILL), (at[0] + 0.1, at[1] + 0.04))
    _tree(pen, look, (at[0] - 0.1, at[1] - 0.03))


def _gap(pen: Pen, look: Look, at: Point) -> None:
    for x in (-0.48, 0.48):
        _peak(pen, look, (x, 0.1))


def _ditches(pen: Pen, look: Look, at: Point) -> None:
    for y in (-0.5, 0, 0.5):
        pen.line(placed([(-1, y), (1, y)], at, 0.13, -0.3), 0.018, look.ink)


def _dune(pen: Pen, look: Look, at: Point) -> None:
    pen.line(arc(Box.about(at, 0.3, 0.16), 200, 340, 10), 0.02, look.ink)
    for dx in (-0.07, 0.02, 0.11):
        pen.disc((at[0] + dx, at[1] + 0.04), 0.013, look.ink)


def _stipple(pen: Pen, look: Look, at: Point) -> None:
    for dx, dy in ((-0.06, 0.04), (0.06, 0.04), (0, -0.06)):
        pen.disc((at[0] + dx, at[1] + dy), 0.022, look.ink)


def _works(pen: Pen, look: Look, at: Point) -> None:
    roofs = [(-1, 0.6), (-1, -0.05), (-0.5, -0.4), (-0.5, -0.05), (0, -0.4), (0, -0.05)]
    works = placed([*roofs, (0.5, -0.4), (0.55, -1), (0.85, -1), (1, 0.6)], (0, 0.06), 0.22)
    pen.line([*works, works[0]], 0.08, SOOT.street)
    pen.fill(works, look.ink)


def _tint(name: str) -> Colour:
    return LANDFORMS[name].tint


_WET = mix(RIVER, TREE, 0.5)
_GREY = mix(SOFT_INK, PAPER, 0.25)

LOOKS = {
    "clear": Look(LAND, LAND),
    "sea": Look(SEA, SEA),
    "rough": Look(_tint("rough"), HILL, _hill, 2),
    "mountain": Look(_tint("mountain"), PEAK, _peak, 1),
    "heath": Look(_tint("heath"), (164, 138, 152), _tuft),
    "forest": Look(WOODED["clear"].tint, TREE, _tree),
    "wooded-rough": Look(WOODED["rough"].tint, TREE, _wooded_hill, 2),
    "pass": Look(_tint("pass"), PEAK, _gap, 1),
    "marsh": Look(_tint("marsh"), _WET, _reeds),
    "polder": Look(_tint("polder"), mix(RIVER, LAND, 0.35), _ditches),
    "desert": Look(_tint("desert"), (200, 160, 104), _dune, 3),
    "wilderness": Look(_tint("wilderness"), _GREY, _stipple, 3),
    "rough-wilderness": Look(_tint("rough-wilderness"), _GREY, _hill, 2),
    "wooded-wilderness": Look(WOODED["wilderness"].tint, _WET, _tree),
    "town": Look(mix(*BRICK[:2], 0.5), BRICK.ink),
    "city": Look(BRICK.street, BRICK.ink),
    "industrial city": Look(SOOT.street, SOOT.ink, _works, 1),
    "oil city": Look(mix(*SOOT[:2], 0.5), INK, _works, 1),
}


def look_of(ground: str) -> Look:
    return LOOKS.get(usual(ground)) or Look(_tint(landform(ground)), _GREY, _stipple)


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


def settled(terrain: str) -> bool:
    return terrain == "town" or terrain in ("city", "industrial city", "oil city")


@SPRITES.keep
def motif(terrains: tuple[str, ...], variant: int, radius: int) -> Image.Image:
    """A settlement has the middle of its hex; otherwise the Secondary terrain has the foot."""
    # Premultiplied already, or reducing it would first convert all of it.
    pen, beside = SpritePen(2 * radius, radius, "RGBa"), any(map(settled, terrains))
    for index, terrain in enumerate(terrains):
        look = look_of(terrain)
        spots = _SPOTS[variant][: min(look.times, 3 if terrains[1:] else 4)]
        if beside and not settled(terrain):
            spots = _FLANKS
            for spot in spots if "town" not in terrains else ():
                pen.disc(spot, 0.2, look.tint)
        elif index:
            spots = _FOOT
        for spot in spots:
            if look.motif:
                look.motif(pen, look, spot)
    return pen.finished().convert("RGBA")


@SPRITES.keep
def pass_sign(radius: int) -> Image.Image:
    pen = SpritePen(2 * radius, radius)
    for width, ink in ((0.1, LAND), (0.04, mix(ROAD, INK, 0.4))):
        for x, start in ((-0.26, -55), (0.26, 125)):
            pen.line(arc(Box.about((x, 0), 0.28, 0.4), start, start + 110, 10), width, ink)
    return pen.finished()
