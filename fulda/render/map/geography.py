"""The lines and areas of one sheet, worked out once from its hexes."""

import hashlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from weakref import WeakKeyDictionary

from fulda.engine.core.board import Board, Cell, Hex
from fulda.engine.core.legend import Legend

from ..drawing.cache import MEGABYTE, Cache
from ..drawing.geometry import Box, Line, Point, Scatter, area, between, length, pieces, smooth
from . import grid
from .artwork import art_for
from .boundaries import boundaries
from .courses import course
from .grid import Axial, Edge, Node
from .motifs import ground_of, settled, terrains_of
from .palette import BRICK, SOOT, Masonry, landform_of, wooded
from .supply_sources import nations_supplied

CROSSINGS = ("road", "autobahn", "pass", "bridge")
"""Hexside kinds that run from centre to centre."""

_RIVERS = ("river", "major-river")
_HILLY = ("rough", "mountain", "pass", "rough-wilderness")
_CITY, _TOWN = 0.95, 0.6
"""How much of its hex each covers, before the art shapes it."""
_SPRING = (0.55, 0.7, 0.85)
"""A river's width on its first hexsides."""
_STRAY = 0.13
_BYTES_PER_POINT = 112
_BYTES_PER_SHAPE = 320
_BYTES_PER_HEX = 1500  # With the board, which a geography keeps alive.


class Shape:
    """Its points are packed: as tuples, a map's lines would take seven times the memory."""

    __slots__ = ("_coordinates", "_length", "box", "hole", "share")

    def __init__(self, line: Line, hole: bool = False, share: float = 1) -> None:
        self._coordinates = array("d", (value for point in line for value in point))
        self.box, self.hole, self._length = Box.of(line), hole, length(line) or 1
        self.share = share
        """Of the usual width."""

    @property
    def line(self) -> Line:
        return list(zip(self._coordinates[::2], self._coordinates[1::2], strict=True))

    def thinned(self, step: float) -> Line:
        """With its points about this far apart, if they were closer, and both its ends."""
        values = self._coordinates
        skip = 2 * max(1, int(step * (len(values) // 2 - 1) / self._length))
        return [*zip(values[:-2:skip], values[1:-2:skip], strict=True), (values[-2], values[-1])]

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
        self.hexes = Scatter(self.centres)
        self.ground = {label: ground_of(cell) for label, cell in cells.items()}
        alike: dict[tuple[str, ...], tuple[str, ...]] = {}
        self.terrains = {h: alike.setdefault(t := terrains_of(c), t) for h, c in cells.items()}
        self.layered = any(len(pair) > 1 for pair in self.terrains.values())
        self.sources = {h: nations for h, c in cells.items() if (nations := nations_supplied(c))}
        self.bounds = Box.of(self.centres.values()).grown(1.25)
        self.outline = self._areas([self.point(n) for n in o] for o in grid.outlines(self.label))
        self.rim = shapes(shape.line for shape in self.outline)
        self._sort_ground()
        art = art_for(board.info.sheets[sheet], cells)
        self.art = art.name if art else None
        self._bends = art.bends if art else {}
        known = art.terrain if art else {}
        self.changed = {(c.q, c.r) for c in cells.values() if known.get((c.q, c.r)) != c.terrain}
        """The hexes that the art does not show as they are."""
        self._trace_hexsides()
        self.boundaries = boundaries(board.legend.divides, cells.values(), self.pointed)

    def point(self, at: Node) -> Point:
        return grid.point(at, self.pointed)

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
        return [self._course(chain) for chain in grid.chains(edges)]

    def weight(self) -> int:
        groups = [self.outline, self.rim, *self.mouths.values(), *self.lines.values()]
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

    def _sort_ground(self) -> None:
        # One more ring carries each area off the sheet, where it would otherwise round off.
        labels = dict(self.label)
        for at, label in self.label.items():
            if len(self.board.neighbours[label]) < 6:
                for _, other in grid.around(at):
                    labels.setdefault(other, label)
        spots = {
            at: self.centres[h] if at in self.label else self.point(grid.node(at))
            for at, h in labels.items()
        }
        self.spots = Scatter(spots)
        """The hexes, with the ring of them just off the sheet."""
        self.sea = {at for at, label in labels.items() if self.ground[label] == "sea"}
        # Likewise the land's looks run on to the real shore.
        for at in sorted(self.sea):
            ashore = (labels[n] for _, n in grid.around(at) if n in labels and n not in self.sea)
            labels[at] = next(ashore, labels[at])
        self.landforms = {at: landform_of(self.cells[label]) for at, label in labels.items()}
        self.hilly = {at for at, name in self.landforms.items() if name in _HILLY}
        self.woods = {at for at, label in labels.items() if any(map(wooded, self.terrains[label]))}
        self.built: dict[Axial, tuple[Masonry, float]] = {
            self.axial[label]: (
                BRICK if terrain in ("town", "city") else SOOT,
                _TOWN if terrain == "town" else _CITY,
            )
            for label, terrains in self.terrains.items()
            for terrain in filter(settled, terrains)
        }

    def _trace_hexsides(self) -> None:
        edges: defaultdict[str, list[Edge]] = defaultdict(list)
        named: defaultdict[str, list[Edge]] = defaultdict(list)
        self.hexside_kinds: defaultdict[Hex, tuple[str, ...]] = defaultdict(tuple)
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
            self.hexside_kinds[side.hex] += (side.kind,)
        self.lines = {kind: self._trace(kind, found) for kind, found in sorted(edges.items())}
        self._trace_rivers(edges)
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

    def _trace(self, kind: str, edges: list[Edge]) -> list[Shape]:
        if kind in _RIVERS:
            return []
        chains = grid.chains(edges)
        if kind in CROSSINGS:
            return shapes(smooth([self._strayed(at, _STRAY) for at in chain]) for chain in chains)
        if kind in ("sea", "canal"):
            return shapes(
                smooth([self.point(at) for at in chain], kind == "canal") for chain in chains
            )
        return shapes(map(self._course, chains))

    def _trace_rivers(self, edges: Mapping[str, list[Edge]]) -> None:
        waters = (*_RIVERS, "canal", "sea")
        meeting = Counter(at for kind in waters for edge in edges.get(kind, ()) for at in edge)
        seas = {grid.edge(at, d)[0]: at for at in sorted(self.sea) for d in range(6)}
        rim = {at for loop in grid.outlines(self.label) for at in loop}
        forks = {at for at, count in meeting.items() if count > 2}
        self.mouths: defaultdict[str, list[Shape]] = defaultdict(list)
        for kind in edges.keys() & _RIVERS:
            for chain in grid.chains(edges[kind], forks):
                line = self._course(chain)
                step, springs = len(line) // (len(chain) - 1), []
                for end in (0, -1):
                    if sea := seas.get(chain[end]):
                        out = between(line[end], self.point(grid.node(sea)), 1.1)
                        self.mouths[kind].append(Shape([line[end], out]))
                    elif meeting[chain[end]] == 1 and chain[end] not in rim:
                        springs.append(end)
                # With two loose ends there is no telling which way it flows.
                if len(springs) == 1 and kind == "river":
                    line = line[::-1] if springs[0] else line
                    for share in _SPRING[: len(chain) - 2]:
                        self.lines[kind].append(Shape(line[: step + 1], share=share))
                        line = line[step:]
                self.lines[kind] += shapes([line])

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

    def _course(self, chain: list[Node]) -> list[Point]:
        return smooth(course(chain, self.pointed, self._bends), 2)


GEOGRAPHIES = Cache(22 * MEGABYTE, Geography.weight)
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
