"""The real ground under a sheet, as `tools/mapbuilder/art` packs it; see its README.

A game keeps its own map files, so a sheet finds its art in the package by what its hexes are.
"""

import io
import json
import threading
from collections.abc import Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from PIL import Image

from fulda.engine.core.board import Cell, Hex, Sheet

from ..drawing.cache import MEGABYTE, Cache, image_bytes
from ..drawing.geometry import Point
from .grid import Axial

DENSITY = 12
"""Cells of the art to a hex radius."""
CHUNK = 256
LAYERS = ("shade", "height", "woods", "built")
NOWHERE = "nowhere"
"""One chunk of invented ground, which repeats under the hexes that no art knows."""

Window = tuple[int, int, int, int]

_FOLDER = Path(__file__).parent / "art"
_READING = threading.Lock()
_CHUNKS: Cache[Image.Image] = Cache(4 * MEGABYTE, image_bytes)


class Art(NamedTuple):
    name: str
    terrain: dict[Axial, str]
    """What each hex was when the art was made."""
    bends: dict[tuple[int, int], Point]
    """How far the points of rivers and borders lie from their hexsides; see `courses`."""


@cache
def _archive(name: str) -> ZipFile:
    """Kept open: reading its directory takes longer than reading a chunk."""
    return ZipFile(_FOLDER / f"{name}.zip")


def _read(name: str, entry: str) -> bytes | None:
    with _READING:
        archive = _archive(name)
        return archive.read(entry) if entry in archive.NameToInfo else None


def _table(name: str, entry: str) -> Any:
    return json.loads(_read(name, entry) or b"")


@cache
def _scales() -> dict[str, tuple[float, str]]:
    names = sorted(file.stem for file in _FOLDER.glob("*.zip"))
    return {name: tuple(_table(name, "sheet.json")) for name in names if name != NOWHERE}


def art_for(sheet: Sheet, cells: Mapping[Hex, Cell]) -> Art | None:
    """Labels alone prove nothing, since every map has a hex 0101: countries must agree too."""
    own = {(label, c.q, c.r, c.country) for label, c in cells.items() if c.country}
    for name, scale in _scales().items():
        if scale == (sheet.km_per_hex, sheet.tops):
            rows = _table(name, "hexes.json")
            if 2 * sum(tuple(row[:4]) in own for row in rows) > len(own):
                bends = {(x, y): (dx, dy) for x, y, dx, dy in _table(name, "bends.json")}
                return Art(name, {(q, r): terrain for _, q, r, _, terrain in rows}, bends)
    return None


def layer(name: str, which: str, window: Window) -> Image.Image:
    """One of `LAYERS`, or `land`. Each is 128 where there is nothing to say, or at the shore."""
    left, top, right, bottom = window
    image = Image.new("L", (right - left, bottom - top))
    columns = range(left // CHUNK, (right - 1) // CHUNK + 1)
    for column, row in product(columns, range(top // CHUNK, (bottom - 1) // CHUNK + 1)):
        entry = f"{which}/{'0_0' if name == NOWHERE else f'{column}_{row}'}"
        image.paste(_chunk(name, entry), (column * CHUNK - left, row * CHUNK - top))
    return image


@_CHUNKS.keep
def _chunk(name: str, entry: str) -> Image.Image:
    if data := _read(name, entry):
        return Image.open(io.BytesIO(data)).convert("L")
    return Image.new("L", (CHUNK, CHUNK), 255 if entry.startswith("land") else 128)
