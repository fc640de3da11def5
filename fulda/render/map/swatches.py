"""One hex of a kind of ground, or with a kind of hexside, for keys and the terrain chart."""

from PIL import Image

from ..drawing.cache import SPRITES
from ..drawing.geometry import smooth
from ..drawing.pen import Pen, finished, sprite_pen, stamp
from ..drawing.style import INK, LAND, Colour, mix
from . import grid
from .geography import CROSSINGS
from .motifs import look_of, motif, paired_motif
from .terrain import OTHER_STROKES, STROKES

_OUTLINE = grid.hexagon(pointed=False)


def _tinted(tint: Colour, radius: int) -> Pen:
    pen = sprite_pen(round(radius * 2.3), radius)
    pen.fill(_OUTLINE, tint)
    pen.line(_OUTLINE, max(0.03, 1.2 / radius), mix(tint, INK, 0.4))
    return pen


@SPRITES.keep
def swatch(kind: str, radius: int, hexside: bool = False) -> Image.Image:
    pen = _tinted(LAND if hexside else look_of(kind).tint, radius)
    if hexside:
        line = [(-0.72, 0.42), (0.72, -0.42)] if kind in CROSSINGS else smooth(_OUTLINE[1:5])
        for width, colour in STROKES.get(kind, OTHER_STROKES):
            pen.line(line, min(width * 2.2, width + 0.16), colour)
    image = finished(pen)
    if not hexside and look_of(kind).motif:
        stamp(image, motif(kind, 0, radius), (image.width / 2, image.height / 2))
    return image


@SPRITES.keep
def paired_swatch(primary: str, secondary: str, radius: int) -> Image.Image:
    image = finished(_tinted(look_of(primary).tint, radius))
    stamp(image, paired_motif(primary, secondary, 0, radius), (image.width / 2, image.height / 2))
    return image
