"""What is printed on a card. A stack has a tab for each unit beneath, its top unit and a total."""

from PIL import Image

from ..drawing.geometry import Box, Point, placed, star
from ..drawing.lettering import Font, write
from ..drawing.pen import block, fill, stroke
from ..drawing.style import AMBER, INK, NEUTRAL, PAPER, SIDE, WHITE, Colour
from .stacks import BRIEF, FULL, SIGN, Stack, Unit
from .symbols import draw_symbol

MOST_HANDLES = 10

_TICK = [(-0.5, 0.0), (-0.12, 0.4), (0.55, -0.4)]
_SHIELD = [(-0.8, -1.0), (0.8, -1.0), (0.8, 0.4), (0.0, 1.15), (-0.8, 0.4)]
_WEDGE = [(-0.8, -0.6), (0.8, -0.6), (0.0, 0.8)]
_COVER: Colour = (190, 226, 170)
_LOSS: Colour = (150, 16, 24)


def draw_body(body: Image.Image, stack: Stack, radius: int) -> None:
    box, top = Box(0, 0, *body.size), stack.units[0]
    block(body, box, top.fill if radius >= SIGN else SIDE[stack.side] if stack.side else NEUTRAL)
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
        draw_symbol(body, box.centre, top.symbol, radius * 0.58, top.ink)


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
        font, foot, room = Font(radius * 0.35, "Bold"), 0.73, box.width * 0.8
        sign = radius * (0.21 if unit.kit else 0.29)
        write(body, (middle, level(0.155)), unit.handle, font, unit.ink, "centre", width=room)
        if unit.kit:
            # The equipment takes a second line, so the rest of the face closes up.
            _draw_kit(body, box._replace(top=level(0.58)), unit, radius)
            foot, height = 1, height * 0.84
        _draw_sign(body, (middle, level(0.57)), unit, sign)
        _draw_cover(body, (box.width * 0.145, level(0.53)), unit, radius * 0.13)
        if unit.quality:
            rank = star(5, 0.45) if unit.quality > 0 else _WEDGE
            at = box.width * 0.85, level(0.36 if unit.acted and not unit.kit else 0.52)
            fill(body, placed(rank, at, radius * 0.1), unit.ink)
        if unit.acted and not (unit.kit and unit.quality):
            tick = placed(_TICK, (box.width * 0.85, level(0.52)), radius * 0.17)
            stroke(body, tick, radius * 0.05, unit.ink)
    else:
        foot = 0.6 if height > radius * 0.45 else 1.0
        font = Font(min(radius * 0.36, height * foot * 0.9), "Bold")
        sign = min(radius * 0.245, height * foot * 0.55)
        _draw_sign(body, (box.width * 0.205, level(foot * 0.65)), unit, sign)
        if unit.reduced and foot == 1:
            unit = unit._replace(ink=draw_weakness(body, box._replace(left=box.width * 0.39)))
        at = box.width * 0.685, level(foot * 0.54)
        write(body, at, unit.handle, font, unit.ink, "centre", width=box.width * 0.55)
    if foot < 1:
        band = box._replace(top=level(foot))
        ink = draw_weakness(body, band) if unit.reduced else unit.ink
        font = Font(min(radius * 0.32, band.height * 1.02), "Bold")
        write(body, band.centre, unit.factors, font, ink, "centre", width=box.width * 0.8)


def _draw_kit(body: Image.Image, box: Box, unit: Unit, radius: float) -> None:
    """The strength, and beside it a line for each kind of equipment, its losses on a red tag."""
    ink = draw_weakness(body, box) if unit.reduced else unit.ink
    figure, font = unit.factors.partition(" ")[0], Font(radius * 0.46, "Black")
    write(body, (box.width * 0.2, box.centre[1] - radius * 0.02), figure, font, ink, "centre")
    left, right = box.width * 0.35, box.width * 0.93
    lines = [(0.47, 0.3)] if len(unit.kit) == 1 else [(0.26, 0.27), (0.72, 0.22)]
    for (name, losses), (share, size) in zip(unit.kit, lines, strict=False):
        y, room = box.top + box.height * share, right - left - (radius * 0.24 if losses else 0)
        taken = write(body, (left, y), name, Font(radius * size, "Bold"), ink, width=room)
        if losses:
            tag = Box.about((left + taken + radius * 0.13, y), radius * 0.23, radius * 0.21)
            block(body, tag.grown(1), WHITE)
            block(body, tag, _LOSS)
            font = Font(radius * 0.22, "Black")
            write(body, tag.centre, losses, font, WHITE, "centre", width=tag.width * 0.92)


def _draw_cover(body: Image.Image, centre: Point, unit: Unit, size: float) -> None:
    if unit.cover:
        fill(body, placed(_SHIELD, centre, size * 1.15), INK)
        fill(body, placed(_SHIELD, centre, size), _COVER)
        write(body, centre, str(unit.cover), Font(size * 1.7, "Black"), INK, "centre")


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
    best = max(units, key=lambda unit: unit.cover)
    _draw_cover(body, (width * 0.5, foot.centre[1]), best, row * 0.45)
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
