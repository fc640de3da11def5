import math
import random
from itertools import pairwise

import pytest

from fulda.engine.core.board import Place
from fulda.engine.core.view import Mark
from fulda.render.drawing.geometry import length, stations
from fulda.render.map.formations import bodies
from fulda.render.map.front import Front
from fulda.render.map.geography import geography
from fulda.render.map.lattice import lattices
from fulda.render.map.phase_page import overview
from fulda.render.map.thrusts import of_gains
from fulda.render.specs import ChangesSpec, Fight, Footing
from fulda.render.tiles.sketch import sketch
from tests.render.samples import face, make_board, pictures, view

BOARD = make_board(20, 24, places=[Place(name="Köln", kind="city", hexes=("A0505",))])
LATTICE, SHEET = lattices(BOARD)["A"], geography(BOARD, "A")


def advance(*rows):
    """From the border, at column 9, to column 3."""
    trails = {f"A{column:02}{row:02}": "east" for row in rows for column in range(3, 9)}
    return [face(f"T{row}", f"A03{row:02}") for row in rows], trails


def enclosed(point, loops):
    x, y = point
    return (
        sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
            for loop in loops
            for (ax, ay), (bx, by) in pairwise(loop)
        )
        % 2
        == 1
    )


def test_before_anyone_crosses_it_the_front_is_the_border():
    front = Front(LATTICE, view(face(at="A0910"), face("3A", "A0210", "west")))
    (line,) = front.lines
    assert front.now.east == LATTICE.countries["EG"]
    assert all(SHEET.centres["A0810"][0] < x < SHEET.centres["A0910"][0] for x, _ in line)


def test_two_trails_make_one_salient():
    faces, trails = advance(10, 14)
    front = Front(LATTICE, view(*faces, captured=trails))
    assert front.now.east & LATTICE.area(["A0612"])
    assert len(front.lines) == 1


def test_a_city_that_was_passed_by_has_not_fallen():
    faces, trails = advance(3, 7)
    front = Front(LATTICE, view(*faces, captured=trails))
    assert front.now.west & LATTICE.area(["A0505"])


def test_surrounded_troops_are_a_pocket():
    ring = [at for at in BOARD.within("A0612", 2) if BOARD.distance(at, "A0612") == 2]
    faces = [face("3A", "A0612", "west"), *(face(at, at) for at in ring)]
    seen = view(*faces, captured=dict.fromkeys(ring, "east"))
    ((side, area),) = Front(LATTICE, seen).now.pockets
    assert side == "west"
    assert area & LATTICE.area(["A0612"])


@pytest.mark.parametrize("seed", range(12))
def test_every_stack_is_on_its_own_side_of_the_line(seed):
    chance = random.Random(seed)
    hexes = chance.sample([h for h, cell in BOARD.cells.items() if cell.terrain != "sea"], 90)
    faces = [face(at, at, chance.choice(["east", "west"])) for at in hexes[:40]]
    front = Front(LATTICE, view(*faces, captured={at: "east" for at in hexes if at < "A09"}))
    loops = front.outline(front.now, "east").loops
    for each in faces:
        assert enclosed(SHEET.centres[each.hex], loops) == (each.side == "east")


def test_a_thrust_runs_from_the_old_front_to_the_spearhead():
    faces, trails = advance(12)
    seen = view(*faces, captured=trails)
    (thrust,) = of_gains(Front(LATTICE, seen, Footing.of(view())), seen, 8)
    assert thrust.line[0][0] == pytest.approx(SHEET.centres["A0912"][0])
    assert thrust.line[-1] == pytest.approx(SHEET.centres["A0312"])


def test_a_formation_sums_what_is_known_of_those_that_stand_together():
    hidden = face("C", "A1004", formation="3SA", factors="?-?-10", attack=0)
    faces = [face(at, at, formation="3SA") for at in ("A1003", "A1005", "A1022")]
    found = bodies([*faces, hidden, face("N", "A1003", neutral=True)], SHEET.centres)
    assert [(b.name, b.figure) for b in found] == [("3SA", "20?"), ("3SA", "10")]


def test_the_board_is_sent_the_front_and_the_formations():
    sent = sketch(view(face(at="A1010", formation="3SA")), BOARD)
    (line,) = sent.front
    left = SHEET.centres[line.origin][0]
    assert all(12 < left + x < 13.5 for x, _ in line.points)
    assert [(each.heart, each.text) for each in sent.formations] == [("A1010", "3SA · 10")]


def test_a_phase_is_one_page_with_insets_of_its_weightiest_fights():
    hexes = {"A0803": 1, "A0812": 3, "A0821": 2}
    marks = [Mark(kind="battle", side="east", path=[at]) for at in hexes]
    fights = [Fight(hex=at, weight=w, title=f"At {at}", caption="2:1") for at, w in hexes.items()]
    spec = ChangesSpec(view=view(), caption="Combat", marks=marks, fights=fights, limit=2)
    (picture,) = pictures(spec, BOARD)
    assert "Inset 1, At A0812: 2:1. Inset 2, At A0821: 2:1. Marked: 3 battles" in picture.alt


def test_a_phase_has_no_arrows_for_what_the_enemy_did_before_it():
    faces, trails = advance(12)
    seen, dawn = view(*faces, face("3A", "A0212", "west"), captured=trails), Footing.of(view())
    attack = Mark(kind="battle", side="west", path=["A0312"], sources=["A0212"])
    march = Mark(kind="move", side="west", path=["A0209", "A0210", "A0211", "A0212"])
    for mark, sides in (attack, []), (march, ["west"]):
        spec = ChangesSpec(view=seen, caption="", marks=[mark], before=dawn, afar=True)
        assert [thrust.side for thrust in overview(spec, SHEET)[1].thrusts] == sides


def test_a_side_that_has_not_moved_gains_nothing_when_the_line_settles():
    faces, trails = advance(12)
    watcher, taken = face("3A", "A0309", "west"), {**trails, "A0511": "east"}
    earlier = view(face(at="A0511"), watcher, captured=taken)
    front = Front(LATTICE, view(*faces, watcher, captured=taken), Footing.of(earlier))
    assert front.now.west & Front(LATTICE, earlier).now.east
    assert not front.gained("west")


@pytest.mark.parametrize("seed", range(12))
def test_a_front_traced_only_in_sight_runs_there_as_the_whole_one_does(seed):
    chance = random.Random(seed)
    faces, trails = advance(*chance.sample(range(2, 22), 3))
    position = view(*faces, face("3A", "A0210", "west"), captured=trails)
    seen = BOARD.within(chance.choice(faces).hex, 2)
    whole = Front(LATTICE, position).lines
    part = Front(LATTICE, position, in_sight=LATTICE.area(seen)).lines
    assert sum(map(length, part)) < sum(map(length, whole))
    for one, other in ((whole, part), (part, whole)):
        near = [
            point
            for line in one
            for point in line
            if any(math.dist(point, SHEET.centres[at]) < 1 for at in seen)
        ]
        points = [point for line in other for point in stations(line, 0.05)]
        assert near
        assert max(min(math.dist(a, b) for b in points) for a in near) < 0.05
