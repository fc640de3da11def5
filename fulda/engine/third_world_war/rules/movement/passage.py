"""5.4: the hexes and hexsides that are open to a unit as things stand."""

from collections.abc import Hashable, Iterable, Iterator

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from ...setup.counters import Gait
from ..transport import waters
from . import bounds
from .bounds import Bounds


def _bridges_down(game: Game, side: Side) -> bool:
    """The Pact's hold on the Baltic turns Denmark's bridges to sea for NATO (13.4.1)."""
    return side == "west" and waters.holds_the_keys(game, "east", "baltic")


class Passage:
    """`home` is a neutral country that the unit is in, and `ahead` the bounds that it is beyond.

    It may move within their ground, and out of it, but not back in.
    """

    def __init__(
        self,
        game: Game,
        side: Side,
        gait: Gait,
        limits: Bounds = (),
        home: str = "",
        ahead: Bounds = (),
    ) -> None:
        scenario = game.scenario
        self.game, self.gait = game, gait
        self._legs = scenario.legs(gait)
        shut = [game.neutral_ground, *(bound.shut(scenario) for bound in limits)]  # 5.4.2
        if gait.flies:  # 5.4.3
            hostile = (key for key in scenario.theatres if game.state.superiority.get(key) != side)
            shut.append(scenario.open_sea_of(tuple(hostile)))
        self._shut = scenario.united(tuple(shut), less=home)
        self._one_way = [bound.shut(scenario) for bound in ahead]
        self._one_way += [scenario.lands[home]] if home else []
        self._held = game.garrisons.union(game.enemy_hexes(side))  # 5.4.1
        self._no_bridges = _bridges_down(game, side) and not gait.flies

    @property
    def obstacles(self) -> Hashable:
        """All of the position that it depends on."""
        return self._shut, self._held, self._no_bridges

    @classmethod
    def of(cls, game: Game, handle: str, desperate: bool = False) -> "Passage":
        """A `desperate` retreat may cross the `BREAKABLE` bounds."""
        limits, ahead = (
            tuple(bound for bound in each if not (desperate and bound.rule in bounds.BREAKABLE))
            for each in bounds.in_force_and_ahead(game, handle)
        )
        gait, home = game.counters[handle].gait, bounds.at_home(game, handle)
        key = game.side_of(handle), gait, limits, home, ahead
        return game.memo(
            (*key, _bridges_down(game, key[0])), lambda: cls(game, *key), of=enemy_of(key[0])
        )

    def open(self, at: Hex) -> bool:
        return at not in self._shut and at not in self._held

    def steps(self, origin: Hex) -> Iterable[tuple[Hex, int]]:
        """Each neighbour that can be entered, with the cost of the terrain."""
        legs = self._legs[origin]
        plain = not (self._no_bridges or self._one_way)
        if plain and self._shut.isdisjoint(legs) and self._held.isdisjoint(legs):
            return legs.items()
        return self._open_steps(origin)

    def _open_steps(self, origin: Hex) -> Iterator[tuple[Hex, int]]:
        for to, cost in self._legs[origin].items():
            if to in self._shut or to in self._held:
                continue
            if any(to in ground and origin not in ground for ground in self._one_way):
                continue
            if self._no_bridges and self._danish_bridge(origin, to):
                wading = self.game.charts.hexsides["sea"].cost(self.gait)
                if self.gait.amphibious and wading is not None:
                    yield to, cost + wading
            else:
                yield to, cost

    def _danish_bridge(self, origin: Hex, to: Hex) -> bool:
        game = self.game
        return "bridge" in game.board.between(origin, to) and game.scenario.country[to] == "DK"

    def allows(self, origin: Hex, to: Hex) -> bool:
        return any(step == to for step, _ in self.steps(origin))


def out_of_bounds(game: Game, handle: str, at: Hex, dropped: bool = False) -> Illegal | None:
    """Why a unit may not be in a hex, whoever holds it. Wilderness bars no drop (12.2)."""
    scenario, where = game.scenario, game.board.describe(at)
    if at in game.neutral_ground and scenario.country[at] != bounds.at_home(game, handle):
        return Illegal(f"{where} is in a neutral country", "5.4.2")
    lands = dropped and scenario.terrain(at).wilderness
    if not lands and scenario.terrain(at).cost(game.counters[handle].gait) is None:
        rule = "5.4.3" if at in scenario.sea else "5.4.4"
        if scenario.terrain(at).wilderness:
            rule = "26.2.3" if at in scenario.frozen else "5.4.5"
        return Illegal(
            f"{handle} cannot enter {scenario.terrain(at).name.lower()} at {where}", rule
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
