"""Second terrains, autobahns, sites and boundaries, on the map and in its key."""

import pytest
from PIL import ImageChops

from fulda.engine import registry
from fulda.engine.core.board import Board, BoardInfo, Hexside, Sheet, Site
from fulda.engine.core.legend import Divide, Legend
from fulda.engine.core.view import Marker
from fulda.render.drawing.geometry import Box, between
from fulda.render.drawing.style import AMBER
from fulda.render.map import key
from fulda.render.map.frame import Frame, framed
from fulda.render.map.geography import geography, sheets
from fulda.render.map.layers import draw_layers
from fulda.render.map.scene import Scene
from fulda.render.map.terrain import STROKES, terrain
from tests.render.samples import CENTRE, inside, rows, view

INFO = BoardInfo(sheets={"A": Sheet(name="Mainland", km_per_hex=10)})
LEGEND = Legend(
    drawn_as={"granary": "depot", "mills": "industry"},
    names={"depot": "Granary"},
    divides=(
        Divide("parish line", {"upper": "UPPER", "lower": "LOWER"}),
        Divide("snow line", {"snow": "SNOW"}, natural=True),
    ),
)
HEXES = [row.hex for row in rows("A", 14, 10, {})]
NORTH = [label for label in HEXES if int(label[-2:]) < 5]
SOUTH = [label for label in HEXES if label not in NORTH]


def drawn(features=None, ground="clear", ways=(), legend=LEGEND):
    sites = [Site(hex=h, feature=name) for name, hexes in (features or {}).items() for h in hexes]
    sides = [Hexside(hex=a, neighbour=b, kind=kind) for a, b, kind in ways]
    board = Board(INFO, rows("A", 14, 10, {CENTRE: ground}), sides, sites=sites)
    board.legend = legend
    frame = Frame(geography(board, "A"), 60, 400, 300, 512, 512)
    labels = {entry.label for entry in key.entries(Scene(frame, view()), (), (), False)}
    return frame, terrain(frame, {}), labels


def difference(before, after):
    box = ImageChops.difference(before, after).getbbox()
    return box and Box(*box)


@pytest.mark.parametrize(
    ("ground", "feature", "label"),
    [
        ("mountain", "also-forest", "forest"),
        ("forest", "also-town", "town"),
        ("city", "also-rough", "rough"),
        ("clear", "source-US", "supply source"),
        ("clear", "granary", "Granary"),
        ("city", "mills", "industrial city"),
        ("clear", "second-airfield", "airfield"),
    ],
)
def test_a_feature_shows_in_its_hex_and_in_the_key(ground, feature, label):
    frame, before, plain = drawn(ground=ground)
    _, after, labels = drawn({feature: [CENTRE]}, ground)
    assert inside(difference(before, after), Box.about(frame.centre(CENTRE), 122, 122))
    assert label in labels - plain


def test_a_source_says_whose_it_is():
    assert difference(drawn({"source-US": [CENTRE]})[1], drawn({"source-UK": [CENTRE]})[1])


def test_roads_and_autobahns_differ_and_no_peak_hides_them():
    ways = [("A0704", CENTRE, "road"), (CENTRE, "A0706", "autobahn")]
    frame, picture, labels = drawn(ground="mountain", ways=ways)
    assert {"road", "autobahn"} <= labels
    for other, kind in (("A0704", "road"), ("A0706", "autobahn")):
        x, y = between(frame.centre(CENTRE), frame.centre(other), 0.15)
        across = {picture.getpixel((round(x) + dx, round(y))) for dx in range(-6, 7)}
        assert across & {STROKES[way][-1][1] for way in ("road", "autobahn")} == {
            STROKES[kind][-1][1]
        }


@pytest.mark.parametrize(
    ("features", "label"),
    [
        ({"upper": NORTH, "lower": SOUTH}, "parish line"),
        ({"snow": NORTH}, "snow line"),
    ],
)
def test_a_boundary_runs_between_its_regions(features, label):
    frame, before, plain = drawn()
    _, after, labels = drawn(features)
    box, level = difference(before, after), frame.centre(CENTRE)[1]
    assert box.width > 480
    assert level - 120 < box.top < box.bottom < level - 30
    assert labels - plain == {label}


def test_a_map_all_in_one_region_has_no_boundary():
    _, before, plain = drawn()
    _, after, labels = drawn({"upper": HEXES})
    assert (difference(before, after), labels) == (None, plain)


@pytest.mark.parametrize(
    ("title", "features", "label"),
    [
        ("brezhnev", {"ruhr": [CENTRE]}, "industrial city"),
        ("doomsday", {"pomcus": [CENTRE]}, "POMCUS"),
        ("doomsday", {"northag": NORTH, "centag": SOUTH}, "sector line"),
        ("tww", {"theatre-northern": NORTH, "theatre-western": SOUTH}, "theatre boundary"),
        ("tww", {"arctic": NORTH}, "Arctic line"),
    ],
)
def test_a_title_s_own_feature_is_drawn_by_its_legend_alone(title, features, label):
    _, _, unknown = drawn(features, legend=Legend())
    _, _, known = drawn(features, legend=registry.TITLES[title].legend)
    assert known - unknown == {label}


def test_a_scenario_s_board_has_its_title_s_legend():
    assert registry.built_in("fulda-gap").board.legend.drawn_as == {"ruhr": "industry"}


@pytest.mark.parametrize("scenario_id", ["doomsday-northag", "sandown"])
def test_from_afar_an_objective_rings_its_own_hex_even_under_troops(scenario_id):
    scenario = registry.built_in(scenario_id)
    seen = scenario.title.new_game(scenario, "goals", preset="fast").view(None)
    (sheet,) = sheets(scenario.board)
    at = seen.faces[0].hex
    seen = seen.model_copy(update={"markers": [Marker(kind="objective", hex=at, side="west")]})
    frame = framed(sheet, sheet.centres[at], 20, 384, 384)
    scene = Scene(frame, seen, afar=1)
    draw_layers(scene)
    near = scene.image.crop(Box.about(frame.centre(at), 56, 56))
    # A phone shows a sixteenth of these.
    assert {colour: count for count, colour in near.getcolors(4000)}[AMBER] > 16 * 30
