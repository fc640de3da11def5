"""Counters and stacks as sprites, each one square die-cut card.

The sides differ without colour: the east's cards have a black edge, the west's a white one, and a
neutral's a broken one.
"""

import math

from PIL import Image

from fulda.engine.core.sides import Side

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box, dashes, placed, rounded
from ..drawing.lettering import Font, write
from ..drawing.pen import disc, fill, strokes, trimmed
from ..drawing.style import INK, NEUTRAL, SIDE, WHITE, Colour, mix
from .faces import draw_body
from .stacks import BRIEF, FULL, SIGN, Stack
from .states import chit, gravest_first

EDGE: dict[Side | None, Colour] = {"east": (26, 12, 12), "west": WHITE, None: (214, 212, 204)}
_CUT: dict[Side | None, Colour] = {
    "east": EDGE["east"],
    "west": mix(SIDE["west"], INK, 0.35),
    None: NEUTRAL,
}
_GREYBOARD: Colour = (196, 188, 170)
_IN_A_COLUMN = 4


def footprint(count: int, radius: float) -> Box:
    """Where a card lies about its hex's centre; a whole card leaves room for the hex's label."""
    if radius < SIGN:
        edges = -0.86, -0.86, 0.86, 0.86
    elif radius < BRIEF:
        edges = -0.78, -0.78, 0.78, 0.78
    elif radius < FULL:
        edges = -0.65, -0.55, 0.65, 0.75
    else:
        edges = (-0.65, -0.59, 0.65, 0.71) if count == 1 else (-0.68, -0.59, 0.68, 0.77)
    return Box(*(round(edge * radius) for edge in edges))


def edge_width(radius: int) -> int:
    """The smaller the card, the more of it is edge, which is all that then tells the side."""
    if radius < BRIEF:
        return max(2, round(radius * 0.19)) if radius > 5 else 1
    return round(radius * 0.1) if radius < FULL else round(2 + radius * 0.05)


def shown_states(stack: Stack, radius: int) -> list[str]:
    """All its units' badges on a whole card, and the gravest on a smaller one."""
    badges = gravest_first(badge for unit in stack.units for badge in unit.badges)
    return badges if radius >= FULL else badges[: (radius >= SIGN) + (radius >= BRIEF)]


def draw_blank(image: Image.Image, box: Box, side: Side | None, edge: float) -> None:
    """The card and its edge, with nothing printed on it."""
    corner, line = min(box.height * 0.05, edge), max(1, edge * 0.26)
    fill(image, rounded(box, corner, 3), _CUT[side])
    fill(image, rounded(box.grown(-line), corner * 0.7, 3), EDGE[side])
    if side is None and edge > 2:
        track = rounded(box.grown(-edge / 2), 0, 1)
        strokes(image, dashes([*track, track[0]], edge * 4), edge * 0.6, INK)


def card_room(radius: int) -> int:
    """The side of a square that holds any card."""
    return 2 * (round(radius * 1.15) + 6)


@SPRITES.keep
def _pile(side: Side | None, layers: int, radius: int) -> Image.Image:
    """A blank card on those beneath it, with their shadow."""
    half = card_room(radius) // 2
    image = Image.new("RGBA", (2 * half, 2 * half))
    box = Box(*(half + each for each in footprint(layers, radius)))
    step = max(1.5, radius * (0.034 if radius >= FULL else 0.08))
    fill(image, placed(rounded(box, box.height * 0.05, 3), (step * layers,) * 2), INK, 80)
    for layer in range(layers - 1, 0, -1):
        beneath = Box(*(each + step * layer for each in box))
        fill(image, rounded(beneath, box.height * 0.05, 3), _CUT[side])
        if radius >= SIGN:
            fill(image, rounded(beneath.grown(-1), box.height * 0.05, 3), _GREYBOARD)
    draw_blank(image, box, side, edge_width(radius))
    return image


@SPRITES.keep
def card(stack: Stack, radius: int) -> Image.Image:
    """A sprite to centre on the stack's hex."""
    half, count, edge = card_room(radius) // 2, len(stack.units), edge_width(radius)
    image = _pile(stack.side, min(count, 3), radius).copy()
    box = Box(*(half + each for each in footprint(count, radius)))
    inside = box.grown(-edge)
    body = Image.new("RGB", (max(1, int(inside.width)), max(1, int(inside.height))))
    draw_body(body, stack, radius)
    image.paste(body, (int(inside.left), int(inside.top)))
    for badge, spot in state_boxes(stack, radius).items():
        corner = round(half + spot.left - 1), round(half + spot.top - 1)
        image.alpha_composite(chit(badge, round(spot.width)), corner)
    if count > 1 and BRIEF <= radius < FULL:
        at = box.right + radius * 0.06, box.bottom - radius * 0.1
        disc(image, at, radius * 0.24, WHITE)
        disc(image, at, radius * 0.24 - 1, INK)
        write(image, at, str(count), Font(radius * 0.36, "Bold"), WHITE, "centre")
    return trimmed(image)


def state_boxes(stack: Stack, radius: int) -> dict[str, Box]:
    """Where each state's marker lies about the hex's centre: down the right edge, then the left."""
    box, badges = footprint(len(stack.units), radius), shown_states(stack, radius)
    rows = max(_IN_A_COLUMN, math.ceil(len(badges) / 2))
    if radius >= FULL:
        size = round(min(radius * (0.38 if len(badges) < rows else 0.34), box.height * 1.05 / rows))
    else:
        size = round(radius * (0.48 if radius >= BRIEF else 0.74))
    out = size * (0.2 if radius >= BRIEF else -0.1)
    # Level with the symbol, where a card has least to hide. A small one has only its corner free.
    level = box.centre[1] + size * 0.15 if radius >= FULL else box.top + size * 0.7
    top = level - size * (min(len(badges), rows) - 1) / 2
    edges = box.right + out, box.left - out
    return {
        badge: Box.about((edges[index // rows], top + index % rows * size), size, size)
        for index, badge in enumerate(badges)
    }
