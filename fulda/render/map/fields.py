"""Where each kind of ground lies in a tile: the game's hexes decide, and the art shapes the edges.

A field is a small grey image, above 128 inside an area. Enlarged and then cut at 128, it gives a
sharp edge at any scale.
"""

import math
from collections.abc import Collection, Iterable
from functools import cache, cached_property

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ..drawing.geometry import placed
from ..drawing.pen import Pen
from . import grid
from .artwork import DENSITY, NOWHERE, Window, layer
from .frame import Frame
from .grid import Axial

_MARGIN = 14
"""Cells beyond the tile: more than any blur reaches, so that neighbouring tiles agree."""
_BLUR = 0.27 * DENSITY


@cache
def _scaled(gain: float, about: float, to: float) -> list[int]:
    return [min(255, max(0, round(to + (value - about) * gain))) for value in range(256)]


@cache
def _above(least: int) -> list[int]:
    return [255 * (value > least) for value in range(256)]


@cache
def _hexagon(pointed: bool, size: float, dx: float, dy: float) -> Image.Image:
    pen = Pen(Image.new("L", (8 * (DENSITY + 2),) * 2), 4)
    middle = DENSITY + 1
    pen.fill(placed(grid.hexagon(pointed), (middle + dx, middle + dy), size * DENSITY))
    return pen.image.reduce(4)


class Fields:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.geography = frame, frame.geography
        left, top, right, bottom = (edge * DENSITY for edge in frame.window)
        x, y = math.floor(left) - _MARGIN, math.floor(top) - _MARGIN
        self._window = x, y, math.ceil(right) + _MARGIN, math.ceil(bottom) + _MARGIN
        self._size = self._window[2] - x, self._window[3] - y
        self._tile = left - x, top - y, right - x, bottom - y
        # The quicker filter's straight edges show only when a cell is over four pixels wide.
        close = frame.radius > 4 * DENSITY
        self._filter = Image.Resampling.BICUBIC if close else Image.Resampling.BILINEAR
        self.hexes = self.geography.spots_in(frame.window.grown(_MARGIN / DENSITY + 1))

    def enlarged(self, field: Image.Image) -> Image.Image:
        size = self.frame.width, self.frame.height
        return field.resize(size, self._filter, self._tile)

    def patch(self, field: Image.Image, above: int) -> tuple[Window, Image.Image] | None:
        """Like `enlarged`, but only the box of the tile in which the field passes a value."""
        if not (cells := field.point(_above(above)).getbbox()):
            return None
        scale, (left, top, *_) = self.frame.radius / DENSITY, self._tile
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
        image, (left, top, *_) = self.level(0), self._window
        for at in hexes:
            x, y = self.hexes[at]
            (x, dx), (y, dy) = (divmod(round(each * DENSITY * 2), 2) for each in (x, y))
            corner = x - left - DENSITY - 1, y - top - DENSITY - 1
            image.paste(255, corner, _hexagon(self.geography.pointed, size, dx / 2, dy / 2))
        return image.filter(ImageFilter.GaussianBlur(_BLUR))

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
        image = layer(self.geography.art, which, self._window)
        if changed := self._changed:
            image.paste(self._invented(which), mask=changed)
        return image

    @cached_property
    def _changed(self) -> Image.Image | None:
        changed = self.geography.changed & self.hexes.keys()
        return self.mask(changed).point(_scaled(2, 0, 0)) if changed else None

    def _invented(self, which: str) -> Image.Image:
        if which == "land":
            return self._invented_land()
        image = layer(NOWHERE, which, self._window)
        if which != "shade":
            return image
        hills = self.mask(self._among(self.geography.hilly)).point(_scaled(1.6, 96, 0))
        return Image.composite(image, self.level(128), hills)

    def _among(self, hexes: Collection[Axial]) -> list[Axial]:
        return [at for at in self.hexes if at in hexes]

    def _invented_land(self) -> Image.Image:
        land = self.mask(at for at in self.hexes if at not in self.geography.sea)
        field = self.area(land, layer(NOWHERE, "woods", self._window), 0.5)
        return field.point(_scaled(3, 128, 128))

    def land(self) -> Image.Image:
        """With a channel along each sea hexside, which a pack may add to the art's."""
        field, near = self.art("land"), self.frame.window.grown(2)
        straits = [s.line for s in self.geography.lines.get("sea", ()) if s.box.meets(near)]
        if not straits:
            return field
        dry, (left, top, *_) = self.level(255), self._window
        for line in straits:
            points = [(x * DENSITY // 1 - left, y * DENSITY // 1 - top) for x, y in line]
            ImageDraw.Draw(dry).line(points, 0, 3)
        banks = dry.filter(ImageFilter.GaussianBlur(1.2)).point(_scaled(1.1, 255, 255))
        return ImageChops.darker(field, banks.point(lambda value: max(value, 90)))
