"""The real ground never hides what the rules say of a hex or a hexside."""

import io
import math
from collections import defaultdict
from functools import cache

import pytest
from PIL import Image, ImageChops

from fulda.engine import registry
from fulda.engine.core.board import Board, HexRow
from fulda.render.drawing.cache import TILES
from fulda.render.drawing.encode import png
from fulda.render.drawing.geometry import Box, between
from fulda.render.drawing.style import RIVER, SHALLOWS, mix
from fulda.render.map import grid
from fulda.render.map.artwork import DENSITY, layer
from fulda.render.map.frame import Frame, framed
from fulda.render.map.geography import sheets
from fulda.render.map.landscape import Landscape
from fulda.render.map.palette import (
    BRICK,
    COLOURS,
    DEPTHS,
    LANDFORMS,
    LEVELS,
    SOOT,
    UNPLAYED,
    WOODED,
)
from fulda.render.map.terrain import draw_tile, terrain
from tests.render.samples import BOARD

PLACES = [
    ("fulda-gap", "Fulda"),
    ("brezhnev", "Kiel"),
    ("pincher", "Trieste"),
    ("sandown", "Basra"),
    ("tww-germany", "Hamburg"),
    ("doomsday-fulda", "Frankfurt"),
    ("doomsday-berlin", "Potsdam"),
]
WHOLE = ["brezhnev", "stalin-campaign", "tww-combined", "doomsday-campaign", "doomsday-berlin"]
MIDDLE = [(x / 5, y / 5) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) < 4]
WATERS = {"river": RIVER, "major-river": mix(RIVER, SHALLOWS, 0.5)}


def tones(surface):
    return {surface.colour(level) for level in range(LEVELS)}


@cache
def blends(colour, other):
    return {mix(colour, other, n / 255) for n in range(256)}


def colours_of(cell):
    kinds = {cell.terrain, cell.secondary} - {None}
    if kinds & {"city", "town"} or cell.features & {"oil", "ruhr"}:
        # With the soft edges of its streets and of its own outline.
        return {c for m in (BRICK, SOOT) for ink in (m.street, m.ink) for c in blends(m.block, ink)}
    if kinds == {"sea"}:
        # A shore's line is drawn on the water.
        return {*DEPTHS, *blends(SHALLOWS, RIVER), *tones(UNPLAYED)}
    name = cell.terrain.replace("swamp", "marsh")
    if kinds & {"forest", "woods"}:
        return tones(WOODED[min(kinds & {"rough", "mountain"}, default="clear")])
    return tones(WOODED[name[7:]] if name.startswith("wooded-") else LANDFORMS[name])


def misdrawn(frame):
    """The hexes that are not mostly their own terrain about the middle."""
    landscape = Landscape(frame)
    image = landscape.land()
    landscape.flood(image)
    wrong = []
    for label, (x, y) in frame.hexes.items():
        if frame.box.grown(-frame.radius).holds((x, y)):
            cell = frame.geography.board.cells[label]
            reach = frame.radius * (0.3 if "town" in (cell.terrain, cell.secondary) else 1)
            seen = [image.getpixel((x + dx * reach, y + dy * reach)) for dx, dy in MIDDLE]
            own = colours_of(cell)
            if 2 * sum(colour in own for colour in seen) <= len(seen):
                wrong.append(label)
    return wrong


def around(board, place, radius=40):
    (sheet,) = sheets(board)
    label = next(p for p in board.places if p.name.startswith(place)).hexes[0]
    return framed(sheet, sheet.centres[label], radius, 512, 512)


def rivers_astray(sheet):
    """The river hexsides with no river near their middle."""
    points = {
        kind: [point for shape in sheet.lines.get(kind, ()) for point in shape.line]
        for kind in WATERS
    }
    return [
        side
        for side in sheet.board.hexsides
        if side.kind in WATERS and side.hex in sheet.centres
        if "sea" not in (sheet.ground[side.hex], sheet.ground[side.neighbour])
        for middle in [between(sheet.centres[side.hex], sheet.centres[side.neighbour])]
        if not any(math.dist(middle, point) < 0.3 for point in points[side.kind])
    ]


@pytest.mark.parametrize(("scenario", "place"), PLACES)
def test_each_hex_shows_its_terrain_on_the_real_ground(scenario, place):
    frame = around(registry.built_in(scenario).board, place)
    assert frame.geography.art
    assert misdrawn(frame) == []


@pytest.mark.long
@pytest.mark.parametrize("scenario", WHOLE)
def test_every_hex_and_river_of_every_map_shows(scenario):
    for sheet in sheets(registry.built_in(scenario).board):
        left, top, right, bottom = (round(edge * 20) for edge in sheet.bounds)
        assert misdrawn(Frame(sheet, 20, left, top, right - left, bottom - top)) == []
        assert rivers_astray(sheet) == []


@pytest.mark.parametrize("scenario", WHOLE)
def test_the_art_s_land_and_water_lie_under_the_map_s(scenario):
    """Only the middles of hexes are made dry, so their corners show if the geodata is astray."""
    for sheet in sheets(registry.built_in(scenario).board):
        left, top, *_ = window = tuple(round(edge * DENSITY) for edge in sheet.bounds)
        land = layer(sheet.art, "land", window)
        corners = defaultdict(list)
        for label, at in sheet.axial.items():
            for direction in range(6):
                corners[grid.edge(at, direction)[0]].append(sheet.ground[label] != "sea")
        for dry in (True, False):
            points = [sheet.point(at) for at, hexes in corners.items() if hexes == [dry] * 3]
            seen = [land.getpixel((x * DENSITY - left, y * DENSITY - top)) > 128 for x, y in points]
            assert seen.count(not dry) <= 0.06 * len(seen), (sheet.art, dry)


def test_a_river_shows_at_its_hexsides_and_at_no_other():
    board = registry.built_in("pincher").board
    frame = around(board, "Bonn", 60)
    picture, seen = terrain(frame, {}), set()
    for label in filter(frame.shows, frame.hexes):
        for other in filter(frame.shows, board.neighbours[label]):
            river = "river" in board.between(label, other)
            x, y = between(frame.centre(label), frame.centre(other))
            side = 36 if river else 10
            near = {c for _, c in picture.crop(Box.about((x, y), side, side)).getcolors()}
            assert (RIVER in near) == river, (label, other)
            seen.add(river)
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("was", "becomes"), [("clear", "sea"), ("sea", "clear"), ("clear", "mountain")]
)
def test_a_pack_s_terrain_overrules_the_art(was, becomes):
    board = registry.built_in("pincher").board
    before = around(board, "Kiel")
    inner = before.box.grown(-80)
    label = next(
        h for h, at in before.hexes.items() if inner.holds(at) and board.cells[h].terrain == was
    )
    rows = [
        HexRow(
            hex=h, **c._asdict() | {"features": (), "terrain": becomes if h == label else c.terrain}
        )
        for h, c in board.cells.items()
    ]
    frame = around(Board(board.info, rows, places=board.places), "Kiel")
    assert frame.geography.art
    assert misdrawn(frame) == []


def test_a_map_of_somewhere_else_takes_no_art():
    assert sheets(BOARD)[0].art is None
    assert sheets(registry.built_in("doomsday-berlin").board)[0].art == "berlin"


@pytest.mark.parametrize("radius", [18, 9])
def test_from_afar_each_hex_shows_its_terrain_as_well_as_on_the_finest_cells(radius, monkeypatch):
    frame = around(registry.built_in("brezhnev").board, "Kassel", radius)
    coarse = misdrawn(frame)
    monkeypatch.setattr("fulda.render.map.landscape._COARSER", ())
    assert len(set(coarse) - set(misdrawn(frame))) <= len(frame.hexes) // 200


def test_a_change_of_sides_redraws_the_tiles_along_the_start_line():
    (sheet,) = sheets(registry.built_in("brezhnev").board)
    frame = framed(sheet, sheet.bounds.centre, 18, 1024, 1024)
    TILES.clear()
    plain, kept = terrain(frame, {}), terrain(frame, sides := {"EG": "east", "WG": "west"})
    TILES.clear()
    assert kept.tobytes() == terrain(frame, sides).tobytes() != plain.tobytes()


@pytest.mark.parametrize("radius", [40, 18, 9])
def test_tiles_meet_without_a_seam(radius):
    whole = around(registry.built_in("brezhnev").board, "Kiel", radius)
    half = Frame(whole.geography, whole.radius, whole.left + 256, whole.top, 256, 512)
    apart = ImageChops.difference(
        draw_tile(whole, ()).crop((256, 0, 512, 512)), draw_tile(half, ())
    )
    assert sum(apart.crop((0, 0, 8, 512)).convert("L").histogram()[8:]) < 20


def test_the_ground_keeps_to_its_palette():
    picture = terrain(around(registry.built_in("doomsday-fulda").board, "Frankfurt"), {})
    assert {colour for _, colour in picture.getcolors()} <= set(COLOURS)
    assert len(COLOURS) <= 128


def test_the_tones_of_the_relief_survive_in_the_file():
    drawn = terrain(around(registry.built_in("pincher").board, "Trieste"), {})
    saved = Image.open(io.BytesIO(png("map", "", drawn).data)).convert("RGB")
    errors = ImageChops.difference(drawn, saved).convert("L").histogram()
    assert sum(errors[3:]) < 0.005 * sum(errors)
