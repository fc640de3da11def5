"""Giving each listed place its hexes."""

import math
from collections.abc import Mapping

from fulda.engine.core.errors import DataError

from .geometry import Spot
from .grid import Grid
from .recipe import MapSource, Site
from .survey import Reading
from .warp import Warp

MAX_DISPLACEMENT = 1.1
"""How far, in hexes, a settlement may move when its own hex is taken or off the map."""


def first_hexes(source: MapSource, grid: Grid, warp: Warp) -> dict[str, list[Spot]]:
    """Corrections choose first, then the list in order. No two settlements share a hex."""
    placed = {
        name: [grid.spot(label) for label in labels]
        for name, labels in source.corrections.places.items()
    }
    taken: set[Spot] = set()
    for site in source.sites:
        if site.is_settlement and site.name in placed:
            if shared := taken.intersection(placed[site.name]):
                raise DataError(f"corrections.toml: {grid.label(min(shared))} is given twice")
            taken.update(placed[site.name])
    for site in source.sites:
        if site.name in placed:
            continue
        point = warp.point((site.lat, site.lon))
        home = Spot.containing(point)
        free = [
            (math.dist(spot.centre, point), spot)
            for spot in (home, *home.around)
            if spot in grid.labels and not (site.is_settlement and spot in taken)
        ]
        if not free or min(free)[0] > MAX_DISPLACEMENT:
            raise DataError(f"places.csv: {site.name} is off the map or has no free hex")
        placed[site.name] = [min(free)[1]]
        if site.is_settlement:
            taken.update(placed[site.name])
    return placed


def spread(
    site: Site, hexes: list[Spot], free: set[Spot], readings: Mapping[Spot, Reading]
) -> list[Spot]:
    """Grow a place to its size, into the most built-up free hexes near its first."""
    hexes = list(hexes)

    def appeal(spot: Spot) -> float:
        return readings[spot].urban - math.dist(spot.centre, hexes[0].centre)

    while len(hexes) < site.size:
        choices = {n for spot in hexes for n in spot.around if n in free and n not in hexes}
        if not choices:
            raise DataError(f"places.csv: {site.name} has no room for {site.size} hexes")
        hexes.append(max(sorted(choices), key=appeal))
    return hexes
