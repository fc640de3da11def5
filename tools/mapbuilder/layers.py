"""Two terrains to a hex: the higher on the chart is its own, and the other a feature."""

from collections.abc import Mapping

from fulda.engine.core.board import SECONDARY

from . import terrain
from .draft import Draft
from .geometry import Spot
from .survey import Reading


def lay(draft: Draft, readings: Mapping[Spot, Reading]) -> None:
    plan = draft.source.recipe.terrain
    if not plan.chart:
        return
    built = {
        spot: "city" if site.is_city else "town"
        for site in draft.source.sites
        if site.is_settlement
        for spot in draft.places[site.name]
    }
    corrected: dict[Spot, set[str]] = {}
    for kind, labels in draft.source.corrections.terrain.items():
        for label in labels:
            corrected.setdefault(draft.grid.spot(label), set()).add(kind)
    for spot, country in draft.country.items():
        found = corrected.get(spot) or set(terrain.grounds(readings[spot], country, plan))
        natural = sorted(found - {"clear"}, key=plan.chart.index)
        # A settlement is never crowded out, or its name would stand on open country.
        kept = [built[spot], *natural[:1]] if spot in built else natural[:2]
        draft.terrain[spot], *second = sorted(kept, key=plan.chart.index) or ["clear"]
        for kind in second:
            draft.features.setdefault(SECONDARY + kind, set()).add(spot)
