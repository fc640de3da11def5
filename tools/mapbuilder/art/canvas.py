"""A raster that lies on a sheet, and the way from the globe to it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage  # type: ignore[import-untyped]
from scipy.spatial import KDTree  # type: ignore[import-untyped]

from fulda.engine.core.board import Cell, Hex
from fulda.render.map import grid
from fulda.render.map.artwork import DENSITY

from ..grid import Grid
from ..recipe import Recipe
from ..warp import Floats, Warp

MARGIN = 3
_COARSE = 8


def blurred(field: NDArray[Any], radii: float) -> Floats:
    return np.asarray(ndimage.gaussian_filter(field.astype(np.float32), radii * DENSITY))


def noise(shape: tuple[int, ...], radii: float, seed: int) -> Floats:
    """Seamless, with a deviation of 1 and features of about that size."""
    white = np.random.default_rng(seed).standard_normal(shape, dtype=np.float32)
    field = ndimage.gaussian_filter(white, radii * DENSITY, mode="wrap")
    return np.asarray(field / field.std())


def distance(to: NDArray[np.bool_]) -> Floats:
    return np.asarray(ndimage.distance_transform_edt(~to) / DENSITY, dtype=np.float32)


class Canvas:
    """Points are rows of (x, y) in hex radii, as the pictures have them."""

    def __init__(self, cells: Mapping[Hex, Cell], pointed: bool, recipe: Recipe) -> None:
        self.cells, self.pointed = list(cells.values()), pointed
        centres = {h: grid.point(grid.node((c.q, c.r)), pointed) for h, c in cells.items()}
        self.centres = np.array(list(centres.values()))
        self.corner = np.floor(self.centres.min(axis=0) - MARGIN).astype(int) * DENSITY
        far = np.ceil(self.centres.max(axis=0) + MARGIN).astype(int) * DENSITY
        self.shape = tuple(int(n) for n in (far - self.corner)[::-1])
        plan = Grid(recipe.grid)
        self._warp = Warp(recipe.warp, plan)
        # A sheet may be the recipe's grid turned or mirrored. The hexes that both name say how.
        shared = [(spot, h) for spot, labels in plan.labels.items() for h in labels if h in cells]
        terms = np.linalg.lstsq(
            [(*spot.centre, 1) for spot, _ in shared], [centres[h] for _, h in shared]
        )[0]
        self._turn, self._shift = terms[:2], terms[2]

    def project(self, lat_lon: Floats) -> Floats:
        return np.asarray(self._warp.to_grid(lat_lon) @ self._turn + self._shift)

    def projected(self, shapes: Iterable[Any]) -> Any:
        dense = shapely.segmentize([each for each in shapes if each.length], 0.1)
        return shapely.transform(dense, lambda lon_lat: self.project(lon_lat[:, ::-1]))

    def index(self, points: Floats) -> Floats:
        """Rows and columns."""
        return np.asarray((points * DENSITY - self.corner - 0.5).T[::-1])

    def _points(self, rows: Floats, columns: Floats) -> Floats:
        cells = np.column_stack([columns.ravel(), rows.ravel()])
        return np.asarray((cells + self.corner + 0.5) / DENSITY)

    @cached_property
    def globe(self) -> Floats:
        """The latitude of each cell, and its longitude."""
        rows, columns = np.indices([n // _COARSE + 2 for n in self.shape]) * _COARSE
        on_grid = (self._points(rows, columns) - self._shift) @ np.linalg.inv(self._turn)
        found = self._warp.to_globe(on_grid)
        at = np.indices(self.shape) / _COARSE
        return np.array(
            [ndimage.map_coordinates(f.reshape(rows.shape), at, order=1) for f in found.T]
        )

    @cached_property
    def _nearest(self) -> tuple[Floats, NDArray[np.int64]]:
        away, which = KDTree(self.centres).query(self._points(*np.indices(self.shape)))
        return away.reshape(self.shape), which.reshape(self.shape)

    def by_hex(self, values: list[float], outside: float) -> Floats:
        away, which = self._nearest
        return np.where(away <= 1, np.array(values)[which], outside)

    def sample(self, world: NDArray[Any]) -> Floats:
        """From a whole-world raster that starts at 90N 180W."""
        lat, lon = self.globe
        at = np.array([90 - lat, 180 + lon]) * world.shape[0] / 180 - 0.5
        low = at.min(axis=(1, 2)).astype(int) - 4
        high = at.max(axis=(1, 2)).astype(int) + 5
        part = world[low[0] : high[0], low[1] : high[1]].astype(np.float32)
        return np.asarray(ndimage.map_coordinates(part, at - low[:, None, None]))

    def drawn(self, shapes: Any, scale: int = 1) -> NDArray[np.bool_]:
        """The cells that projected outlines and lines cover."""
        image = Image.new("1", (self.shape[1] * scale, self.shape[0] * scale))
        draw = ImageDraw.Draw(image)

        def pixels(line: Any) -> list[float]:
            found = (shapely.get_coordinates(line) * DENSITY - self.corner) * scale
            return list(found.ravel())

        parts = shapely.get_parts(shapes)
        for part in sorted(parts[~shapely.is_empty(parts)], key=lambda each: -each.envelope.area):
            if part.geom_type == "Polygon":
                draw.polygon(pixels(part.exterior), 1)
                for hole in part.interiors:
                    draw.polygon(pixels(hole), 0)
            else:
                draw.line(pixels(part), 1)
        return np.asarray(image)
