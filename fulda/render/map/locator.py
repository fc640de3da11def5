"""The small map in the caption band that shows where a working map lies."""

from PIL import Image

from fulda.engine.core.sides import Side

from ..drawing.cache import SPRITES
from ..drawing.geometry import Box
from ..drawing.pen import Pen, block, stroke
from ..drawing.style import AMBER, INK, LAND, SIDE, Colour, mix
from .geography import Geography
from .scene import Scene

_LARGEST = 240, 116
_SEA: Colour = (74, 104, 126)
_LAND: dict[Side | None, Colour] = {
    None: mix(LAND, INK, 0.3),
    "east": mix(LAND, SIDE["east"], 0.55),
    "west": mix(LAND, SIDE["west"], 0.25),
}


def _scale(geography: Geography) -> float:
    return min(_LARGEST[0] / geography.bounds.width, _LARGEST[1] / geography.bounds.height)


def _miniature(geography: Geography, homelands: dict[str, Side]) -> Image.Image:
    bounds, scale = geography.bounds, _scale(geography)
    size = max(1, round(bounds.width * scale)) * 3, max(1, round(bounds.height * scale)) * 3
    pen = Pen(Image.new("RGB", size, INK), scale * 3, bounds[:2])
    for label, centre in geography.centres.items():
        side = homelands.get(geography.board.cells[label].country)
        pen.disc(centre, 1.1, _SEA if geography.ground[label] == "sea" else _LAND[side])
    return pen.image.reduce(3)


def locator(scene: Scene) -> Image.Image:
    geography, view = scene.geography, scene.view
    key = "locator", geography.key, *sorted(view.homelands.items())
    image = SPRITES.get(key, lambda: _miniature(geography, view.homelands)).copy()
    (left, top, *_), scale = geography.bounds, _scale(geography)
    for label, side in sorted(view.captured.items()):
        if label in geography.centres and geography.ground[label] != "sea":
            x, y = geography.centres[label]
            at = (x - left) * scale, (y - top) * scale
            block(image, Box.about(at, scale * 1.8, scale * 1.8), _LAND[side])
    window = scene.frame.window
    x0, x1 = (min(max((x - left) * scale, 2), image.width - 2) for x in window[::2])
    y0, y1 = (min(max((y - top) * scale, 2), image.height - 2) for y in window[1::2])
    for width, colour in ((6, INK), (3, AMBER)):
        stroke(image, [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], width, colour)
    return image
