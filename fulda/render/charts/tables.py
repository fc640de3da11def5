"""Tables: the combat table, the terrain chart, standings and cross-tables."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from fulda.engine.core.view import Table

from ..drawing.encode import numbered, part_of, png
from ..drawing.geometry import Box, rounded
from ..drawing.lettering import Align, Font, measure, wrap, write
from ..drawing.page import BAND, CHART_WIDTH, MARGIN, page
from ..drawing.pen import block, cased, stamp
from ..drawing.style import AMBER, INK, PAPER, STRIPE, TONE, WHITE, Colour, mix
from ..map.motifs import INDUSTRY, LOOKS
from ..map.swatches import swatch
from ..map.terrain import STROKES
from ..specs import Picture

MOST_ROWS = 32
"""In one picture."""
WIDEST = 2000

_BODY, _LABEL, _HEAD = Font(36), Font(36, "Bold"), Font(32, "Bold")
_PAD, _PITCH, _SWATCH = 14, 42, 96
_NARROWEST, _BROADEST = 58, 430
_WORDY = 150
"""A column wider than this holds words, and is set to the left."""


class Column(NamedTuple):
    number: int
    width: float
    align: Align


def _cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _columns(table: Table) -> list[Column]:
    columns = []
    for number in range(max(1, len(table.columns), *map(len, table.rows))):
        body = max((measure(_cell(row, number), _LABEL) for row in table.rows), default=0)
        words = _cell(table.columns, number).split()
        head = min(max((measure(word, _HEAD) for word in words), default=0), 270)
        width = min(max(max(body, head) + 2 * _PAD, _NARROWEST), _BROADEST)
        if number == 0 and any(table.swatches):
            width += _SWATCH
        columns.append(Column(number, width, "left" if body > _WORDY else "centre"))
    return columns


def _spreads(columns: list[Column]) -> list[list[Column]]:
    """Columns for each picture. Those that say whose row it is are repeated in all."""
    room = WIDEST - 2 * MARGIN
    if sum(column.width for column in columns) <= room * 1.25:
        return [columns]
    named = next((c.number for c in columns[:2] if c.align == "left"), 0) + 1
    fixed, rest = columns[:named], columns[named:]
    free = room * 1.25 - sum(column.width for column in fixed)
    count = math.ceil(sum(column.width for column in rest) / free)
    size = math.ceil(len(rest) / count)
    return [fixed + rest[start : start + size] for start in range(0, len(rest), size)]


def _fitted(columns: list[Column]) -> list[Column]:
    total = sum(column.width for column in columns)
    room = min(max(total, CHART_WIDTH - 2 * MARGIN), WIDEST - 2 * MARGIN)
    return [column._replace(width=column.width * room / total) for column in columns]


def _swatch(kind: str) -> Image.Image:
    if kind in INDUSTRY:
        return swatch("industrial city", 38)
    if kind == "strait":
        return swatch("sea", 38, hexside=True)
    return swatch(kind, 38, hexside=kind in STROKES and kind not in LOOKS)


class _Sheet:
    """One picture's share of a table."""

    def __init__(self, table: Table, rows: range, columns: list[Column]) -> None:
        self.table = table
        self.rows = rows
        self.columns = _fitted(columns)
        self.inset = _SWATCH if any(table.swatches) else 0
        self.head = self._lines(table.columns, _HEAD, 2)
        # Long lists keep to one line a row; reference charts may wrap.
        most = 5 if self.inset else 3 if len(table.rows) <= 12 else 1
        self.body = [self._lines(table.rows[row], _BODY, most) for row in rows]

    def _room(self, column: Column) -> float:
        pad = min(_PAD, column.width * 0.08)
        return column.width - 2 * pad - (0 if column.number else self.inset)

    def _lines(self, row: Sequence[str], font: Font, most: int) -> list[list[str]]:
        return [wrap(_cell(row, c.number), font, self._room(c), most) for c in self.columns]

    def _height(self, cells: list[list[str]]) -> int:
        least = 84 if self.inset or len(self.table.rows) <= 8 else 62
        return max(least, max(map(len, cells)) * _PITCH + 20)

    def draw(self, title: str) -> Image.Image:
        table = self.table
        height = sum(map(self._height, [self.head, *self.body])) + 48
        width = round(sum(column.width for column in self.columns)) + 2 * MARGIN
        image, top = page(title, height, note=table.note, width=width), BAND + 24
        picked = None
        for row, cells in zip([None, *self.rows], [self.head, *self.body], strict=True):
            left, bottom = float(MARGIN), top + self._height(cells)
            for column, lines in zip(self.columns, cells, strict=True):
                box = Box(left, top, left + column.width, bottom)
                self._draw_cell(image, box, row, column, lines)
                if row is not None and (row, column.number) == (
                    table.picked_row,
                    table.picked_column,
                ):
                    picked = box, column, lines
                left = box.right
            if row is None:
                block(image, Box(MARGIN, bottom - 4, left, bottom), INK)
            top = bottom
        if picked:
            box, column, lines = picked
            cased(image, rounded(box.grown(3), 12), INK, AMBER, 5)
            self._write(image, box, column, lines, Font(40, "Black"), WHITE)
        return image

    def _draw_cell(
        self, image: Image.Image, box: Box, row: int | None, column: Column, lines: list[str]
    ) -> None:
        table = self.table
        picked = column.number == table.picked_column or (
            row is not None and row == table.picked_row
        )
        label = row is None or column.number == 0
        ground = STRIPE if row is not None and row % 2 else PAPER
        if picked:
            ground = AMBER if label else mix(PAPER, AMBER, 0.5)
        block(image, box, ground)
        if row is not None:
            if column.number and (tone := table.tones.get(_cell(table.rows[row], column.number))):
                block(image, box.grown(-7 if picked else -2), mix(WHITE, TONE[tone], 0.3))
            if column.number == 0 and (kind := _cell(table.swatches, row)):
                stamp(image, _swatch(kind), (box.left + _SWATCH / 2 + 4, box.centre[1]))
        font = _HEAD if row is None else _LABEL if label or picked else _BODY
        self._write(image, box, column, lines, font, INK)

    def _write(
        self,
        image: Image.Image,
        box: Box,
        column: Column,
        lines: list[str],
        font: Font,
        ink: Colour,
    ) -> None:
        inset, room = 0 if column.number else self.inset, self._room(column)
        align = "left" if inset else column.align
        x, y = box.centre
        if align == "left":
            x = box.left + inset + (column.width - inset - room) / 2
        for index, line in enumerate(lines):
            at = x, y + (index - (len(lines) - 1) / 2) * _PITCH
            write(image, at, line, font, ink, align, width=room)

    def describe(self, title: str) -> str:
        table, row, column = self.table, self.table.picked_row, self.table.picked_column
        parts = [title]
        if column is not None and row is not None and row in self.rows:
            cells = table.rows[row]
            where = f"column {_cell(table.columns, column)}, row {_cell(cells, 0)}"
            parts.append(f"Picked: {where}: {_cell(cells, column)}")
        for cells in (table.columns, *(table.rows[number] for number in self.rows)):
            parts.append(", ".join(_cell(cells, c.number) for c in self.columns))
        return ". ".join(parts) + "."


def draw_table(table: Table) -> list[Picture]:
    count = len(table.rows)
    size = max(1, math.ceil(count / max(1, math.ceil(count / MOST_ROWS))))
    spreads = _spreads(_columns(table))
    parts = [
        (range(start, min(start + size, count)), columns)
        for start in range(0, max(1, count), size)
        for columns in spreads
    ]
    pictures = []
    for index, (rows, columns) in enumerate(parts):
        sheet, title = _Sheet(table, rows, columns), part_of(table.title, index, len(parts))
        name = numbered("table", index, len(parts))
        pictures.append(png(name, sheet.describe(title), sheet.draw(title)))
    return pictures
