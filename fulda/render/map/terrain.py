"""The printed map, as it were: everything that never changes in a game, in cached tiles."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial

from PIL import Image, ImageChops

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ..drawing.cache import MEGABYTE, TILES, Cache
from ..drawing.geometry import Box, Line, Point, dashes, placed
from ..drawing.pen import Pen, stamp
from ..drawing.style import (
    AMBER,
    AUTOBAHN,
    BORDER,
    INK,
    LAND,
    OFF_MAP,
    PAPER,
    RIVER,
    ROAD,
    SEA,
    SHALLOWS,
    SOFT_INK,
    WATER_INK,
    Colour,
    mix,
)
from . import boundaries, grid
from .frame import Frame
from .geography import Geography, Shape, shapes, shapes_bytes
from .motifs import VARIANTS, look_of, motif, paired_motif, pass_sign
from .signs import sign, signs_of
from .supply_sources import source_sign

TILE = 512
SMALLEST_DETAIL = 11
"""The hex radius in pixels below which the grid and motifs would only be noise."""

Homelands = tuple[tuple[str, Side], ...]

# Each hexside kind is drawn as these strokes, in order: width in hex radii, and colour.
STROKES: dict[str, tuple[tuple[float, Colour], ...]] = {
    "river": ((0.15, SHALLOWS), (0.085, RIVER)),
    "major-river": ((0.25, SHALLOWS), (0.17, mix(RIVER, WATER_INK, 0.55))),
    "bridge": ((0.16, INK), (0.08, PAPER)),
    "canal": ((0.1, WATER_INK), (0.045, SHALLOWS)),
    "sea": ((0.34, RIVER), (0.28, SHALLOWS)),
    "road": ((0.1, PAPER), (0.05, ROAD)),
    "autobahn": ((0.135, AUTOBAHN), (0.065, mix(AMBER, PAPER, 0.25))),
    "pass": ((0.12, mix(ROAD, LAND, 0.2)), (0.07, LAND)),
}
OTHER_STROKES = ((0.08, SOFT_INK),)

_SCALE = 2
_STRAIT = 0.28
_ROADS = ("road", "autobahn")
_FRONTIERS: Cache[list[Shape]] = Cache(4 * MEGABYTE, shapes_bytes)


def terrain(frame: Frame, homelands: Mapping[str, Side]) -> Image.Image:
    image = Image.new("RGB", (frame.width, frame.height), OFF_MAP)
    geography, held = frame.geography, tuple(sorted(homelands.items()))
    for row in range(frame.top // TILE, (frame.top + frame.height - 1) // TILE + 1):
        for column in range(frame.left // TILE, (frame.left + frame.width - 1) // TILE + 1):
            tile = Frame(geography, frame.radius, column * TILE, row * TILE, TILE, TILE)
            if tile.window.meets(geography.bounds):
                key = geography.key, held, frame.radius, column, row
                drawn = TILES.get(key, partial(draw_tile, tile, held))
                image.paste(drawn, (tile.left - frame.left, tile.top - frame.top))
    return image


def draw_tile(frame: Frame, homelands: Homelands) -> Image.Image:
    return _Tile(frame, _SCALE).draw(homelands)


def plain_terrain(frame: Frame, homelands: Mapping[str, Side]) -> Image.Image:
    """For more than the cache could hold. Unsmoothed lines are quicker, and pack smaller."""
    return _Tile(frame, 1).draw(tuple(sorted(homelands.items())))


def _border_dashes(geography: Geography) -> list[Shape]:
    return _FRONTIERS.get(
        geography.key, lambda: shapes(d for line in geography.borders for d in dashes(line, 0.34))
    )


def _divide(geography: Geography, homelands: Homelands) -> list[Shape]:
    return _FRONTIERS.get(
        (geography.key, homelands), lambda: shapes(geography.frontier(dict(homelands).get))
    )


class _Tile:
    def __init__(self, frame: Frame, scale: int) -> None:
        self.frame, self.scale = frame, scale
        self.geography = frame.geography
        self.reach = frame.window.grown(1)
        self.pixel = 1 / frame.radius
        # Lines keep some weight as the hexes shrink.
        self.weight = max(1.0, (60 / frame.radius) ** 0.5)
        self.pen = self._pen("RGB", LAND)

    def draw(self, homelands: Homelands) -> Image.Image:
        for ground, areas in self.geography.areas.items():
            if any(shape.box.meets(self.reach) for shape in areas):
                self._tint(look_of(ground).tint, self._covered(areas))
        self._start_line(homelands)
        self._hexsides()
        self._sea()
        self._strokes("bridge")
        self._borders()
        self._boundaries()
        self._margin()
        image = self.pen.image.reduce(self.scale)
        if self.frame.radius >= SMALLEST_DETAIL:
            self._grid(image)
            self._motifs(image)
            self._signs(image)
        return image

    def _pen(self, mode: str = "L", ground: Colour | int = 0) -> Pen:
        frame, scale = self.frame, self.scale
        image = Image.new(mode, (frame.width * scale, frame.height * scale), ground)
        return Pen(image, frame.radius * scale, frame.window[:2])

    def _near(self, found: Iterable[Shape]) -> list[Line]:
        return [shape.line for shape in found if shape.box.meets(self.reach)]

    def _covered(self, areas: list[Shape]) -> Pen:
        mask = self._pen("1")
        for shape in areas:
            if shape.box.meets(self.reach):
                mask.fill(_clamped(shape.line, self.reach), 0 if shape.hole else 255)
        return mask

    def _tint(self, colour: Colour, mask: Pen) -> None:
        if box := mask.image.getbbox():
            self.pen.image.paste(colour, box, mask.image.crop(box))

    def _start_line(self, homelands: Homelands) -> None:
        """Drawn beneath the rivers: one that the line follows matters more in play."""
        if lines := self._near(_divide(self.geography, homelands)):
            mask = self._pen()
            for line in lines:
                mask.line(line, 0.36 * self.weight, 72)
            self._tint(BORDER, mask)
            for line in lines:
                self.pen.line(line, 0.048 * self.weight, mix(BORDER, INK, 0.35))

    def _borders(self) -> None:
        for line in self._near(_border_dashes(self.geography)):
            self.pen.line(line, 0.036 * self.weight, BORDER)

    def _boundaries(self) -> None:
        for kind, cut, _ in self.geography.boundaries:
            lines = [dash for dash, box in cut if box.meets(self.reach)]
            for share, colour in ((1.7, PAPER), (1, kind.colour)):
                for line in lines:
                    self.pen.line(line, share * boundaries.WIDTH * self.weight, colour)

    def _hexsides(self) -> None:
        # Roads go last, so that they bridge the rivers.
        for kind in sorted(self.geography.lines, key=lambda k: (k == "autobahn", k in _ROADS)):
            if kind not in ("sea", "bridge"):
                self._strokes(kind)

    def _strokes(self, kind: str) -> None:
        lines = self._near(self.geography.lines.get(kind, ()))
        for width, colour in STROKES.get(kind, OTHER_STROKES):
            for line in lines:
                self.pen.line(line, width * self.weight, colour)

    def _sea(self) -> None:
        coast = self._near(self.geography.coast)
        straits = self._near(self.geography.lines.get("sea", ()))
        grounds = {self.geography.ground[label] for label in self.frame.hexes}
        if grounds and "sea" not in grounds and not coast and not straits:
            return
        land = self._covered(self.geography.land)
        shore = max(0.026, self.pixel)
        for line in straits:
            land.line(line, _STRAIT, 0)
            self.pen.line(line, _STRAIT + 2 * shore, RIVER)
        if land.image.getextrema() == (255, 255):
            return
        water = self._pen("RGB", SEA)
        for width, colour in ((0.9, mix(SEA, SHALLOWS, 0.5)), (0.4, SHALLOWS)):
            for line in coast:
                water.line(line, width, colour)
        for line in coast:
            self.pen.line(line, 2 * shore, RIVER)
        self.pen.image.paste(water.image, mask=ImageChops.invert(land.image))

    def _grid(self, image: Image.Image) -> None:
        mask, outline = self._pen(), grid.hexagon(self.geography.pointed)[:4]
        width, opacity = (1.5, 56) if self.frame.radius > 40 else (1.0, 34)
        near = self.reach.grown(1)
        for centre in filter(near.holds, map(self.geography.centres.__getitem__, self._around)):
            mask.line(placed(outline, centre), width * self.pixel, opacity)
        image.paste(INK, mask=mask.image.reduce(self.scale))

    def _margin(self) -> None:
        neighbours = self.geography.board.neighbours
        if self.frame.hexes and all(len(neighbours[label]) == 6 for label in self._around):
            return
        sheet = self._covered(self.geography.outline).image
        if sheet.getextrema() != (255, 255):
            for loop in self._near(self.geography.outline):
                self.pen.line(loop, 3 * self.pixel, mix(SOFT_INK, OFF_MAP, 0.4))
            self.pen.image.paste(OFF_MAP, mask=ImageChops.invert(sheet))

    @cached_property
    def _around(self) -> list[Hex]:
        """The tile's hexes, and those next to them."""
        return self.geography.hexes_in(self.reach.grown(2))

    @cached_property
    def _centres(self) -> list[tuple[Hex, Point]]:
        """Rounded alike in every tile, so that a motif meets itself across a seam."""
        return [(h, ((x + 0.501) // 1, (y + 0.501) // 1)) for h, (x, y) in self.frame.hexes.items()]

    def _motifs(self, image: Image.Image) -> None:
        geography, radius = self.geography, self.frame.radius
        bare = image.copy() if "autobahn" in geography.lines else None
        for label, centre in self._centres:
            first, *second = geography.terrains[label]
            if second or look_of(first).motif:
                variant = int(grid.chance(geography.axial[label]) * VARIANTS)
                if second:
                    stamp(image, paired_motif(first, second[0], variant, radius), centre)
                else:
                    stamp(image, motif(first, variant, radius), centre)
        if bare:
            # Where roads set the pace of a game, no tree or peak may hide one.
            mask = Pen(Image.new("1", image.size), radius, self.frame.window[:2])
            for kind in _ROADS:
                for line in self._near(geography.lines[kind]):
                    mask.line([*line[:-1:2], line[-1]], STROKES[kind][0][0] * self.weight)
            image.paste(bare, mask=mask.image)

    def _signs(self, image: Image.Image) -> None:
        radius = self.frame.radius
        for label, centre in self._centres:
            cell = self.geography.cells[label]
            if not cell.features:
                continue
            if "pass" in cell.features:
                stamp(image, pass_sign(radius), centre)
            if nations := self.geography.sources.get(label):
                stamp(image, source_sign(nations, radius, self.geography.pointed), centre)
            for feature in signs_of(cell):
                stamp(image, sign(feature, radius), centre)


def _clamped(loop: Line, box: Box) -> Line:
    """The loop without most of its points that are far from the box, which only slow the fill."""
    left, top, right, bottom = box
    kept, index = [], 0
    while index < len(loop):
        x, y = point = loop[index]
        kept.append(point)
        # No step is longer than a hexside, so the loop cannot reach the box in fewer than this.
        index += max(1, int(max(left - x, x - right, top - y, y - bottom)))
    return [*kept, loop[0]]
