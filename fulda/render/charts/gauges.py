"""Each side's stocks, as tracks that run outward from the middle of the page."""

import re

from PIL import Image

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import Table

from ..drawing.encode import png
from ..drawing.geometry import Box
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import CHART_WIDTH, MARGIN, page
from ..drawing.pen import block
from ..drawing.style import INK, RULE, SIDE, SOFT_INK
from ..specs import Picture
from .boxes import draw_sides

_PITCH, _FIGURE, _LEAST_PIPS = 112, 130, 15
_MIDDLE = CHART_WIDTH / 2
_LENGTH = _MIDDLE - MARGIN - _FIGURE - 10
_READING = re.compile(r"(\d+) of (\d+)")


def _draw_gauge(image: Image.Image, y: float, cell: str, side: Side) -> None:
    way = -1 if side == "east" else 1
    if not (reading := _READING.fullmatch(cell)):
        at = _MIDDLE + way * (_MIDDLE - MARGIN) / 2, y
        write_within(image, at, cell, Font(40, "Bold"), _LENGTH, SIDE[side], "centre")
        return
    value, most = map(int, reading.groups())
    step = _LENGTH / max(value, most, _LEAST_PIPS)
    for pip in range(max(value, most)):
        box = Box.about((_MIDDLE + way * (10 + (pip + 0.5) * step), y), step * 0.8, 38)
        block(image, box, SIDE[side] if pip < value else RULE)
    at = _MIDDLE + way * (_MIDDLE - MARGIN - _FIGURE / 2), y
    write(image, at, str(value), Font(60, "Black"), INK if value else SOFT_INK, "centre")


def draw_gauges(table: Table) -> list[Picture]:
    image = page(table.title, _PITCH * (len(table.rows) + 1), note=table.note)
    top, told = draw_sides(image, table), [table.title]
    for label, *cells in table.rows:
        room = CHART_WIDTH - 2 * (MARGIN + _FIGURE)
        write_within(image, (_MIDDLE, top + 30), label, Font(34, "Bold"), room, INK, "centre")
        for side, cell in zip(SIDES, cells, strict=True):
            _draw_gauge(image, top + 76, cell, side)
        pairs = zip(table.columns[1:], cells, strict=True)
        told.append(f"{label}: {', '.join(f'{name} {cell}' for name, cell in pairs if cell)}")
        top += _PITCH
    return [png("gauges", ". ".join(told) + ".", image)]
