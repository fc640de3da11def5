"""From a hex's readings to its terrain and country."""

from collections import Counter
from collections.abc import Iterator

from fulda.engine.core.errors import DataError

from .recipe import Recipe, TerrainPlan
from .survey import Reading


def ground(reading: Reading, country: str, plan: TerrainPlan) -> str:
    """The terrain of a hex that is known to be land."""
    for terrain in grounds(reading, country, plan):
        return terrain
    raise DataError("recipe.toml: the last terrain rule must have no bounds")


def grounds(reading: Reading, country: str, plan: TerrainPlan) -> Iterator[str]:
    """The terrain of each rule that a hex meets."""
    for rule in plan.rules:
        if (
            reading.relief >= rule.min_relief
            and reading.wooded >= rule.min_wooded
            and reading.height <= rule.max_height
            and (not rule.countries or country in rule.countries)
            and rule.latitudes[0] <= reading.lat <= rule.latitudes[1]
            and rule.longitudes[0] <= reading.lon <= rule.longitudes[1]
            and (not rule.outline or reading.within(rule.outline))
        ):
            yield rule.terrain


def country(reading: Reading, recipe: Recipe) -> str:
    """The period country that holds most of a hex's land, or the zone that holds its centre."""
    countries = recipe.countries
    votes: Counter[str] = Counter()
    for (nation, state), points in reading.provinces.items():
        owners = [code for code, c in countries.items() if state in c.states]
        owners += [code for code, c in countries.items() if nation in c.nations]
        if not owners:
            raise DataError(f"recipe.toml: no country holds {state} ({nation})")
        votes[owners[0]] += points
    if not votes:
        where = f"{reading.lat:.2f}N {reading.lon:.2f}E"
        raise DataError(f"corrections.toml: the land made at {where} needs a country")
    owner = votes.most_common(1)[0][0]
    for zone in recipe.zones:
        if owner in zone.taken_from and reading.within(zone.outline):
            return zone.country
    return owner
