"""Coasts and ports. A lake's shore is no coast."""

from collections.abc import Mapping

from .draft import Draft
from .geometry import Spot
from .survey import Reading

MIN_OCEAN = 0.1
"""The share of salt water that makes a hex coastal though it touches no sea hex."""


def mark(draft: Draft, readings: Mapping[Spot, Reading]) -> None:
    """A port is a coastal city, so a city listed as a port is given a coast."""
    plan = draft.source.recipe.coasts
    if plan is None:
        return
    water = readings.keys() - draft.terrain.keys() - draft.out_of_play
    salt = {spot for spot in water if readings[spot].ocean >= MIN_OCEAN}
    coast = draft.features.get("port", set()) | {
        spot
        for spot in draft.terrain
        if readings[spot].ocean >= MIN_OCEAN or salt.intersection(spot.around)
    }
    cities = {s for site in draft.source.sites if site.is_city for s in draft.places[site.name]}
    draft.features["coast"] = coast
    draft.features["port"] = coast & cities
    for feature, outline in plan.seas.items():
        draft.features[feature] = {spot for spot in coast if readings[spot].within(outline)}
