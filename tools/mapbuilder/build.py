"""The steps from a map's source files to a finished draft."""

from itertools import combinations
from pathlib import Path
from typing import Literal

import networkx as nx

from fulda.engine.core.errors import DataError

from . import areas, coasts, corridors, features, layers, places, rivers, roads, seams, terrain
from .courses import Waterways
from .draft import Draft
from .geodata import Geodata
from .geometry import Point, Side, Spot, adjacency, side
from .grid import Grid
from .recipe import MapSource
from .survey import Survey
from .warp import Warp


def build(source: MapSource, natural_earth: Path, geo: Path, shipped: Path) -> Draft:
    """`shipped` holds the folders of any maps that this one joins."""
    grid = Grid(source.recipe.grid)
    warp = Warp(source.recipe.warp, grid)
    data = Geodata(natural_earth, geo, warp.to_globe([spot.centre for spot in grid.labels]))
    survey = Survey(grid, warp, data)
    draft = Draft(source, grid, places=places.first_hexes(source, grid, warp))
    seams.read(draft, shipped)
    _lay_land(draft, survey)
    _grow_places(draft, survey)
    layers.lay(draft, survey.readings)
    corridors.lay(draft)
    _list_sides(draft)
    _lay_rivers(draft, Waterways(data.river_lines(), warp), _stands(draft, warp))
    features.mark_districts(draft)
    features.mark_passes(draft, warp)
    features.mark_edges(draft)
    features.mark_banks(draft)
    features.mark_listed(draft)
    coasts.mark(draft, survey.readings)
    roads.lay(draft)
    areas.mark(draft, survey.readings)
    seams.trim(draft)
    return draft


def _lay_land(draft: Draft, survey: Survey) -> None:
    recipe, corrections = draft.source.recipe, draft.source.corrections
    # A settlement keeps its hex on land and in its own country, however near the coast or border.
    owners = {
        spot: site.country
        for site in draft.source.sites
        if site.is_settlement
        for spot in draft.places[site.name]
    }
    land = {spot for spot, r in survey.readings.items() if r.land >= recipe.terrain.min_land}
    cities = {draft.places[site.name][0] for site in draft.source.sites if site.is_city}
    fixed = {draft.grid.spot(h): kind for kind, hexes in corrections.terrain.items() for h in hexes}
    for spot, (_, row) in draft.foreign.items():
        fixed[spot], owners[spot] = row.terrain, row.country
    land = {spot for spot in land.union(owners, fixed) if fixed.get(spot) != "sea"}
    for code, labels in corrections.countries.items():
        owners.update({draft.grid.spot(label): code for label in labels})
    country = {s: owners.get(s) or terrain.country(survey.readings[s], recipe) for s in land}
    draft.out_of_play = {spot for spot in land if not recipe.countries[country[spot]].in_play}
    land -= draft.out_of_play
    bridges = _corrected_sides(draft, "bridge", land)
    wet = survey.wet_sides(land) | _corrected_sides(draft, "sea", land) | bridges
    wet -= _corrected_sides(draft, "land", land)
    if recipe.terrain.drop_islands:
        parts = nx.connected_components(adjacency(land, wet))
        land = {spot for part in parts if part & cities for spot in part}
    for spot in sorted(land):
        draft.country[spot] = country[spot]
        draft.terrain[spot] = fixed.get(spot) or terrain.ground(
            survey.readings[spot], country[spot], recipe.terrain
        )
    draft.hexsides["sea"] = {hexside: "" for hexside in sorted(wet) if land.issuperset(hexside)}
    draft.hexsides["bridge"] = dict.fromkeys(sorted(bridges), "")


def _list_sides(draft: Draft) -> None:
    for kind, pairs in draft.source.recipe.hexsides.items():
        listed = _sides(draft, pairs, set(draft.terrain), "recipe.toml")
        draft.hexsides[kind] = dict.fromkeys(sorted(listed), "")


def _corrected_sides(
    draft: Draft, kind: Literal["land", "sea", "bridge"], land: set[Spot]
) -> set[Side]:
    return _sides(draft, draft.source.corrections.hexsides.get(kind, []), land, "corrections.toml")


def _sides(draft: Draft, pairs: list[tuple[str, str]], land: set[Spot], file: str) -> set[Side]:
    found = set()
    for one, other in pairs:
        a, b = draft.grid.spot(one), draft.grid.spot(other)
        if b not in a.around or not land.issuperset((a, b)):
            raise DataError(f"{file}: {one} and {other} are not neighbours on land")
        found.add(side(a, b))
    return found


def _grow_places(draft: Draft, survey: Survey) -> None:
    settlements = [site for site in draft.source.sites if site.is_settlement]
    free = set(draft.terrain).difference(*(draft.places[site.name] for site in settlements))
    for site in settlements:
        home = {spot for spot in free if draft.country[spot] == site.country}
        hexes = places.spread(site, draft.places[site.name], home, survey.readings)
        if not all(spot in draft.terrain for spot in hexes):
            raise DataError(f"places.csv: {site.name} is at sea or on a dropped island")
        draft.places[site.name] = hexes
        free.difference_update(hexes)
        plan = draft.source.recipe.terrain
        if site.is_city and plan.city and plan.city_needs in (None, *site.features):
            draft.terrain.update(dict.fromkeys(hexes, plan.city))


def _stands(draft: Draft, warp: Warp) -> dict[Spot, Point]:
    """A settlement's hex is on the bank where the settlement is, wherever its centre falls."""
    stands = {
        draft.places[site.name][0]: warp.point((site.lat, site.lon))
        for site in draft.source.sites
        if site.is_settlement
    }
    for name, at in draft.source.corrections.stands.items():
        try:
            spot = draft.places[name][0] if name in draft.places else draft.grid.spot(name)
        except DataError:
            raise DataError(f"corrections.toml: {name} is neither a place nor a hex") from None
        stands[spot] = warp.point(at)
    return stands


def _lay_rivers(draft: Draft, waterways: Waterways, stands: dict[Spot, Point]) -> None:
    chains: dict[str, list[rivers.Corner]] = {}
    draft.hexsides["river"] = {}
    for river in draft.source.recipe.rivers:
        chain = rivers.snap(waterways.course(river), stands)
        if not chain:
            raise DataError(f"recipe.toml: the {river.name} is shorter than a hexside")
        if river.joins:
            if river.joins not in chains:
                raise DataError(f"recipe.toml: list the {river.joins} before the {river.name}")
            chain = rivers.join(river.name, chain, chains[river.joins])
        chains[river.name] = chain
        for hexside in rivers.hexsides(chain):
            if all(s in draft.terrain for s in hexside) and hexside not in draft.hexsides["sea"]:
                draft.hexsides.setdefault(river.kind, {}).setdefault(hexside, river.name)
    ranks = ("major-river", "river", *(["canal"] if draft.source.recipe.canals_yield else []))
    for greater, lesser in combinations(ranks, 2):
        for hexside in draft.hexsides.get(greater, ()):
            draft.hexsides.get(lesser, {}).pop(hexside, None)
