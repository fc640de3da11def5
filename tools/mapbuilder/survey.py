"""What the geodata says of each hex, from a pattern of sample points."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import shapely  # type: ignore[import-untyped]

from . import geodata
from .geodata import Geodata, Province
from .geometry import Side, Spot, sides_among
from .grid import Grid
from .recipe import Outline
from .warp import Floats, Warp

# The centres of a three-ring patch of small hexes: 37 points, even over the large one.
_PATCH = [Spot(q, r) for q in range(-3, 4) for r in range(-3, 4) if abs(q + r) <= 3]
_SAMPLES = np.array([spot.centre[::-1] for spot in _PATCH]) / 6.1
_ALONG_SIDE = np.linspace(-0.25, 0.25, 5)


@dataclass(frozen=True)
class Reading:
    """Land, ocean and urban are shares of the hex; the other measures are means over its land."""

    lat: float
    lon: float
    land: float
    ocean: float
    urban: float
    height: float
    relief: float
    wooded: float
    provinces: Counter[tuple[str, str]]
    """Sample points by nation and state."""

    def within(self, outline: Outline) -> bool:
        return bool(shapely.contains_xy(shapely.Polygon(outline), self.lat, self.lon))


class Survey:
    def __init__(self, grid: Grid, warp: Warp, data: Geodata) -> None:
        self._warp = warp
        self._provinces: list[Province] = data.provinces()
        self._lakes = data.lakes()
        centres = np.array([spot.centre for spot in grid.labels])
        points = warp.to_globe((centres[:, None] + _SAMPLES).reshape(-1, 2))
        layers = (
            points,
            self._province_at(points),
            geodata.covering(data.urban_areas(), points) >= 0,
            geodata.relief(points),
            geodata.wooded(points),
            geodata.height(points),
            geodata.covering(data.oceans(), points) >= 0,
        )
        by_hex = zip(*(np.split(layer, len(centres)) for layer in layers), strict=True)
        self.readings = {
            spot: self._reading(*samples) for spot, samples in zip(grid.labels, by_hex, strict=True)
        }

    def _province_at(self, points: Floats) -> Floats:
        found = geodata.covering([province.outline for province in self._provinces], points)
        return np.where(geodata.covering(self._lakes, points) >= 0, -1.0, found)

    def _reading(
        self,
        points: Floats,
        province: Floats,
        urban: Floats,
        relief: Floats,
        wooded: Floats,
        height: Floats,
        ocean: Floats,
    ) -> Reading:
        land = province >= 0
        count = max(int(land.sum()), 1)
        held = [self._provinces[int(index)] for index in province[land]]
        return Reading(
            lat=float(points[:, 0].mean()),
            lon=float(points[:, 1].mean()),
            land=float(land.mean()),
            ocean=float(ocean.mean()),
            height=float(height[land].sum()) / count,
            urban=float(urban.mean()),
            relief=float(relief[land].sum()) / count,
            wooded=float(wooded[land].sum()) / count,
            provinces=Counter((p.nation, p.state) for p in held),
        )

    def wet_sides(self, land: set[Spot]) -> set[Side]:
        """The hexsides between land hexes that lie wholly in water."""
        sides = sides_among(land)
        ends = np.array([(a.centre, b.centre) for a, b in sides])
        along = (ends[:, 1] - ends[:, 0])[:, ::-1] * (1, -1)
        points = ends.mean(axis=1)[:, None] + along[:, None] * _ALONG_SIDE[:, None]
        wet = self._province_at(self._warp.to_globe(points.reshape(-1, 2))) < 0
        return {s for s, row in zip(sides, wet.reshape(len(sides), -1), strict=True) if row.all()}
