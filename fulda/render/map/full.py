"""The whole map at the scale of whole counters, with every stack spread out beneath it."""

import math
from collections import defaultdict
from collections.abc import Iterator

from PIL import Image

from fulda.engine.core.board import Board, Hex
from fulda.engine.core.view import Face, View

from ..counters.sprites import card
from ..counters.stacks import FULL, stack_of
from ..drawing.geometry import Box
from ..drawing.lettering import Font, write
from ..drawing.page import BAND, MARGIN, draw_band, moment
from ..drawing.pen import block, stamp
from ..drawing.poster import Poster
from ..drawing.style import AMBER, INK, OFF_MAP, PAPER, SIDE, WIDTH
from ..specs import FullMapSpec, Picture
from . import key
from .alt_text import counted
from .frame import Frame
from .geography import Geography, sheets
from .layers import draw_layers
from .scene import POINTED_CARD, Scene
from .terrain import TILE, plain_terrain

_PIECE = 3 * TILE, 2 * TILE
_SHADED = 3500
"""The most hexes that get relief, which makes the file half as large again."""
_SPREAD = 60
"""The hex radius for which a spread stack's counters are drawn."""
_PITCH, _ROW, _GAP = 104, 140, 28


def draw_full_map(spec: FullMapSpec, board: Board) -> list[Picture]:
    view, found = spec.view, sheets(board)
    width = max(WIDTH, *(math.ceil(sheet.bounds.width * _radius(sheet)) for sheet in found))
    poster = Poster(width, OFF_MAP)
    relief = sum(len(sheet.centres) for sheet in found) <= _SHADED
    entries: dict[str, key.Entry] = {}
    for sheet in found:
        caption = spec.caption if len(found) == 1 else f"{spec.caption}: {sheet.name}"
        poster.add_row(_band(width, caption, f"{view.scenario} · {moment(view)}", view))
        for frames in _pieces(sheet, width):
            poster.add_row()
            for frame in frames:
                scene = Scene(frame, view, piece=plain_terrain(frame, view.homelands, relief))
                draw_layers(scene)
                entries |= {each.label: each for each in key.entries(scene, (), (), False)}
                poster.add(scene.image)
    poster.add_row(key.draw_key(list(entries.values()), width, 8))
    if stacks := _stacks(view):
        poster.add_row(_band(width, "Stacks", "Every counter that shares a hex", view))
        for row in _spread(stacks, view, board, width):
            poster.add_row(row)
    alt = f"The whole map of {view.scenario}, {moment(view)}: {counted(len(view.faces), 'unit')}."
    return [Picture("full-map.png", alt, poster.png())]


def _radius(sheet: Geography) -> int:
    return math.ceil(FULL / POINTED_CARD) if sheet.pointed else FULL


def _band(width: int, title: str, subtitle: str, view: View) -> Image.Image:
    image = Image.new("RGB", (width, BAND))
    draw_band(image, title, subtitle, SIDE[view.to_move] if view.to_move else AMBER)
    return image


def _pieces(sheet: Geography, width: int) -> Iterator[list[Frame]]:
    radius, (across, down) = _radius(sheet), _PIECE
    left = round(sheet.bounds.centre[0] * radius - width / 2)
    top, height = round(sheet.bounds.top * radius), math.ceil(sheet.bounds.height * radius)
    for y in range(0, height, down):
        yield [
            Frame(sheet, radius, left + x, top + y, min(across, width - x), min(down, height - y))
            for x in range(0, width, across)
        ]


def _stacks(view: View) -> dict[Hex, list[Face]]:
    by_hex = defaultdict(list)
    for face in view.faces:
        by_hex[face.hex].append(face)
    return {label: faces for label, faces in sorted(by_hex.items()) if len(faces) > 1}


def _spread(
    stacks: dict[Hex, list[Face]], view: View, board: Board, width: int
) -> Iterator[Image.Image]:
    most = (width - 2 * MARGIN) // _PITCH
    row, x = Image.new("RGB", (width, _ROW), PAPER), MARGIN
    for label, faces in stacks.items():
        for start in range(0, len(faces), most):
            part = faces[start : start + most]
            if x + (span := len(part) * _PITCH) > width - MARGIN:
                yield row
                row, x = Image.new("RGB", (width, _ROW), PAPER), MARGIN
            write(row, (x, 24), board.describe(label), Font(22, "Bold"), width=span)
            block(row, Box(x, 39, x + span, 41), INK)
            for index, face in enumerate(part):
                counter = card(stack_of([face], view.liveries), _SPREAD)
                stamp(row, counter, (x + index * _PITCH + 40, 88))
            x += span + _GAP
    yield row
