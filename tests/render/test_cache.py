import tracemalloc
from functools import partial

from PIL import Image

from fulda.render.drawing.cache import Cache, Images, image_bytes
from fulda.render.map import terrain
from tests.render.samples import pictures, working_map


def test_the_least_recently_used_goes_first():
    cache = Cache(8, len)
    for key in "aba":
        cache.get(key, lambda: "old!")
    cache.get("c", lambda: "old!")
    assert cache.get("a", lambda: "new!") == "old!"
    assert cache.get("b", lambda: "new!") == "new!"
    assert cache.size == 8


def test_a_value_over_the_limit_evicts_nothing():
    cache = Cache(8, len)
    cache.get("small", lambda: "old!")
    assert cache.get("large", lambda: "x" * 9) == "x" * 9
    assert cache.get("small", lambda: "new!") == "old!"


def test_images_weigh_what_pillow_stores():
    assert image_bytes(Image.new("RGB", (100, 100))) >= 40_000


def test_a_map_is_the_same_when_its_tiles_do_not_fit_the_cache(monkeypatch):
    expected = pictures(working_map())
    small = Cache(3 << 20, image_bytes)
    monkeypatch.setattr(terrain, "TILES", small)
    assert pictures(working_map()) == expected
    assert 0 < small.size <= 3 << 20


def test_an_image_that_has_been_put_away_comes_back_without_being_drawn_again():
    cache, drawn = Images(ready=50_000, packed=50_000), []

    def square(colour):
        drawn.append(colour)
        return Image.new("RGBA", (100, 100), colour)

    colours = [(1, 2, 3, 4), (5, 6, 7, 8), (1, 2, 3, 4)]
    found = [cache.get(colour, partial(square, colour)) for colour in colours]
    assert found[2] is not found[0]
    assert [image.getpixel((99, 99)) for image in found] == colours
    assert drawn == colours[:2]


def test_a_packed_image_holds_no_more_memory_than_it_is_charged_for():
    cache = Images(ready=0, packed=100_000)
    tracemalloc.start()
    for shade in range(10):
        cache.get(shade, partial(Image.new, "L", (512, 512), shade))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 100_000
