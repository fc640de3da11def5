"""The areas of a tile: landforms in the light of their relief, woods, built-up ground and water."""

from collections.abc import Callable
from functools import cache, cached_property

from PIL import Image, ImageChops

from ..drawing.pen import stamp
from ..drawing.style import RIVER, Colour, mix
from . import grid
from .fields import Fields
from .frame import Frame
from .grid import Axial
from .palette import (
    BEYOND,
    BRICK,
    DEPTHS,
    LANDFORMS,
    LEVELS,
    SOOT,
    SURFACES,
    UNPLAYED,
    WATER_BEYOND,
    WOODED,
    Masonry,
    Surface,
    coloured,
)
from .streets import PLANS, street_plan

_STREETS = 22
"""The least hex radius in pixels at which streets can be told apart."""

# A pixel's number is its surface's base plus its level of light.
_BASE = {surface: index * LEVELS for index, surface in enumerate(SURFACES)}
_COLOURS = bytes(v for surface in SURFACES for n in range(LEVELS) for v in surface.colour(n))
_LIGHT = [min(LEVELS - 1, max(0, round((value - 128) / 21) + LEVELS // 2)) for value in range(256)]
_INSIDE = [255 * (value > 128) for value in range(256)]
_UNDER_TREES = {_BASE[LANDFORMS[name]]: _BASE[surface] for name, surface in WOODED.items()}
_PLANTED = [_UNDER_TREES.get(base, _BASE[WOODED["clear"]]) for base in range(256)]
_DEEPENING = (84, 50, 30)


@cache
def _edge(at: float, per_pixel: float) -> list[int]:
    """Opaque above a value, with one pixel of softness."""
    return [round(255 * min(1, max(0, 0.5 + (value - at) / per_pixel))) for value in range(256)]


@cache
def _waters(per_pixel: float, shore: float) -> bytes:
    def colour(value: int) -> Colour:
        depth = DEPTHS[sum(value < limit for limit in _DEEPENING)]
        return mix(depth, RIVER, _edge(128 - shore * per_pixel, per_pixel)[value] / 255)

    return bytes(part for value in range(256) for part in colour(value))


class Landscape:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.geography, self._fields = frame, frame.geography, Fields(frame)
        self._size = frame.width, frame.height
        # How much the land's field changes from one pixel to the next at the shore.
        self._per_pixel = max(2.0, 340 / frame.radius)

    def land(self) -> Image.Image:
        surfaces = Image.new("L", self._size, _BASE[LANDFORMS["clear"]])
        self._landforms(surfaces)
        self._woods(surfaces)
        self._unplayed(surfaces)
        image = coloured(ImageChops.add(surfaces, self._light), _COLOURS)
        self._built(image, BRICK)
        self._built(image, SOOT)
        return image

    def flood(self, image: Image.Image) -> None:
        if self._shore:
            shore = min(1.9, max(0.7, self.frame.radius / 40))
            water = coloured(self._shore.copy(), _waters(self._per_pixel, shore))
            image.paste(water, mask=self._wet)

    def beyond(self) -> Image.Image:
        """The world off the sheet, in greys."""
        image = Image.new("RGB", self._size, BEYOND.tint)
        if self.geography.art:
            shaded = coloured(self._light.point(lambda level: level + _BASE[BEYOND]), _COLOURS)
            if self._shore:
                shaded.paste(WATER_BEYOND, mask=self._wet)
            left, top, right, bottom = self.geography.bounds
            box = (*self.frame.pixel((left, top)), *self.frame.pixel((right, bottom)))
            x0, y0, x1, y1 = (int(min(max(v, 0), self._size[i % 2])) for i, v in enumerate(box))
            image.paste(shaded.crop((x0, y0, x1, y1)), (x0, y0))
        return image

    @cached_property
    def _shore(self) -> Image.Image | None:
        field = self._fields.land()
        return self._fields.enlarged(field) if any(field.histogram()[:160]) else None

    @cached_property
    def _wet(self) -> Image.Image | None:
        return self._shore and self._shore.point(_edge(128, -self._per_pixel))

    @cached_property
    def _light(self) -> Image.Image:
        return self._fields.enlarged(self._fields.art("shade")).point(_LIGHT)

    def _where(self, holds: Callable[[Axial], bool]) -> list[Axial]:
        return [at for at in self._fields.hexes if holds(at)]

    def _paint(self, surfaces: Image.Image, surface: Surface, field: Image.Image) -> None:
        surfaces.paste(_BASE[surface], mask=self._cut(field))

    def _cut(self, field: Image.Image) -> Image.Image:
        return self._fields.enlarged(field).point(_INSIDE)

    def _landforms(self, surfaces: Image.Image) -> None:
        fields, landforms = self._fields, self.geography.landforms
        found = {landforms.get(at, "clear") for at in fields.hexes}
        present = [name for name in LANDFORMS if name in found]
        surfaces.paste(_BASE[LANDFORMS[present[0]]], (0, 0, *self._size))
        guide = fields.art("height") if present[1:] else None
        for index, name in enumerate(present):
            if index and guide:
                # With those painted later, or a gap would open between two of them.
                mask = fields.mask(
                    at for at in fields.hexes if landforms.get(at) in present[index:]
                )
                self._paint(surfaces, LANDFORMS[name], fields.area(mask, guide, 0.6))

    def _woods(self, surfaces: Image.Image) -> None:
        fields = self._fields
        if hexes := self._where(self.geography.woods.__contains__):
            # Lowered, so that thin woods fray at their edges.
            field = fields.area(fields.mask(hexes), fields.art("woods"), 0.85, -6)
            surfaces.paste(surfaces.point(_PLANTED), mask=self._cut(field))

    def _unplayed(self, surfaces: Image.Image) -> None:
        fields, sea = self._fields, self.geography.sea
        if self.geography.art and (hexes := self._where(sea.__contains__)):
            self._paint(surfaces, UNPLAYED, fields.mask(hexes).point(lambda value: value - 105))

    def _built(self, image: Image.Image, masonry: Masonry) -> None:
        fields, built, radius = self._fields, self.geography.built, self.frame.radius
        hexes = self._where(lambda at: at in built and built[at][0] is masonry)
        if not hexes:
            return
        mask = fields.level(0)
        for size in sorted({built[at][1] for at in hexes}):
            alike = (at for at in hexes if built[at][1] == size)
            mask = ImageChops.lighter(mask, fields.mask(alike, size))
        field = fields.enlarged(fields.area(mask, fields.art("built"), 0.55))
        per_pixel = max(2.0, 190 / radius)
        outer = field.point(_edge(128, per_pixel))
        if not (box := outer.getbbox()):
            return
        blocks = Image.new("RGB", (box[2] - box[0], box[3] - box[1]), masonry.block)
        for at in hexes if radius >= _STREETS else ():
            x, y = self.frame.pixel(fields.hexes[at])
            plan = street_plan(int(grid.chance(at) * PLANS), radius, self.geography.pointed)
            stamp(
                blocks, plan, ((x + 0.501) // 1 - box[0], (y + 0.501) // 1 - box[1]), masonry.street
            )
        image.paste(masonry.ink, box, outer.crop(box))
        rim = per_pixel * max(0.7, radius / 60)
        image.paste(blocks, box, field.crop(box).point(_edge(128 + rim, per_pixel)))
