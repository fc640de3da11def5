"""From a hex's readings to its terrain and country."""

from collections import Counter
from collections.abc import Mapping

from fulda.engine.core.errors import DataError

from .recipe import Country, TerrainPlan
from .survey import Reading


def ground(reading: Reading, plan: TerrainPlan) -> str:
    """The terrain of a hex that is known to be land."""
    for rule in plan.rules:
        if (
            reading.relief >= rule.min_relief
            and reading.wooded >= rule.min_wooded
            and rule.latitudes[0] <= reading.lat <= rule.latitudes[1]
            and rule.longitudes[0] <= reading.lon <= rule.longitudes[1]
        ):
            return rule.terrain
    raise DataError("recipe.toml: the last terrain rule must have no bounds")


def country(reading: Reading, countries: Mapping[str, Country]) -> str:
    """The period country that holds most of a hex's land."""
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
    return votes.most_common(1)[0][0]
