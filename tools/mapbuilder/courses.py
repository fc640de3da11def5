"""A river's course as a line on the grid.

The data's river names are unreliable, so a course is found by its ends instead.
"""

import math
from itertools import pairwise

import networkx as nx
import numpy as np
from scipy.spatial import KDTree  # type: ignore[import-untyped]

from fulda.engine.core.errors import DataError

from .geometry import Point
from .recipe import LatLon, River
from .warp import Floats, Warp

JOIN_DEGREES = 0.05
"""The data leaves gaps of up to about 5 km between the pieces of one river."""
FIND_DEGREES = 0.25


class Waterways:
    """Every river line of the data as one network."""

    def __init__(self, lines: list[Floats], warp: Warp) -> None:
        self._warp = warp
        self._points = np.concatenate(lines)
        self._index = KDTree(self._points)
        self._network = nx.Graph()
        first = 0
        for line in lines:
            nodes = range(first, first + len(line))
            first += len(line)
            for a, b in pairwise(nodes):
                self._link(a, b, 1)
            for end in (nodes[0], nodes[-1]):
                for near in self._index.query_ball_point(self._points[end], JOIN_DEGREES):
                    if near not in nodes:
                        self._link(end, near, 3)  # dear, so that a jump is never a short cut

    def _link(self, a: int, b: int, cost: float) -> None:
        self._network.add_edge(a, b, weight=cost * math.dist(self._points[a], self._points[b]))

    def _nearest(self, river: River, at: LatLon) -> int:
        distance, node = self._index.query(at)
        if distance > FIND_DEGREES:
            raise DataError(f"recipe.toml: the {river.name} has no river line near {at}")
        return int(node)

    def course(self, river: River) -> list[Point]:
        points = list(river.drawn)
        if river.traced:
            start, end = (self._nearest(river, at) for at in river.traced)
            try:
                nodes = nx.shortest_path(self._network, start, end, weight="weight")
            except nx.NetworkXNoPath:
                raise DataError(f"recipe.toml: no line joins the {river.name}'s ends") from None
            points = [*self._points[nodes], *points]
        if len(points) < 2:
            raise DataError(f"recipe.toml: the {river.name} needs a traced or drawn course")
        return [(float(across), float(down)) for across, down in self._warp.to_grid(points)]
