"""Where each kind of ground lies in a tile: the game's hexes decide, and the art shapes the edges.

A field is a small grey image, above 128 inside an area. Enlarged and then cut at 128, it gives a
sharp edge at any scale.
"""

import math
from collections.abc import Collection, Iterable
from functools import cache, cached_property

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ..drawing.geometry import Box, Line, Point, placed
from ..drawing.pen import Pen
from . import grid
from .artwork import DENSITY, NOWHERE, Window, layer
from .frame import Frame
from .grid import Axial

_MARGIN, _BLUR = 1.15, 0.27
"""In hex radii. The margin is more than any blur reaches, so that neighbouring tiles agree."""


@cache
def _scaled(gain: float, about: float, to: float) -> list[int]:
    return [min(255, max(0, round(to + (value - about) * gain))) for value in range(256)]


_BANK = 8
"""Cells: further than a channel's banks reach."""
_BANKS = [max(value, 90) for value in _scaled(1.1, 255, 255)]


@cache
def _above(least: int) -> list[int]:
    return [255 * (value > least) for value in range(256)]


@cache
def _hexagon(pointed: bool, density: int, size: float, dx: float, dy: float) -> Image.Image:
    pen = Pen(Image.new("L", (8 * (density + 2),) * 2), 4)
    middle = density + 1
    pen.fill(placed(grid.hexagon(pointed), (middle + dx, middle + dy), size * density))
    return pen.image.reduce(4)


class Fields:
    def __init__(self, frame: Frame, coarser: int = 1) -> None:
        """Each cell stands for `coarser` of the art's, across and down."""
        self.frame, self.geography = frame, frame.geography
        self._coarser, self._density = coarser, DENSITY // coarser
        left, top, right, bottom = (edge * self._density for edge in frame.window)
        margin = math.ceil(_MARGIN * self._density) + coarser - 1
        x, y = math.floor(left) - margin, math.floor(top) - margin
        self._window = x, y, math.ceil(right) + margin, math.ceil(bottom) + margin
        self._size = self._window[2] - x, self._window[3] - y
        self._tile = left - x, top - y, right - x, bottom - y
        # The quicker filter's straight edges show only when a cell is over four pixels wide.
        close = frame.radius > 4 * self._density
        self._filter = Image.Resampling.BICUBIC if close else Image.Resampling.BILINEAR
        self._reach = frame.window.grown(margin / self._density + 1)

    @cached_property
    def hexes(self) -> dict[Axial, Point]:
        return self.geography.spots.inside(self._reach)

    def enlarged(self, field: Image.Image) -> Image.Image:
        size = self.frame.width, self.frame.height
        return field.resize(size, self._filter, self._tile)

    def patch(self, field: Image.Image, above: int) -> tuple[Window, Image.Image] | None:
        """Like `enlarged`, but only the box of the tile in which the field passes a value."""
        if not (cells := field.point(_above(above)).getbbox()):
            return None
        scale, (left, top, *_) = self.frame.radius / self._density, self._tile
        x0 = max(0, math.floor((cells[0] - 1 - left) * scale))
        y0 = max(0, math.floor((cells[1] - 1 - top) * scale))
        x1 = min(self.frame.width, math.ceil((cells[2] + 1 - left) * scale))
        y1 = min(self.frame.height, math.ceil((cells[3] + 1 - top) * scale))
        if x0 >= x1 or y0 >= y1:
            return None
        part = left + x0 / scale, top + y0 / scale, left + x1 / scale, top + y1 / scale
        return (x0, y0, x1, y1), field.resize((x1 - x0, y1 - y0), self._filter, part)

    def cut(self, field: Image.Image) -> tuple[Window, Image.Image] | None:
        """An area's box in the tile, and its mask."""
        patch = self.patch(field, 120)
        return patch and (patch[0], patch[1].point(_above(128), "1"))

    def level(self, value: int) -> Image.Image:
        return Image.new("L", self._size, value)

    def mask(self, hexes: Iterable[Axial], size: float = 1.03) -> Image.Image:
        """The hexes, blurred."""
        image, (left, top, *_), density = self.level(0), self._window, self._density
        draw, spots, pointed = ImageDraw.Draw(image), self.hexes, self.geography.pointed
        for at in hexes:
            x, dx = divmod(round(spots[at][0] * density * 2), 2)
            y, dy = divmod(round(spots[at][1] * density * 2), 2)
            corner = x - left - density - 1, y - top - density - 1
            draw.bitmap(corner, _hexagon(pointed, density, size, dx / 2, dy / 2), 255)
        return image.filter(ImageFilter.GaussianBlur(_BLUR * density))

    def area(
        self, mask: Image.Image, guide: Image.Image, sway: float, lift: int = 0
    ) -> Image.Image:
        """With `sway` under 1, the guide cannot take a hex's middle. It barely leaves the hexes."""
        shaped = ImageChops.add(
            mask.point(_scaled(0.5, 0, 0)), guide.point(_scaled(sway / 2, 128, 64 + lift))
        )
        return ImageChops.darker(shaped, mask.point(_scaled(0.5, 96, 128)))

    def art(self, which: str) -> Image.Image:
        """The real ground, but invented where the game's hexes are not the art's."""
        if not self.geography.art:
            return self._invented(which)
        image = self._layer(self.geography.art, which)
        if changed := self._changed:
            image.paste(self._invented(which), mask=changed)
        return image

    def _layer(self, name: str, which: str) -> Image.Image:
        left, top, right, bottom = (edge * self._coarser for edge in self._window)
        image = layer(name, which, (left, top, right, bottom))
        return image.reduce(self._coarser) if self._coarser > 1 else image

    @cached_property
    def _changed(self) -> Image.Image | None:
        changed = self.geography.changed and self.geography.changed & self.hexes.keys()
        return self.mask(changed).point(_scaled(2, 0, 0)) if changed else None

    def _invented(self, which: str) -> Image.Image:
        if which == "land":
            return self._invented_land()
        image = self._layer(NOWHERE, which)
        if which != "shade":
            return image
        hills = self.mask(self._among(self.geography.hilly)).point(_scaled(1.6, 96, 0))
        return Image.composite(image, self.level(128), hills)

    def _among(self, hexes: Collection[Axial]) -> list[Axial]:
        return [at for at in self.hexes if at in hexes]

    def _invented_land(self) -> Image.Image:
        land = self.mask(at for at in self.hexes if at not in self.geography.sea)
        field = self.area(land, self._layer(NOWHERE, "woods"), 0.5)
        return field.point(_scaled(3, 128, 128))

    def land(self) -> Image.Image:
        """With a channel along each sea hexside, which a pack may add to the art's."""
        field, near = self.art("land"), self.frame.window.grown(2)
        straits = [s.line for s in self.geography.lines.get("sea", ()) if s.box.meets(near)]
        if not straits:
            return field
        for line in straits:
            self._dig(field, [(x * self._density // 1, y * self._density // 1) for x, y in line])
        return field

    def _dig(self, field: Image.Image, line: Line) -> None:
        left, top, right, bottom = map(int, Box.of(line).grown(_BANK))
        dry = Image.new("L", (right - left, bottom - top), 255)
        ImageDraw.Draw(dry).line([(x - left, y - top) for x, y in line], 0, 3)
        banks = dry.filter(ImageFilter.GaussianBlur(1.2)).point(_BANKS)
        x, y = left - self._window[0], top - self._window[1]
        box = x, y, x + dry.width, y + dry.height
        field.paste(ImageChops.darker(field.crop(box), banks), box)
