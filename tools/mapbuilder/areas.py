"""Features given by country, by outline or by other features: theatres, naval zones and so on."""

from collections.abc import Iterable, Mapping

from fulda.engine.core.errors import DataError

from .draft import Draft
from .geometry import Spot
from .survey import Reading


def mark(draft: Draft, readings: Mapping[Spot, Reading]) -> None:
    for area in draft.source.recipe.areas:
        spots = _having(draft, area.having) if area.having else set(draft.grid.labels)
        spots -= _having(draft, area.lacking)
        if area.countries:
            spots = {spot for spot in spots if draft.country.get(spot) in area.countries}
        if area.hexes:
            spots &= {draft.grid.spot(label) for label in area.hexes}
        if area.rim:
            spots = {s for s in spots if not all(map(draft.shows, s.around))}
        if area.outline:
            spots = {spot for spot in spots if readings[spot].within(area.outline)}
        draft.features.setdefault(area.feature, set()).update(spots)


def _having(draft: Draft, names: Iterable[str]) -> set[Spot]:
    found: set[Spot] = set()
    for name in names:
        ground = {spot for spot in draft.grid.labels if draft.terrain.get(spot, "sea") == name}
        if not ground and name not in draft.features:
            raise DataError(f"recipe.toml: an area tests for {name}, which the map lacks")
        found |= ground | draft.features.get(name, set())
    return found
