"""A display of boxes that hold each side's off-map counters, such as aircraft by mission."""

from PIL import Image

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import Table, Token

from ..counters.faces import draw_weakness
from ..counters.sprites import draw_blank
from ..drawing.encode import png
from ..drawing.geometry import Box, placed, rounded, star
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import block, cased, fill
from ..drawing.style import AMBER, INK, RULE, SIDE, STRIPE, WHITE, colour_of
from ..specs import Picture

_ACROSS, _HEIGHT, _GAP, _LABEL, _HEAD = 3, 96, 12, 54, 80
_HALF = CHART_WIDTH / 2 - MARGIN
_WIDTH = (_HALF - _GAP * (_ACROSS + 2)) / _ACROSS


def _height(row: list[str]) -> int:
    lines = max((-(-len(cell.split()) // _ACROSS) for cell in row[1:]), default=0)
    return _LABEL + lines * (_HEIGHT + _GAP) + 6


def _draw_token(image: Image.Image, box: Box, handle: str, token: Token, side: Side) -> None:
    ground, ink = colour_of(token.livery.fill, SIDE[side]), colour_of(token.livery.ink, WHITE)
    draw_blank(image, box.grown(2), side, 6)
    block(image, box.grown(-4), ground)
    middle, room = box.centre[0], box.width - 20
    write(image, (middle, box.top + 27), handle, Font(38, "Bold"), ink, "centre", width=room)
    foot = Box(box.left + 8, box.top + 52, box.right - 8, box.bottom - 6)
    ink = draw_weakness(image, foot) if token.reduced else ink
    write(image, foot.centre, token.figures, Font(34, "Medium"), ink, "centre", width=room)
    for size, colour in ((22, INK), (16, AMBER)) if token.starred else ():
        fill(image, placed(star(5, 0.45), (box.right - 6, box.centre[1]), size), colour)


def _told(table: Table, row: list[str]) -> str:
    def one(handle: str) -> str:
        token = table.tokens[handle]
        reduced, starred = " reduced" if token.reduced else "", " starred" if token.starred else ""
        return f"{handle} {token.figures}{reduced}{starred}"

    sides = zip(table.columns[1:], row[1:], strict=True)
    held = [f"{name} {', '.join(map(one, cell.split()))}" for name, cell in sides if cell]
    return f"{row[0]}: {'; '.join(held) or 'empty'}"


def draw_sides(image: Image.Image, table: Table) -> int:
    """Heads the page's two halves, and returns the first free height."""
    for index, (side, name) in enumerate(zip(SIDES, table.columns[1:], strict=True)):
        left = MARGIN + index * _HALF
        box = Box(left + 3, BAND + 18, left + _HALF - 3, BAND + _HEAD - 6)
        block(image, box, SIDE[side])
        write_within(image, box.centre, name, Font(36, "Bold"), box.width - 20, WHITE, "centre")
    return BAND + _HEAD


def draw_boxes(table: Table) -> list[Picture]:
    heights = [_height(row) for row in table.rows]
    image = page(table.title, _HEAD + sum(heights) + _GAP * (len(heights) + 1), note=table.note)
    top = draw_sides(image, table) + _GAP // 2
    for row, height in zip(table.rows, heights, strict=True):
        frame = Box(MARGIN + 2, top, CHART_WIDTH - MARGIN - 2, top + height)
        cased(image, rounded(frame, 10), STRIPE, RULE, 2)
        at = CHART_WIDTH / 2, top + _LABEL / 2
        write_within(image, at, row[0], Font(34, "Bold"), frame.width - 20, INK, "centre")
        block(image, Box(at[0] - 1, top + _LABEL, at[0] + 1, frame.bottom), RULE)
        for half, (side, cell) in enumerate(zip(SIDES, row[1:], strict=True)):
            for index, handle in enumerate(cell.split()):
                line, place = divmod(index, _ACROSS)
                x = MARGIN + half * _HALF + _GAP * 1.5 + place * (_WIDTH + _GAP)
                y = top + _LABEL + line * (_HEIGHT + _GAP)
                box = Box(x, y, x + _WIDTH, y + _HEIGHT)
                _draw_token(image, box, handle, table.tokens[handle], side)
        top += height + _GAP
    alt = ". ".join([table.title, *(_told(table, row) for row in table.rows)])
    return [png("boxes", f"{alt}.", image)]
