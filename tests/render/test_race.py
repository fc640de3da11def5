"""The race to victory."""

import io

from PIL import Image

from fulda import render
from fulda.engine.core.view import Track
from fulda.render.drawing.style import SIDE
from fulda.render.specs import Lane, RaceSpec

CITIES = Track(
    name="Cities",
    value=0,
    high=90,
    thresholds={23: "NATO win", 85: "Soviet win"},
    side="east",
    winners={23: "west", 85: "east"},
    pace=37,
    note="NATO wins by holding out.",
)


def drawn(*runs, track=CITIES):
    lanes = [Lane(track=track.model_copy(update={"value": run[-1]}), values=run) for run in runs]
    spec = RaceSpec(
        subtitle="", verdict="NATO is ahead", ahead="west", turn=2, turns=10, lanes=lanes
    )
    (picture,) = render.draw(spec, None)
    return picture


def top_of_line(picture):
    """The first row with the east's colour at Turn 2, below the winning threshold's line."""
    image = Image.open(io.BytesIO(picture.data)).convert("RGB")
    column = [image.getpixel((201, y)) for y in range(440, image.height)]
    return next(
        y for y, c in enumerate(column) if max(map(abs, map(int.__sub__, c, SIDE["east"]))) < 24
    )


def test_the_alt_text_has_the_run_the_thresholds_and_who_is_ahead():
    assert drawn([24, 30, 35]).alt == (
        "The race to victory. NATO is ahead. Cities: 24, 30, 35 (23: NATO win; 85: Soviet win). "
        "NATO wins by holding out."
    )


def test_a_higher_score_is_drawn_higher():
    assert top_of_line(drawn([24, 30, 55])) < top_of_line(drawn([24, 30, 35])) - 50


def test_flat_negative_and_lone_values_can_be_drawn():
    plain = Track(name="VP", value=0, high=0)
    for runs in ([[0, 0, 0], [0, 0, 0]], [[0, -3, -9]], [[5]]):
        assert f"VP: {', '.join(map(str, runs[0]))}." in drawn(*runs, track=plain).alt
