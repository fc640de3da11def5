"""Supply sources: a ring round the hex, which shows even under a stack, and whose it is."""

from PIL import Image

from fulda.engine.core.board import Cell

from . import grid
from .cache import SPRITES
from .curves import Box, placed
from .lettering import Font, measure, write
from .pen import block, finished, sprite_pen
from .style import COMMAND, PAPER

_PREFIX = "source-"
_LARGE = 36
"""The least hex radius at which the nations fit at the foot of the hex."""


def nations_supplied(cell: Cell) -> tuple[str, ...]:
    return tuple(sorted(f.removeprefix(_PREFIX) for f in cell.features if f.startswith(_PREFIX)))


@SPRITES.keep
def source_sign(nations: tuple[str, ...], radius: int, pointed: bool) -> Image.Image:
    """To be stamped on a hex's centre."""
    pen, ring = sprite_pen(2 * radius, radius), placed(grid.hexagon(pointed), (0, 0), 0.9)
    large = radius >= _LARGE
    if nations and not large:
        pen.fill(ring, COMMAND)
    pen.line(ring, max(0.1, 3 / radius), COMMAND)
    image = finished(pen)
    if not nations:
        return image
    font = Font(radius * (0.27 if large else 0.95 if len(nations) == 1 else 0.72), "Bold")
    # A small hex has room for two lines.
    half = len(nations) if large else (len(nations) + 1) // 2
    lines = [" ".join(part) for part in (nations[:half], nations[half:]) if part]
    for index, text in enumerate(lines):
        width = min(measure(text, font), radius * (1.0 if large else 1.3))
        drop = radius * 0.64 if large else (index - (len(lines) - 1) / 2) * font.size * 0.9
        if large:
            block(image, Box.about((radius, radius + drop), width + 8, font.size * 1.1), COMMAND)
        write(image, (radius, radius + drop), text, font, PAPER, "centre", width=width)
    return image
