"""Military map symbols: the framed sign of a unit's arm."""

import math

from PIL import Image

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Line, Point, arc, rounded
from ..drawing.lettering import Font, write
from ..drawing.pen import Pen, stamp
from ..drawing.style import Colour

ASPECT = 1.55
"""A frame's width over its height. Signs are drawn in a frame of height 1 about the origin."""

_X = ASPECT / 2
_FRAME: Line = [(-_X, -0.5), (_X, -0.5), (_X, 0.5), (-_X, 0.5), (-_X, -0.5)]
_SLASH: Line = [(-_X, 0.5), (_X, -0.5)]
_CROSS = (_SLASH, [(-_X, -0.5), (_X, 0.5)])
_TRACK = rounded(Box(-0.54, -0.26, 0.54, 0.26), 0.26)
_WINGS = tuple(arc(Box(x, 0.22, x + 0.28, 0.54), 180, 360, 8) for x in (-0.28, 0))
_WAVES: Line = [(x / 20, 0.32 + 0.06 * math.cos(x * 0.9)) for x in range(-7, 8)]
_ROTOR: Line = [(-0.48, -0.24), (0.48, 0.24), (0.48, -0.24), (-0.48, 0.24), (-0.48, -0.24)]

_LINES: dict[str, tuple[Line, ...]] = {
    "armour": ([*_TRACK, _TRACK[0]],),
    "mechanized": (*_CROSS, [*_TRACK, _TRACK[0]]),
    "infantry": _CROSS,
    "cavalry": (_SLASH,),
    "airborne": (*_CROSS, *_WINGS),
    "air-landing": (*_CROSS, [(-0.2, -0.38), (0, -0.22), (0.2, -0.38)]),
    "mountain": _CROSS,
    "marine": (*_CROSS, _WAVES),
    "territorial": _CROSS,
}
_SOLIDS: dict[str, Line] = {
    "artillery": arc(Box(-0.2, -0.2, 0.2, 0.2)),
    "heliborne": _ROTOR,
    "mountain": [(-0.3, 0.5), (0, 0.14), (0.3, 0.5)],
    "territorial": [(-_X, -0.5), (0, 0), (-_X, 0.5)],
}
_LETTERS = {"special-forces": "SF", "headquarters": "HQ", "air": "AIR"}
SYMBOLS = frozenset({*_LINES, *_SOLIDS, *_LETTERS})


@SPRITES.keep
def _sign(symbol: str, height: int) -> Image.Image:
    width = max(1.1 / height, 0.075)
    size = 2 * math.ceil(height * _X) + 6, height + 6
    origin = -size[0] / height / 2, -size[1] / height / 2
    pen = Pen(Image.new("L", (size[0] * 4, size[1] * 4)), height * 4, origin)
    for line in (_FRAME, *_LINES.get(symbol, ())):
        pen.line(line, width)
    if symbol in _SOLIDS:
        pen.fill(_SOLIDS[symbol])
    return pen.image.reduce(4)


def draw_symbol(image: Image.Image, centre: Point, symbol: str, height: float, ink: Colour) -> None:
    stamp(image, _sign(symbol, max(4, round(height))), centre, ink)
    if symbol not in _LINES and symbol not in _SOLIDS:
        write(image, centre, _LETTERS.get(symbol, "?"), Font(height * 0.8, "Bold"), ink, "centre")
