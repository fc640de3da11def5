"""What the rules need marked: passes, map edges, river banks, districts and listed hexes."""

from itertools import pairwise

import networkx as nx
import shapely  # type: ignore[import-untyped]

from fulda.engine.core.errors import DataError

from .draft import Draft
from .geometry import Side, Spot, adjacency, facing, side
from .warp import Warp


def mark_passes(draft: Draft, warp: Warp) -> None:
    """A pass takes in the hex at each mouth, so that it can be entered along its road."""
    passes: dict[Side, str] = dict(draft.hexsides.get("pass", {}))
    crosses = draft.source.recipe.terrain.passes_cross
    for road in draft.source.recipe.passes:
        line = shapely.LineString(warp.to_grid(road.route)).segmentize(0.1)
        crossed = [Spot.containing(point) for point in line.coords]
        route = nx.shortest_path(adjacency(set(crossed)), crossed[0], crossed[-1])
        steps = [
            side(a, b)
            for a, b in pairwise(route)
            if a in draft.terrain and b in draft.terrain
            if draft.terrain[a] in crosses or draft.terrain[b] in crosses
        ]
        if not steps:
            raise DataError(f"recipe.toml: the pass {road.name} crosses no mountain")
        passes.update(dict.fromkeys(steps, road.name))
    draft.hexsides["pass"] = passes
    hexes = {spot for step in passes for spot in step}
    if terrain := draft.source.recipe.terrain.pass_:
        draft.terrain.update({spot: terrain for spot in hexes if draft.terrain[spot] in crosses})
    else:
        draft.features["pass"] = hexes


def mark_edges(draft: Draft) -> None:
    for feature, waypoints in draft.source.recipe.edges.items():
        draft.features[feature] = draft.grid.along_rim(waypoints) & draft.terrain.keys()


def mark_banks(draft: Draft) -> None:
    for feature, bank in draft.source.recipe.banks.items():
        waters = (draft.hexsides.get(kind, {}) for kind in ("river", "major-river", "canal"))
        river = [s for sides in waters for s, name in sides.items() if name == bank.river]
        barriers = [*river, *draft.hexsides["sea"]] if bank.whole else river
        shore = nx.node_connected_component(
            adjacency(draft.terrain, barriers), draft.grid.spot(bank.side_of)
        )
        if not river or any(a in shore and b in shore for a, b in river):
            raise DataError(f"recipe.toml: the {bank.river} does not divide the map")
        draft.features[feature] = shore if bank.whole else shore & set().union(*river)


def mark_listed(draft: Draft) -> None:
    """Features given hex by hex or place by place, and the canals that lie between them."""
    recipe = draft.source.recipe
    for feature, labels in recipe.marks.items():
        draft.features[feature] = {draft.grid.spot(label) for label in labels}
        if wet := draft.features[feature] - draft.terrain.keys():
            raise DataError(f"recipe.toml: {draft.grid.label(min(wet))} of {feature} is not land")
    for site in draft.source.sites:
        for feature in (*site.features, *(["capital"] if site.kind == "capital" else [])):
            draft.features.setdefault(feature, set()).update(draft.places[site.name])
    for name, (one, other) in recipe.canals.items():
        for hexside in facing(draft.features[one], draft.features[other]):
            draft.hexsides["sea"].pop(hexside, None)
            draft.hexsides.setdefault("canal", {})[hexside] = name


def mark_districts(draft: Draft) -> None:
    """A district's region covers its cities, and is named after the hex that it already has."""
    for feature, region in draft.source.recipe.districts.items():
        members = [site.name for site in draft.source.sites if site.district == feature]
        hexes = [spot for name in members for spot in draft.places[name]]
        if region not in draft.places or draft.places[region][0] not in hexes:
            raise DataError(f"places.csv: {region} must lie in one of its district's cities")
        draft.features[feature] = set(hexes)
        draft.places[region] = list(dict.fromkeys([draft.places[region][0], *hexes]))
