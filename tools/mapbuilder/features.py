"""What the rules need marked: passes, map edges, river banks and districts."""

from itertools import pairwise

import networkx as nx
import shapely  # type: ignore[import-untyped]

from fulda.engine.core.errors import DataError

from .draft import Draft
from .grid import Side, Spot, adjacency, side
from .warp import Warp


def mark_passes(draft: Draft, warp: Warp) -> None:
    """A pass takes in the hex at each mouth, so that it can be entered along its road."""
    passes: dict[Side, str] = {}
    for road in draft.source.recipe.passes:
        line = shapely.LineString(warp.to_grid(road.route)).segmentize(0.1)
        crossed = [Spot.containing(point) for point in line.coords]
        route = nx.shortest_path(adjacency(set(crossed)), crossed[0], crossed[-1])
        steps = [
            side(a, b)
            for a, b in pairwise(route)
            if a in draft.terrain and b in draft.terrain
            if "mountain" in (draft.terrain[a], draft.terrain[b])
        ]
        if not steps:
            raise DataError(f"recipe.toml: the pass {road.name} crosses no mountain")
        passes.update(dict.fromkeys(steps, road.name))
    draft.hexsides["pass"] = passes
    draft.features["pass"] = {spot for step in passes for spot in step}


def mark_edges(draft: Draft) -> None:
    for feature, waypoints in draft.source.recipe.edges.items():
        draft.features[feature] = draft.grid.along_rim(waypoints) & draft.terrain.keys()


def mark_banks(draft: Draft) -> None:
    for feature, bank in draft.source.recipe.banks.items():
        river = [s for s, name in draft.hexsides["river"].items() if name == bank.river]
        shore = nx.node_connected_component(
            adjacency(draft.terrain, river), draft.grid.spot(bank.side_of)
        )
        if not river or any(a in shore and b in shore for a, b in river):
            raise DataError(f"recipe.toml: the {bank.river} does not divide the map")
        draft.features[feature] = {spot for hexside in river for spot in hexside if spot in shore}


def mark_districts(draft: Draft) -> None:
    """A district's region covers its cities, and is named after the hex that it already has."""
    for feature, region in draft.source.recipe.districts.items():
        members = [site.name for site in draft.source.sites if site.district == feature]
        hexes = [spot for name in members for spot in draft.places[name]]
        if region not in draft.places or draft.places[region][0] not in hexes:
            raise DataError(f"places.csv: {region} must lie in one of its district's cities")
        draft.features[feature] = set(hexes)
        draft.places[region] = list(dict.fromkeys([draft.places[region][0], *hexes]))
