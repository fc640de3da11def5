"""A small made-up board, views of it, and ways to compare pictures."""

import io

from PIL import Image, ImageChops

from fulda.engine.core.board import Board, BoardInfo, HexRow, Hexside, Place, Sheet
from fulda.engine.core.view import Face, Livery, View
from fulda.render import draw
from fulda.render.drawing.geometry import Box
from fulda.render.drawing.page import BAND
from fulda.render.map.maps import frames_for
from fulda.render.specs import MapSpec

CENTRE = "A0705"
PLACES = (Place(name="Köln", kind="city", hexes=("A0505",)),)


def rows(sheet, columns, height, terrain):
    for c in range(columns):
        for r in range(height):
            label = f"{sheet}{c:02}{r:02}"
            kind = terrain.get(label, "sea" if r == 0 else "clear")
            country = "WG" if c < 9 else "EG"
            yield HexRow(hex=label, sheet=sheet, q=c, r=r - c // 2, terrain=kind, country=country)


def make_board(columns=16, height=12, terrain=None, hexsides=(), tops="flat", places=PLACES):
    sheets = {"A": Sheet(name="Mainland", km_per_hex=10, tops=tops)}
    hexes = rows("A", columns, height, {"A0505": "city", **(terrain or {})})
    sides = [Hexside(hex=a, neighbour=b, kind=kind) for a, b, kind in hexsides]
    return Board(BoardInfo(sheets=sheets), hexes, sides, places)


def two_sheets():
    sheets = {
        "A": Sheet(name="Mainland", km_per_hex=10),
        "B": Sheet(name="Island", km_per_hex=10, tops="pointed"),
    }
    return Board(BoardInfo(sheets=sheets), [*rows("A", 10, 7, {}), *rows("B", 5, 4, {})])


BOARD = make_board()


def face(handle="79GT", at=CENTRE, side="east", **changes):
    fields = {"symbol": "armour", "size": "XX", "factors": "10-7-10", "attack": 10, "defence": 7}
    return Face(handle=handle, name=handle, side=side, livery=side, hex=at, **fields | changes)


def view(*faces, **changes):
    fields = {
        "scenario": "Trial",
        "data": "trial",
        "viewer": None,
        "side_names": {"east": "Pact", "west": "NATO"},
        "turn": 2,
        "turns": 6,
        "phase": "Movement",
        "to_move": "east",
        "liveries": {
            side: Livery(name=side, side=side, fill="#707070", ink="#ffffff")
            for side in ("east", "west")
        },
        "homelands": {"WG": "west", "EG": "east"},
    }
    return View(faces=list(faces), **fields | changes)


def pictures(spec, board=BOARD):
    return draw(spec, lambda _: board)


def opened(picture):
    return Image.open(io.BytesIO(picture.data))


def image(spec, board=BOARD):
    (picture,) = pictures(spec, board)
    return opened(picture).convert("RGB")


def working_map(seen=None, **changes):
    return MapSpec(view=seen or view(), **{"caption": "Trial", "centre": CENTRE} | changes)


def changed(before, after):
    """Where two pictures differ by more than their palettes can account for, or None."""
    box = ImageChops.difference(before, after).convert("L").point(lambda v: v > 48).getbbox()
    return box and Box(*box)


def map_change(before, after, board=BOARD, new_board=None):
    """Where two working maps differ, between the caption and the key."""
    area = 0, BAND, 1600, BAND + frames_for(before, board)[0].height
    return changed(image(before, board).crop(area), image(after, new_board or board).crop(area))


def spot(label, board=BOARD):
    """A hex's centre on the map of `working_map`."""
    return frames_for(working_map(), board)[0].centre(label)


def hex_box(label, board=BOARD):
    return Box.about(spot(label, board), 216, 216)


def inside(box, outer):
    return box is not None and outer.joined(box) == outer
