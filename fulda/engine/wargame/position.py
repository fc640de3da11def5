"""The position: who stands where, and who holds each hex."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self, cast

from ..core.board import Hex
from ..core.copying import altered, copied, shallow
from ..core.errors import Illegal
from ..core.game import Game
from ..core.sides import SIDES, Side, enemy_of
from .areas import Area, Gaps
from .derived import Fact, Stamps, derived
from .scenario import Scenario
from .state import State, Unit

Stacks = Mapping[Side, Mapping[Hex, Sequence[str]]]


class Position(Game):
    """Every change to a unit, or to who holds a hex, goes through here.

    A system's game keeps nothing of the state in attributes of its own: copies would share them,
    and `derived` could not see them read. It uses properties.
    """

    scenario: Scenario
    state: State
    units: Mapping[str, Unit]
    sides: Mapping[str, Side]
    stacks: Stacks
    stamps: Stamps
    apart: Stacks
    """The pieces on the map that are in no stack."""

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state)
        self.units = state.units
        self.facts: dict[object, Fact] = {}
        self.original: Position | None = None
        """The position that this one is a copy of."""
        self._restack()

    def allegiance(self, handle: str) -> Side:
        """A system in which this, or `stacked`, reads more than the unit calls `_restack`."""
        return self.scenario.counters[handle].side

    def stacked(self, handle: str) -> bool:
        """Whether a piece on the map counts as part of its hex's stack."""
        return True

    def side_of(self, handle: str) -> Side:
        return self.sides[handle]

    def nation(self, handle: str) -> str:
        return self.scenario.counters[handle].nation

    def absent(self, handle: str) -> Illegal | None:
        """Why the unit is not on the map, if it is not."""
        if (unit := self.units[handle]).hex:
            return None
        return Illegal(
            f"{handle} {'has been eliminated' if unit.eliminated else 'is not on the map'}"
        )

    def at(self, handle: str) -> Hex:
        if at := self.units[handle].hex:
            return at
        raise cast(Illegal, self.absent(handle))

    def alive(self, handles: Iterable[str]) -> list[str]:
        units = self.units
        return [handle for handle in handles if units[handle].hex]

    def in_order(self, handles: Iterable[str]) -> list[str]:
        return sorted(handles, key=self.scenario.ranks.__getitem__)

    def forces(self, side: Side) -> list[str]:
        sides, units = self.sides, self.units
        return [handle for handle in sides if sides[handle] == side and units[handle].hex]

    def troops(self, side: Side) -> list[str]:
        """The units in the side's stacks."""
        return self.in_order(handle for stack in self.stacks[side].values() for handle in stack)

    def stack(self, at: Hex) -> list[str]:
        return list(self.stacks["east"].get(at) or self.stacks["west"].get(at) or ())

    def by_hex(self, handles: Iterable[str]) -> dict[Hex, list[str]]:
        found: dict[Hex, list[str]] = {}
        for handle in handles:
            found.setdefault(self.at(handle), []).append(handle)
        return found

    def scopes(self, handles: Sequence[str], at: Hex | None = None) -> list[str]:
        """Whose standing orders apply: the units', then their hex's or `at`, then those above."""
        hexes = [at] if at else [self.units[handle].hex for handle in handles]
        return [scope for scope in (*handles, *hexes, *self.above(handles)) if scope]

    def above(self, handles: Sequence[str]) -> list[str]:
        """The commands that the units are under, the lowest first."""
        return [self.scenario.counters[handle].formation for handle in handles]

    def enemy_hexes(self, side: Side) -> Collection[Hex]:
        return self.stacks[enemy_of(side)].keys()

    @derived
    def occupied(self, side: Side) -> Area:
        return self.scenario.grid.area(self.stacks[side])

    @derived
    def gaps(self, side: Side, beyond: int) -> Mapping[Hex, int]:
        """Hexes to the side's nearest enemy, by subscript; `beyond` on a sheet that has none."""
        return Gaps(self.scenario.grid.touching, self.occupied(enemy_of(side)), beyond)

    def gap(self, side: Side, at: Hex) -> int:
        """Hexes to the side's nearest enemy."""
        return self.gaps(side, len(self.board.cells))[at]

    def sidelined(self, handle: str) -> bool:
        """Whether the unit is no part of the front, however near the enemy it stands."""
        return False

    def front(self, side: Side) -> Hex | None:
        """Where a prompt looks: the player's biggest stack among those nearest the enemy."""
        stacks = self.stacks[side]

        def rank(at: Hex) -> tuple[bool, int, int, Hex]:
            own = any(self.commands(h) and not self.sidelined(h) for h in stacks[at])
            return not own, self.gap(side, at), -len(stacks[at]), at

        return min(stacks, key=rank, default=None)

    def owner(self, at: Hex) -> Side | None:
        return self.scenario.owner.get(at)

    def control(self, at: Hex) -> Side | None:
        return self.state.captured.get(at) or self.owner(at)

    def give(self, at: Hex, side: Side) -> None:
        """Put a hex under a side's control, with none of the rules' consequences."""
        captured = cast(dict[Hex, Side], self.state.captured)
        holder = None if self.owner(at) == side else side
        if captured.get(at) != holder:
            if holder:
                captured[at] = holder
            else:
                del captured[at]
            self.stamps.renew("control")

    def put(self, handle: str, at: Hex | None) -> None:
        """Set a unit down, or lift it."""
        self.change(handle, hex=at)

    def change(self, handle: str, **fields: Any) -> None:
        """Replace the unit by one with these fields. One that was read before is out of date."""
        unit = self.units[handle]
        if fields.items() <= vars(unit).items():
            return
        if unknown := fields.keys() - vars(unit).keys():
            raise TypeError(f"a unit has no {min(unknown)}")
        self.replace(handle, altered(unit, fields))

    def replace(self, handle: str, unit: Unit) -> None:
        origin, side, stacked = self.units[handle].hex, self.sides[handle], self.stacked(handle)
        cast(dict[str, Unit], self.units)[handle] = unit
        if self.allegiance(handle) != side or self.stacked(handle) != stacked:
            self._restack()
        elif unit.hex == origin:
            self.stamps.renew(f"units_{side}")
        else:
            # Each stack is replaced and never changed, so that copies can share the rest.
            stacks = cast(dict[Hex, list[str]], (self.stacks if stacked else self.apart)[side])
            if origin and (left := [other for other in stacks[origin] if other != handle]):
                stacks[origin] = left
            elif origin:
                del stacks[origin]
            if unit.hex:
                stacks[unit.hex] = self.in_order([*stacks.get(unit.hex, ()), handle])
            self.stamps.renew(f"units_{side}", f"stacks_{side}")

    @contextmanager
    def standing(self, stands: Mapping[str, Hex], anew: bool = True) -> Iterator[None]:
        """Show units in other hexes, to weigh an attack. Stacks, zones and supply lines stay.

        Unless `anew`, no derived fact is worked out again. That is only for a `scrap` copy.
        """
        units, stamps = self.units, self.stamps
        moved = {handle: altered(units[handle], {"hex": at}) for handle, at in stands.items()}
        self.units, self.stamps = {**units, **moved}, shallow(stamps)
        if anew:
            self.stamps.renew("units_east", "units_west")
        try:
            yield
        finally:
            self.units, self.stamps = units, stamps

    def scrap(self, side: Side) -> Self:
        """A sandbox that passes none of its derived facts back, so may get them slightly wrong."""
        copy = self.sandbox(side)
        copy.original = None
        return copy

    def _restack(self) -> None:
        self.stamps = Stamps()
        self.sides = {handle: self.allegiance(handle) for handle in self.units}
        stacks: dict[Side, dict[Hex, list[str]]] = {side: {} for side in SIDES}
        apart: dict[Side, dict[Hex, list[str]]] = {side: {} for side in SIDES}
        for handle in self.in_order(self.alive(self.units)):
            layer = stacks if self.stacked(handle) else apart
            layer[self.sides[handle]].setdefault(self.at(handle), []).append(handle)
        self.stacks, self.apart = stacks, apart

    def _copy(self, state: Any, deep: bool = False) -> Self:
        twin, own = shallow(self), state
        if deep:  # The two largest parts hold nothing that can change, so need no looking through.
            own = copied(altered(state, {"units": {}, "captured": {}}))
            own.units.update(state.units)
            own.captured.update(state.captured)
        Game.__init__(twin, self.scenario, own)
        twin.units, twin.stamps = own.units, shallow(self.stamps)
        twin.facts, twin.original = dict(self.facts), self
        twin.stacks = {side: dict(stacks) for side, stacks in self.stacks.items()}
        twin.apart = {side: dict(stacks) for side, stacks in self.apart.items()}
        # Some may be concealed. Tuples compare their parts by identity first, which is quick.
        if (state.units, state.captured) != (self.units, self.state.captured):
            twin._restack()
        return twin
