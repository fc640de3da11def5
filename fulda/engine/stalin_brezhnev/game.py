"""The position: who stands where, whose zones fall where, and who holds each hex."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

from typing_extensions import TypeVar

from fulda.engine.core import orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.text import listed

from .rules.differences import Differences
from .scenario import Scenario
from .setup.charts import Terrain
from .setup.counters import Factors
from .state import Sky, State


class Game(Differences):
    """Units move only through `put`, which keeps the stacks and zones of control in step."""

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state)

        self.counters = scenario.counters
        self.units = state.units
        self._rank = {handle: rank for rank, handle in enumerate(self.counters)}
        self._covered: dict[tuple[Hex, ...], set[Hex]] = {}
        self.survey()

    def survey(self) -> None:
        """Work out everything afresh, as after a change to any zone, city or neutral."""
        self.forget()
        self.stacks: dict[Side, dict[Hex, list[str]]] = {side: {} for side in SIDES}
        self._zones: dict[Side, dict[Hex, int]] = {side: {} for side in SIDES}
        for handle, unit in self.units.items():
            if unit.hex:
                self._index(handle, unit.hex)

    def supposing(self, **changes: object) -> Self:
        """The position with some of its state otherwise. Only to look at: it shares the rest."""
        other = type(self)(self.scenario, self.state.model_copy(update=changes))
        other.commanded = self.commanded
        return other

    def side_of(self, handle: str) -> Side:
        return self.counters[handle].side

    def at(self, handle: str) -> Hex:
        where = self.units[handle].hex
        if where is None:
            fate = "has been eliminated" if self.units[handle].eliminated else "is not on the map"
            raise Illegal(f"{handle} {fate}")
        return where

    def factors(self, handle: str) -> Factors:
        return self.counters[handle].factors(self.units[handle].reduced)

    def shown(self, handle: str) -> str:
        """The factors as the counter shows them."""
        return str(self.factors(handle))

    def zone_of(self, handle: str, at: Hex) -> Sequence[Hex]:
        return self.board.neighbours[at]

    def sky(self, at: Hex) -> Sky:
        return self.state

    def skies(self) -> Sequence[Sky]:
        return [self.state]

    def steps(self, handle: str) -> int:
        return 2 if self.counters[handle].two_step and not self.units[handle].reduced else 1

    def total_steps(self, handles: Iterable[str]) -> int:
        return sum(map(self.steps, handles))

    def cannot_retreat(self, handle: str) -> bool:
        return self.has(handle, "static")

    def has(self, handle: str, trait: str) -> bool:
        counter = self.counters[handle]
        return counter.symbol == trait or trait in counter.traits

    def nations(self, handles: Iterable[str]) -> set[str]:
        return {self.counters[handle].nation for handle in handles}

    def alive(self, handles: Iterable[str]) -> list[str]:
        return [handle for handle in handles if self.units[handle].hex]

    def in_order(self, handles: Iterable[str]) -> list[str]:
        return sorted(handles, key=self._rank.__getitem__)

    def pool(self, arrival: str) -> list[str]:
        """Units with this arrival that have yet to enter play."""
        return [
            handle
            for handle, unit in self.units.items()
            if not unit.hex and not unit.eliminated and self.counters[handle].arrival == arrival
        ]

    def stack(self, at: Hex) -> list[str]:
        return list(self.stacks["east"].get(at) or self.stacks["west"].get(at) or ())

    def by_hex(self, handles: Iterable[str]) -> dict[Hex, list[str]]:
        stacks: dict[Hex, list[str]] = {}
        for handle in handles:
            stacks.setdefault(self.at(handle), []).append(handle)
        return stacks

    def enemy_hexes(self, side: Side) -> Collection[Hex]:
        return self.stacks[enemy_of(side)].keys()

    def gap(self, side: Side, at: Hex, default: int = 0) -> int:
        """Hexes to the nearest enemy of `side`; `default` if it has none on the map."""
        return self.board.gap(at, self.enemy_hexes(side), default)

    def enemy_zones(self, side: Side) -> Collection[Hex]:
        return self._zones[enemy_of(side)].keys()

    def control(self, at: Hex) -> Side:
        return self.state.captured.get(at) or self.scenario.owner[at]

    def terrain(self, at: Hex) -> Terrain:
        return self.scenario.terrain_at(at)

    def is_city(self, at: Hex) -> bool:
        return at in self.scenario.cities

    def cities(self, side: Side) -> list[Hex]:
        captured, home = self.state.captured, self.scenario.home_cities[side]
        taken = self.scenario.cities.intersection(captured)
        return [*(home - taken), *(at for at in taken if captured[at] == side)]

    def under_air(self, side: Side) -> set[Hex]:
        """Hexes in range of the side's airpower markers."""
        markers = tuple(m for m in self.state.air_markers if self.sky(m).air_superiority == side)
        if markers not in self._covered:
            reach, within = self.air_range, self.board.within
            self._covered[markers] = {at for marker in markers for at in within(marker, reach)}
        return self._covered[markers]

    def note_mixed_stacks(self, side: Side) -> None:
        """As a movement phase begins. Only the western side is slowed by mixing nations."""
        for stack in self.stacks["west"].values() if side == "west" else ():
            for handle in stack:
                self.units[handle].mixed = len(self.nations(stack)) > 1

    def closed(self, handles: Sequence[str], at: Hex) -> Illegal | None:
        """Why these units may not stand in a hex, if they may not."""
        side = self.side_of(handles[0])
        if at not in self.scenario.overland:
            return Illegal(f"{at} is all sea", self.cites.sea)
        if at in self.enemy_hexes(side):
            return Illegal(f"Enemy units hold {self.board.describe(at)}", self.cites.full_cost)
        there = [handle for handle in self.stacks[side].get(at, ()) if handle not in handles]
        return self.forbidden(handles, at) or self.overstack([*there, *handles])

    def put(self, handle: str, at: Hex | None) -> None:
        """Set a unit down, or lift it, with no effect on hex control."""
        unit = self.units[handle]
        if unit.hex:
            self._unindex(handle, unit.hex)
        unit.hex = at
        if at:
            self._index(handle, at)
        self.forget()

    def enter(self, handles: Sequence[str], path: Sequence[Hex]) -> None:
        """Take control along a path and come to rest at its end."""
        for handle in handles:
            self.put(handle, path[-1])
        for at in path:
            self.take(at, self.side_of(handles[0]))
        self.on_arrival(path[-1])

    def take(self, at: Hex, side: Side) -> None:
        state = self.state
        if self.control(at) == side:
            return
        if self.scenario.owner[at] == side:
            del state.captured[at]
        else:
            state.captured[at] = side
        self.forget()
        if at in state.airlifts and self.sky(at).air_superiority != side:
            state.airlifts.remove(at)
        if at in self.scenario.cities:
            text = f"{self.side_name(side)} forces take {self.board.describe(at)}."
            self.record("capture", self.cites.control, text, side)
        self.on_capture(at, side)

    def eliminate(self, handle: str) -> None:
        self.put(handle, None)
        self.units[handle].eliminated = True

    def lose_steps(self, handles: Sequence[str], rule: str) -> None:
        """One step from each."""
        flipped = [handle for handle in handles if self.steps(handle) == 2]
        lost = [handle for handle in handles if handle not in flipped]
        for handle in flipped:
            self.units[handle].reduced = True
        for handle in lost:
            self.eliminate(handle)
        fates = ((flipped, "reduced"), (lost, "eliminated"))
        text = "; ".join(f"{listed(units)} {fate}" for units, fate in fates if units)
        self.record("loss", rule, f"{text}.", self.side_of(handles[0]), units=list(handles))

    def _index(self, handle: str, at: Hex) -> None:
        side = self.side_of(handle)
        stack = self.stacks[side].setdefault(at, [])
        stack.append(handle)
        # A fixed order, so that a game plays the same whether or not it was stored meanwhile.
        stack.sort(key=self._rank.__getitem__)
        zones = self._zones[side]
        for around in self.zone_of(handle, at):
            zones[around] = zones.get(around, 0) + 1

    def _unindex(self, handle: str, at: Hex) -> None:
        side = self.side_of(handle)
        self.stacks[side][at].remove(handle)
        if not self.stacks[side][at]:
            del self.stacks[side][at]
        zones = self._zones[side]
        for around in self.zone_of(handle, at):
            zones[around] -= 1
            if not zones[around]:
                del zones[around]


G = TypeVar("G", bound=Game, default=Any, contravariant=True)
"""A title's own game, for a shared question that the title extends."""

Step = steps.Step[Game]
Question = steps.Question[Game]
Order = orders.Order[Game]
Phrase = orders.Phrase[Game]
Verb = orders.Verb[Game]
