"""Counters and stacks as sprites, each one card.

The east's cards have cut corners and a dark rim, and the west's square corners and a white line.
A neutral's are grey-rimmed and round-cornered.
"""

import math

from PIL import Image

from fulda.engine.core.sides import Side

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, Point, placed, rounded
from ..drawing.lettering import Font, measure, write
from ..drawing.pen import Pen, disc, fill
from ..drawing.style import AMBER, INK, NEUTRAL, SIDE, WHITE, mix
from .faces import draw_body
from .stacks import BRIEF, FULL, SIGN, Stack


def footprint(count: int, radius: float) -> Box:
    """Where a card lies about its hex's centre; a whole card leaves room for the hex's label."""
    if radius < SIGN:
        edges = -0.9, -0.9, 0.9, 0.9
    elif radius < BRIEF:
        edges = -0.86, -0.78, 0.86, 0.78
    elif radius < FULL:
        edges = -0.66, -0.5, 0.66, 0.72
    else:
        edges = (-0.62, -0.59, 0.62, 0.63) if count == 1 else (-0.67, -0.59, 0.67, 0.79)
    return Box(*(round(edge * radius) for edge in edges))


def _outline(side: Side | None, box: Box, cut: float) -> list[Point]:
    if side is None:
        return rounded(box, cut * 1.1, 6)
    return rounded(box, cut, 1) if side == "east" else rounded(box, cut * 0.2, 3)


@SPRITES.keep
def card(stack: Stack, radius: int) -> Image.Image:
    """A sprite to centre on the stack's hex."""
    half = round(radius * 1.15) + 6
    image = Image.new("RGBA", (2 * half, 2 * half))
    count, side = len(stack.units), stack.side
    left, top, right, bottom = footprint(count, radius)
    box = Box(left + half, top + half, right + half, bottom + half)
    cut = radius * (0.55 if radius < BRIEF else 0.24 if radius < FULL or count == 1 else 0.15)
    # The smaller the card, the more of it is the side's colour, which is all that then reads.
    edge = (
        1 if radius < SIGN else round(radius * 0.17) if radius < BRIEF else round(2 + radius / 80)
    )
    rim = edge + (0 if radius < BRIEF else round(radius / 55))
    step = max(1.5, radius * (0.028 if radius >= FULL else 0.08))
    dark = mix(SIDE[side] if side else NEUTRAL, INK, 0.15 if radius < BRIEF else 0.4)
    layers = min(count, 3)
    fill(image, placed(_outline(side, box, cut), (step * layers,) * 2), INK, 60)
    if radius < BRIEF:
        fill(image, _outline(side, box.grown(1.5), cut + 1), WHITE)
    for layer in reversed(range(layers)):
        shift = (step * layer, step * layer)
        fill(image, placed(_outline(side, box, cut), shift), dark)
        if layer and radius >= SIGN:
            colour = mix(stack.units[layer].fill, WHITE, 0.5)
            fill(image, placed(_outline(side, box.grown(-1), cut), shift), colour)
    if side == "west":
        fill(image, _outline(side, box.grown(-edge), cut), WHITE)
    inside = box.grown(-rim)
    body = Image.new("RGB", (max(1, int(inside.width)), max(1, int(inside.height))))
    draw_body(body, stack, radius)
    mask = Pen(Image.new("L", (body.width * 4, body.height * 4)), 4)
    mask.fill(_outline(side, Box(0, 0, *body.size), max(0, cut - rim * 0.6)))
    image.paste(body, (int(inside.left), int(inside.top)), mask.image.reduce(4))
    _draw_flags(image, box, stack, radius)
    return image


def _draw_flags(image: Image.Image, box: Box, stack: Stack, radius: int) -> None:
    badges = list(dict.fromkeys(badge for unit in stack.units for badge in unit.badges))
    if badges and radius >= FULL:
        font, longest = Font(radius * 0.21, "Black"), box.height * 0.8
        # More than fit on one flag go on a second, so that none is squeezed out of reading.
        cut = len(badges) if measure(" ".join(badges), font) < longest * 1.2 else -len(badges) // 2
        flags = filter(None, (" ".join(badges[:cut]), " ".join(badges[cut:])))
        for index, text in enumerate(flags):
            length = min(measure(text, font), longest)
            at = box.right + radius * (0.09 + 0.25 * index), image.height / 2
            flag = Box.about(at, radius * 0.23, length + radius * 0.12)
            fill(image, rounded(flag.grown(1.5), radius * 0.06), INK)
            fill(image, rounded(flag, radius * 0.05), AMBER)
            write(image, flag.centre, text, font, INK, "centre", width=length, angle=math.pi / 2)
    elif badges and radius >= SIGN:
        disc(image, (box.left + 1, box.centre[1]), radius * 0.2 + 1, INK)
        disc(image, (box.left + 1, box.centre[1]), radius * 0.2, AMBER)
    if len(stack.units) > 1 and BRIEF <= radius < FULL:
        at = box.right + radius * 0.08, box.centre[1]
        disc(image, at, radius * 0.22, INK)
        write(image, at, str(len(stack.units)), Font(radius * 0.34, "Bold"), AMBER, "centre")
