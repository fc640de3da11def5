"""The lines and areas of one sheet, worked out once from its hexes."""

import hashlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from weakref import WeakKeyDictionary

from fulda.engine.core.board import Board, Cell, Hex
from fulda.engine.core.legend import Legend

from ..drawing.cache import MEGABYTE, Cache
from ..drawing.geometry import Box, Line, Point, area, between, pieces, smooth
from . import grid
from .boundaries import boundaries
from .grid import Axial, Edge, Node
from .motifs import ground_of, terrains_of
from .supply_sources import nations_supplied

CROSSINGS = ("road", "autobahn", "pass", "bridge")
"""Hexside kinds that run from centre to centre."""

_STRAY = 0.07
_BYTES_PER_POINT = 112
_BYTES_PER_SHAPE = 320
_BYTES_PER_HEX = 1500  # With the board, which a geography keeps alive.


class Shape:
    """Its points are packed: as tuples, a map's lines would take seven times the memory."""

    __slots__ = ("_coordinates", "box", "hole")

    def __init__(self, line: Line, hole: bool = False) -> None:
        self._coordinates = array("d", (value for point in line for value in point))
        self.box, self.hole = Box.of(line), hole

    @property
    def line(self) -> Line:
        return list(zip(self._coordinates[::2], self._coordinates[1::2], strict=True))

    @property
    def weight(self) -> int:
        return _BYTES_PER_SHAPE + len(self._coordinates) * self._coordinates.itemsize


def shapes(lines: Iterable[Line]) -> list[Shape]:
    return [Shape(piece) for line in lines for piece in pieces(line, 32)]


def shapes_bytes(found: Iterable[Shape]) -> int:
    return _BYTES_PER_SHAPE + sum(shape.weight for shape in found)


def _as_drawn(cell: Cell, legend: Legend) -> Cell:
    """With the general features that stand for the title's own."""
    general = {legend.drawn_as[name] for name in cell.features if name in legend.drawn_as}
    return cell._replace(features=cell.features | general) if general else cell


class Geography:
    def __init__(self, board: Board, sheet: str, fingerprint: str) -> None:
        self.key = fingerprint, sheet
        self.board = board
        self.name = board.info.sheets[sheet].name
        self.pointed = board.info.sheets[sheet].tops == "pointed"
        self.cells = cells = {
            label: _as_drawn(cell, board.legend)
            for label, cell in board.cells.items()
            if cell.sheet == sheet
        }
        self.axial: dict[Hex, Axial] = {label: (c.q, c.r) for label, c in cells.items()}
        self.label = {at: label for label, at in self.axial.items()}
        self.centres = {label: self.point(grid.node(at)) for label, at in self.axial.items()}
        self.ground = {label: ground_of(cell) for label, cell in cells.items()}
        self.terrains = {label: terrains_of(cell) for label, cell in cells.items()}
        self.layered = any(len(pair) > 1 for pair in self.terrains.values())
        self.sources = {h: nations for h, c in cells.items() if (nations := nations_supplied(c))}
        self.bounds = Box.of(self.centres.values()).grown(1.25)
        self.outline = self._areas([self.point(n) for n in o] for o in grid.outlines(self.label))
        self._trace_ground()
        self._trace_hexsides()
        self.borders = self.frontier(lambda country: country)
        self.boundaries = boundaries(board.legend.divides, cells.values(), self.pointed)

    def point(self, at: Node) -> Point:
        return grid.point(at, self.pointed)

    def hexes_in(self, box: Box) -> list[Hex]:
        left, top, right, bottom = box
        return [h for h, (x, y) in self.centres.items() if left < x < right and top < y < bottom]

    def frontier(self, owner: Callable[[str], str | None]) -> list[list[Point]]:
        """The lines between land hexes whose countries have different owners."""
        owners = {
            at: held
            for label, at in self.axial.items()
            if self.ground[label] != "sea" and (held := owner(self.board.cells[label].country))
        }
        edges = (
            grid.edge(at, direction)
            for at, held in owners.items()
            for direction, other in grid.around(at)
            if owners.get(other, held) != held
        )
        return [self._course(chain, 0.3) for chain in grid.chains(edges)]

    def weight(self) -> int:
        groups = [self.land, self.coast, self.outline, *self.areas.values(), *self.lines.values()]
        cut = sum(len(b.dashes) for b in self.boundaries) * (
            _BYTES_PER_SHAPE + 3 * _BYTES_PER_POINT
        )
        return sum(map(shapes_bytes, groups)) + cut + len(self.centres) * _BYTES_PER_HEX

    def _strayed(self, at: Node, by: float) -> Point:
        x, y = self.point(at)
        return x + (grid.chance(at) - 0.5) * 2 * by, y + (grid.chance(at, 1) - 0.5) * 2 * by

    @staticmethod
    def _areas(loops: Iterable[Line]) -> list[Shape]:
        """Largest first, so that painting them in order leaves holes and islands right."""
        ordered = sorted(loops, key=lambda loop: -abs(area(loop)))
        return [Shape(loop, area(loop) < 0) for loop in ordered]

    def _trace_ground(self) -> None:
        ground = {at: self.ground[label] for label, at in self.axial.items()}
        # One more ring carries each area off the sheet, where it would otherwise round off.
        for at in self.label:
            for _, other in grid.around(at):
                ground.setdefault(other, ground[at])
        regions: defaultdict[str, set[Axial]] = defaultdict(set)
        for at, kind in ground.items():
            regions[kind].add(at)
        sea = regions.pop("sea", set())
        regions.pop("clear", None)
        self.areas = {
            kind: self._areas(
                smooth([self._strayed(n, 0.09) for n in loop]) for loop in grid.outlines(region)
            )
            for kind, region in sorted(regions.items())
        }
        self.land = self._areas(self._shore(o) for o in grid.outlines(ground.keys() - sea))
        self.coast = shapes(shape.line for shape in self.land)
        self._mouths = {grid.edge(at, d)[0]: at for at in sorted(sea) for d in range(6)}

    def _shore(self, loop: list[Node]) -> list[Point]:
        """Runs through the middles of the hexsides, which hides the grid's zigzag."""
        points = [between(self._strayed(a, 0.2), self._strayed(b, 0.2)) for a, b in pairwise(loop)]
        if len(points) == 6:
            points = [self._strayed(corner, 0.1) for corner in loop[:-1]]
        return smooth([*points, points[0]])

    def _trace_hexsides(self) -> None:
        edges: defaultdict[str, list[Edge]] = defaultdict(list)
        named: defaultdict[str, list[Edge]] = defaultdict(list)
        self.hexside_kinds: defaultdict[Hex, set[str]] = defaultdict(set)
        for side in self.board.hexsides:
            if side.hex not in self.axial:
                continue
            at, other = self.axial[side.hex], self.axial[side.neighbour]
            if side.kind in CROSSINGS:
                edges[side.kind].append((grid.node(at), grid.node(other)))
            elif "sea" in (self.ground[side.hex], self.ground[side.neighbour]):
                continue
            else:
                edge = grid.edge(at, self.board.direction(side.hex, side.neighbour))
                edges[side.kind].append(edge)
                if side.name and side.kind in ("river", "major-river", "canal"):
                    named[side.name].append(edge)
            self.hexside_kinds[side.hex].add(side.kind)
        self.lines = {
            kind: shapes(self._course(chain, 0.7) for chain in grid.chains(found))
            for kind, found in sorted(edges.items())
        }
        if "autobahn" in edges:
            self._join_roads(edges["road"], edges["autobahn"])
        if "bridge" in edges:
            spans = ((self.point(a), self.point(b)) for a, b in edges["bridge"])
            self.lines["bridge"] = shapes(
                [between(a, b, 0.3), between(a, b, 0.7)] for a, b in spans
            )
        self.named_waters = {
            name: [
                (self.point(a), self.point(b)) for c in grid.chains(found) for a, b in pairwise(c)
            ]
            for name, found in sorted(named.items())
        }

    def _join_roads(self, roads: list[Edge], autobahns: list[Edge]) -> None:
        """Smoothing takes an autobahn off a hex's centre, so a road goes to where it passes.

        Roads also run right into each town.
        """
        meets = {at: self._strayed(at, _STRAY) for edge in autobahns for at in edge}
        towns = (grid.node(self.axial[h]) for h in self.board.settlement if h in self.axial)
        meets |= {at: self._strayed(at, _STRAY) for at in towns}
        for chain in grid.chains(autobahns):
            for before, at, after in zip(chain, chain[1:], chain[2:], strict=False):
                chord = between(self._strayed(before, _STRAY), self._strayed(after, _STRAY))
                meets[at] = between(meets[at], chord, 0.25)
        self.lines["road"] = shapes(
            smooth([meets.get(at) or self._strayed(at, _STRAY) for at in chain])
            for chain in grid.chains(roads, meets)
        )

    def _course(self, chain: list[Node], overrun: float) -> list[Point]:
        """The smoothed coast may lie beyond the last corner, so lines run on out to sea."""
        points = [self._strayed(at, _STRAY) for at in chain]
        if chain[0] != chain[-1]:
            first, last = (self._mouths.get(end) for end in (chain[0], chain[-1]))
            if first:
                points.insert(0, between(points[0], self.point(grid.node(first)), overrun))
            if last:
                points.append(between(points[-1], self.point(grid.node(last)), overrun))
        return smooth(points)


GEOGRAPHIES = Cache(26 * MEGABYTE, Geography.weight)
_fingerprints: WeakKeyDictionary[Board, str] = WeakKeyDictionary()


def geography(board: Board, sheet: str) -> Geography:
    """Found by the map's content, so that scenarios on one map share their tiles."""
    if (fingerprint := _fingerprints.get(board)) is None:
        cells = [(label, *c[:-1], sorted(c.features)) for label, c in board.cells.items()]
        content = repr((board.info, board.legend, cells, board.hexsides, board.places))
        fingerprint = _fingerprints[board] = hashlib.sha256(content.encode()).hexdigest()
    return GEOGRAPHIES.get((fingerprint, sheet), lambda: Geography(board, sheet, fingerprint))


def sheets(board: Board) -> list[Geography]:
    used = {cell.sheet for cell in board.cells.values()}
    return [geography(board, sheet) for sheet in board.info.sheets if sheet in used]
