"""The staff's reading of a position: what is at stake, and where the enemy can get to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area, Gaps
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.distances import Costs
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Table

from ..game import Game
from ..rules import victory_points
from ..rules.movement import zones
from ..rules.politics import victory
from ..scenario import FAR, MP, Scenario
from . import weights
from .approaches import EASY, Approach

_BREAKING_THROUGH = 3 * MP
_HORIZON = 24 * MP
_FALL_OFF = (1.0, 1.0, 1.0, 0.7, 0.7, 0.4, 0.4, 0.2, 0.2)
"""The share of a stack's size that bears on a hex, by its distance."""
_FUTURE = (0.15, 0.7, 1.0)
"""What units count for against victory points, by the turns left."""
_LAST_PUSH = 0.15
"""Enough to bring the Pact's units up beside its last attacks."""
_A_HEX = 1 / 3
"""Added to road distance, so that a long way round by autobahn does not count as near."""


@derived
def _obstacles(game: Game, side: Side) -> tuple[Area, Area]:
    """The enemy's stacks, and the rest of his zones."""
    area = game.scenario.grid.area
    stacks = area(game.stacks[enemy_of(side)])
    return stacks, area(zones.against(game, side)) - stacks


@per_scenario(40)
def _distances(scenario: Scenario, goal: Hex) -> Mapping[Hex, float]:
    road, distance = scenario.field("convoy", frozenset([goal])), scenario.board.distance
    return Table(lambda at: road.get(at, FAR) / MP + _A_HEX * distance(at, goal))


def roads_from(
    game: Game,
    side: Side,
    starts: Iterable[Hex],
    most: int,
    through: int = _BREAKING_THROUGH,
    drag: int = 0,
) -> Mapping[Hex, int]:
    """What the side would pay between the starts and each hex, with a toll on enemy stacks.

    `drag` is added for every hex. Read it by subscript: past `most` it gives `FAR`.
    """
    scenario, (stacks, zone) = game.scenario, _obstacles(game, side)
    origins = scenario.grid.area(scenario.land.intersection(starts))
    rings = scenario.fares("convoy").slowed(drag).rings(origins, most, {MP: zone, through: stacks})
    return Costs(scenario.grid, rings, FAR)


class Situation:
    """Read once for a sheet. Where the side's own units stand is always read afresh."""

    def __init__(
        self, game: Game, side: Side, objective: Sequence[Hex] = (), approach: Approach = EASY
    ) -> None:
        self.game, self.side, self.enemy = game, side, enemy_of(side)
        self.ordered = next((at for at in objective if at in game.scenario.land), None)
        self.approach, temper = approach, weights.TEMPERS[side]
        self.temper = temper._replace(
            own_losses=temper.own_losses * approach.own_losses,
            caution=temper.caution * approach.caution,
            pin=temper.pin * approach.pin,
        )
        self.presses = side == "east"
        self.turns_left = game.scenario.outline.turns - game.state.turn
        self.future = _FUTURE[min(self.turns_left, len(_FUTURE) - 1)]
        self.haste = 1.0 if self.turns_left or self.ordered else (_LAST_PUSH if self.presses else 0)
        """What position counts for. After NATO's last move, nothing does."""
        self._pressures: dict[Hex, float] = {}
        self._rows: dict[int, list[tuple[Hex, int]]] = {}
        self.distances = Table[Hex, Mapping[Hex, float]](
            lambda goal: _distances(game.scenario, goal)
        )
        """By goal, then by hex: in movement points, over an empty map."""
        self._roads: dict[Hex, Mapping[Hex, int]] = {}
        self._free: dict[Hex, Mapping[Hex, int]] = {}
        self._ways: dict[Hex, Mapping[Hex, int]] = {}

    def stake(self, at: Hex) -> float:
        """The swing between one side's claiming the hex's objectives and the other's."""
        return 2 * victory_points.worth(self.game, at) * weights.VICTORY_POINT

    @cached_property
    def goals(self) -> dict[Hex, float]:
        """What NATO has to lose, with the worth of each."""
        game = self.game
        found = {at: self.stake(at) for at in game.state.objectives}
        sources = self.sources("west")
        if len(sources) == 1 or not found:
            for at in sources:
                found[at] = found.get(at, 0) + max(weights.SOURCES / len(sources) ** 3, 3)
        return found

    def sources(self, side: Side) -> list[Hex]:
        """Those that the side still holds. With none left it has lost (3.14)."""
        game = self.game
        return sorted(at for at in victory.sources(game, side) if game.control(at) == side)

    def fighting(self, side: Side) -> dict[Hex, int]:
        """The size of each of the side's stacks, less units that can do nothing."""
        game, found = self.game, {}
        for at, stack in sorted(game.stacks[side].items()):
            able = (h for h in stack if not game.frozen(h) and not game.units[h].out_of_contact)
            if size := sum(map(game.size, able)):
                found[at] = size
        return found

    @cached_property
    def _foes(self) -> Mapping[Hex, int]:
        return self.fighting(self.enemy)

    @cached_property
    def gaps(self) -> Mapping[Hex, int]:
        grid = self.game.scenario.grid
        return Gaps(grid.touching, grid.area(self._foes), FAR)

    def gap(self, at: Hex) -> int:
        return self.gaps[at]

    def _abreast(self, row: int) -> list[tuple[Hex, int]]:
        """The enemy stacks that are few enough rows away to bear on a hex."""
        if row not in self._rows:
            cells, reach = self.game.board.cells, len(_FALL_OFF)
            self._rows[row] = [
                (at, size) for at, size in self._foes.items() if abs(cells[at].r - row) < reach
            ]
        return self._rows[row]

    def pressure(self, at: Hex) -> float:
        """The enemy size that could fall on the hex."""
        if at not in self._pressures:
            distance, near = self.game.board.distance, self._abreast(self.game.board.cells[at].r)
            self._pressures[at] = sum(
                size * _FALL_OFF[far]
                for to, size in near
                if (far := distance(at, to)) < len(_FALL_OFF)
            )
        return self._pressures[at]

    @cached_property
    def advance(self) -> Mapping[Hex, int]:
        """What the Pact would pay to reach each hex."""
        return roads_from(self.game, "east", self.fighting("east"), _HORIZON)

    def threat(self, at: Hex) -> float:
        """From 1 where the Pact can come next turn, down toward 0."""
        return min(1.0, 8 * MP / max(1, min(self.advance[at], 2 * _HORIZON)))

    def open_road(self, goal: Hex) -> Mapping[Hex, int]:
        if goal not in self._roads:
            self._roads[goal] = self.game.scenario.field("convoy", frozenset([goal]))
        return self._roads[goal]

    def free_road(self, goal: Hex) -> Mapping[Hex, int]:
        """The cost to the goal round the enemy, with no combat."""
        if goal not in self._free:
            self._free[goal] = roads_from(self.game, self.side, [goal], _HORIZON // 2, through=FAR)
        return self._free[goal]

    def distance(self, at: Hex, goal: Hex) -> float:
        return self.distances[goal][at]

    def way(self, goal: Hex, origin: Hex) -> Mapping[Hex, int]:
        """The cost to the goal past the enemy; from far off, by the open road."""
        if self.gap(origin) <= 12 and self.distance(origin, goal) * MP <= _HORIZON:
            if goal not in self._ways:
                drag = round(_A_HEX * MP)
                self._ways[goal] = roads_from(self.game, self.side, [goal], _HORIZON, drag=drag)
            if self._ways[goal][origin] < FAR:
                return self._ways[goal]
        road = self.open_road(goal)
        return Table(lambda at: road.get(at, FAR))

    def _downhill(self, at: Hex, goal: Hex) -> Iterator[Hex]:
        road, net = self.open_road(goal), self.game.scenario.convoy
        while road[at]:
            at = min((road[to] + cost, to) for to, cost in net[at].items())[1]
            yield at

    @cached_property
    def thrusts(self) -> list[tuple[Hex, Hex, float]]:
        """Each Pact stack's size, shared between the goals that lie nearest it."""
        found = []
        for at, size in self.fighting("east").items():
            open_goals = (goal for goal in self.goals if at in self.open_road(goal))
            near = sorted((self.distance(at, goal), goal) for goal in open_goals)[:3]
            shares = {goal: 1 / (2 + far) ** 2 for far, goal in near}
            found += [(at, g, size * share / sum(shares.values())) for g, share in shares.items()]
        return found

    @cached_property
    def traffic(self) -> Mapping[Hex, float]:
        """The Pact size that is likely to come through each hex."""
        net, found = self.game.scenario.country, defaultdict[Hex, float](float)
        for origin, goal, size in self.thrusts:
            path = list(self._downhill(origin, goal))
            for at in dict.fromkeys([*path, *(to for step in path for to in net[step])]):
                found[at] += size if at in path else size / 2
        return dict(found)
