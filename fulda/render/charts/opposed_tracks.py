"""Markers on a track that the two sides pull on, with a side's box at each end."""

from PIL import Image

from fulda.engine.core.view import Table

from ..drawing.encode import png
from ..drawing.geometry import Box, placed, rounded, star
from ..drawing.lettering import Font, write, write_within
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import block, cased, disc, fill
from ..drawing.style import AMBER, INK, PAPER, RULE, SIDE, WHITE, Colour, mix
from ..specs import Picture

_NAMES, _END, _ROW = 340, 150, 76


def _boxes(count: int, top: float) -> list[Box]:
    left, right = MARGIN + _NAMES, CHART_WIDTH - MARGIN
    pitch = (right - left - 2 * _END) / max(count - 2, 1)
    edges = [left, *(left + _END + n * pitch for n in range(count - 1)), right]
    return [Box(edges[n], top, edges[n + 1], top + _ROW) for n in range(count)]


def _lean(index: int, count: int) -> tuple[Colour, float]:
    """Whose half of the track a box is in, and how far along it."""
    half = max((count - 1) / 2, 1)
    return SIDE["east" if index < half else "west"], abs(index - half) / half


def _draw_row(image: Image.Image, row: list[str], count: int, top: float) -> None:
    write_within(image, (MARGIN, top + _ROW / 2), row[0], Font(38, "Bold"), _NAMES - 16)
    for index, (box, mark) in enumerate(zip(_boxes(count, top), row[1:], strict=False)):
        colour, lean = _lean(index, count)
        won = bool(mark) and index in (0, count - 1)
        ground = mix(PAPER, colour, 0.3 * lean) if lean else mix(PAPER, RULE, 0.5)
        fill(image, rounded(box.grown(-4), 10), colour if won else ground)
        if won:
            cased(image, placed(star(5, 0.45), box.centre, 26), AMBER, WHITE, 2)
        elif mark:
            disc(image, box.centre, 28, INK)
            disc(image, box.centre, 22, AMBER)


def draw_opposed_tracks(table: Table) -> list[Picture]:
    heads = table.columns[1:]
    image, top = page(table.title, _ROW * (len(table.rows) + 1) + 48, note=table.note), BAND + 16
    for index, (box, head) in enumerate(zip(_boxes(len(heads), top), heads, strict=True)):
        colour, lean = _lean(index, len(heads))
        ink = colour if lean else INK
        write(image, box.centre, head, Font(38, "Black"), ink, "centre", width=box.width - 8)
    block(image, Box(MARGIN, top + _ROW - 4, CHART_WIDTH - MARGIN, top + _ROW), INK)
    for number, row in enumerate(table.rows, 1):
        _draw_row(image, row, len(heads), top + 8 + number * _ROW)
    places = [f"{row[0]}: {' '.join(filter(None, row[1:])) or 'none'}" for row in table.rows]
    return [png("track", ". ".join([table.title, *places]) + ".", image)]
