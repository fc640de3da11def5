"""What is drawn on positions from self-play keeps to its own room."""

from itertools import combinations

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.render.drawing.geometry import stations
from fulda.render.map.changes import snippets
from fulda.render.map.geography import sheets
from fulda.render.map.layers import draw_layers
from fulda.render.map.maps import scene_of
from fulda.render.map.marks import is_whole
from fulda.render.map.phase_page import inset, overview
from fulda.render.specs import ChangesSpec, Footing, MapSpec
from tests.render.samples import pictures

LETTERING = {"place", "name", "number", "tag", "note", "flag", "inset"}
SOLID = LETTERING | {"counter", "state", "burst"}


def combats(scenario_id, count):
    scenario = registry.built_in(scenario_id)
    game, found = scenario.title.new_game(scenario, "placement", (), "fast"), []
    before = Footing.of(game.view(None))
    while len(found) < count and (side := game.waiting):
        game.reports = []
        staff.follow(game, side, staff.adopt(game, side, staff.advise(game, side)))
        for events, view in game.reports:
            marks = [event.mark for event in events if event.mark]
            if any(mark.kind == "battle" for mark in marks):
                found.append(
                    ChangesSpec(
                        view=view, caption="", marks=marks, before=before, limit=3, afar=True
                    )
                )
    assert found
    return scenario.board, found


def check(scene):
    items, bounds = [item for item in scene.items if item.kind in SOLID], scene.frame.box
    assert items
    for a, b in combinations(items, 2):
        if LETTERING & {a.kind, b.kind} or {a.kind, b.kind} == {"burst", "counter"}:
            assert not a.box.meets(b.box), (a, b)
    front = [p for line in scene.front.lines for p in stations(scene.frame.pixels(line), 4)]
    for item in items:
        if item.kind == "flag":
            assert not scene.pips.covered(item.box), item
            assert not any(map(item.box.grown(-6).holds, front)), item
        if item.kind != "burst":
            assert bounds.grown(1).joined(item.box) == bounds.grown(1), item
        if item.kind == "place":
            place = next(p for p in scene.geography.board.places if p.hexes[0] == item.hex)
            gap = min(item.box.distance(scene.frame.centre(at)) for at in place.hexes)
            assert gap < max(scene.radius * 1.2, 45), item
            assert not scene.pips.covered(item.box), item


@pytest.mark.parametrize(
    ("scenario_id", "count"),
    [
        ("fulda-gap", 1),
        *(
            pytest.param(name, 3, marks=pytest.mark.long)
            for name in ("brezhnev", "pincher", "sandown", "tww-germany", "doomsday-northag")
        ),
    ],
)
def test_nothing_is_covered_or_cut(scenario_id, count):
    board, specs = combats(scenario_id, count)
    (sheet,) = sheets(board)
    for spec in specs:
        scene, _, laid, fights = overview(spec, sheet)
        check(scene)
        assert len(pictures(spec, board)[0].data) < 400_000
        battles = [mark for mark in spec.marks if mark.kind == "battle"]
        assert all(is_whole(scene.frame, mark) for mark in battles)
        for fight, room in zip(fights.values(), laid.insets, strict=True):
            close, drawn = inset(spec, sheet, fight, room)
            check(close)
            assert any(m.kind == "battle" and m.path[-1] == fight.hex for m in drawn.marks)
        frames = snippets(board, spec.marks, 4)
        assert all(any(is_whole(frame, mark) for frame in frames) for mark in battles)
        for frame in frames:
            close = scene_of(frame, MapSpec(view=spec.view, caption="", centre=battles[0].path[0]))
            draw_layers(close, spec.marks)
            check(close)
