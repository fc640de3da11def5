"""Roads in a game that has none: passes through mountains, and open ground through wilderness."""

from itertools import pairwise

import networkx as nx

from fulda.engine.core.errors import DataError

from .draft import Draft
from .geometry import Spot, adjacency, side
from .roads import stop

EFFORT = {"mountain": 1.5, "pass": 0.9, "rough": 1.1, "wooded-rough": 1.1}
"""Against 1 for open ground."""
TRACKLESS = 1.3
INLET = 3
"""Added for a sea hexside, which then counts as land: the road goes round the head of a fjord."""


def lay(draft: Draft) -> None:
    plan = draft.source.recipe.terrain
    changes = plan.cleared | plan.settled
    for site in draft.source.sites:
        for spot in draft.places[site.name] if site.features else ():
            if spot not in draft.foreign:
                draft.terrain[spot] = changes.get(draft.terrain[spot], draft.terrain[spot])
    for stops in draft.source.recipe.corridors:
        for start, end in pairwise(stops):
            way = _way(draft, start, end)
            for spot in way:
                ground = draft.terrain[spot]
                if plan.pass_ and ground in plan.passes_cross:
                    draft.terrain[spot] = plan.pass_
                else:
                    draft.terrain[spot] = plan.cleared.get(ground, ground)
            for a, b in pairwise(way):
                draft.hexsides["sea"].pop(side(a, b), None)
                if plan.pass_ in (draft.terrain[a], draft.terrain[b]):
                    draft.hexsides.setdefault("pass", {})[side(a, b)] = ""


def _way(draft: Draft, start: str, end: str) -> list[Spot]:
    """It keeps to the countries of its ends, and out of the mountains of finished maps."""
    plan = draft.source.recipe.terrain
    ends = stop(draft, start), stop(draft, end)
    countries = {draft.country.get(spot) for spot in ends}
    land = adjacency(
        spot
        for spot, ground in draft.terrain.items()
        if draft.country[spot] in countries
        if not (spot in draft.foreign and ground in (*plan.passes_cross, plan.pass_))
    )

    def effort(a: Spot, b: Spot, _: object) -> float:
        ground = draft.terrain[b]
        cost = TRACKLESS if ground in plan.cleared else EFFORT.get(ground, 1)
        return cost + INLET * (side(a, b) in draft.hexsides["sea"])

    try:
        return list(nx.dijkstra_path(land, *ends, weight=effort))
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        raise DataError(f"recipe.toml: no land of their own joins {start} to {end}") from None
