"""What is printed on a card. A stack has a tab for each unit beneath, its top unit and a total."""

from PIL import Image

from ..drawing.geometry import Box, Point, placed, star
from ..drawing.lettering import Font, write
from ..drawing.pen import block, fill, stroke
from ..drawing.style import INK, NEUTRAL, PAPER, SIDE, WHITE, Colour
from .stacks import BRIEF, FULL, SIGN, Stack, Unit
from .states import gravest_first, state_of
from .symbols import ASPECT, draw_symbol

MOST_HANDLES = 10

_TICK = [(-0.5, 0.0), (-0.12, 0.4), (0.55, -0.4)]
_SHIELD = [(-0.8, -1.0), (0.8, -1.0), (0.8, 0.4), (0.0, 1.15), (-0.8, 0.4)]
_WEDGE = [(-0.8, -0.6), (0.8, -0.6), (0.0, 0.8)]
_COVER: Colour = (190, 226, 170)
_LOSS: Colour = (150, 16, 24)
_THREE_LINES = 40
"""The least radius at which a brief card has room for its symbol too."""


def draw_body(body: Image.Image, stack: Stack, radius: int) -> None:
    box, top = Box(0, 0, *body.size), stack.units[0]
    block(body, box, top.fill if radius >= SIGN else SIDE[stack.side] if stack.side else NEUTRAL)
    if radius >= FULL and len(stack.units) > 1:
        _draw_roster(body, stack)
    elif radius >= FULL:
        _draw_face(body, box, top)
    elif radius >= BRIEF:
        _draw_brief(body, box, stack, radius >= _THREE_LINES)
    elif radius >= SIGN:
        draw_symbol(body, box.centre, top.symbol, box.width * 0.56, top.ink)


def draw_weakness(body: Image.Image, box: Box) -> Colour:
    """Lays the pale, hatched band of a reduced unit, and returns the ink to use on it."""
    band = Image.new("RGB", (round(box.width), round(box.bottom) - round(box.top)), PAPER)
    for x in range(-band.height, band.width, max(4, band.height // 2)):
        stroke(band, [(x, band.height), (x + band.height, 0)], band.height / 7, (240, 204, 190))
    body.paste(band, (round(box.left), round(box.top)))
    return INK


def draw_cover(body: Image.Image, centre: Point, cover: int, size: float) -> None:
    if cover:
        fill(body, placed(_SHIELD, centre, size * 1.15), INK)
        fill(body, placed(_SHIELD, centre, size), _COVER)
        write(body, centre, str(cover), Font(size * 1.7, "Black"), INK, "centre")


def draw_quality(body: Image.Image, centre: Point, quality: int, size: float, ink: Colour) -> None:
    if quality:
        fill(body, placed(star(5, 0.45) if quality > 0 else _WEDGE, centre, size), ink)


def draw_tick(body: Image.Image, centre: Point, size: float, ink: Colour) -> None:
    stroke(body, placed(_TICK, centre, size), size * 0.3, ink)


def draw_losses(body: Image.Image, tag: Box, losses: str) -> None:
    block(body, tag.grown(1), WHITE)
    block(body, tag, _LOSS)
    font = Font(tag.height * 1.05, "Black")
    write(body, tag.centre, losses, font, WHITE, "centre", width=tag.width * 0.92)


def _draw_brief(body: Image.Image, box: Box, stack: Stack, signed: bool) -> None:
    top, size, middle = stack.units[0], box.width, box.centre[0]
    foot = box._replace(top=size * (0.66 if signed else 0.52))
    font = Font(size * (0.35 if signed else 0.45), "Bold")
    at = middle, size * (0.17 if signed else 0.28)
    write(body, at, top.handle, font, top.ink, "centre", width=size * 0.92)
    if signed:
        _draw_frame(body, (middle, size * 0.49), top, size * 0.28)
    ink = draw_weakness(body, foot) if any(unit.reduced for unit in stack.units) else top.ink
    write(body, foot.centre, stack.total, font, ink, "centre", width=size * 0.86)


def _draw_face(body: Image.Image, box: Box, unit: Unit) -> None:
    """A lone unit, as a printed counter has it: name, echelon, symbol, and factors at the foot."""
    size, middle = box.width, box.centre[0]
    font = Font(size * 0.25, "Bold")
    write(body, (middle, size * 0.125), unit.handle, font, unit.ink, "centre", width=size * 0.8)
    # Equipment takes two lines, so the symbol closes up.
    level, height = (0.475, 0.24) if unit.kit else (0.525, 0.3)
    _draw_sign(body, (middle, size * level), unit, size * height)
    draw_cover(body, (size * 0.135, size * (level - 0.02)), unit.cover, size * 0.115)
    beside = [level - 0.11, level + 0.06] if unit.quality and unit.acted else [level] * 2
    draw_quality(body, (size * 0.83, size * beside[0]), unit.quality, size * 0.085, unit.ink)
    if unit.acted:
        draw_tick(body, (size * 0.84, size * beside[1]), size * 0.14, unit.ink)
    foot = box._replace(top=size * (0.62 if unit.kit else 0.7))
    ink = draw_weakness(body, foot) if unit.reduced else unit.ink
    if unit.kit:
        _draw_kit(body, foot, unit, ink)
    else:
        font = Font(size * 0.32, "Black")
        write(body, foot.centre, unit.factors, font, ink, "centre", width=size * 0.94)


def _draw_kit(body: Image.Image, box: Box, unit: Unit, ink: Colour) -> None:
    """The strength, and beside it a line for each kind of equipment, its losses on a red tag."""
    size, figure = box.width, unit.factors.partition(" ")[0]
    font = Font(size * 0.42, "Black")
    write(body, (size * 0.17, box.centre[1]), figure, font, ink, "centre", width=size * 0.3)
    left, right = size * 0.34, size * 0.97
    lines = [(0.5, 0.26)] if len(unit.kit) == 1 else [(0.28, 0.22), (0.75, 0.19)]
    for (name, losses), (share, letters) in zip(unit.kit, lines, strict=False):
        y, room = box.top + box.height * share, right - left - (size * 0.21 if losses else 0)
        taken = write(body, (left, y), name, Font(size * letters, "Bold"), ink, width=room)
        if losses:
            tag = Box.about((left + taken + size * 0.115, y), size * 0.19, size * 0.17)
            draw_losses(body, tag, losses)


def _draw_frame(body: Image.Image, centre: Point, unit: Unit, height: float) -> None:
    """Black on white on every nation's colour, so that the arm reads the same on all."""
    block(body, Box.about(centre, height * ASPECT, height), PAPER)
    draw_symbol(body, centre, unit.symbol, height, unit.ink if unit.acted else INK)


def _draw_sign(body: Image.Image, centre: Point, unit: Unit, height: float) -> None:
    _draw_frame(body, centre, unit, height)
    at = centre[0], centre[1] - height * 0.73
    font = Font(height * 0.48, "Black")
    write(body, at, unit.size, font, unit.ink, "centre", width=height * ASPECT)


def _draw_top(body: Image.Image, box: Box, unit: Unit) -> None:
    """A stack's top unit, laid out for the height that the tabs leave it."""
    block(body, box, unit.fill)
    size, height = box.width, box.height
    foot = 0.58 if height > size * 0.36 else 1.0
    sign = min(size * 0.215, height * foot * 0.58)
    _draw_sign(body, (size * 0.21, box.top + height * foot * 0.66), unit, sign)
    band = box._replace(top=box.top + height * foot) if foot < 1 else box._replace(left=size * 0.4)
    ink = draw_weakness(body, band) if unit.reduced else unit.ink
    font = Font(min(size * 0.27, height * foot * 0.9), "Bold")
    at, named = (size * 0.67, box.top + height * foot * 0.54), unit.ink if foot < 1 else ink
    write(body, at, unit.handle, font, named, "centre", width=size * 0.5)
    if foot < 1:
        font = Font(min(size * 0.29, band.height * 1.05), "Black")
        write(body, band.centre, unit.factors, font, ink, "centre", width=size * 0.88)
    _draw_stripe(body, box, unit)


def _draw_roster(body: Image.Image, stack: Stack) -> None:
    width, height = body.size
    row, units = height / 6, stack.units
    with_face = len(units) <= 7
    tabs = units[1:] if with_face else units
    if len(tabs) > MOST_HANDLES:
        more = Unit(f"+{len(tabs) - MOST_HANDLES + 1}", "", "", "", INK, WHITE)
        tabs = (*tabs[: MOST_HANDLES - 1], more)
    rows = (len(tabs) + 1) // 2
    foot = Box(0, height - row * 1.15, width, height)
    pitch = row * (1.2 if rows == 1 else 1.05) if with_face else foot.top / rows
    # The total is printed as the edge is, so a stack tells its side as plainly as one counter.
    ground, ink = (INK, WHITE) if stack.side == "east" else (WHITE, INK)
    block(body, Box(0, 0, width, height), INK)
    block(body, foot, ground)
    odd = len(tabs) % 2
    for index, unit in enumerate(tabs):
        line, column = divmod(index + (odd if index else 0), 2)
        wide = bool(odd and not index)
        left, right = (0, width) if wide else ((0, width / 2 - 1), (width / 2, width))[column]
        _draw_tab(body, Box(left, line * pitch, right, (line + 1) * pitch - 1), unit, wide)
    if with_face:
        _draw_top(body, Box(0, rows * pitch + 1, width, foot.top), units[0])
    level = foot.centre[1] + 1
    draw_cover(body, (width * 0.5, level), max(unit.cover for unit in units), row * 0.45)
    taken = write(body, (width * 0.04, level), f"×{len(units)}", Font(row, "Medium"), ink)
    font = Font(row * 1.25, "Black")
    write(body, (width * 0.95, level), stack.total, font, ink, "right", width=width * 0.85 - taken)


def _draw_tab(body: Image.Image, box: Box, unit: Unit, wide: bool) -> None:
    block(body, box, unit.fill)
    ink = draw_weakness(body, box) if unit.reduced else unit.ink
    font, y = Font(min(box.height * 1.04, body.height * 0.2), "Bold"), box.centre[1]
    if wide and unit.factors:
        room = box.width * 0.86
        taken = write(body, (box.width * 0.04, y), unit.handle, font, ink, width=room * 0.55)
        small, at = Font(font.size * 0.85, "Bold"), (box.width * 0.92, y)
        write(body, at, unit.factors, small, ink, "right", width=room * 0.96 - taken)
    else:
        write(body, box.centre, unit.handle, font, ink, "centre", width=box.width * 0.88)
    _draw_stripe(body, box, unit)


def _draw_stripe(body: Image.Image, box: Box, unit: Unit) -> None:
    """Says whose a stack's markers are, by a line in their colours under each unit."""
    badges, thick = gravest_first(unit.badges), max(2, body.height * 0.025)
    for index, badge in enumerate(badges):
        left, right = (box.left + box.width * end / len(badges) for end in (index, index + 1))
        block(body, Box(left, box.bottom - thick, right, box.bottom), state_of(badge).ground)
