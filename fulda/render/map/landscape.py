"""The areas of a tile: landforms in the light of their relief, woods, built-up ground and water."""

from collections.abc import Callable
from functools import cache, cached_property

from PIL import Image, ImageChops

from ..drawing.pen import stamp
from ..drawing.style import OFF_MAP, RIVER, Colour, mix
from . import grid
from .artwork import Window
from .fields import Fields
from .frame import Frame
from .grid import Axial
from .palette import (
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

_EVERY_TONE = 30
"""Below this hex radius half the tones will do, which saves a sixth of a theatre's file."""
_STREETS = 22
"""The least hex radius in pixels at which streets can be told apart."""
_COARSER = (18, 9)
"""Up to each of these radii, areas are shaped on larger cells, of at most three pixels."""

# A pixel's number is its surface's base plus its level of light.
_BASE = {surface: index * LEVELS for index, surface in enumerate(SURFACES)}
_COLOURS = bytes(v for surface in SURFACES for n in range(LEVELS) for v in surface.colour(n))
_LIGHT = [min(LEVELS - 1, max(0, round((value - 128) / 21) + LEVELS // 2)) for value in range(256)]
_COARSE_LIGHT = [(1, 1, 3, 3, 5, 5, 5, 7, 7, 9, 9)[level] for level in _LIGHT]
_QUIET_LIGHT = [3 if level < 4 else 5 if level < 8 else 7 for level in _LIGHT]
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
        self.frame, self.geography = frame, frame.geography
        coarser = sum(frame.radius <= most for most in _COARSER) + 1
        self._fields = Fields(frame, coarser)
        self._fine = Fields(frame) if coarser > 1 else self._fields
        """For the relief and the shore, which show every cell of the art."""
        self._size = frame.width, frame.height
        # How much the land's field changes from one pixel to the next at the shore.
        self._per_pixel = max(2.0, 340 / frame.radius)

    def land(self, relief: bool = True) -> Image.Image:
        surfaces = Image.new("L", self._size, _BASE[LANDFORMS["clear"]])
        self._landforms(surfaces)
        self._woods(surfaces)
        self._unplayed(surfaces)
        if relief:
            tones = _LIGHT if self.frame.radius >= _EVERY_TONE else _COARSE_LIGHT
            tones = _QUIET_LIGHT if self.frame.quiet else tones
            light = self._fine.enlarged(self._fine.art("shade")).point(tones)
            image = coloured(ImageChops.add(surfaces, light), _COLOURS)
        else:
            image = coloured(surfaces, _COLOURS[3 * (LEVELS // 2) :])
        self._built(image, BRICK)
        self._built(image, SOOT)
        return image

    def flood(self, image: Image.Image) -> None:
        if self._water:
            box, depths, wet = self._water
            shore = min(1.9, max(0.7, self.frame.radius / 40))
            image.paste(coloured(depths.copy(), _waters(self._per_pixel, shore)), box, wet)

    def beyond(self) -> Image.Image:
        """The world off the sheet: only its coasts, in greys."""
        image = Image.new("RGB", self._size, OFF_MAP)
        if self.geography.art and self._water:
            box, _, wet = self._water
            image.paste(WATER_BEYOND, box, wet)
            # The art ends with the sheet's bounds.
            (width, height), bounds = self._size, self.geography.bounds
            left, top = map(int, self.frame.pixel(bounds[:2]))
            right, bottom = map(int, self.frame.pixel(bounds[2:]))
            for edge in (
                (0, 0, width, top),
                (0, bottom, width, height),
                (0, 0, left, height),
                (right, 0, width, height),
            ):
                image.paste(OFF_MAP, edge)
        return image

    @cached_property
    def _water(self) -> tuple[Window, Image.Image, Image.Image] | None:
        """Its box in the tile, its field and its mask."""
        if not (patch := self._fine.patch(ImageChops.invert(self._fine.land()), 96)):
            return None
        field = ImageChops.invert(patch[1])
        return patch[0], field, field.point(_edge(128, -self._per_pixel))

    def _where(self, holds: Callable[[Axial], bool]) -> list[Axial]:
        return [at for at in self._fields.hexes if holds(at)]

    def _paint(self, surfaces: Image.Image, surface: Surface, field: Image.Image) -> None:
        if cut := self._fields.cut(field):
            surfaces.paste(_BASE[surface], *cut)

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
            if cut := fields.cut(field):
                surfaces.paste(surfaces.crop(cut[0]).point(_PLANTED), *cut)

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
        if not (patch := fields.patch(fields.area(mask, fields.art("built"), 0.55), 110)):
            return
        (box, field), per_pixel = patch, max(2.0, 190 / radius)
        blocks = Image.new("RGB", field.size, masonry.block)
        for at in hexes if radius >= _STREETS else ():
            x, y = self.frame.pixel(fields.hexes[at])
            plan = street_plan(int(grid.chance(at) * PLANS), radius, self.geography.pointed)
            stamp(
                blocks, plan, ((x + 0.501) // 1 - box[0], (y + 0.501) // 1 - box[1]), masonry.street
            )
        image.paste(masonry.ink, box, field.point(_edge(128, per_pixel)))
        rim = per_pixel * max(0.7, radius / 60)
        image.paste(blocks, box, field.point(_edge(128 + rim, per_pixel)))
