"""The printed map, as it were: everything that never changes in a game, in cached tiles."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import product

from PIL import Image

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ..counters.stacks import FULL
from ..drawing.cache import MEGABYTE, TILES, Cache
from ..drawing.geometry import Box, Line, Point, dashes, placed
from ..drawing.pen import Pen, stamp
from ..drawing.style import (
    AUTOBAHN,
    BORDER,
    INK,
    LAND,
    OFF_MAP,
    PAPER,
    RIVER,
    ROAD,
    SHALLOWS,
    SOFT_INK,
    WATER_INK,
    Colour,
    mix,
)
from . import boundaries, grid
from .artwork import Window
from .frame import Frame
from .geography import Geography, Shape, shapes, shapes_bytes
from .landscape import Landscape
from .motifs import VARIANTS, look_of, motif, pass_sign
from .palette import COLOURS, HIGHWAY, MAJOR_RIVER, coloured, indexed
from .signs import sign, signs_of
from .supply_sources import source_sign

TILE = 512
"""The side of the board's tiles."""
SMALLEST_DETAIL = 11
"""The hex radius in pixels below which the grid and signs would only be noise."""
SMALLEST_MOTIF = 24

Homelands = tuple[tuple[str, Side], ...]

# Each hexside kind is drawn as these strokes, in order: width in hex radii, and colour.
STROKES: dict[str, tuple[tuple[float, Colour], ...]] = {
    "river": ((0.125, SHALLOWS), (0.075, RIVER)),
    "major-river": ((0.19, MAJOR_RIVER), (0.115, mix(RIVER, SHALLOWS, 0.5))),
    "bridge": ((0.16, INK), (0.08, PAPER)),
    "canal": ((0.085, WATER_INK), (0.035, SHALLOWS)),
    "sea": ((0.07, WATER_INK),),
    "road": ((0.085, PAPER), (0.042, ROAD)),
    "autobahn": ((0.11, AUTOBAHN), (0.062, HIGHWAY)),
    "pass": ((0.1, ROAD), (0.055, LAND)),
}
OTHER_STROKES = ((0.08, SOFT_INK),)

_KEPT = 384
"""The side of pictures' tiles. Larger ones overhang more, and smaller ones cost more a pixel."""
_SCALE = 2
_REACH = 0.5
"""Hex radii beyond a tile, within which a line may show on it."""
_STEP = 5
"""Pixels between a line's points, below which more of them would not show."""
_ROADS = ("road", "autobahn", "bridge")
_FRONTIERS: Cache[list[Shape]] = Cache(3 * MEGABYTE, shapes_bytes)
_CROSSED: Cache[set[tuple[int, int]]] = Cache(64, lambda _: 1)


def terrain(frame: Frame, homelands: Mapping[str, Side]) -> Image.Image:
    image = Image.new("L", (frame.width, frame.height), COLOURS.index(OFF_MAP))
    geography, held = frame.geography, tuple(sorted(homelands.items()))
    crossed = _crossed(geography, held, frame.radius)
    columns = range(frame.left // _KEPT, (frame.left + frame.width - 1) // _KEPT + 1)
    for row in range(frame.top // _KEPT, (frame.top + frame.height - 1) // _KEPT + 1):
        # To and fro, so that the art which one row has just read is still kept for the next.
        for column in reversed(columns) if row % 2 else columns:
            tile = replace(frame, left=column * _KEPT, top=row * _KEPT, width=_KEPT, height=_KEPT)
            if tile.window.meets(geography.bounds):
                # A neutral that joins a side changes only the tiles along the start line.
                divided = held if (column, row) in crossed else ()
                key = geography.key, divided, frame.radius, frame.quiet, column, row
                drawn = TILES.get(key, partial(_numbered_tile, tile, held))
                image.paste(drawn, (tile.left - frame.left, tile.top - frame.top))
    return coloured(image)


def _numbered_tile(frame: Frame, homelands: Homelands) -> Image.Image:
    return indexed(draw_tile(frame, homelands))


def draw_tile(frame: Frame, homelands: Homelands) -> Image.Image:
    """Soft edges are not yet held to the palette."""
    return _Tile(frame, _SCALE).draw(homelands)


def plain_terrain(frame: Frame, homelands: Mapping[str, Side], relief: bool) -> Image.Image:
    """For more than the cache could hold. Unsmoothed lines are quicker, and pack smaller."""
    return _Tile(frame, 1).draw(tuple(sorted(homelands.items())), relief)


def _border_dashes(geography: Geography) -> list[Shape]:
    def cut() -> list[Shape]:
        borders = geography.frontier(lambda country: country)
        return shapes(dash for line in borders for dash in dashes(line, 0.3))

    return _FRONTIERS.get(geography.key, cut)


def _divide(geography: Geography, homelands: Homelands) -> list[Shape]:
    return _FRONTIERS.get(
        (geography.key, homelands), lambda: shapes(geography.frontier(dict(homelands).get))
    )


def _crossed(geography: Geography, homelands: Homelands, radius: int) -> set[tuple[int, int]]:
    """The tiles on which any of the divide may be drawn."""

    def tiles() -> Iterator[tuple[int, int]]:
        for shape in _divide(geography, homelands):
            box = shape.box.grown(_REACH)
            left, top, right, bottom = (int(edge * radius // _KEPT) for edge in box)
            yield from product(range(left, right + 1), range(top, bottom + 1))

    return _CROSSED.get((geography.key, homelands, radius), lambda: set(tiles()))


def _faint(colour: Colour, opacity: int) -> tuple[int, ...]:
    return (*(part * opacity // 255 for part in colour), opacity)


class _Tile:
    def __init__(self, frame: Frame, scale: int) -> None:
        self.frame, self.scale = frame, scale
        self.geography = frame.geography
        self.reach = frame.window.grown(_REACH)
        self.pixel = 1 / frame.radius
        self.step = _STEP * self.pixel
        self.detailed = frame.radius >= (FULL if frame.quiet else SMALLEST_DETAIL)
        # Lines keep some weight as the hexes shrink.
        self.weight = max(1.0, (60 / frame.radius) ** 0.4)

    def draw(self, homelands: Homelands, relief: bool = True) -> Image.Image:
        landscape = Landscape(self.frame)
        if not self.frame.hexes:
            return landscape.beyond()
        image = landscape.land(relief)
        self._mouths(image)
        landscape.flood(image)
        if self.detailed and self.frame.radius >= SMALLEST_MOTIF:
            self._motifs(image)
        lines = self._lines(homelands)
        image.paste(lines, mask=lines)
        self._margin(image, landscape)
        if self.detailed:
            self._signs(image)
        return image

    def _pen(self, mode: str, ground: int = 0) -> Pen:
        frame, scale = self.frame, self.scale
        image = Image.new(mode, (frame.width * scale, frame.height * scale), ground)
        return Pen(image, frame.radius * scale, frame.window[:2])

    def _inked(self, pen: Pen) -> tuple[Window, Image.Image] | None:
        """The box of the tile that a pen has marked, and its mask there."""
        if not (marked := pen.image.getbbox()):
            return None
        scale, (left, top, right, bottom) = self.scale, marked
        box = left // scale, top // scale, -(-right // scale), -(-bottom // scale)
        x0, y0, x1, y1 = (edge * scale for edge in box)
        return box, pen.image.reduce(scale, (x0, y0, x1, y1))

    def _ink(self, image: Image.Image, colour: Colour, pen: Pen) -> None:
        if cut := self._inked(pen):
            image.paste(colour, *cut)

    def _near(self, found: Iterable[Shape]) -> list[Line]:
        return [shape.thinned(self.step) for shape in found if shape.box.meets(self.reach)]

    def _mouths(self, image: Image.Image) -> None:
        """The real shore may lie beyond a river's last hexside, so it runs on beneath the sea."""
        if mouths := [
            (k, line) for k, m in self.geography.mouths.items() for line in self._near(m)
        ]:
            pen = self._pen("L")
            for kind, line in mouths:
                pen.line(line, max(w for w, c in STROKES[kind] if c != SHALLOWS) * self.weight)
            self._ink(image, RIVER, pen)

    def _lines(self, homelands: Homelands) -> Image.Image:
        """All on one clear sheet, whose colours are premultiplied so that it reduces quickly."""
        pen = self._pen("RGBa")
        divide = self._near(_divide(self.geography, homelands))
        for line in divide:
            pen.line(line, 0.26 * self.weight, _faint(BORDER, 64))
        if self.detailed:
            self._grid(pen)
        # Beneath the rivers: one that the start line follows matters more in play.
        for line in divide:
            pen.line(line, 0.045 * self.weight, mix(BORDER, INK, 0.35))
        # Roads go last, so that they bridge the rivers.
        for kind in sorted(self.geography.lines, key=lambda k: (k == "autobahn", k in _ROADS)):
            found = [s for s in self.geography.lines[kind] if s.box.meets(self.reach)]
            lines = [(shape.thinned(self.step), shape.share * self.weight) for shape in found]
            for width, colour in STROKES.get(kind, OTHER_STROKES):
                for line, share in lines:
                    pen.line(line, width * share, colour)
        for line in self._near(_border_dashes(self.geography)):
            pen.line(line, 0.036 * self.weight, BORDER)
        self._boundaries(pen)
        return pen.image.reduce(self.scale) if self.scale > 1 else pen.image

    def _boundaries(self, pen: Pen) -> None:
        for kind, cut, _ in self.geography.boundaries:
            lines = [dash for dash, box in cut if box.meets(self.reach)]
            for share, colour in ((1.7, PAPER), (1, kind.colour)):
                for line in lines:
                    pen.line(line, share * boundaries.WIDTH * self.weight, colour)

    def _grid(self, pen: Pen) -> None:
        outline = grid.hexagon(self.geography.pointed)[:4]
        width, opacity = (1.5, 50) if self.frame.radius > 40 else (1.0, 34)
        ink = _faint(INK, opacity)
        for centre in self.geography.hexes.inside(self.frame.window.grown(1.1)).values():
            pen.line(placed(outline, centre), width * self.pixel, ink)

    def _margin(self, image: Image.Image, landscape: Landscape) -> None:
        neighbours = self.geography.board.neighbours
        if all(len(neighbours[label]) == 6 for label in self.frame.hexes):
            return
        off, rim = self._pen("L", 255), self._pen("L")
        for shape in self.geography.outline:
            if shape.box.meets(self.reach):
                off.fill(_clamped(shape.line, self.reach), 255 if shape.hole else 0)
        for line in self._near(self.geography.rim):
            rim.line(line, 1.5 * self.pixel, 150)
        if cut := self._inked(off):
            image.paste(landscape.beyond().crop(cut[0]), *cut)
        self._ink(image, SOFT_INK, rim)

    @cached_property
    def _centres(self) -> list[tuple[Hex, Point]]:
        """Rounded alike in every tile, so that a motif meets itself across a seam."""
        return [(h, ((x + 0.501) // 1, (y + 0.501) // 1)) for h, (x, y) in self.frame.hexes.items()]

    def _motifs(self, image: Image.Image) -> None:
        geography = self.geography
        for label, centre in self._centres:
            terrains = geography.terrains[label]
            if any(look_of(each).motif for each in terrains):
                variant = int(grid.chance(geography.axial[label]) * VARIANTS)
                stamp(image, motif(terrains, variant, self.frame.radius), centre)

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
