"""The hexes of a map, from its printed numberings."""

from collections.abc import Iterable
from itertools import pairwise

import networkx as nx
import shapely  # type: ignore[import-untyped]

from fulda.engine.core.errors import DataError

from .geometry import Spot, adjacency
from .recipe import GridPlan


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
                    q, r = spot.turned(sheet.turned)
                    spot = Spot(q + sheet.origin[0], r + sheet.origin[1])
                    if plan.windows and not spot.within(plan.windows):
                        continue
                    if not off_map.contains(shapely.Point(spot.centre)):
                        label = f"{sheet.prefix}{column:02}{sheet.separator}{row:02}"
                        labels.setdefault(spot, []).append(label)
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
