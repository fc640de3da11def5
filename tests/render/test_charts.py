import pytest

from fulda.engine.core.view import Outcome, Series, Table, Track
from fulda.render.charts.plot import ticks
from fulda.render.drawing.page import BAND
from fulda.render.specs import (
    Bar,
    BarsSpec,
    BracketSpec,
    HistorySpec,
    ReplaySpec,
    TableSpec,
    Tie,
    TracksSpec,
)
from tests.render.samples import changed, face, image, opened, pictures, view


def table(columns, rows, **changes):
    return TableSpec(table=Table(title="Chart", columns=columns, rows=rows, **changes))


def combat(**changes):
    rows = [[str(die), "AL", "DR", "DE"] for die in range(1, 7)]
    return table(["Die", "1:1", "2:1", "3:1"], rows, **changes)


def test_the_picked_result_moves_with_the_column_and_the_roll():
    plain = image(combat())
    first = changed(plain, image(combat(picked_column=1, picked_row=0)))
    last = changed(plain, image(combat(picked_column=3, picked_row=5)))
    assert first.right < last.right
    assert first.bottom < last.bottom
    assert "column 2:1, row 4: DR" in pictures(combat(picked_column=2, picked_row=3))[0].alt


def test_a_swatch_is_drawn_beside_its_row():
    rows = [["First", "1"], ["Second", "2"]]
    hills, city = (
        table(["Terrain", "Cost"], rows, swatches=["river", k]) for k in ("rough", "industry")
    )
    box = changed(image(hills), image(city))
    assert box.right < 140
    assert box.top > BAND + 2 * 84


def test_long_standings_are_split_with_each_player_once():
    parts = pictures(table(["#", "Player"], [[str(n), f"P{n:03}"] for n in range(128)]))
    assert len({part.filename for part in parts}) == len(parts) == 4
    assert all(sum(f"P{n:03}" in part.alt for part in parts) == 1 for n in range(128))


def test_a_wide_cross_table_repeats_the_names_in_each_part():
    columns = ["#", "Player", *(f"c{n:02}" for n in range(64))]
    parts = pictures(table(columns, [["1", "Zoë Ångström", *"½" * 64]]))
    assert len(parts) > 1
    assert all("Zoë Ångström" in part.alt and opened(part).width <= 2000 for part in parts)
    assert all(sum(name in part.alt for part in parts) == 1 for name in columns[2:])


def test_a_long_name_does_not_reach_the_next_column():
    def standings(name):
        return image(table(["Player", "Points"], [["M" * 80, "1"], [name, "2"]]))

    points = changed(
        standings("Ann"), image(table(["Player", "Points"], [["M" * 80, "1"], ["Ann", "8"]]))
    )
    assert changed(standings("Ann"), standings("Ж" * 300)).right < points.left


def test_ragged_and_empty_tables_are_drawn():
    assert "a, b, . 1, , . 1, 2, 3" in pictures(table(["a", "b"], [["1"], ["1", "2", "3"]]))[0].alt
    assert image(table([], [])).width == 1200


def test_a_tracks_marker_moves_with_its_value():
    def spec(value):
        return TracksSpec(
            view=view(tracks=[Track(name="Cities", value=value, high=100, thresholds={90: "Win"})])
        )

    def moved_to(value):
        bar = 0, 432, 1200, 500
        return changed(image(spec(0)).crop(bar), image(spec(value)).crop(bar)).right

    assert moved_to(50) == pytest.approx(600 + 27, abs=4)
    assert moved_to(500) == moved_to(100)
    assert "Turn 2 of 6" in pictures(spec(50))[0].alt
    assert "Cities: 50 (90: Win)" in pictures(spec(50))[0].alt


def test_history_has_a_panel_for_each_chart():
    def spec(*charts):
        return HistorySpec(
            view=view(history=[Series(chart=c, name="Pact", values=[5, 9]) for c in charts])
        )

    assert image(spec("A", "A")).height == image(spec("A")).height < image(spec("A", "B")).height
    assert "A: Pact from 5 to 9" in pictures(spec("A"))[0].alt
    assert "Nothing to chart" in pictures(spec())[0].alt


@pytest.mark.parametrize(
    ("values", "expected"),
    [([520, 310], [0, 200, 400, 600]), ([0], [0, 1]), ([-3, 4], [-4, -2, 0, 2, 4])],
)
def test_scales_are_round_and_include_zero(values, expected):
    assert ticks(values) == expected


def test_only_the_bar_that_changes_is_redrawn():
    def spec(sixes):
        bars = [Bar(label="1", actual=9, expected=5.5), Bar(label="6", actual=sixes, expected=5.5)]
        return BarsSpec(title="Luck", groups={"NATO": bars})

    assert changed(image(spec(2)), image(spec(7))).left > 640
    assert "6: 2, expected 5.5" in pictures(spec(2))[0].alt


def test_a_large_bracket_is_cut_into_sections_and_a_finish():
    names, rounds = [f"P{n:02}" for n in range(32)], []
    while len(names) > 1:
        rounds.append([Tie(names=p, winner=1) for p in zip(names[::2], names[1::2], strict=True)])
        names = names[1::2]
    upper, lower, final = pictures(BracketSpec(title="Cup", rounds=rounds))
    assert "P00 v P01" in upper.alt
    assert "P16 v P17" in lower.alt
    assert "P16" not in upper.alt
    assert "Champion: P31. Final: P15 v P31, won by P31" in final.alt


def test_a_long_replay_is_thinned_and_keeps_its_end():
    views = [view(face(at=f"A{n % 12:02}05"), turn=n) for n in range(60)]
    views[-1].outcome = Outcome(winner="west", reason="time ran out")
    (picture,) = pictures(ReplaySpec(views=views))
    film = opened(picture)
    assert (film.format, film.size, film.n_frames) == ("GIF", (800, 600), 40)
    assert "Turn 59" in picture.alt
    assert "Won by NATO" in picture.alt
    first = film.convert("RGB").crop((210, 0, 800, 600))
    film.seek(5)
    assert changed(first, film.convert("RGB").crop((210, 0, 800, 600)))


@pytest.mark.parametrize("spec", [ReplaySpec(views=[]), BracketSpec(title="Cup", rounds=[])])
def test_nothing_to_draw_is_a_clear_error(spec):
    with pytest.raises(ValueError, match="needs at least one"):
        pictures(spec)


def test_a_table_stored_by_the_first_release_opens_in_today_s_words():
    stored = '{"title": "", "columns": [], "rows": [], "layout": "tug"}'
    assert Table.model_validate_json(stored).layout == "opposed-tracks"
