"""Hex geometry: flat tops, odd columns half a hex lower, neighbours one unit apart."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import networkx as nx

from fulda.engine.core.board import DIRECTIONS

COLUMN_WIDTH = math.sqrt(3) / 2
Point = tuple[float, float]


class Spot(NamedTuple):
    """A hex in axial coordinates, on the map or off it."""

    q: int
    r: int

    @classmethod
    def of(cls, column: int, row: int) -> "Spot":
        return cls(column, row - column // 2)

    @classmethod
    def containing(cls, point: Point) -> "Spot":
        q = round(point[0] / COLUMN_WIDTH)
        guess = cls(q, round(point[1] - q / 2))
        return min((guess, *guess.around), key=lambda spot: math.dist(spot.centre, point))

    def turned(self, sixths: int) -> "Spot":
        """Turned anticlockwise about the origin."""
        q, r = self
        for _ in range(sixths % 6):
            q, r = q + r, -q
        return Spot(q, r)

    def within(self, windows: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> bool:
        """Each window is a span of columns and a span of rows."""
        row = self.r + self.q // 2
        return any(a <= self.q <= b and c <= row <= d for (a, b), (c, d) in windows)

    @property
    def centre(self) -> Point:
        return self.q * COLUMN_WIDTH, self.r + self.q / 2

    @property
    def around(self) -> list["Spot"]:
        return [Spot(self.q + dq, self.r + dr) for dq, dr in DIRECTIONS]


Side = tuple[Spot, Spot]
"""A hexside, as its two hexes in order."""


def side(a: Spot, b: Spot) -> Side:
    return (a, b) if a < b else (b, a)


def sides_among(spots: Iterable[Spot]) -> list[Side]:
    chosen = set(spots)
    return [(a, b) for a in sorted(chosen) for b in a.around if a < b and b in chosen]


def adjacency(spots: Iterable[Spot], barriers: Iterable[Side] = ()) -> nx.Graph:
    graph = nx.Graph()
    graph.add_nodes_from(sorted(spots))
    graph.add_edges_from(sides_among(graph))
    graph.remove_edges_from(barriers)
    return graph


def facing(one: set[Spot], other: set[Spot]) -> list[Side]:
    """The hexsides that part two sets of hexes."""
    return sorted({side(a, b) for a in one for b in a.around if b in other})


def route(land: nx.Graph, effort: Mapping[Spot, float], start: Spot, end: Spot) -> list[Spot]:
    """The easiest way over land; of equal ways, the one nearest the straight line.

    A hexside's `toll` is added to the effort of the hex beyond it.
    """
    (x0, y0), (x1, y1) = start.centre, end.centre
    length = math.dist(start.centre, end.centre) or 1

    def cost(_: Spot, to: Spot, hexside: Mapping[str, float]) -> float:
        x, y = to.centre
        astray = abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / length
        return effort[to] + hexside.get("toll", 0) + astray / 100

    return list(nx.dijkstra_path(land, start, end, weight=cost))
