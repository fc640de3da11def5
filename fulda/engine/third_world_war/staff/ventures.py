"""Where single units can be sent: on foot, and in the last moves by two marches, sea or air."""

from collections.abc import Mapping
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal

from ..rules.movement.routes import Pathfinder
from ..rules.transport import by_air, by_sea
from . import weights
from .bookings import Bookings, Journey


class Ventures:
    def __init__(self, bookings: Bookings) -> None:
        self.bookings, self.posting = bookings, bookings.posting
        self.situation, self.game = self.posting.situation, self.posting.game
        self._last = self.situation.raiding
        later = self.game.scenario.sequence[self.game.state.stage + 1 :]
        self._again = any(stage.phase == "movement" for stage in later)
        self.bound_for: dict[str, Hex] = {}
        """Where each unit that has been sent is going in the end."""
        self._ways: dict[str, dict[Hex, Hex | Journey]] = {}

    def hexes(self, handle: str) -> Mapping[Hex, object]:
        return self._of(handle) if self._last else self.posting.reach(handle)

    def price(self, handle: str, at: Hex) -> float:
        doubtful = self._last and self._of(handle)[at] != at
        gate = self.situation.side == "west" and at in self.situation.rear.roads
        return self.posting.price(handle, at, ground=gate) + weights.DOUBTFUL * doubtful

    def send(self, handle: str, at: Hex, why: str) -> bool:
        if handle not in self.posting.free:
            return False
        way = self._of(handle)[at] if self._last else at
        if isinstance(way, str):
            if not self.posting.has_room([handle], way):
                return False
            self.posting.send(handle, way, why)
        elif not self.bookings.book(handle, way):
            return False
        self.bound_for[handle] = at
        self.posting.capture([at])
        return True

    def _of(self, handle: str) -> Mapping[Hex, Hex | Journey]:
        """For each hex, the journey there or the end of this phase's march."""
        if handle not in self._ways:
            near = {at: at for at in self.posting.reach(handle)}
            self._ways[handle] = {**self._journeys(handle), **self._marches(handle), **near}
        return self._ways[handle]

    def _marches(self, handle: str) -> dict[Hex, Hex]:
        """The enemy has no move between this impulse and the next."""
        if not self._again or not self.game.units[handle].hex:
            return {}
        reach, finder, found = self.posting.reach(handle), Pathfinder(self.game, handle), {}
        routes = finder.routes(most=2 * finder.allowance)
        for at, route in routes.items():
            halt = next((n for n in reversed(route.path) if n in reach), None)
            if halt and finder.safe(route):
                left = route.cost - routes[halt].cost
                if left <= finder.allowance or route.path[-2:] == (halt, at):  # 5.5
                    found[at] = halt
        return found

    @cached_property
    def _behind_his_lines(self) -> list[Hex]:
        """The empty hexes near the objectives that the enemy holds."""
        situation, grid = self.situation, self.game.scenario.grid
        near = grid.touching.flood(
            grid.area(situation.wanted), grid.everywhere, weights.NOOSE_DEPTH
        )
        shut = self.game.occupied(situation.enemy) | self.game.scenario.area(situation.neutral)
        return list(near - shut)

    def _journeys(self, handle: str) -> dict[Hex, Journey]:
        game, scenario, journeys = self.game, self.game.scenario, list[Journey]()
        origin, near = game.units[handle].hex, self._behind_his_lines
        if game.has(handle, "amphibious") and origin in scenario.ports:
            shore = (at for at in near if at in scenario.naval_zone and by_sea.beach(game, at))
            journeys += [by_sea.Land([handle], at) for at in shore]
        if game.has(handle, "airborne") and not by_air.cannot_board(game, handle, True):
            journeys += [by_air.Fly([handle], at, True) for at in near]
        return {journey.goal: journey for journey in journeys if self._legal(journey)}

    def _legal(self, journey: Journey) -> bool:
        try:
            journey.check(self.game)
        except Illegal:
            return False
        return True
