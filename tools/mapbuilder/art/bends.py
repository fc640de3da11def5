"""Leaning the rivers and borders, within their leeway, toward the real ones."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely  # type: ignore[import-untyped]
from scipy import ndimage  # type: ignore[import-untyped]
from scipy.spatial import KDTree  # type: ignore[import-untyped]

from fulda.render.drawing.geometry import Point
from fulda.render.map import courses, grid
from fulda.render.map.grid import Edge, Node

_FARTHEST = 1.2
"""A real line beyond this many hex radii is some other river or border."""


def lean(edges: Iterable[Edge], real: Any, pointed: bool, bends: dict[Node, Point]) -> None:
    """Adds to `bends`. What is there stands, so that a border on a river stays on it."""
    points = shapely.get_coordinates(shapely.segmentize(real, 0.05))
    for chain in grid.chains(edges):
        keys = courses.stops(chain)
        homes = [courses.home(key, pointed) for key in keys]
        line = np.array(courses.taut(homes, homes, 10))
        if len(near := points[abs(points - line.mean(axis=0)).max(axis=1) < len(chain) + 2]):
            away, nearest = KDTree(near).query(line)
            pull = np.where((away < _FARTHEST)[:, None], near[nearest] - line, 0)
            # Keep the real bends, but not a steady offset, which would only use up the leeway.
            steady = ndimage.gaussian_filter1d(pull, 5, axis=0)
            line += ndimage.gaussian_filter1d(pull, 0.7, axis=0) - 0.8 * steady
        held = [courses.tethered(tuple(p), to) for p, to in zip(line, homes, strict=True)]
        for key, (x, y), to in zip(keys, courses.taut(held, homes, 1), homes, strict=True):
            bends.setdefault(key, (round(float(x - to[0]), 2), round(float(y - to[1]), 2)))
