"""Moving a river's course onto hexsides."""

from collections.abc import Iterable, Mapping
from itertools import combinations, pairwise

import networkx as nx
import shapely  # type: ignore[import-untyped]

from fulda.engine.core.errors import DataError

from .geometry import Point, Side, Spot, side, sides_among

Corner = frozenset[Spot]
"""The point where three hexes meet."""

MAX_GAP = 3
"""The most hexsides that may be added to bring a tributary to its river."""


def corners(hexside: Side) -> list[Corner]:
    a, b = hexside
    return [frozenset((a, b, third)) for third in a.around if third in b.around]


def snap(course: list[Point], stands: Mapping[Spot, Point]) -> list[Corner]:
    """The unbroken chain of corners, in the course's order, that keeps each hex on its bank.

    Two hexes are on opposite banks if the line between them crosses the course an odd number of
    times. A hex is where `stands` puts it, or else at its centre.
    """
    line = shapely.LineString(course)
    near = {Spot.containing(point) for point in line.segmentize(0.5).coords}
    for _ in range(2):
        near |= {neighbour for spot in near for neighbour in spot.around}
    chain = nx.Graph()
    for hexside in sides_among(near):
        between = shapely.LineString([stands.get(spot, spot.centre) for spot in hexside])
        if len(shapely.get_coordinates(between.intersection(line))) % 2:
            chain.add_edge(*corners(hexside))
    ends = [corner for corner, degree in chain.degree if degree % 2]
    if len(ends) < 2:
        return []

    def nearest(point: Point) -> Corner:
        def distance(corner: Corner) -> float:
            middle = shapely.MultiPoint([spot.centre for spot in corner]).centroid
            return float(middle.distance(shapely.Point(point)))

        found: Corner = min(ends, key=distance)
        return found

    return list(nx.shortest_path(chain, nearest(course[0]), nearest(course[-1])))


def join(name: str, tributary: list[Corner], river: Iterable[Corner]) -> list[Corner]:
    """End a tributary where it first meets its river, lengthening it if it falls short."""
    mouths = set(river)
    for index, corner in enumerate(tributary):
        if corner in mouths:
            return tributary[: index + 1]
    paths = [tributary]
    for _ in range(MAX_GAP):
        paths = [[*path, step] for path in paths for step in _steps(path[-1]) if step not in path]
        for path in paths:
            if path[-1] in mouths:
                return path
    raise DataError(f"recipe.toml: the {name} ends too far from the river that it joins")


def _steps(corner: Corner) -> list[Corner]:
    ends = [end for a, b in combinations(sorted(corner), 2) for end in corners((a, b))]
    return [end for end in ends if end != corner]


def hexsides(chain: list[Corner]) -> list[Side]:
    return [side(*(a & b)) for a, b in pairwise(chain)]
