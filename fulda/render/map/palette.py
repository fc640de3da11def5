"""The ground's colours. Every pixel of a tile is one of `COLOURS`."""

import zlib
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.board import Cell

from ..drawing.style import (
    AUTOBAHN,
    BORDER,
    COMMAND,
    INK,
    LAND,
    OFF_MAP,
    PAPER,
    RIVER,
    ROAD,
    SEA,
    SHALLOWS,
    SOFT_INK,
    WATER_INK,
    Colour,
    mix,
)

LEVELS = 11
"""Of light. The middle one is level ground."""

_SHADOW: Colour = (66, 58, 66)
_SUN: Colour = (255, 252, 236)


class Surface(NamedTuple):
    tint: Colour
    tones: tuple[int, ...] = (0,) * LEVELS
    """At each level of light, the percentage of shadow (negative) or sun."""

    def colour(self, level: int) -> Colour:
        tone = self.tones[level]
        return mix(self.tint, _SUN if tone > 0 else _SHADOW, abs(tone) / 100)


_PLAIN = (-8, -8, -8, -4, -4, 0, 0, 0, 0, 0, 0)
_HILLS = (-21, -21, -15, -10, -5, 0, 14, 14, 28, 28, 28)
_PEAKS = (-38, -30, -22, -15, -8, 0, 12, 24, 36, 48, 48)
_WOODS = (-16, -16, -16, -8, -8, 0, 0, 14, 14, 14, 14)
_STEEP_WOODS = (-34, -34, -22, -22, -10, 0, 0, 16, 16, 32, 32)

# Each is painted over those before it.
LANDFORMS = {
    "clear": Surface(LAND, _PLAIN),
    "desert": Surface((248, 226, 174), _PLAIN),
    "polder": Surface((222, 236, 204)),
    "heath": Surface((234, 216, 220)),
    "marsh": Surface((204, 226, 214)),
    "spare 0": Surface((218, 214, 232)),
    "spare 1": Surface((238, 232, 176)),
    "spare 2": Surface((240, 208, 200)),
    "wilderness": Surface((221, 222, 212)),
    "rough-wilderness": Surface((202, 208, 206), _WOODS),
    "rough": Surface((228, 220, 178), _HILLS),
    "pass": Surface((232, 204, 172), _WOODS),
    "mountain": Surface((208, 186, 158), _PEAKS),
}
# What each landform becomes under trees. Any other becomes as clear ground does.
WOODED = {
    "clear": Surface((186, 210, 160), _PLAIN),
    "wilderness": Surface((172, 198, 184)),
    "rough": Surface((178, 196, 140), _HILLS),
    "mountain": Surface((150, 168, 124), _STEEP_WOODS),
}
UNPLAYED = Surface((214, 224, 222))
"""Land in a sea hex."""
SURFACES = (*LANDFORMS.values(), *WOODED.values(), UNPLAYED)

DEPTHS = (SHALLOWS, mix(SHALLOWS, SEA, 0.35), mix(SHALLOWS, SEA, 0.7), SEA)
WATER_BEYOND: Colour = (196, 206, 210)
MAJOR_RIVER = mix(RIVER, WATER_INK, 0.45)
HIGHWAY: Colour = (240, 196, 120)
TREE: Colour = (108, 144, 100)
HILL: Colour = (140, 116, 88)
PEAK = mix(HILL, INK, 0.35)


class Masonry(NamedTuple):
    street: Colour
    block: Colour
    ink: Colour


BRICK = Masonry((240, 220, 200), (206, 156, 136), (166, 114, 98))
SOOT = Masonry((222, 218, 212), (160, 154, 156), SOFT_INK)

_SYNONYMS = {"woods": "forest", "swamp": "marsh"}
_WOODLANDS = {"forest": "clear", "wooded-rough": "rough", "wooded-wilderness": "wilderness"}
_NO_LANDFORM = ("sea", "town", "city", "industrial city", "oil city")


def usual(terrain: str) -> str:
    """The name that the pictures know a title's terrain by."""
    return _SYNONYMS.get(terrain, terrain)


def wooded(terrain: str) -> bool:
    return usual(terrain) in _WOODLANDS


def landform(terrain: str) -> str:
    """What lies beneath any trees and houses."""
    terrain = _WOODLANDS.get(usual(terrain), usual(terrain))
    if terrain in _NO_LANDFORM:
        return "clear"
    return terrain if terrain in LANDFORMS else f"spare {zlib.crc32(terrain.encode()) % 3}"


def landform_of(cell: Cell) -> str:
    first = landform(cell.terrain)
    return landform(cell.secondary) if first == "clear" and cell.secondary else first


def _colours() -> tuple[Colour, ...]:
    ground = [surface.colour(level) for surface in SURFACES for level in range(LEVELS)]
    water = [*DEPTHS, WATER_BEYOND, RIVER, MAJOR_RIVER, WATER_INK]
    inks = [
        OFF_MAP,
        INK,
        SOFT_INK,
        PAPER,
        BORDER,
        COMMAND,
        ROAD,
        AUTOBAHN,
        HIGHWAY,
        TREE,
        HILL,
        PEAK,
    ]
    level = ("clear", "desert", "polder", "heath", "marsh", "wilderness")
    grid = [mix(tint, INK, 0.15) for tint in (SEA, *(LANDFORMS[name].tint for name in level))]
    # The soft edges of lines and signs.
    edges = [mix(ink, LAND, share) for ink in (RIVER, BORDER, COMMAND) for share in (0.35, 0.7)]
    edges += [mix(RIVER, SHALLOWS, 0.5), mix(RIVER, TREE, 0.5), mix(ROAD, HIGHWAY, 0.5)]
    edges += [mix(*BRICK[:2], 0.5), mix(*SOOT[:2], 0.5), mix(SOFT_INK, PAPER, 0.25)]
    edges += [mix(BORDER, INK, 0.35), mix(BORDER, LANDFORMS["rough"].tint, 0.75)]
    return tuple(dict.fromkeys([*ground, *water, *BRICK, *SOOT, *inks, *grid, *edges]))


COLOURS = _colours()
PALETTE = bytes(value for colour in COLOURS for value in colour)


def indexed(image: Image.Image) -> Image.Image:
    """Each pixel as the number of the nearest of `COLOURS`."""
    model = Image.new("P", (1, 1))
    model.putpalette(PALETTE)
    found = image.quantize(palette=model, dither=Image.Dither.NONE)
    return Image.frombytes("L", found.size, found.tobytes())


def coloured(numbers: Image.Image, palette: bytes = PALETTE) -> Image.Image:
    """Uses up `numbers`."""
    numbers.putpalette(palette)
    return numbers.convert("RGB")
