"""Antialiased shapes. Pillow draws hard edges, so shapes are drawn large and reduced."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PIL import Image, ImageDraw

from .cache import SPRITES
from .geometry import Box, Line, Point
from .style import Colour

Ink = tuple[int, ...] | int
_SMALL_AREA = 140 * 140
_STROKE_SCALE = 3


class Pen:
    """Draws on an enlarged image in the caller's units."""

    def __init__(self, image: Image.Image, scale: float, origin: Point = (0, 0)) -> None:
        self.image = image
        self.scale = scale
        self.origin = origin
        self._draw = ImageDraw.Draw(image)

    def _pixels(self, line: Line) -> list[Point]:
        # A hair back, or a point on a pixel's very edge would fall differently in each tile.
        scale, left, top = self.scale, self.origin[0] - 1e-9, self.origin[1] - 1e-9
        # Pillow truncates toward zero, which would shift whatever lies off the image's edge.
        return [((x - left) * scale // 1, (y - top) * scale // 1) for x, y in line]

    def fill(self, outline: Line, ink: Ink = 255) -> None:
        self._draw.polygon(self._pixels(outline), fill=ink)

    def line(self, line: Line, width: float, ink: Ink = 255) -> None:
        points, thickness = self._pixels(line), max(1, round(width * self.scale))
        self._draw.line(points, fill=ink, width=thickness)
        if thickness > 3:
            reach = (thickness - 1) / 2
            for x, y in points:
                self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), fill=ink)

    def disc(self, centre: Point, radius: float, ink: Ink = 255) -> None:
        self._draw.circle(self._pixels([centre])[0], radius * self.scale, fill=ink)


@contextmanager
def painting(image: Image.Image, bounds: Box, colour: Colour) -> Iterator[Pen]:
    """A pen whose ink, 0 to 255, is how much of `colour` reaches the image."""
    left, top = max(0, math.floor(bounds.left) - 1), max(0, math.floor(bounds.top) - 1)
    width = max(0, min(image.width, math.ceil(bounds.right) + 1) - left)
    height = max(0, min(image.height, math.ceil(bounds.bottom) + 1) - top)
    scale = 3 if width * height < _SMALL_AREA else 2
    mask = Image.new("L", (width * scale, height * scale))
    yield Pen(mask, scale, (left, top))
    if width and height:
        image.paste(colour, (left, top), mask.reduce(scale))


def fill(image: Image.Image, outline: Line, colour: Colour, opacity: int = 255) -> None:
    with painting(image, Box.of(outline), colour) as pen:
        pen.fill(outline, opacity)


@SPRITES.keep
def _stroke_mask(line: tuple[Point, ...], width: float, size: tuple[int, int]) -> Image.Image:
    pen = Pen(Image.new("L", (size[0] * _STROKE_SCALE, size[1] * _STROKE_SCALE)), 1)
    pen.line(line, width * _STROKE_SCALE)
    return pen.image.reduce(_STROKE_SCALE)


def stroke(image: Image.Image, line: Line, width: float, colour: Colour) -> None:
    """Lines on a hex grid repeat the same few bends, so their masks are kept by shape."""
    bounds = Box.of(line).grown(width / 2 + 1)
    if not bounds.meets(Box(0, 0, *image.size)):
        return
    if bounds.width * bounds.height > _SMALL_AREA:
        with painting(image, bounds, colour) as pen:
            pen.line(line, width)
        return
    left, top = math.floor(bounds.left), math.floor(bounds.top)
    shape = tuple(
        (int((x - left) * _STROKE_SCALE), int((y - top) * _STROKE_SCALE)) for x, y in line
    )
    size = math.ceil(bounds.right) - left, math.ceil(bounds.bottom) - top
    image.paste(colour, (left, top), _stroke_mask(shape, width, size))


def strokes(image: Image.Image, lines: Iterable[Line], width: float, colour: Colour) -> None:
    for line in lines:
        stroke(image, line, width, colour)


def cased(image: Image.Image, outline: Line, colour: Colour, casing: Colour, width: float) -> None:
    """A filled shape with a rim of `width` outside it."""
    stroke(image, [*outline, outline[0]], 2 * width, casing)
    fill(image, outline, colour)


def disc(image: Image.Image, centre: Point, radius: float, colour: Colour) -> None:
    with painting(image, Box.about(centre, 2 * radius, 2 * radius), colour) as pen:
        pen.disc(centre, radius)


def block(image: Image.Image, box: Box, colour: Colour) -> None:
    image.paste(colour, (round(box.left), round(box.top), round(box.right), round(box.bottom)))


def stamp(
    image: Image.Image, sprite: Image.Image, centre: Point, colour: Colour | None = None
) -> None:
    """Pastes an RGBA sprite, or `colour` through a mask."""
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    image.paste(colour or sprite, corner, sprite)


class SpritePen(Pen):
    """For a clear square sprite, with the origin in its middle; see `finished`."""

    def __init__(self, size: int, unit: float, mode: str = "RGBA") -> None:
        self.times = 4 if size * size < _SMALL_AREA else 2
        half, side = size / unit / 2, size * self.times
        super().__init__(Image.new(mode, (side, side)), unit * self.times, (-half, -half))

    def finished(self) -> Image.Image:
        return self.image.reduce(self.times)


def trimmed(sprite: Image.Image) -> Image.Image:
    """About the same centre. An empty pixel costs as much to keep and to paste as an inked one."""
    left, top, right, bottom = sprite.getbbox() or (0, 0, *sprite.size)
    x, y = min(left, sprite.width - right), min(top, sprite.height - bottom)
    return sprite.crop((x, y, sprite.width - x, sprite.height - y))
