"""The units that have yet to be given a task, and where each could go."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.board import Hex
from ...core.sides import Side
from .. import routes
from ..movement import Move, can_move
from ..war import War

_OWN_PACE = ("mountain", "heliborne", "artillery")


@dataclass
class Squad:
    """Units in one hex that move alike, so that one search serves them all."""

    origin: Hex
    units: list[str]
    """Those still free, the strongest first."""
    costs: dict[Hex, int]
    """Every hex that no river roll can deny them, their own included."""
    allowance: int


class Squads:
    def __init__(self, game: War, side: Side) -> None:
        self.game, self.side = game, side
        self.lines: list[str] = []
        self.settled: dict[Hex, list[str]] = {}
        """Where units will end the phase, as far as that is decided."""
        alike: dict[tuple[object, ...], list[str]] = {}
        for handle in game.forces(side):
            at, counter = game.at(handle), game.counters[handle]
            if game.commands(handle) and can_move(game, handle):
                kind = counter.symbol if counter.symbol in _OWN_PACE else ""
                key = (at, counter.movement, counter.nation, counter.traits, kind)
                alike.setdefault(key, []).append(handle)
            else:
                self.settled.setdefault(at, []).append(handle)
        self._squads = [self._squad(handles) for handles in alike.values()]

    def _squad(self, handles: list[str]) -> Squad:
        game, origin = self.game, self.game.at(handles[0])
        paces, costs = routes.paces(game, handles[:1]), {}
        for pace in reversed(paces):
            costs.update(routes.search(game, pace, origin, pace.allowance, worst=True)[0])
        costs = {
            at: cost
            for at, cost in costs.items()
            if at in game.scenario.overland and at not in game.enemy_hexes(self.side)
        }
        handles.sort(key=lambda handle: -game.factors(handle).attack)
        return Squad(origin, handles, costs, paces[0].allowance)

    @property
    def free(self) -> list[Squad]:
        return [squad for squad in self._squads if squad.units]

    def reachers(self, at: Hex) -> list[str]:
        return [handle for squad in self._squads if at in squad.costs for handle in squad.units]

    def send(self, handles: Sequence[str], stops: Sequence[Hex], why: str) -> bool:
        """Move units of one hex through the stops, or leave them be if no route is sure."""
        game, handles = self.game, self.game.in_order(handles)
        origin, (*via, goal) = game.at(handles[0]), stops
        if via or goal != origin:
            # A flight would capture nothing on the way.
            on_foot = bool(via) and all(game.has(handle, "heliborne") for handle in handles)
            paces = [p for p in routes.paces(game, handles) if not (on_foot and p.flies)]
            route = not game.closed(handles, goal) and routes.choose(game, paces, [origin, *stops])
            if not route or not route.sure:
                return False
            order = Move(handles, (goal,), via, "regular" if on_foot else "")
            order.apply(game)
            self.lines.append(f"{order}  # {why}")
        self.settled.setdefault(goal, []).extend(handles)
        for squad in self._squads:
            squad.units = [handle for handle in squad.units if handle not in handles]
        return True
