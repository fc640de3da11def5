"""Supply sources: a ring round the hex, which shows even under a stack, and whose it is."""

from PIL import Image

from fulda.engine.core.board import Cell

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, placed
from ..drawing.lettering import Font, measure, write
from ..drawing.pen import SpritePen, block
from ..drawing.style import COMMAND, PAPER
from . import grid

_PREFIX = "source-"
_LARGE = 36
"""The least hex radius at which the nations fit at the foot of the hex."""


def nations_supplied(cell: Cell) -> tuple[str, ...]:
    return tuple(sorted(f.removeprefix(_PREFIX) for f in cell.features if f.startswith(_PREFIX)))


def nations_box(radius: int) -> Box:
    """Where the nations are written, in pixels from the hex's centre."""
    if radius >= _LARGE:
        return Box.about((0, radius * 0.68), radius, radius * 0.3)
    return Box.about((0, 0), radius * 1.3, radius * 1.3)


@SPRITES.keep
def _ring(radius: int, pointed: bool, filled: bool) -> Image.Image:
    pen, ring = SpritePen(2 * radius, radius), placed(grid.hexagon(pointed), (0, 0), 0.96)
    if filled:
        pen.fill(ring, COMMAND)
    pen.line(ring, max(0.08, 3 / radius), COMMAND)
    return pen.finished()


def source_swatch(radius: int, pointed: bool) -> Image.Image:
    """For the key of a map whose hexes have this radius."""
    return _ring(19, pointed, radius < _LARGE)


@SPRITES.keep
def source_sign(nations: tuple[str, ...], radius: int, pointed: bool) -> Image.Image:
    """To be stamped on a hex's centre."""
    large = radius >= _LARGE
    image = _ring(radius, pointed, not large).copy()
    font = Font(radius * (0.27 if large else 0.95 if len(nations) == 1 else 0.72), "Bold")
    # A small hex has room for two lines.
    half = len(nations) if large else (len(nations) + 1) // 2
    lines = [" ".join(part) for part in (nations[:half], nations[half:]) if part]
    room = nations_box(radius)
    for index, text in enumerate(lines):
        width = min(measure(text, font), room.width)
        at = radius, radius + room.centre[1] + (index - (len(lines) - 1) / 2) * font.size * 0.9
        if large:
            block(image, Box.about(at, width + 8, room.height), COMMAND)
        write(image, at, text, font, PAPER, "centre", width=width)
    return image
