"""Square tiles of a sheet's terrain, at a few fixed scales."""

import io

from fulda.engine.core.board import Board
from fulda.engine.core.sides import Side

from ..map.frame import Frame
from ..map.geography import sheets
from ..map.terrain import TILE, draw_tile

RADII = (5, 10, 20, 40, 80, 160)
"""Pixels from a hex's centre to a corner."""

_HOLDERS: dict[str, Side] = {"e": "east", "w": "west"}
_NOBODY = "n"


def countries(board: Board) -> list[str]:
    return sorted({cell.country for cell in board.cells.values()})


def tile(board: Board, sheet: int, holders: str, radius: int, column: int, row: int) -> bytes:
    """WebP. `holders` has a letter for each of `countries`: e, w or n, for who began with it."""
    found, lands = sheets(board), countries(board)
    if radius not in RADII or not 0 <= sheet < len(found):
        raise LookupError("The map has no such sheet or scale.")
    if len(holders) != len(lands) or not set(holders) <= {*_HOLDERS, _NOBODY}:
        raise LookupError("The map has other countries.")
    frame = Frame(found[sheet], radius, column * TILE, row * TILE, TILE, TILE)
    if not frame.window.meets(found[sheet].bounds):
        raise LookupError("That tile is off the map.")
    held = tuple(
        (land, _HOLDERS[by]) for land, by in zip(lands, holders, strict=True) if by != _NOBODY
    )
    file = io.BytesIO()
    # Not through the cache of whole pictures' tiles, which browsing would soon empty.
    draw_tile(frame, held).save(file, "WEBP", quality=82, method=2)
    return file.getvalue()
