"""Which of a side's objectives the enemy could walk into, drop on or cut off before it moves."""

from collections.abc import Mapping

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.paths import Search

from ..game import Game
from ..rules.movement import routes
from ..rules.movement.passage import Passage
from ..rules.transport import by_air, by_sea, waters
from ..setup.counters import Gait
from . import aims, weights
from .terrain import steps_from

SEGMENT = 2 * routes.ALLOWANCE


def marches(game: Game, side: Side) -> Mapping[Hex, int]:
    """The movement points in which the enemy can reach each hex, within his two impulses."""
    enemy, columns = enemy_of(side), dict[tuple[Passage, Gait], dict[Hex, int]]()
    for handle in game.belligerents(enemy):
        key = Passage.of(game, handle), game.counters[handle].gait
        columns.setdefault(key, {})[game.at(handle)] = 0
    found: dict[Hex, int] = {}
    for (passage, gait), starts in columns.items():
        into, out_of = routes.tolls(game, enemy, gait)
        search = Search(
            passage.legs, starts, SEGMENT, barred=passage.barred, entering=into, leaving=out_of
        )
        found |= {at: n for at, n in search.all().items() if n < found.get(at, SEGMENT + 1)}
    return found


def beside(game: Game, nation: str) -> list[Hex]:
    """The major cities near that country which are the Pact's own, and which it holds."""
    scenario = game.scenario
    near = steps_from(scenario, scenario.lands[nation], weights.SECTOR_REACH)
    held = game.held("east", scenario.major_cities.intersection(near))
    return sorted(at for at in held if game.owner(at) == "east")


def paratroops(game: Game, side: Side) -> list[str]:
    """The enemy's units that his aircraft could drop (12.2, 12.3)."""
    lift = by_air.points(game, enemy_of(side)) // by_air.ASSAULT_FACTOR
    return [
        handle
        for handle in game.belligerents(enemy_of(side))
        if game.has(handle, "airborne") and game.charts.load(game.counters[handle]) <= lift
    ]


def beaches(game: Game, side: Side) -> dict[Hex, float]:
    """Where the enemy's marines could land (13.3), and the chance that the sea will let them."""
    enemy, scenario = enemy_of(side), game.scenario
    marines = [h for h in game.belligerents(enemy) if by_sea.amphibious(game, h)]
    theatres = {scenario.theatre[game.at(handle)] for handle in marines}
    chances = {
        zone: float(waters.holds_the_keys(game, enemy, zone)) for zone in scenario.outline.seas
    }
    if waters.NORWEGIAN_SEA in chances:
        holders = aims.sea_chances(game) if side == "west" else {game.state.norwegian_sea: 1.0}
        disputed = weights.BLOCKADE * holders.get("disputed", 0.0)
        chances[waters.NORWEGIAN_SEA] = holders.get(enemy, 0.0) + disputed
    return {
        at: chances[zone]
        for at, zone in scenario.naval_zone.items()
        if chances.get(zone) and scenario.theatre[at] in theatres and by_sea.beach(game, at)
    }


def landing_threats(game: Game, side: Side) -> dict[Hex, float]:
    """The attack strength that the enemy's marines could bring next to each hex."""
    marines = (h for h in game.belligerents(enemy_of(side)) if game.has(h, "amphibious"))
    attack, found = sum(game.counters[h].attack for h in marines), dict[Hex, float]()
    for beach, chance in beaches(game, side).items():
        for at in game.board.neighbours[beach]:
            found[at] = max(found.get(at, 0.0), attack * chance)
    return found
