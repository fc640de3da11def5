"""5.4: the hexes and hexsides that are open to a unit as things stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Table

from ...game import Game
from ...scenario import Legs, Scenario
from ...setup.counters import Gait
from ..transport import waters
from . import bounds
from .bounds import Bounds


def bridges_down(game: Game, side: Side, gait: Gait) -> bool:
    """The Pact's hold on the Baltic turns Denmark's bridges to sea for NATO (13.4.1)."""
    return side == "west" and not gait.flies and waters.holds_the_keys(game, "east", "baltic")


@per_scenario(32)
def unbridged(scenario: Scenario, gait: Gait) -> Legs:
    legs, between = scenario.legs(gait), scenario.board.between
    wading = scenario.charts.hexsides["sea"].cost(gait) if gait.amphibious else None

    def out_of(at: Hex) -> Mapping[Hex, int]:
        found = {}
        for to, cost in legs[at].items():
            if scenario.country[to] != "DK" or "bridge" not in between(at, to):
                found[to] = cost
            elif wading is not None:
                found[to] = cost + wading
        return found

    return Table(out_of)


def one_way(legs: Legs, grounds: Sequence[frozenset[Hex]]) -> Legs:
    """A unit may move within each ground, and out of it, but not back in."""

    def out_of(at: Hex) -> Mapping[Hex, int]:
        left = [ground for ground in grounds if at not in ground]
        return {to: cost for to, cost in legs[at].items() if all(to not in each for each in left)}

    return Table(out_of) if grounds else legs


def closed_ground(
    game: Game, side: Side, gait: Gait, limits: Bounds, home: str = ""
) -> frozenset[Hex]:
    """What is shut whoever holds it. `home` is a neutral country that the unit is in."""
    scenario = game.scenario
    shut = [game.neutral_ground, *(bound.shut(scenario) for bound in limits)]  # 5.4.2
    if gait.flies:  # 5.4.3
        hostile = (key for key in scenario.theatres if game.state.superiority.get(key) != side)
        shut.append(scenario.open_sea_of(tuple(hostile)))
    return scenario.united(tuple(shut), home)


@dataclass(frozen=True, eq=False)
class Passage:
    legs: Legs
    barred: frozenset[Hex]

    @staticmethod
    def of(game: Game, handle: str, desperate: bool = False) -> "Passage":
        """A `desperate` retreat may cross the `BREAKABLE` bounds."""
        limits, ahead = bounds.in_force_and_ahead(game, handle)
        if desperate:
            limits, ahead = (
                tuple(bound for bound in each if bound.rule not in bounds.BREAKABLE)
                for each in (limits, ahead)
            )
        side, gait = game.side_of(handle), game.counters[handle].gait
        home, wading = bounds.at_home(game, handle), bridges_down(game, side, gait)
        return _passage(game, side, gait, limits, ahead, home, wading)

    def steps(self, origin: Hex) -> dict[Hex, int]:
        """Each neighbour that can be entered, with the cost of the terrain."""
        return {to: cost for to, cost in self.legs[origin].items() if to not in self.barred}

    def allows(self, origin: Hex, to: Hex) -> bool:
        return to in self.legs[origin] and to not in self.barred


@derived
def _passage(
    game: Game, side: Side, gait: Gait, limits: Bounds, ahead: Bounds, home: str, wading: bool
) -> Passage:
    scenario = game.scenario
    grounds = [bound.shut(scenario) for bound in ahead] + ([scenario.lands[home]] if home else [])
    legs = one_way(unbridged(scenario, gait) if wading else scenario.legs(gait), grounds)
    shut = closed_ground(game, side, gait, limits, home)
    return Passage(legs, shut.union(game.garrisons, game.enemy_hexes(side)))  # 5.4.1


def out_of_bounds(game: Game, handle: str, at: Hex, dropped: bool = False) -> Illegal | None:
    """Why a unit may not be in a hex, whoever holds it. Wilderness bars no drop (12.2)."""
    scenario, describe = game.scenario, game.board.describe
    if at in game.neutral_ground and scenario.country[at] != bounds.at_home(game, handle):
        return Illegal(f"{describe(at)} is in a neutral country", "5.4.2")
    lands = dropped and scenario.terrain(at).wilderness
    if not lands and scenario.terrain(at).cost(game.counters[handle].gait) is None:
        rule = "5.4.3" if at in scenario.sea else "5.4.4"
        if scenario.terrain(at).wilderness:
            rule = "26.2.3" if at in scenario.frozen else "5.4.5"
        return Illegal(
            f"{handle} cannot enter {scenario.terrain(at).name.lower()} at {describe(at)}", rule
        )
    return bounds.broken(game, handle, bounds.of_unit(game, handle), at)


def barred(game: Game, handle: str, at: Hex, dropped: bool = False) -> Illegal | None:
    if at in game.enemy_hexes(game.side_of(handle)) and at not in game.neutral_ground:
        return Illegal(f"{game.board.describe(at)} holds an enemy unit", "5.4.1")
    if at in game.garrisons and at != game.units[handle].hex:
        return Illegal(f"{game.board.describe(at)} is held by a neutral government", "5.4.2")
    return out_of_bounds(game, handle, at, dropped)


def not_homeward(game: Game, handle: str, to: Hex, origin: Hex | None = None) -> Illegal | None:
    """A demoralized unit may only draw nearer to its own country, or stay in it (17.4.1)."""
    nation, origin = game.nation(handle), origin or game.units[handle].hex
    home = game.scenario.lands[nation]
    if game.state.morale.get(nation) != "demoralized" or to in home or not origin:
        return None
    distances = game.scenario.distances(home)
    if to in distances and distances[to] < distances.get(origin, distances[to] + 1):
        return None
    name = game.scenario.nation_name(nation)
    return Illegal(f"{handle} is demoralized, and must make for {name}", "17.4.1")
