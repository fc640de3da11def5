"""Where the overview and the insets go on a phase's page, and at what scales."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from fulda.engine.core.board import Hex

from ..counters.stacks import FULL
from ..drawing.geometry import Box
from ..drawing.style import WIDTH
from .frame import Frame, framed, radius_for
from .geography import Geography

MOST_INSETS = 6
CAPTION = 100
"""The height of an inset's caption."""

# A few fixed scales, so that pages share their terrain tiles.
_RADII = (
    2,
    3,
    4,
    6,
    8,
    10,
    12,
    14,
    16,
    19,
    22,
    26,
    31,
    37,
    44,
    FULL,
    radius_for(17),
    radius_for(13),
)
_INSET_RADII = radius_for(10), radius_for(13), radius_for(17)
_GAP, _COLUMN, _INSET = 8, 560, 436
_LOWEST, _TALLEST = 800, 1500


class Layout(NamedTuple):
    overview: Frame
    insets: list[Box]
    """With their captions."""
    height: int


def _quiet(sheet: Geography, subject: Box, radius: int, width: int, height: int) -> Frame:
    return replace(framed(sheet, subject.centre, radius, width, height), quiet=True)


def _overview(sheet: Geography, subject: Box, width: int, lowest: int, tallest: int) -> Frame:
    most = min(width / subject.width, tallest / subject.height)
    radius = max((radius for radius in _RADII if radius <= most), default=1)
    height = max(lowest, min(math.ceil(subject.height * radius), tallest))
    return _quiet(sheet, subject, radius, width, height)


def _beside(sheet: Geography, subject: Box, count: int) -> Layout:
    lowest = max(count * (_INSET + _GAP) - _GAP, _LOWEST)
    frame = _overview(sheet, subject, WIDTH - _COLUMN - _GAP, lowest, _TALLEST)
    pitch = (frame.height + _GAP) // count
    rooms = [Box(WIDTH - _COLUMN, n * pitch, WIDTH, (n + 1) * pitch - _GAP) for n in range(count)]
    return Layout(frame, rooms, frame.height)


def _beneath(sheet: Geography, subject: Box, count: int) -> Layout:
    rows = [count] if count < 4 else [count // 2, count - count // 2]
    rows = [across for across in rows if across]
    frame = _overview(sheet, subject, WIDTH, _LOWEST, _TALLEST - len(rows) * _INSET)
    rooms, top = [], frame.height
    for across in rows:
        pitch = (WIDTH + _GAP) // across
        rooms += [Box(n * pitch, top, (n + 1) * pitch - _GAP, top + _INSET) for n in range(across)]
        top += _INSET
    return Layout(frame, rooms, top)


def layout(sheet: Geography, subject: Box, count: int) -> Layout:
    """The insets go beside a tall front and beneath a wide one."""
    beneath = _beneath(sheet, subject, count)
    if not 1 <= count <= 4:
        return beneath
    beside = _beside(sheet, subject, count)
    return beside if beside.overview.radius >= beneath.overview.radius * 0.9 else beneath


def inset_frame(
    sheet: Geography, hexes: Collection[Hex], wanted: Collection[Hex], room: Box
) -> Frame:
    """It holds `hexes` whole, and the `wanted` too if they fit."""
    width, height = int(room.width), int(room.height - CAPTION)
    fight = Box.of(sheet.centres[at] for at in hexes).grown(1)
    wider = Box.of(sheet.centres[at] for at in (*hexes, *wanted)).grown(1)
    for box in (wider, fight):
        for radius in _INSET_RADII:
            # At the closest scales there must be room for some of the country too.
            spare = 0 if radius == _INSET_RADII[-1] else 1
            if (box.width + spare) * radius <= width and (box.height + spare) * radius <= height:
                return _quiet(sheet, box, radius, width, height)
    return _quiet(sheet, fight, _INSET_RADII[-1], width, height)
