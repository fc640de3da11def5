"""Counters and stacks. A stack is one card: a tab for each unit beneath, the top unit, the total.

The east's cards have cut corners and a dark rim, and the west's square corners and a white one.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.sides import Side
from fulda.engine.core.view import Face, Livery

from .cache import SPRITES
from .curves import Box, Point, placed, rounded
from .lettering import Font, measure, write
from .pen import Pen, block, disc, fill, stroke
from .style import AMBER, INK, PAPER, SIDE, WHITE, Colour, colour_of, mix
from .symbols import draw_symbol

FULL, BRIEF, SIGN = 52, 28, 13
"""The least hex radius in pixels for a whole card, for a handle and strength, and for a symbol."""
MOST_HANDLES = 10

_SPENT: Colour = (168, 168, 164)
_TICK = [(-0.5, 0.0), (-0.12, 0.4), (0.55, -0.4)]


class Unit(NamedTuple):
    """What a counter shows of a face; hashable, to key its sprite."""

    handle: str
    symbol: str
    size: str
    factors: str
    fill: Colour
    ink: Colour
    reduced: bool = False
    acted: bool = False
    badges: tuple[str, ...] = ()


class Stack(NamedTuple):
    side: Side
    units: tuple[Unit, ...]
    total: str


def stack_of(faces: Sequence[Face], liveries: Mapping[str, Livery]) -> Stack:
    """The strongest unit goes on top."""
    ordered = sorted(faces, key=lambda face: (-face.attack - face.defence, face.handle))
    total = f"{sum(face.attack for face in faces)}-{sum(face.defence for face in faces)}"
    if any("?" in face.factors for face in faces):
        total = "?" if total == "0-0" else f"{total}?"
    return Stack(faces[0].side, tuple(_unit(face, liveries) for face in ordered), total)


def _unit(face: Face, liveries: Mapping[str, Livery]) -> Unit:
    ground, ink = SIDE[face.side], WHITE
    if livery := liveries.get(face.livery):
        ground, ink = colour_of(livery.fill, ground), colour_of(livery.ink, ink)
    if face.acted:
        ground = mix(ground, _SPENT, 0.68)
        ink = INK if sum(ground) > 380 else WHITE
    states = face.reduced, face.acted, tuple(face.badges)
    return Unit(face.handle, face.symbol, face.size, face.factors, ground, ink, *states)


def footprint(count: int, radius: float) -> Box:
    """Where a card lies about its hex's centre; a whole card leaves room for the hex's label."""
    if radius < BRIEF:
        edges = -0.68, -0.62, 0.68, 0.62
    elif radius < FULL:
        edges = -0.66, -0.5, 0.66, 0.72
    else:
        edges = (-0.6, -0.59, 0.6, 0.57) if count == 1 else (-0.67, -0.59, 0.67, 0.79)
    return Box(*(round(edge * radius) for edge in edges))


def _outline(side: Side, box: Box, cut: float) -> list[Point]:
    return rounded(box, cut, 1) if side == "east" else rounded(box, cut * 0.2, 3)


@SPRITES.keep
def card(stack: Stack, radius: int) -> Image.Image:
    """A sprite to centre on the stack's hex."""
    half = radius + 3
    image = Image.new("RGBA", (2 * half, 2 * half))
    count, side = len(stack.units), stack.side
    left, top, right, bottom = footprint(count, radius)
    box = Box(left + half, top + half, right + half, bottom + half)
    cut = radius * (0.4 if radius < BRIEF else 0.24 if radius < FULL or count == 1 else 0.15)
    rim = max(1, round(radius * 0.035))
    step = max(1.5, radius * (0.03 if radius >= FULL else 0.08))
    edge, inner = mix(SIDE[side], INK, 0.55), WHITE if side == "west" else mix(SIDE[side], INK, 0.7)
    layers = min(count, 3)
    fill(image, placed(_outline(side, box, cut), (step * layers,) * 2), INK, 60)
    for layer in reversed(range(layers)):
        shift = (step * layer, step * layer)
        fill(image, placed(_outline(side, box, cut), shift), edge)
        colour = mix(stack.units[layer].fill, WHITE, 0.45) if layer else inner
        if radius >= SIGN:
            fill(image, placed(_outline(side, box.grown(-max(1, rim / 2)), cut), shift), colour)
    inside = box.grown(-rim - (radius >= SIGN))
    body = Image.new("RGB", (max(1, int(inside.width)), max(1, int(inside.height))))
    _draw_body(body, stack, radius)
    mask = Pen(Image.new("L", (body.width * 4, body.height * 4)), 4)
    mask.fill(_outline(side, Box(0, 0, *body.size), max(0, cut - rim * 0.6)))
    image.paste(body, (int(inside.left), int(inside.top)), mask.image.reduce(4))
    _draw_flags(image, box, stack, radius)
    return image


def _draw_body(body: Image.Image, stack: Stack, radius: int) -> None:
    box, top = Box(0, 0, *body.size), stack.units[0]
    block(body, box, top.fill)
    if radius >= FULL and len(stack.units) > 1:
        _draw_roster(body, stack)
    elif radius >= FULL:
        _draw_face(body, box, top, radius)
    elif radius >= BRIEF:
        foot = Box(0, box.height * 0.52, box.width, box.height)
        font, room = Font(radius * 0.47, "Bold"), box.width * 0.9
        write(
            body, (box.width / 2, foot.top * 0.55), top.handle, font, top.ink, "centre", width=room
        )
        ink = draw_weakness(body, foot) if any(unit.reduced for unit in stack.units) else top.ink
        write(body, foot.centre, stack.total, font, ink, "centre", width=room * 0.9)
    elif radius >= SIGN:
        draw_symbol(body, box.centre, top.symbol, radius * 0.5, top.ink)


def draw_weakness(body: Image.Image, box: Box) -> Colour:
    """Lays the pale, hatched band of a reduced unit, and returns the ink to use on it."""
    band = Image.new("RGB", (round(box.width), round(box.bottom) - round(box.top)), PAPER)
    for x in range(-band.height, band.width, max(4, band.height // 2)):
        stroke(band, [(x, band.height), (x + band.height, 0)], band.height / 7, (240, 204, 190))
    body.paste(band, (round(box.left), round(box.top)))
    return INK


def _draw_face(body: Image.Image, box: Box, unit: Unit, radius: float) -> None:
    """One unit, laid out for the height that it has."""
    block(body, box, unit.fill)
    middle, height = box.centre[0], box.height

    def level(share: float) -> float:
        return box.top + height * share

    if height > radius:
        font, foot, room = Font(radius * 0.36, "Bold"), 0.71, box.width * 0.8
        write(body, (middle, level(0.17)), unit.handle, font, unit.ink, "centre", width=room)
        _draw_sign(body, (middle, level(0.555)), unit, radius * 0.27)
        if unit.acted:
            tick = placed(_TICK, (box.width * 0.85, level(0.52)), radius * 0.17)
            stroke(body, tick, radius * 0.05, unit.ink)
    else:
        foot = 0.6 if height > radius * 0.45 else 1.0
        font = Font(min(radius * 0.36, height * foot * 0.9), "Bold")
        sign = min(radius * 0.24, height * foot * 0.55)
        _draw_sign(body, (box.width * 0.21, level(foot * 0.64)), unit, sign)
        if unit.reduced and foot == 1:
            unit = unit._replace(ink=draw_weakness(body, box._replace(left=box.width * 0.39)))
        at = box.width * 0.685, level(foot * 0.54)
        write(body, at, unit.handle, font, unit.ink, "centre", width=box.width * 0.55)
    if foot < 1:
        band = box._replace(top=level(foot))
        ink = draw_weakness(body, band) if unit.reduced else unit.ink
        font = Font(min(radius * 0.32, band.height * 1.02), "Bold")
        write(body, band.centre, unit.factors, font, ink, "centre", width=box.width * 0.8)


def _draw_sign(body: Image.Image, centre: Point, unit: Unit, height: float) -> None:
    draw_symbol(body, centre, unit.symbol, height, unit.ink)
    at = centre[0], centre[1] - height * 0.76
    write(body, at, unit.size, Font(height * 0.48, "Black"), unit.ink, "centre")


def _draw_roster(body: Image.Image, stack: Stack) -> None:
    width, height = body.size
    row, units = height / 6, stack.units
    with_face = len(units) <= 7
    tabs = units[1:] if with_face else units
    if len(tabs) > MOST_HANDLES:
        more = Unit(f"+{len(tabs) - MOST_HANDLES + 1}", "", "", "", INK, WHITE)
        tabs = (*tabs[: MOST_HANDLES - 1], more)
    rows = (len(tabs) + 1) // 2
    foot = Box(0, height - row * 1.1, width, height)
    pitch = row * (1.15 if rows == 1 else 1.05) if with_face else foot.top / rows
    block(body, Box(0, 0, width, height), INK)
    odd = len(tabs) % 2
    for index, unit in enumerate(tabs):
        line, column = divmod(index + (odd if index else 0), 2)
        left, right = (
            (0, width) if odd and not index else ((0, width / 2 - 1), (width / 2, width))[column]
        )
        _draw_tab(
            body,
            Box(left, line * pitch, right, (line + 1) * pitch - 1),
            unit,
            right == width and not left,
        )
    if with_face:
        _draw_face(body, Box(0, rows * pitch + 1, width, foot.top), units[0], width / 1.25)
    count = Font(row * 0.95, "Medium")
    taken = write(body, (width * 0.1, foot.centre[1]), f"×{len(units)}", count, AMBER)
    at, room = (width * 0.9, foot.centre[1]), width * 0.75 - taken
    write(body, at, stack.total, Font(row * 1.15, "Bold"), WHITE, "right", width=room)


def _draw_tab(body: Image.Image, box: Box, unit: Unit, wide: bool) -> None:
    block(body, box, unit.fill)
    ink = draw_weakness(body, box) if unit.reduced else unit.ink
    font, y = Font(min(box.height * 1.04, body.height * 0.2), "Bold"), box.centre[1]
    if wide and unit.factors:
        room = box.width * 0.82
        taken = write(body, (box.width * 0.08, y), unit.handle, font, ink, width=room * 0.55)
        small = Font(font.size * 0.8, "Medium")
        write(
            body,
            (box.width * 0.93, y),
            unit.factors,
            small,
            ink,
            "right",
            width=room * 0.96 - taken,
        )
    else:
        write(body, box.centre, unit.handle, font, ink, "centre", width=box.width * 0.88)
    if unit.badges:
        block(body, box._replace(top=box.bottom - max(2, box.height * 0.12)), AMBER)


def _draw_flags(image: Image.Image, box: Box, stack: Stack, radius: int) -> None:
    badges = " ".join(dict.fromkeys(badge for unit in stack.units for badge in unit.badges))
    if badges and radius >= FULL:
        font = Font(radius * 0.21, "Black")
        length = min(measure(badges, font), box.height * 0.8)
        flag = Box.about(
            (box.right + radius * 0.09, image.height / 2), radius * 0.23, length + radius * 0.12
        )
        fill(image, rounded(flag.grown(1.5), radius * 0.06), INK)
        fill(image, rounded(flag, radius * 0.05), AMBER)
        write(image, flag.centre, badges, font, INK, "centre", width=length, angle=math.pi / 2)
    elif badges and radius >= SIGN:
        disc(image, (box.left + 1, box.centre[1]), radius * 0.2 + 1, INK)
        disc(image, (box.left + 1, box.centre[1]), radius * 0.2, AMBER)
    if len(stack.units) > 1 and BRIEF <= radius < FULL:
        at = box.right + radius * 0.08, box.centre[1]
        disc(image, at, radius * 0.22, INK)
        write(image, at, str(len(stack.units)), Font(radius * 0.34, "Bold"), AMBER, "centre")
