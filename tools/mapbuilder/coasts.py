"""Coasts, ports and islands. A lake's shore is no coast."""

from collections.abc import Mapping

import networkx as nx

from .draft import Draft
from .geometry import Spot, adjacency
from .survey import Reading

MIN_OCEAN = 0.1
"""The share of salt water that makes a hex coastal though it touches no sea hex."""


def mark(draft: Draft, readings: Mapping[Spot, Reading]) -> None:
    """A place listed as a port is given a coast."""
    plan = draft.source.recipe.coasts
    if plan is None:
        return
    water = readings.keys() - draft.terrain.keys() - draft.out_of_play
    salt = {spot for spot in water if readings[spot].ocean >= MIN_OCEAN}
    if plan.lakes:
        draft.features["lake"] = water - salt
    coast = draft.features.get("port", set()) | {
        spot
        for spot in draft.terrain
        if readings[spot].ocean >= MIN_OCEAN or salt.intersection(spot.around)
    }
    cities = {s for site in draft.source.sites if site.is_city for s in draft.places[site.name]}
    draft.features["coast"] = coast
    if plan.ports == "cities":
        draft.features["port"] = coast & cities
    if plan.mainlands:
        _mark_islands(draft, {draft.grid.spot(label) for label in plan.mainlands})
    for feature, outline in plan.seas.items():
        draft.features[feature] = {spot for spot in coast if readings[spot].within(outline)}


def _mark_islands(draft: Draft, mainlands: set[Spot]) -> None:
    """An island with a bridge to the mainland is part of it."""
    land = adjacency(draft.terrain, draft.hexsides["sea"])
    specks = set(nx.isolates(land))
    land.add_edges_from(draft.hexsides["bridge"])
    parts = nx.connected_components(land)
    draft.features["island"] = {spot for part in parts if not part & mainlands for spot in part}
    draft.features.setdefault("port", set()).update(specks)
    draft.features["coast"] |= specks
