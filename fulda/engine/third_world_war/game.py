"""The position: who stands where, and who holds each hex."""

from collections.abc import Collection, Iterable, Sequence

from fulda.engine.core import game, orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.text import counted

from .scenario import Scenario
from .setup.cards import IRAN, SUPERPOWERS
from .setup.outline import Stage
from .state import Box, State, Unit

TURN = 1000
"""A moment is a turn in thousands and a row of the sequence, so this is one full turn."""


class Game(game.Game):
    """Ground units move only through `put`, which keeps the stacks and the memos in step."""

    scenario: Scenario
    state: State

    def __init__(self, scenario: Scenario, state: State) -> None:
        scenario = scenario.under(state.options).ruined(state.nuclear.devastated)
        super().__init__(scenario, state)
        self.counters = scenario.ground
        self.aircraft = scenario.aircraft
        self.charts = scenario.charts
        self.units = state.units
        self.stacks: dict[Side, dict[Hex, list[str]]] = {}
        self._rank = scenario.ranks
        self.restack()

    def restack(self) -> None:
        """Call when units change sides, or a faction commits."""
        self.stacks = {side: {} for side in SIDES}
        for handle in self.counters:
            if (at := self.units[handle].hex) and not self.ignored(handle):
                self.stacks[self.side_of(handle)].setdefault(at, []).append(handle)
        self.forget()

    def survey_ruins(self) -> None:
        """Call when a city is devastated."""
        self.scenario = self.scenario.ruined(self.state.nuclear.devastated)
        self.board = self.scenario.board
        self.forget()

    def forget(self, side: Side | None = None) -> None:
        """Call when the phase, the weather or the nations at war change."""
        super().forget(side)
        self._neutral_ground: frozenset[Hex] | None = None

    @property
    def stage(self) -> Stage:
        return self.scenario.sequence[self.state.stage]

    @property
    def now(self) -> int:
        return self.state.turn * TURN + self.state.stage

    def turn_name(self, turn: int) -> str:
        if not self.scenario.diplomacy:
            return super().turn_name(turn)
        mobilized = self.state.clocks.get("war")
        if mobilized is None or turn < mobilized:
            return f"Turn {turn} (before the war)"
        return f"Turn {turn} of {self.last_turn} (War Turn {turn - mobilized})"

    def when(self, moment: int) -> str:
        turn, stage = divmod(moment, TURN)
        return f"Turn {turn}, {self.scenario.sequence[stage].name}"

    def clock(self, event: str) -> int | None:
        """The turns since an event: 0 on its own turn, and None before it (20.5.4)."""
        start = self.state.clocks.get(event)
        return None if start is None else self.state.turn - start

    @property
    def war_turn(self) -> int:
        """0 as the Pact mobilizes, and negative before (20.5)."""
        return -1 if (turn := self.clock("war")) is None else turn

    @property
    def at_war(self) -> bool:
        return self.war_turn >= (0 if self.state.early_attack else 1)

    @property
    def outbreak(self) -> bool:
        """Whether this is the first war turn (20.5.3.1)."""
        return self.war_turn == (0 if self.state.early_attack else 1)

    @property
    def last_turn(self) -> int:
        """The game turn that ends the game; before the war, the soonest that could."""
        return self.state.clocks.get("war", self.state.turn) + self.scenario.outline.turns

    @property
    def reacting(self) -> bool:
        return self.state.reacting or not self.state.turn

    def side_of(self, handle: str) -> Side:
        counter = self.scenario.counters[handle]
        return self.units[handle].side or self.state.sides.get(counter.nation, counter.side)

    def side_of_nation(self, nation: str) -> Side:
        return self.state.sides.get(nation) or self.scenario.nations[nation].side

    def forces(self, side: Side) -> list[str]:
        return self.in_order(h for stack in self.stacks[side].values() for h in stack)

    def replaceable(self, handle: str) -> bool:
        return handle in self.counters and self.scenario.nations[self.nation(handle)].replaced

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
        if unit.replaced:
            return Illegal(f"{handle} has been reorganized as other units", "15.6")
        if unit.voyage:
            rule = "13.2.1.3" if unit.voyage.port else "5.9" if unit.voyage.sheet else "5.8"
            return Illegal(f"{handle} is away until {self.when(unit.voyage.due)}", rule)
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
        return self.scenario.theatres[theatre].name if theatre else "any theatre"

    def neutral(self, nation: str) -> bool:
        return nation in self.scenario.neutrals and nation not in self.state.joined

    def inactive(self, handle: str) -> bool:
        """Whether the unit is neutral. An expeditionary force is not, though its country is."""
        return self.neutral(self.nation(handle)) and not self.units[handle].side

    def ignored(self, handle: str) -> bool:
        """Iran's forces are in no stack until they take a side (20.3.3, 20.3.3.4)."""
        return self.nation(handle) in self.scenario.iranians and self.inactive(handle)

    @property
    def in_revolt(self) -> list[str]:
        """The neutral countries in which a committed faction has taken the field (20.4.3.1)."""
        scenario = self.scenario
        homes = {
            scenario.homeland(code) for code in scenario.factions.intersection(self.state.joined)
        }
        return sorted(filter(self.neutral, homes))

    @property
    def garrisons(self) -> frozenset[Hex]:
        """The hexes of Iran's army and Guards while they are neutral. No faction enters them."""
        regulars = (h for h in self.scenario.regulars if self.ignored(h))
        return frozenset(at for handle in regulars if (at := self.units[handle].hex))

    def bystanders(self, at: Hex) -> list[str]:
        return [h for h in self.scenario.militias if self.units[h].hex == at and self.ignored(h)]

    @property
    def neutral_ground(self) -> frozenset[Hex]:
        """Where neither side may go. Some neutrals are open to some units: see `bounds`."""

        def work() -> frozenset[Hex]:
            state = self.state
            opened = {*state.joined, *state.hosts, *self.in_revolt}
            regions = [
                f"{code}-south" if code in state.passage else code
                for code in self.scenario.neutrals
                if code not in opened
            ]
            return self.scenario.region("closed", *regions)

        if self._neutral_ground is None:
            self._neutral_ground = work()
        return self._neutral_ground

    def belligerents(self, side: Side) -> list[str]:
        """A side's ground units on the map, less those of neutrals."""
        return [h for h in self.forces(side) if not self.inactive(h)]

    def in_box(self, side: Side, box: Box) -> list[str]:
        """Air units, less those of neutrals."""
        return [
            handle
            for handle in self.aircraft
            if self.units[handle].box == box
            and self.side_of(handle) == side
            and not self.inactive(handle)
        ]

    def owner(self, at: Hex) -> Side | None:
        """The side that the hex's country is on."""
        return self.state.sides.get(self.scenario.country[at]) or self.scenario.owner.get(at)

    def pact_country(self, at: Hex) -> bool:
        """In Europe any of the Pact's; in the Middle East, only the Soviet Union (20.5.3.1)."""
        scenario = self.scenario
        in_the_gulf = scenario.theatres[scenario.theatre[at]].command == "gulf"
        return scenario.country[at] == "SU" if in_the_gulf else self.owner(at) == "east"

    def control(self, at: Hex) -> Side | None:
        return self.state.captured.get(at) or self.owner(at)

    def take(self, side: Side, at: Hex) -> None:
        if self.owner(at) == side:
            self.state.captured.pop(at, None)
        else:
            self.state.captured[at] = side

    def holds(self, side: Side, at: Hex) -> bool:
        return self.control(at) == side and at not in self.neutral_ground

    def held_all_impulse(self, side: Side, at: Hex) -> bool:
        return self.holds(side, at) and self.state.newly_taken.get(at, side) == side

    def put(self, handle: str, at: Hex | None) -> None:
        unit, side = self.units[handle], self.side_of(handle)
        if self.ignored(handle):
            unit.hex = at
            return
        stacks = self.stacks[side]
        if unit.hex:
            self._leave(handle, unit.hex)
            stacks[unit.hex].remove(handle)
            if not stacks[unit.hex]:
                del stacks[unit.hex]
        unit.hex = at
        if at:
            stacks[at] = self.in_order([*stacks.get(at, ()), handle])
            unit.voyage, unit.entry = None, ""
        super().forget(side)

    def _leave(self, handle: str, at: Hex) -> None:
        """Control is kept as a difference from the country's side, so that alone would lose it."""
        state, country = self.state, self.scenario.country[at]
        if self.nation(handle) == country:
            state.last_through.pop(at, None)
        elif country in self.scenario.undecided and country not in state.joined:
            state.last_through[at] = self.side_of(handle)

    def pass_over(self, handle: str, path: Sequence[Hex]) -> None:
        """Take each hex of a path, wherever the unit ends up (8.2, 21.2.1)."""
        side, state = self.side_of(handle), self.state
        for at in path:
            self._leave(handle, at)
            if (holder := self.control(at)) not in (side, None):
                state.newly_taken.setdefault(at, holder or side)
                self.take(side, at)
        if self.has(handle, "berlin") and set(path) - {self.units[handle].hex}:
            self.units[handle].sallied = True
        if self.scenario.diplomacy:
            self._meet_the_other_superpower(handle, path)
        super().forget(side)

    def _meet_the_other_superpower(self, handle: str, path: Sequence[Hex]) -> None:
        """20.3.8, 20.4.3.5."""
        state, side, country = self.state.diplomacy, self.side_of(handle), self.scenario.country
        if self.nation(handle) != SUPERPOWERS[side]:
            return
        entered = {country[at] for at in path} - {""}
        if side == "west" and IRAN in entered and state.us_in_iran is None:
            state.us_in_iran = self.state.turn
        if state.conflict or self.clock("war") is not None:
            return
        for at, stack in self.stacks[enemy_of(side)].items():
            if country[at] in entered and SUPERPOWERS[enemy_of(side)] in map(self.nation, stack):
                state.conflict = True
                text = (
                    f"US and Soviet forces are both in {self.scenario.nation_name(country[at])}: "
                )
                self.record("conflict", "20.4.3.5", f"{text}either side may now mobilize.", side)
                return

    def enter(self, handle: str, path: Sequence[Hex]) -> None:
        self.pass_over(handle, path)
        self.put(handle, path[-1])

    def eliminate(self, handle: str) -> None:
        if handle in self.counters:
            self.put(handle, None)
        self.units[handle] = Unit(eliminated=True, side=self.units[handle].side)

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


Step = steps.Step[Game]
Question = steps.Question[Game]
Order = orders.Order[Game]
Phrase = orders.Phrase[Game]
Verb = orders.Verb[Game]
