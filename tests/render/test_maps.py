import math
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import ImageChops

from fulda.engine.core.board import Place
from fulda.engine.core.view import Mark, Marker, Shading
from fulda.render.drawing.cache import SPRITES, TILES
from fulda.render.drawing.geometry import Box, between
from fulda.render.drawing.style import LAND, RIVER, ROAD, SEA, SIDE
from fulda.render.map.frame import Frame
from fulda.render.map.geography import geography
from fulda.render.map.maps import frames_for
from fulda.render.map.motifs import LOOKS
from fulda.render.map.names import Names
from fulda.render.map.scene import Scene
from fulda.render.map.terrain import terrain
from tests.render.samples import (
    BOARD,
    CENTRE,
    changed,
    face,
    hex_box,
    image,
    inside,
    make_board,
    map_change,
    opened,
    pictures,
    spot,
    two_sheets,
    view,
    working_map,
)


def ground(board, radius=100):
    frame = Frame(geography(board, "A"), radius, 500, 500, 1000, 900)
    return frame, terrain(frame, {})


def colours_near(picture, at, reach):
    return {
        colour for _, colour in picture.crop(Box.about(at, 2 * reach, 2 * reach)).getcolors(9999)
    }


def test_a_working_map_is_a_small_palette_png():
    faces = [face(f"{n}T", label) for n, label in enumerate(BOARD.within(CENTRE, 3))]
    (picture,) = pictures(working_map(view(*faces)))
    file = opened(picture)
    assert (file.format, file.mode, file.size) == ("PNG", "P", (1600, 1200))
    assert len(picture.data) < 400_000


@pytest.mark.parametrize(
    ("caption", "subtitle"),
    [
        ("Fulda", "Trial · Turn 2 of 6 · Movement"),
        ("Turn 2 of 6", "Trial · Movement"),
        ("Turn 2 of 6 · Movement", "Trial · Pact to move"),
    ],
)
def test_the_band_says_nothing_twice(monkeypatch, caption, subtitle):
    bands = []
    monkeypatch.setattr("fulda.render.map.maps.draw_band", lambda _, *said: bands.append(said[:2]))
    pictures(working_map(caption=caption))
    assert bands == [(caption, subtitle)]


def test_alt_text_says_where_who_and_what_happened():
    seen = view(face(), face("3A", "A0505", "west"), face("FAR", "A1511"))
    battle = Mark(kind="battle", side="east", path=["A0505"], label="3:1 DR")
    (picture,) = pictures(working_map(seen, marks=[battle]))
    for words in ("A0705 near Köln", "Battle at Köln (A0505): 3:1 DR", "Pact: 79GT at A0705"):
        assert words in picture.alt
    assert "FAR" not in picture.alt


def test_alt_text_fits_the_platforms():
    (picture,) = pictures(working_map(caption="word " * 400))
    assert len(picture.alt) == 1000


def test_threads_and_cold_caches_give_the_same_bytes():
    spec = working_map(view(face(), face("20G"), captured={"A0805": "east"}), across=6)
    expected = pictures(spec)
    TILES.clear()
    SPRITES.clear()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(pictures, [spec] * 3)) == [expected] * 3


def test_a_counter_is_drawn_in_its_hex_and_nowhere_else():
    box = map_change(working_map(), working_map(view(face(at="A1006"))))
    assert inside(box, hex_box("A1006"))
    assert box.width > 110


@pytest.mark.parametrize("across", [6, 10, 20, 40])
def test_across_counts_the_columns_that_show(across):
    board = make_board(60, 30)
    (frame,) = frames_for(working_map(centre="A3015", across=across), board)
    assert across <= len({label[1:3] for label in frame.hexes if frame.shows(label)}) <= across + 2


def test_a_centre_in_a_corner_shows_and_wastes_no_picture():
    (frame,) = frames_for(working_map(centre="A0000"), BOARD)
    assert frame.shows("A0000")
    assert frame.shows("A0904")


def test_a_centre_off_the_map_is_named():
    with pytest.raises(ValueError, match="Z9999 is not a hex"):
        pictures(working_map(centre="Z9999"))


def test_the_theatre_is_a_picture_of_each_whole_sheet():
    board, spec = two_sheets(), working_map(view(face(at="B0202")), centre=None)
    mainland, island = pictures(spec, board)
    assert mainland.filename != island.filename
    assert "Island" in island.alt
    assert "79GT" in island.alt
    assert "79GT" not in mainland.alt
    frames = frames_for(spec, board)
    assert all(any(frame.shows(label) for frame in frames) for label in board.cells)


def test_pointed_tops_turn_the_grid_thirty_degrees_anticlockwise():
    board = make_board(tops="pointed")
    (x, y), (east_x, east_y) = spot(CENTRE, board), spot(board.step(CENTRE, 2), board)
    assert (east_x - x, east_y - y) == pytest.approx((100 * math.sqrt(3), 0), abs=1e-6)


@pytest.mark.parametrize("kind", ["rough", "mountain", "marsh", "sea", "tundra"])
def test_edited_terrain_is_redrawn_in_its_hex(kind):
    frame, before = ground(BOARD)
    _, after = ground(make_board(terrain={CENTRE: kind}))
    box = Box(*ImageChops.difference(before, after).getbbox())
    assert inside(box, Box.about(frame.centre(CENTRE), 240, 240))
    assert box.width > 140


def test_every_kind_of_ground_has_its_own_tint():
    assert len({look.tint for look in LOOKS.values()}) == len(LOOKS)


def test_an_island_in_a_lake_is_land():
    lake = dict.fromkeys(BOARD.within(CENTRE, 2), "sea") | {CENTRE: "clear"}
    frame, picture = ground(make_board(terrain=lake, places=()))
    shore = between(frame.centre("A0703"), frame.centre("A0704"), 0.4)
    assert colours_near(picture, frame.centre(CENTRE), 20) == {LAND}
    assert SEA in colours_near(picture, shore, 6)


def test_a_river_follows_its_hexside_and_a_road_crosses_it():
    sides = [(CENTRE, "A0706", "river"), ("A0704", "A0703", "road")]
    frame, picture = ground(make_board(hexsides=sides))
    x, y = between(frame.centre(CENTRE), frame.centre("A0706"))
    assert all(RIVER in colours_near(picture, (x + dx, y), 10) for dx in (-35, 0, 35))
    assert RIVER not in colours_near(picture, (x, y + 50), 20)
    x, y = between(frame.centre("A0704"), frame.centre("A0703"))
    assert all(ROAD in colours_near(picture, (x, y + dy), 10) for dy in (-70, 0, 70))


def test_the_front_follows_captured_ground():
    box = map_change(working_map(), working_map(view(captured={"A0805": "east"})))
    assert spot("A0605")[0] < box.left < spot("A0805")[0] - 70
    assert box.right < spot("A1005")[0]


def test_the_border_between_the_sides_is_drawn_stronger():
    allies = view(homelands={"WG": "west", "EG": "west"})
    box = map_change(working_map(allies), working_map())
    assert spot("A0805")[0] < box.left < box.right < spot("A0905")[0]
    assert box.height > 900


@pytest.mark.parametrize("kind", ["move", "flight", "retreat", "advance"])
def test_an_arrow_runs_from_its_start_to_its_end(kind):
    mark = Mark(kind=kind, side="west", path=["A0903", "A0904", "A0905", "A0906"])
    box = map_change(working_map(), working_map(marks=[mark]))
    assert box.top == pytest.approx(spot("A0903")[1], abs=16)
    assert box.bottom == pytest.approx(spot("A0906")[1], abs=16)


def test_a_doubtful_arrow_has_gaps():
    def inked(doubtful):
        mark = Mark(kind="move", side="west", path=["A0704", "A0706"], doubtful=doubtful)
        pixels = image(working_map(marks=[mark])).crop((760, 470, 840, 740)).getcolors(9999)
        return sum(count for count, colour in pixels if math.dist(colour, SIDE["west"]) < 30)

    assert 0.4 < inked(doubtful=True) / inked(doubtful=False) < 0.85


def test_a_battle_has_a_pointer_from_each_attacker():
    battle = Mark(kind="battle", side="east", path=[CENTRE])
    attacked = battle.model_copy(update={"sources": ["A0806"]})
    box = map_change(working_map(marks=[battle]), working_map(marks=[attacked]))
    assert inside(box, Box.about(between(spot(CENTRE), spot("A0806")), 80, 80))


@pytest.mark.parametrize(
    "changes",
    [
        {"picked": ["A0806"]},
        {"overlay": [Shading(label="Threatened", tone="bad", hexes=["A0806", "Z9999"])]},
        *(
            {"marks": [Mark(kind=k, side="east", path=["A0806"])]}
            for k in ("drop", "strike", "arrival")
        ),
        *(
            {"seen": view(markers=[Marker(kind=kind, hex="A0806")])}
            for kind in ("air", "strike", "attack", "supply", "blast", "flood", "objective")
        ),
    ],
)
def test_what_belongs_to_a_hex_is_drawn_there_and_in_the_key(changes):
    before, after = working_map(), working_map(**changes)
    assert inside(map_change(before, after), hex_box("A0806"))
    assert changed(image(before), image(after)).bottom > 1120


def test_air_cover_shows_its_radius():
    air = Marker(kind="air", hex=CENTRE, side="west", radius=2)
    box = map_change(working_map(), working_map(view(markers=[air])))
    assert box.height == pytest.approx(5 * 100 * math.sqrt(3), abs=20)


def test_a_map_grows_to_hold_its_overlay():
    reach = Shading(label="In reach", tone="good", hexes=BOARD.within(CENTRE, 4))
    (frame,) = frames_for(working_map(overlay=[reach]), BOARD)
    assert all(map(frame.shows, reach.hexes))


@pytest.mark.parametrize("across", [10, 24])
def test_names_keep_off_counters(across):
    towns = BOARD.within(CENTRE, 2)
    board = make_board(places=[Place(name=f"Neustadt {h}", kind="city", hexes=(h,)) for h in towns])
    spec = working_map(view(*(face(at=label) for label in towns[::2])), across=across)
    scene = Scene(frames_for(spec, board)[0], spec.view)
    blank = scene.image.copy()
    Names(scene).draw_places()
    assert changed(blank, scene.image)
    for card in scene.cards.values():
        assert not changed(blank.crop(card.grown(-2)), scene.image.crop(card.grown(-2)))


def test_the_start_line_does_not_hide_a_river_along_it():
    board = make_board(hexsides=[("A0805", "A0905", "river")])
    frame, plain = ground(board)
    at = between(frame.centre("A0805"), frame.centre("A0905"))

    def water(picture):
        return {c: n for n, c in picture.crop(Box.about(at, 50, 50)).getcolors(9999)}.get(RIVER, 0)

    assert water(terrain(frame, view().homelands)) == water(plain) > 0
