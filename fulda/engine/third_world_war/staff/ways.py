"""How far each unit is from its work: on foot, by sea, and by the off-map nets."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.wargame.paths import Search, Table

from ..rules.diplomacy import limits
from ..rules.movement import bounds, off_map
from ..rules.nuclear import arsenal
from ..rules.transport import by_sea, waters
from ..setup.counters import Gait
from . import weights
from .sectors import Sector, Sectors
from .situation import Situation
from .stakes import strength
from .terrain import FAR, approaches

SEA, NET = "~sea", "~net"
"""Each begins the name of a hub: a place off the map through which a journey passes."""
Approaches = Mapping[str, Mapping[str, float]]
"""To each hex or hub, where a step or a journey may come from and what it costs."""


class Way:
    """Movement points to the best goal. It searches outward only as far as it is asked."""

    def __init__(
        self,
        goals: Mapping[Hex, float],
        ways: Approaches,
        shut: frozenset[Hex],
        tolls: Mapping[Hex, float],
    ) -> None:
        starts = {at: cost for at, cost in goals.items() if at not in shut}
        self._search = Search(ways, starts, FAR, barred=shut, leaving=tolls)

    def __getitem__(self, at: Hex) -> float:
        return FAR if (cost := self._search.cost(at)) is None else cost

    def over(self, hexes: Iterable[Hex]) -> list[float]:
        """The same for many hexes."""
        known = self._search.costs.get
        return [known(at) or self[at] for at in hexes]

    def within(self, at: Hex, limit: float) -> bool:
        return self._search.cost(at, min(limit, FAR - 1)) is not None

    def goes_by(self, at: Hex, means: str) -> bool:
        """Whether the best way's first journey is by `SEA`, or by `NET`."""
        path = self._search.path(at) if self[at] < FAR else []
        return next((hub for hub in reversed(path) if hub.startswith("~")), "").startswith(means)


class Ways:
    def __init__(self, situation: Situation, goals: Mapping[Hex, float]) -> None:
        self.situation, self.game = situation, situation.game
        self._sectors = Sectors(situation, goals)
        self._goals = goals if situation.objective else self._sectors.gluts()
        self._tolls = {} if situation.objective else self._sectors.tolls()
        self._shared: dict[tuple[Gait, frozenset[Hex], Sector | str], Way] = {}
        self._own: dict[str, Way] = {}
        self._approaches: dict[Gait, Approaches] = {}
        self._shut: dict[str, frozenset[Hex]] = {}
        game = self.game
        self._in_time = game.state.turn + 1 < game.last_turn and not game.reacting
        self.voyages = self._in_time and situation.side == "west"
        """Whether units may sail from one group of naval zones to another (13.2.1.3)."""

    def of(self, handle: str) -> Way:
        if handle not in self._own:
            self._own[handle] = self._way(handle, self._posts.get(handle) or self._front(handle))
        return self._own[handle]

    def on_an_errand(self, handle: str) -> bool:
        """It is told off by itself, to take or to guard one place."""
        return handle in self._posts and not self._posts[handle].enemy

    def _way(self, handle: str, task: Sector | str) -> Way:
        """To a sector, or to the main effort with a front's first."""
        game, scenario = self.game, self.situation.scenario
        gait = game.counters[handle].gait
        if handle not in self._shut:
            parts = [game.neutral_ground, *(b.shut(scenario) for b in bounds.of_unit(game, handle))]
            if gait.flies:
                parts.append(scenario.open_sea)
            self._shut[handle] = scenario.united(tuple(parts), less=bounds.at_home(game, handle))
        key = gait, self._shut[handle], task
        if key not in self._shared:
            if isinstance(task, Sector):
                goals = task.goals
            else:
                own = scenario.region(f"front-{task}")
                goals = {
                    at: cost + weights.OTHER_FRONT if own and at not in own else cost
                    for at, cost in self._goals.items()
                }

            tolls = {} if isinstance(task, Sector) else self._tolls
            if gait not in self._approaches:
                self._approaches[gait] = self._on_foot_or_carried(gait)
            self._shared[key] = Way(goals, self._approaches[gait], self._shut[handle], tolls)
        return self._shared[key]

    @cached_property
    def _posts(self) -> Mapping[str, Sector]:
        """The units that are told off to a sector, nearest first, until it has its share."""
        game, situation, sectors = self.game, self.situation, self._sectors
        tasks = [] if situation.objective else list(sectors.tasks())
        needs = {task: max(situation.temper.screen * task.enemy, 1.0) for task in tasks}
        stacks, strengths = (
            game.by_hex(sectors.units),
            {h: strength(game, h) for h in sectors.units},
        )
        pairs = [
            (away, strengths[handle] * (1 if task.garrison else -1), handle, number)
            for number, task in enumerate(tasks)
            for at, away in game.board.near(task.centre, stacks, weights.CALL).items()
            for handle in stacks[at]
        ]
        posts: dict[str, Sector] = {}
        for _, _, handle, number in sorted(pairs):
            task = tasks[number]
            if needs[task] > 0 and handle not in posts and sectors.suits(handle, task):
                limit = min(task.goals.values()) + weights.LONGEST_CALL
                if self._way(handle, task).within(game.at(handle), limit):
                    posts[handle] = task
                    needs[task] -= strengths[handle]
        return posts

    def _front(self, handle: str) -> str:
        """The front that has first call on a unit. One that has left its own has none."""
        game, situation = self.game, self.situation
        front, at = game.counters[handle].front, game.units[handle].hex
        posted = at in situation.scenario.region(f"front-{front}") or not at
        return front if posted and not (situation.objective or game.has(handle, "reserve")) else ""

    @cached_property
    def ports(self) -> Mapping[Hex, str]:
        """Those that the side's ships can use, each with its hub."""
        game, side, scenario = self.game, self.situation.side, self.situation.scenario
        if game.reacting or limits.no_transport(game, side):
            return {}
        return {
            # 13.4.2.2: the Pact risks no troopship on the passage into the Aegean.
            at: f"{SEA} {by_sea.group_of(game, side, at)}"
            + (" aegean" if side == "east" and scenario.naval_zone[at] == waters.AEGEAN else "")
            for at in sorted(scenario.ports)
            if game.holds(side, at) and not waters.closed(game, side, at)
        }

    def _edge_hubs(self) -> Mapping[Hex, str]:
        """5.8, 5.9."""
        game, side = self.game, self.situation.side
        edge = sorted(self.situation.scenario.edge(off_map.net_edge(game, side)))
        if side == "east":
            return {} if arsenal.exchanged(game) else dict.fromkeys(edge, NET)
        return {at: f"{NET} {game.board.cells[at].sheet}" for at in edge if game.at_war}

    def _on_foot_or_carried(self, gait: Gait) -> Approaches:
        on_foot = approaches(self.game.scenario, gait)
        ways: Table[str, Mapping[str, float]] = Table(on_foot.__getitem__)
        ways.update(on_foot)
        for to, fares in self._journeys.items():
            ways[to] = fares if to.startswith("~") else {**on_foot[to], **fares}
        return ways

    @cached_property
    def _journeys(self) -> Approaches:
        situation = self.situation
        links: dict[str, dict[str, float]] = {}

        def link(origin: str, to: str, fare: float) -> None:
            links.setdefault(origin, {})
            links.setdefault(to, {})[origin] = fare

        for at, hub in self.ports.items():
            link(hub, at, 0.0)
            if situation.gap(at) > 1:  # 13.2
                link(at, hub, weights.SAILING)
        seas = sorted(set(self.ports.values())) if self.voyages else []
        for origin, to in ((a, b) for a in seas for b in seas if a != b):
            link(origin, to, weights.TURN_AWAY["west"])
        edges = self._edge_hubs() if self._in_time else {}
        hubs = sorted(set(edges.values()))
        for at, hub in edges.items():
            link(hub, at, 0.0)
            for to in hubs:
                if to != hub or situation.side == "east":
                    link(at, to, weights.TURN_AWAY[situation.side])
        return links
