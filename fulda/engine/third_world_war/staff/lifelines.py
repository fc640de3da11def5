"""The roads on which the Pact's points hang, since an objective with no line scores none (8.4)."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.wargame.areas import Area

from ..game import Game
from ..rules import isolation, zones
from ..rules.nations.neutrals import IRAN
from ..rules.transport.waters import NORWEGIAN_SEA
from . import aims, weights

_NARROW = 4
"""With more open neighbours than this, there is a way round a hex."""


class Lifelines:
    """Every worth is in victory points. A unit keeps a line open through an enemy zone (8.1)."""

    def __init__(self, game: Game) -> None:
        self.game, self._grid, scenario = game, game.scenario.grid, game.scenario
        self._links, self._sources, self._ground = isolation.network(game, "east")
        self._nato, self._pact = game.occupied("west"), game.occupied("east")
        self._zones = zones.against(game, "east")
        self._usable = self._ground - self._nato - (self._zones - self._pact)
        void = scenario.region(aims.OIL, *(c for c in game.state.invaded if c != IRAN))
        self._needy = self._grid.area(scenario.objectives) - scenario.area(void)
        """The objectives that score only with a line (21.2.2.1)."""
        self._held = self._grid.area(game.held("east", self._needy))

    def _lines(self, usable: Area) -> Area:
        return self._links.flood(self._sources & usable, usable)

    def _served(self, usable: Area) -> Area:
        return self._sources | self._links.around(self._lines(usable))

    def _around(self, at: Hex) -> Area:
        return self._grid.touching.around(self._grid.area([at]))

    def _worth(self, hexes: Area) -> int:
        return sum(self.game.scenario.objectives[at] for at in hexes & self._held)

    def _roads(self, goals: Area, clear: Area) -> dict[Hex, list[Hex]]:
        """Each goal's best line, back as far as it is `clear`. Zones and the enemy come last."""
        links, around, safe = self._links, self.game.board.neighbours, self._lines(clear)
        order, reached = dict[Hex, int](), safe
        goals -= self._served(clear)
        for through in (self._usable, self._ground - self._nato, self._ground):
            for ring in links.rings(reached | (self._sources & through), through):
                order |= dict.fromkeys(ring - reached, len(order) + 1)
                reached |= ring
                if not goals - reached:
                    break
        roads: dict[Hex, list[Hex]] = {}
        for goal in goals & links.around(reached):
            road, at = roads.setdefault(goal, []), goal
            while at not in self._sources:
                steps = (n for n in around[at] if n in reached and self._leads(n, at))
                if (at := min(steps, key=lambda n: (order.get(n, 0), n not in self._pact))) in safe:
                    break
                road.append(at)
        return roads

    def _leads(self, origin: Hex, to: Hex) -> bool:
        places = self._grid.places
        return bool(self._links.step(1 << places[origin]) >> places[to] & 1)

    @cached_property
    def _blocks(self) -> Mapping[Hex, list[Hex]]:
        """For each objective that could have a line and has none, NATO's stacks in the way."""
        roads = self._roads(self._needy, self._usable)
        return {goal: [at for at in road if at in self._nato] for goal, road in roads.items()}

    def worth(self, at: Hex) -> int:
        """The points that the Pact would score there, if it held the hex now."""
        scores = at in self._needy and self.scores(at)
        return self.game.scenario.objectives[at] if scores else 0

    @property
    def held(self) -> int:
        return self._worth(self._held)

    def scoring(self, sea: bool | None = None) -> int:
        """Of those, the points with a line: as things are, or with or without the Norwegian Sea."""
        game, sources = self.game, self._sources
        if sea is not None:
            ports = game.scenario.ports & game.scenario.region(f"zone-{NORWEGIAN_SEA}")
            ours = self._grid.area(game.held("east", ports - game.neutral_ground))
            sources = sources | ours if sea else sources - ours
        lines = self._links.flood(sources & self._usable, self._usable)
        return self._worth(sources | self._links.around(lines))

    def scores(self, at: Hex) -> bool:
        """Whether the objective has the line that it needs, if any."""
        return at not in self._needy or at in self._served(self._usable)

    def prospect(self, at: Hex) -> float:
        """The chance that the Pact could give the objective a line in one turn."""
        if self.scores(at):
            return 1.0
        return weights.OPENED ** len(self._blocks[at]) if at in self._blocks else 0.0

    def plugs(self) -> dict[Hex, float]:
        """What the Pact would win back by driving off each stack that stands on its roads."""
        found: dict[Hex, float] = {}
        for goal, stacks in self._blocks.items():
            for at in stacks if goal in self._held else ():
                share = weights.OPENED ** (len(stacks) - 1)
                found[at] = found.get(at, 0.0) + share * self.game.scenario.objectives[goal]
        return found

    def hinges(self, hexes: Iterable[Hex]) -> dict[Hex, float]:
        """What the Pact would lose behind each of these stacks of its own, if NATO took the hex."""
        served, found = self._served(self._usable), dict[Hex, float]()
        for at in hexes:
            spot = self._grid.area([at])
            left = self._usable - spot - (self._around(at) - self._pact)
            if lost := self._worth(served - self._served(left) - spot):
                found[at] = lost
        return found

    def posts(self, raids: Mapping[Hex, float], stranded: float) -> dict[Hex, float]:
        """What a unit in each hex would save, given the chance of a raider in each.

        Each stacking point that he would cut off counts as `stranded`.
        """
        raided, touching = self._grid.area(raids), self._grid.touching
        roads = self._roads(self._held, self._usable - raided - touching.around(raided))
        roads = {goal: road for goal, road in roads.items() if not self._blocks.get(goal)}
        found: dict[Hex, float] = {}
        for goal, road in roads.items():
            worth = self.game.scenario.objectives[goal]
            shut = [at for at in road if at in self._zones]
            # Several raiders together may cut any road that is not manned from end to end.
            for hexes, share in ((shut, 1.0), (road, weights.NOOSED)):
                for at in hexes if len(shut) <= weights.MOST_IN_A_NOOSE else ():
                    found[at] = found.get(at, 0.0) + share * worth / len(hexes)
        paved = self._grid.area(at for road in roads.values() for at in road) - self._nato
        usable = self._usable | paved
        served = self._served(usable)
        for stand in (paved | touching.around(paved)) & raided:
            block = self._grid.area([stand]) | self._around(stand)
            cut = served - self._served(usable - block)
            troops = sum(self.game.size(self.game.stack(at)) for at in cut & self._pact)
            lost = raids[stand] * (self._worth(cut) + stranded * troops)
            for at in (block & paved) | (block & self._held) if lost else ():
                found[at] = max(found.get(at, 0.0), lost)
        return found

    def gates(self, hexes: Iterable[Hex]) -> dict[Hex, int]:
        """Those through which every line must pass, with the objectives that lie beyond."""
        served, objectives, found = self._served(self._ground), self.game.scenario.objectives, {}
        for at in self._grid.area(hexes) & self._ground & served - self._sources:
            if len(self._around(at) & self._ground) <= _NARROW:
                spot = self._grid.area([at])
                if beyond := (served - self._served(self._ground - spot) - spot) & self._needy:
                    found[at] = sum(objectives[each] for each in beyond)
        return found
