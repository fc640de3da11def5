"""A movement phase's orders as they are drawn up: who is free, who stands where, and the lines."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.staff.wording import remarked

from ..rules import stacking
from ..rules.movement import bounds, moves
from ..rules.movement.passage import not_homeward
from ..rules.movement.routes import Pathfinder, Route
from . import weights
from .line import Line
from .situation import Situation
from .stakes import Force


class Posting:
    """The game is left as it is: a side's own moves change neither its reach nor enemy zones."""

    def __init__(self, situation: Situation, able: Sequence[str]) -> None:
        self.situation, self.game = situation, situation.game
        game = self.game
        self.line = Line(situation)
        self.wanted = dict(situation.wanted)
        self.taken: list[Hex] = []
        self.targets: list[Hex] = []
        self.stands: dict[str, Hex] = {}
        """Where each unit that has its orders will be."""
        self.free = dict.fromkeys(
            h for h in able if not game.units[h].spent and not moves.deserts_port(game, [h])
        )
        self._present = {at: list(stack) for at, stack in game.stacks[situation.side].items()}
        self.peril: dict[Hex, float] = {}
        """The danger to those who are settled in each hex."""
        self._settled: dict[Hex, Force] = {}
        self._reaches: dict[object, Mapping[Hex, Route]] = {}
        self._own_reach: dict[str, Mapping[Hex, Route]] = {}
        self._moves: list[tuple[list[str], Hex, str]] = []
        for at, stack in self._present.items():
            for handle in stack:
                if handle not in self.free:
                    self._settle(handle, at)

    def reach(self, handle: str) -> Mapping[Hex, Route]:
        """Its own hex, and those that it can reach without passing under a strike marker."""
        if handle not in self._own_reach:
            game, unit = self.game, self.game.units[handle]
            homing = game.nation(handle) if game.nation(handle) in game.state.morale else ""
            gait = game.counters[handle].gait
            limits = bounds.in_force_and_ahead(game, handle), bounds.at_home(game, handle)
            abroad = self._off_its_axis(handle)
            key = unit.hex or handle, unit.unsupplied, gait, limits, homing
            if key not in self._reaches:
                finder = Pathfinder(game, handle)
                found = {
                    at: route
                    for at, route in finder.routes().items()
                    if finder.safe(route)
                    and abroad.isdisjoint(route.path)
                    and not (homing and not_homeward(game, handle, at))
                }
                self._reaches[key] = found | ({unit.hex: Route(0, ())} if unit.hex else {})
            self._own_reach[handle] = self._reaches[key]
        return self._own_reach[handle]

    def _off_its_axis(self, handle: str) -> frozenset[Hex]:
        """22.3.1: a tank army's first unit binds the rest, so all enter where they are listed."""
        game, scenario, counter = self.game, self.game.scenario, self.game.counters[handle]
        if (
            "theatres" not in game.state.options
            or counter.army not in scenario.outline.whole_armies
        ):
            return frozenset()
        army = [h for h, each in game.counters.items() if each.army == counter.army]
        listed = game.counters[army[0]].hex
        if game.alive(army) or not listed:
            return frozenset()
        return scenario.beyond(
            *(f"theatre-{key}" for key in scenario.command(scenario.theatre[listed]))
        )

    def settled(self, at: Hex) -> Force:
        """Those who are sure to end the phase there."""
        return self._settled.get(at) or Force()

    def has_room(self, handles: Sequence[str], at: Hex) -> bool:
        """Units that have no orders yet still take up room (4.4)."""
        present = self._present.get(at, ())
        coming = [handle for handle in handles if handle not in present]
        return not coming or stacking.fits(self.game, [*present, *coming], at)

    def wage(self, handle: str) -> float:
        """What the unit is worth to the fighting in this phase."""
        return weights.WAGE * self.game.counters[handle].attack + self.situation.rest(handle)

    def price(self, handle: str, at: Hex, ground: bool = False) -> float:
        """What it costs to post the unit there."""
        situation, origin = self.situation, self.game.units[handle].hex
        joined = self.settled(at).plus(situation.force(handle))
        risk = situation.danger(at, joined, ground) - self.peril.get(at, 0.0)
        price = weights.WAGE * self.game.counters[handle].attack + max(risk, 0.0)
        price += situation.stranding(handle, at)
        if at != origin:
            price += situation.rest(handle) + weights.INERTIA + self.deserted(handle, at)
        return price

    def deserted(self, handle: str, at: Hex) -> float:
        """What it costs to take a lone garrison there. Another unit may yet take its place."""
        origin = self.game.units[handle].hex
        alone = origin and origin != at and len(self._present[origin]) == 1
        return self.line.guards.get(origin or "", 0.0) / 2 if alone else 0.0

    def _settle(self, handle: str, at: Hex) -> None:
        self.stands[handle] = at
        self._settled[at] = self.settled(at).plus(self.situation.force(handle))
        self.peril[at] = self.situation.danger(at, self._settled[at])
        self.line.man(at)

    def capture(self, hexes: Sequence[Hex]) -> None:
        self.taken += [at for at in hexes if self.wanted.pop(at, 0.0)]

    def expect(self, handle: str, at: Hex) -> None:
        """Keep room at both ends for a unit whose journey hangs on the dice."""
        del self.free[handle]
        self._present.setdefault(at, []).append(handle)
        self._settle(handle, at)

    def send(self, handle: str, at: Hex, why: str = "") -> None:
        origin = self.game.units[handle].hex
        if at == origin:
            del self.free[handle]
            self._settle(handle, at)
            return
        self.expect(handle, at)
        self.capture(self.reach(handle)[at].path)
        if origin and not self.game.reacting:  # 15.9.3: before the war, it may fail to leave.
            self._present[origin].remove(handle)
        if self._moves and self._moves[-1][1:] == (at, why):
            units = self._moves[-1][0]
            if self.game.units[units[0]].hex == origin:
                units.append(handle)
                return
        self._moves.append(([handle], at, why))

    def lines(self) -> list[str]:
        return [remarked(moves.Move(units, at), why) for units, at, why in self._moves]
