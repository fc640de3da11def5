import random

import pytest

from fulda.engine.core.view import Mark
from fulda.render.map.changes import snippets
from fulda.render.specs import ChangesSpec
from tests.render.samples import make_board, pictures, two_sheets, view

LARGE = make_board(100, 55)


def battle(label):
    return Mark(kind="battle", side="east", path=[label], label="2:1")


def wander(chance):
    path = [chance.choice(list(LARGE.cells))]
    for _ in range(chance.randrange(12)):
        path.append(chance.choice(LARGE.neighbours[path[-1]]))
    return Mark(kind="move", side="east", path=path, sources=[LARGE.neighbours[path[0]][0]])


@pytest.mark.parametrize("seed", range(24))
def test_snippets_keep_to_the_limit_and_show_each_mark_whole(seed):
    chance = random.Random(seed)
    marks = [wander(chance) for _ in range(chance.choice([1, 2, 5, 20, 120]))]
    limit = chance.randint(1, 6)
    frames = snippets(LARGE, marks, limit)
    assert 1 <= len(frames) <= limit
    for mark in marks:
        assert any(all(map(frame.shows, mark.path + mark.sources)) for frame in frames)


def test_near_actions_share_a_working_map_and_far_ones_get_their_own():
    north, south = snippets(LARGE, [battle(h) for h in ("A8050", "A1005", "A1307")], 4)
    assert north.shows("A1005")
    assert north.shows("A1307")
    assert south.shows("A8050")
    assert north.radius == south.radius == 100


def test_too_many_actions_zoom_out_the_closest_pair():
    frames = snippets(LARGE, [battle(h) for h in ("A1005", "A2405", "A8050")], 2)
    assert [frame.radius < 100 for frame in frames] == [True, False]


def test_a_flight_between_sheets_shows_on_both():
    flight = Mark(kind="flight", side="west", path=["A0303", "B0202"])
    spec = ChangesSpec(view=view(), caption="Airlift", marks=[flight], close_ups=True)
    first, second = pictures(spec, two_sheets())
    assert "Airlift (1 of 2). Map around A0303" in first.alt
    assert "Airlift (2 of 2). Map around B0202" in second.alt
    assert first.filename != second.filename


def test_no_marks_give_the_theatre():
    (picture,) = pictures(ChangesSpec(view=view(), caption="Quiet", marks=[]))
    assert "Map of Mainland" in picture.alt
