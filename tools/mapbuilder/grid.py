"""The hex grid: flat tops, odd columns half a hex lower, neighbours one unit apart."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import shapely  # type: ignore[import-untyped]

from fulda.engine.core.board import DIRECTIONS
from fulda.engine.core.errors import DataError

from .recipe import GridPlan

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


class Grid:
    """The hexes of a map and their printed labels."""

    def __init__(self, plan: GridPlan) -> None:
        cuts = [shapely.Polygon([Spot.of(*corner).centre for corner in cut]) for cut in plan.cuts]
        # Shrunk, so that a hex on a cut's outline stays whatever the rounding.
        off_map = shapely.union_all(cuts).buffer(-0.01)
        labels: dict[Spot, list[str]] = {}
        for sheet in plan.numberings:
            for column in range(sheet.columns[0], sheet.columns[1] + 1):
                for row in range(sheet.first_row, sheet.last_row[column % 2] + 1):
                    spot = Spot.of(column + sheet.column_shift, row + sheet.row_shift[column % 2])
                    if not off_map.contains(shapely.Point(spot.centre)):
                        labels.setdefault(spot, []).append(f"{sheet.prefix}{column:02}{row:02}")
        self.labels = dict(sorted(labels.items()))
        self._spots = {label: spot for spot, names in labels.items() for label in names}

    def spot(self, label: str) -> Spot:
        if label not in self._spots:
            raise DataError(f"{label} is not a hex of this map")
        return self._spots[label]

    def label(self, spot: Spot) -> str:
        return self.labels[spot][0]

    def along_rim(self, waypoints: Iterable[str]) -> set[Spot]:
        rim = adjacency(s for s in self.labels if any(n not in self.labels for n in s.around))
        stops = [self.spot(label) for label in waypoints]
        for stop in stops:
            if stop not in rim:
                raise DataError(f"{self.label(stop)} is not on the edge of the map")
        return {spot for a, b in pairwise(stops) for spot in nx.shortest_path(rim, a, b)}
