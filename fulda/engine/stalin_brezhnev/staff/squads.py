"""The units that have yet to be given a task, and where each could go."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ..game import Game
from ..rules.movement import routes
from ..rules.movement.moves import Move, can_move
from ..rules.movement.pace import Pace
from ..setup.charts import MP

_OWN_PACE = ("mountain", "heliborne", "artillery")


def _paces(game: Game, handles: Sequence[str]) -> list[Pace]:
    return [pace for pace in routes.paces(game, handles) if not pace.warning]


class Squad:
    """Units in one hex that move alike, so that one search serves them all."""

    def __init__(self, game: Game, handles: Sequence[str]) -> None:
        self.game, self.origin = game, game.at(handles[0])
        self.units = sorted(handles, key=lambda handle: -game.factors(handle).attack)
        """Those still free, the strongest first."""
        self._leader = handles[:1]
        self._paces = _paces(game, self._leader)
        self.allowance = self._paces[0].allowance
        self._furthest = max(pace.allowance for pace in self._paces) // MP
        self.costs = self._sure(self._paces[0])
        """The hexes that no river roll can deny them at their first pace, their own included."""

    @cached_property
    def marches(self) -> dict[Hex, int]:
        """The same at every pace. Few squads need it, and it is the longest search."""
        crowds = routes.crowds(self.game, self._leader)  # Others have moved since.
        paces = [replace(pace, crowds=crowds) for pace in self._paces[1:]]
        faster = {at: cost for pace in paces for at, cost in self._sure(pace).items()}
        return faster | self.costs

    def reaches(self, at: Hex) -> bool:
        return self.game.board.distance(self.origin, at) <= self._furthest and at in self.marches

    def _sure(self, pace: Pace) -> dict[Hex, int]:
        game = self.game
        costs = routes.costs(game, pace, self.origin, pace.allowance, worst=True)
        if not pace.flies:
            return costs
        return {at: cost for at, cost in costs.items() if not game.closed(self.units[:1], at)}


class Squads:
    def __init__(self, game: Game, side: Side) -> None:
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
        self._squads = [Squad(game, handles) for handles in alike.values()]
        self._squad_of = {handle: squad for squad in self._squads for handle in squad.units}

    @property
    def free(self) -> list[Squad]:
        return [squad for squad in self._squads if squad.units]

    def reachers(self, at: Hex) -> list[str]:
        return [handle for squad in self._squads if squad.reaches(at) for handle in squad.units]

    def send(self, handles: Sequence[str], stops: Sequence[Hex], why: str) -> bool:
        """Move units of one hex through the stops, or leave them be if no route is sure."""
        game, handles = self.game, self.game.in_order(handles)
        origin, (*via, goal) = game.at(handles[0]), stops
        if via or goal != origin:
            # A flight would capture nothing on the way.
            on_foot = bool(via) and all(game.has(handle, "heliborne") for handle in handles)
            paces = [p for p in _paces(game, handles) if not (on_foot and p.flies)]
            route = not game.closed(handles, goal) and routes.sure(game, paces, [origin, *stops])
            if not route:
                return False
            game.enter(handles, route.path[-1:] if route.pace.flies else route.path)
            order = Move(handles, (goal,), via, "regular" if on_foot else "")
            self.lines.append(f"{order}  # {why}")
        self.settled.setdefault(goal, []).extend(handles)
        self.assign(handles)
        return True

    def assign(self, handles: Collection[str]) -> None:
        for handle in handles:
            squad = self._squad_of[handle]
            squad.units = [other for other in squad.units if other != handle]
