"""Roads, routed overland from stop to stop."""

from itertools import pairwise

import networkx as nx

from fulda.engine.core.errors import DataError

from .draft import Draft
from .geometry import Side, Spot, adjacency, route, side

EFFORT = {"rough": 1.1, "mountain": 1.3, "marsh": 1.3}
"""Against 1 for open ground: a road takes the valley if that is hardly longer."""
SHARED = 0.8
"""The effort of a hex that has a road already, so that roads merge rather than run abreast."""


def lay(draft: Draft) -> None:
    recipe = draft.source.recipe
    land = adjacency(draft.terrain, draft.hexsides["sea"])
    effort = {spot: EFFORT.get(kind, 1) for spot, kind in draft.terrain.items()}
    rivers = {s for kind in ("river", "major-river", "canal") for s in draft.hexsides.get(kind, ())}
    for a, b, hexside in land.edges(data=True):
        if side(a, b) in rivers or draft.country[a] != draft.country[b]:
            hexside["toll"] = recipe.crossing
    laid: set[Side] = set()
    for kind, routes in (("autobahn", recipe.autobahns), ("road", recipe.roads)):
        for start, end in (leg for stops in routes for leg in pairwise(stops)):
            try:
                way = route(land, effort, stop(draft, start), stop(draft, end))
            except (nx.NetworkXNoPath, nx.NodeNotFound):
                raise DataError(f"recipe.toml: no land joins {start} to {end}") from None
            effort.update(dict.fromkeys(way, SHARED))
            for step in (side(*pair) for pair in pairwise(way)):
                land.edges[step]["toll"] = 0
                if step not in laid:
                    laid.add(step)
                    draft.hexsides.setdefault(kind, {})[step] = ""


def stop(draft: Draft, name: str) -> Spot:
    try:
        return draft.places[name][0] if name in draft.places else draft.grid.spot(name)
    except DataError:
        raise DataError(f"recipe.toml: the stop {name} is neither a place nor a hex") from None
