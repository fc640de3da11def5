"""The chance of winning through a game, with each side's share in its own colour."""

import math

from ..drawing.encode import png
from ..drawing.geometry import Box, dashes, pieces
from ..drawing.lettering import Font, write
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import block, disc, fill, strokes
from ..drawing.style import INK, PAPER, SIDE, SOFT_INK, STRIPE, mix
from ..specs import ChanceSpec, Picture

_HEIGHT = 860
# A phone shows the page at a third of its size, so nothing is smaller than this.
_SMALL, _NAME = Font(36), Font(48, "Bold")


def draw_chance(spec: ChanceSpec) -> list[Picture]:
    image = page("The chance of winning", _HEIGHT, spec.subtitle)
    box = Box(MARGIN + 110, BAND + 90, CHART_WIDTH - MARGIN - 20, BAND + _HEIGHT - 160)

    def at(turn: float, chance: float) -> tuple[float, float]:
        return box.left + box.width * turn / spec.turns, box.bottom - box.height * chance

    line = [at(*point) for point in spec.points]
    (left, _), (right, _) = line[0], line[-1]
    block(image, box, STRIPE)
    for colour, edge in ((SIDE["east"], box.bottom), (SIDE["west"], box.top)):
        fill(image, [(left, edge), *line, (right, edge)], mix(colour, PAPER, 0.7))
    every = math.ceil(spec.turns / 10)
    for turn in range(0, spec.turns, every):
        x = at(turn, 0)[0]
        block(image, Box(x - 1, box.top, x + 1, box.bottom + 16), SOFT_INK)
        label = f"Turn {turn + 1}" if spec.turns <= 8 or not turn else str(turn + 1)
        write(image, (at(turn + 0.5, 0)[0], box.bottom + 44), label, _SMALL, SOFT_INK, "centre")
    strokes(image, dashes([at(0, 0.5), at(spec.turns, 0.5)], 28), 3, SOFT_INK)
    for chance in (0, 0.25, 0.5, 0.75, 1):
        write(image, (box.left - 16, at(0, chance)[1]), f"{chance:.0%}", _SMALL, SOFT_INK, "right")
    strokes(image, pieces(line, 1), 9, INK)
    for point in line:
        disc(image, point, 9, INK)
    heading = f"{spec.names['east']} chance"
    write(image, (box.left, box.top - 48), heading, _NAME, SIDE["east"])
    rest = f"The rest is {spec.names['west']}"
    write(image, (box.right, box.top - 48), rest, _SMALL, SIDE["west"], "right")
    note = "The staff's estimate, checked against its own games. A draw counts as half."
    write(image, (MARGIN, box.bottom + 115), note, _SMALL, SOFT_INK, width=CHART_WIDTH - 2 * MARGIN)
    return [png("chance", f"The chance of winning. {spec.description}", image)]
