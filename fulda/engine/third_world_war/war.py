"""The position: who stands where, and who holds each hex."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from ..core.board import Hex
from ..core.errors import Illegal
from ..core.game import Game
from ..core.orders import Phrase
from ..core.sides import SIDES, Side, enemy_of
from ..core.text import counted
from .outline import Stage
from .state import Box, WarState
from .world import World

T = TypeVar("T")

TURN = 1000
"""A moment is a turn in thousands and a row of the sequence, so this is one full turn."""
_LATER_CHOICES = ("air", "cover", "losses", "advance")


class War(Game):
    """Ground units move only through `put`, which keeps the stacks and the memos in step."""

    scenario: World
    state: WarState

    def __init__(self, scenario: World, state: WarState) -> None:
        super().__init__(scenario, state)
        self.counters = scenario.ground
        self.aircraft = scenario.aircraft
        self.charts = scenario.charts
        self.units = state.units
        self.stacks: dict[Side, dict[Hex, list[str]]] = {side: {} for side in SIDES}
        self._memos: dict[Side | None, dict[object, Any]] = {}
        self._rank = {handle: rank for rank, handle in enumerate(scenario.counters)}
        for handle in self.counters:
            if at := self.units[handle].hex:
                self.stacks[self.side_of(handle)].setdefault(at, []).append(handle)

    def memo(self, key: object, work: Callable[[], T], of: Side | None = None) -> T:
        """Something worked out once for this position, or for where one side's units stand."""
        memos = self._memos.setdefault(of, {})
        if key not in memos:
            memos[key] = work()
        found: T = memos[key]
        return found

    def forget(self) -> None:
        """Call when the phase, the weather or the nations at war change."""
        self._memos = {}

    def openly(self, line: str) -> str:
        """A plan is sealed, and what an attack says of its course waits for the battle (9.6.2)."""
        verb, *words = line.split()
        if verb == "plan":
            return "plan (sealed)"
        if verb in ("attack", "resolve"):
            return " ".join([verb, *takewhile(lambda word: word not in _LATER_CHOICES, words)])
        return line

    @property
    def stage(self) -> Stage:
        return self.scenario.sequence[self.state.stage]

    @property
    def now(self) -> int:
        return self.state.turn * TURN + self.state.stage

    def side_of(self, handle: str) -> Side:
        return self.scenario.counters[handle].side

    def nation(self, handle: str) -> str:
        return self.scenario.counters[handle].nation

    def has(self, handle: str, trait: str) -> bool:
        return trait in self.counters[handle].traits

    def at(self, handle: str) -> Hex:
        if absent := self.absent(handle):
            raise absent
        return self.units[handle].hex or ""

    def absent(self, handle: str) -> Illegal | None:
        unit = self.units[handle]
        if unit.hex:
            return None
        if unit.eliminated:
            return Illegal(f"{handle} has been eliminated")
        if handle in self.aircraft:
            return Illegal(f"{handle} is an air unit", "9.1.3")
        if unit.voyage:
            rule = "13.2.1.3" if unit.voyage.port else "5.8"
            turn, stage = divmod(unit.voyage.due, TURN)
            when = f"Turn {turn}, {self.scenario.sequence[stage].name}"
            return Illegal(f"{handle} is away until {when}", rule)
        return Illegal(f"{handle} is not on the map", "19.2")

    def alive(self, handles: Iterable[str]) -> list[str]:
        return [handle for handle in handles if self.units[handle].hex]

    def in_order(self, handles: Iterable[str]) -> list[str]:
        return sorted(handles, key=self._rank.__getitem__)

    def stack(self, at: Hex) -> list[str]:
        return list(self.stacks["east"].get(at) or self.stacks["west"].get(at) or ())

    def enemy_hexes(self, side: Side) -> Collection[Hex]:
        return self.stacks[enemy_of(side)].keys()

    def size(self, handles: Iterable[str]) -> int:
        """In stacking points."""
        return sum(self.counters[handle].stacking for handle in handles)

    def weather(self, theatre: str) -> str:
        return self.state.weather.get(theatre, "clear")

    def weather_at(self, at: Hex) -> str:
        return self.weather(self.scenario.theatre[at])

    def theatre_name(self, theatre: str) -> str:
        return self.scenario.theatres[theatre].name

    def neutral(self, nation: str) -> bool:
        return nation in self.scenario.outline.chits and nation not in self.state.joined

    @property
    def neutral_ground(self) -> frozenset[Hex]:
        world = self.scenario
        neutrals = tuple(code for code in world.outline.chits if self.neutral(code))
        return self.memo(
            neutrals, lambda: world.closed.union(*(world.lands[c] for c in neutrals)), of="west"
        )

    def belligerents(self, side: Side) -> list[str]:
        """A side's ground units on the map, less those of neutrals."""
        return [h for h in self.forces(side) if not self.neutral(self.nation(h))]

    def in_box(self, side: Side, box: Box) -> list[str]:
        """Air units, less those of neutrals."""
        return [
            handle
            for handle, plane in self.aircraft.items()
            if self.units[handle].box == box
            and self.side_of(handle) == side
            and not self.neutral(plane.nation)
        ]

    def control(self, at: Hex) -> Side | None:
        return self.state.captured.get(at) or self.scenario.owner.get(at)

    def holds(self, side: Side, at: Hex) -> bool:
        return self.control(at) == side and at not in self.neutral_ground

    def held_all_impulse(self, side: Side, at: Hex) -> bool:
        return self.holds(side, at) and self.state.newly_taken.get(at, side) == side

    def put(self, handle: str, at: Hex | None) -> None:
        unit, side = self.units[handle], self.side_of(handle)
        stacks = self.stacks[side]
        if unit.hex:
            stacks[unit.hex].remove(handle)
            if not stacks[unit.hex]:
                del stacks[unit.hex]
        unit.hex = at
        if at:
            stacks[at] = self.in_order([*stacks.get(at, ()), handle])
            unit.voyage, unit.entry = None, ""
        self._memos.pop(side, None)
        self._memos.pop(None, None)

    def enter(self, handle: str, path: Sequence[Hex]) -> None:
        """Go to the end of the path, taking each hex on the way (8.2)."""
        side, state = self.side_of(handle), self.state
        for at in path:
            if (holder := self.control(at)) not in (side, None):
                state.newly_taken.setdefault(at, holder or side)
                if self.scenario.owner[at] == side:
                    del state.captured[at]
                else:
                    state.captured[at] = side
        if self.has(handle, "berlin") and set(path) != {self.units[handle].hex}:
            self.units[handle].sallied = True
        self.put(handle, path[-1])

    def eliminate(self, handle: str) -> None:
        if handle in self.counters:
            self.put(handle, None)
        self.units[handle] = type(self.units[handle])(eliminated=True)

    def disrupt(self, handles: Iterable[str], count: int, rule: str, cause: str) -> None:
        """Add disruptions; a unit with as many as its printed proficiency is lost (6.6.2)."""
        hit = [handle for handle in handles if not self.units[handle].eliminated]
        if not hit or not count:
            return
        side = self.side_of(hit[0])
        text = f"{' '.join(hit)}: {counted(count, 'disruption')} {cause}."
        self.record("disruption", rule, text, side, units=hit)
        for handle in hit:
            self.units[handle].disruptions += count
        broken = [h for h in hit if self.units[h].disruptions >= self.counters[h].proficiency]
        self.destroy(broken, "6.6.2", "eliminated by disruption")

    def destroy(self, handles: Sequence[str], rule: str, fate: str = "eliminated") -> None:
        if handles:
            for handle in handles:
                self.eliminate(handle)
            text = f"{' '.join(handles)}: {fate}."
            self.record("loss", rule, text, self.side_of(handles[0]), units=list(handles))


def refuse(*objections: Illegal | None) -> None:
    for objection in objections:
        if objection:
            raise objection


def war_of(phrase: Phrase) -> War:
    assert isinstance(phrase.game, War)
    return phrase.game
