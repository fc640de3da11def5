import io

import pytest
from PIL import Image, ImageChops, ImageStat

from fulda import render
from fulda.bot.platforms.discord.posts import PLAIN
from fulda.engine import registry
from fulda.render.counters.stacks import FULL
from fulda.render.drawing.poster import Poster
from fulda.render.map import full, scene
from fulda.render.specs import FullMapSpec

QUICK = ("fulda-gap", "doomsday-berlin")


def drawn(scenario_id):
    scenario = registry.built_in(scenario_id)
    view = scenario.title.new_game(scenario, "full", (), "standard").view(None)
    (picture,) = render.draw(FullMapSpec(view=view, caption="All"), lambda _: scenario.board)
    return view, picture


@pytest.mark.parametrize(
    "scenario",
    [pytest.param(s, marks=() if s in QUICK else pytest.mark.long) for s in registry.outlines()],
)
def test_every_unit_has_a_whole_counter_of_its_own_in_a_file_that_discord_takes(
    scenario, monkeypatch
):
    alone, card = set(), scene.card

    def noting(stack, radius):
        if radius >= FULL and len(stack.units) == 1:
            alone.add(stack.units[0].handle)
        return card(stack, radius)

    for module in (scene, full):
        monkeypatch.setattr(module, "card", noting)
    view, picture = drawn(scenario)
    assert alone == {face.handle for face in view.faces}
    assert len(picture.data) <= PLAIN.file_bytes
    image = Image.open(io.BytesIO(picture.data))
    assert image.width * image.height < Image.MAX_IMAGE_PIXELS


def test_the_pieces_meet_without_a_seam(monkeypatch):
    # Names are left out: each piece finds its own room for them.
    for name in ("draw_places", "draw_rivers"):
        monkeypatch.setattr(f"fulda.render.map.names.Names.{name}", lambda _: None)
    pictures = []
    for size in ((4000, 4000), (333, 277)):
        monkeypatch.setattr(full, "_PIECE", size)
        image = Image.open(io.BytesIO(drawn("fulda-gap")[1].data))
        pictures.append(image.convert("L").crop((0, 0, 1600, 1450)))
    unlike = ImageChops.difference(*pictures).point(lambda gap: gap > 64)
    assert ImageStat.Stat(unlike).mean[0] < 0.001


def test_a_poster_puts_each_piece_in_its_place():
    red, blue, white = (255, 0, 0), (0, 0, 255), (255, 255, 255)
    poster = Poster(30, white)
    poster.add_row(Image.new("RGB", (10, 10), red), Image.new("RGB", (20, 10), white))
    poster.add_row(Image.new("RGB", (20, 5), blue))
    image = Image.open(io.BytesIO(poster.png())).convert("RGB")
    assert image.size == (30, 15)
    corners = [(9, 9), (10, 9), (19, 10), (20, 14)]
    assert [image.getpixel(at) for at in corners] == [red, white, blue, white]
