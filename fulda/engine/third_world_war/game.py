"""A game of The Third World War: the position, the clock, and who is in the war."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from fulda.engine.core import orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.wargame.areas import Area, Gaps
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.position import Position

from .scenario import Scenario
from .setup.cards import IRAN, SUPERPOWERS
from .setup.outline import Stage
from .state import Attack, Box, State, Unit

TURN = 1000
"""A moment is a turn in thousands and a row of the sequence, so this is one full turn."""


class Game(Position):
    scenario: Scenario
    state: State
    units: Mapping[str, Unit]

    def __init__(self, scenario: Scenario, state: State) -> None:
        scenario = scenario.under(state.options).ruined(state.nuclear.devastated)
        self.counters, self.aircraft = scenario.ground, scenario.aircraft
        self.charts = scenario.charts
        super().__init__(scenario, state)

    def devastate(self, at: Hex) -> None:
        """23.4.1: it is no longer a city."""
        self.state.nuclear.devastated[at] = self.state.turn
        self.scenario = self.scenario.ruined(self.state.nuclear.devastated)
        self.board = self.scenario.board

    @property
    def stage(self) -> Stage:
        return self.scenario.sequence[self.state.stage]

    @property
    def battle(self) -> Attack:
        """The one being fought."""
        assert self.state.battle
        return self.state.battle

    @property
    def now(self) -> int:
        return self.state.turn * TURN + self.state.stage

    def turn_name(self, turn: int) -> str:
        """With the cards, on the diplomacy chart's turn track (20.4.1.1)."""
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
        """20.5.3."""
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

    def allegiance(self, handle: str) -> Side:
        counter = self.scenario.counters[handle]
        return self.units[handle].side or self.state.sides.get(counter.nation, counter.side)

    def realign(self, nation: str, side: Side) -> None:
        """Put a nation on a side. A faction that has joined the war now takes its place too."""
        self.state.sides[nation] = side
        if side == self.scenario.nations[nation].side:
            del self.state.sides[nation]
        self._restack()

    def side_of_nation(self, nation: str) -> Side:
        return self.state.sides.get(nation) or self.scenario.nations[nation].side

    def forces(self, side: Side) -> list[str]:
        """Those that stand apart are nobody's (20.3.3.4)."""
        return self.troops(side)

    def replaceable(self, handle: str) -> bool:
        return handle in self.counters and self.scenario.nations[self.nation(handle)].replaced

    def has(self, handle: str, trait: str) -> bool:
        return trait in self.counters[handle].traits

    def absent(self, handle: str) -> Illegal | None:
        unit = self.units[handle]
        if unit.hex or unit.eliminated:
            return super().absent(handle)
        if handle in self.aircraft:
            return Illegal(f"{handle} is an air unit", "9.1.3")
        if unit.replaced:
            return Illegal(f"{handle} has been reorganized as other units", "15.6")
        if unit.voyage:
            rule = "13.2.1.3" if unit.voyage.port else "5.9" if unit.voyage.sheet else "5.8"
            return Illegal(f"{handle} is away until {self.when(unit.voyage.due)}", rule)
        return Illegal(f"{handle} is not on the map", "19.2")

    def size(self, handles: Iterable[str]) -> int:
        """In stacking points (4.1)."""
        return sum(map(self.scenario.sizes.__getitem__, handles))

    def fitness(self, handle: str) -> int:
        """Its proficiency, less its disruptions."""
        return self.counters[handle].proficiency - self.units[handle].disruptions

    def weather(self, theatre: str) -> str:
        return self.state.weather.get(theatre, "clear")

    def weather_at(self, at: Hex) -> str:
        return self.weather(self.scenario.theatre[at])

    def neutral(self, nation: str) -> bool:
        return nation in self.scenario.neutrals and nation not in self.state.joined

    @property
    def still_neutral(self) -> list[str]:
        return [code for code in self.scenario.neutrals if code not in self.state.joined]

    def inactive(self, handle: str) -> bool:
        """Whether the unit is neutral. An expeditionary force is not, though its country is."""
        return self.neutral(self.scenario.counters[handle].nation) and not self.units[handle].side

    def stacked(self, handle: str) -> bool:
        """Iran's forces are in no stack until they take a side (20.3.3, 20.3.3.4)."""
        return handle not in self.scenario.iranians or not self.inactive(handle)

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
        regulars = (h for h in self.scenario.regulars if self.neutral(self.nation(h)))
        return frozenset(self.at(h) for h in self.alive(regulars) if not self.stacked(h))

    def bystanders(self, at: Hex) -> list[str]:
        """The units there of factions that have yet to commit."""
        apart = self.in_order(h for side in SIDES for h in self.apart[side].get(at, ()))
        return [handle for handle in apart if self.nation(handle) in self.scenario.factions]

    @property
    @derived
    def neutral_ground(self) -> frozenset[Hex]:
        """Where neither side may go. Some neutrals are open to some units: see `bounds`."""
        state = self.state
        opened = {*state.joined, *state.hosts, *self.in_revolt}
        regions = [
            f"{code}-south" if code in state.passage else code
            for code in self.scenario.neutrals
            if code not in opened
        ]
        return self.scenario.region("closed", *regions)

    @derived
    def gaps(self, side: Side, beyond: int) -> Mapping[Hex, int]:
        """Units in a neutral country are no enemy."""
        enemy = self.occupied(enemy_of(side)) - self.scenario.area(self.neutral_ground)
        return Gaps(self.scenario.grid.touching, enemy, beyond)

    def sidelined(self, handle: str) -> bool:
        return self.inactive(handle)

    def belligerents(self, side: Side) -> list[str]:
        """A side's ground units on the map, less those of neutrals."""
        return [h for h in self.forces(side) if not self.inactive(h)]

    def in_box(self, side: Side, box: Box) -> list[str]:
        """Air units, less those of neutrals."""
        units, sides = self.units, self.sides
        boxed = (h for h in self.aircraft if units[h].box == box and sides[h] == side)
        return [handle for handle in boxed if not self.inactive(handle)]

    def owner(self, at: Hex) -> Side | None:
        """The side that the hex's country is on."""
        return self.state.sides.get(self.scenario.country[at]) or self.scenario.owner.get(at)

    def countries_of(self, side: Side) -> Area:
        scenario = self.scenario
        codes = (code for code in scenario.nations if self.side_of_nation(code) == side)
        return scenario.area(scenario.region(*codes))

    @property
    def pact_countries(self) -> Area:
        """In Europe any of the Pact's; in the Middle East, only the Soviet Union (20.5.3.1)."""
        scenario = self.scenario
        soviet = scenario.area(scenario.region("SU"))
        return (soviet & scenario.gulf) | (self.countries_of("east") - scenario.gulf)

    def take(self, at: Hex, side: Side) -> None:
        """A hex that changes hands is no use for transport until the next impulse (12.1, 13.2)."""
        if (holder := self.control(at)) and holder != side:
            self.state.newly_taken.setdefault(at, holder)
            self.give(at, side)

    def held(self, side: Side, hexes: Iterable[Hex]) -> list[Hex]:
        """Those that it controls: `control`, written out for speed."""
        taken, sides, scenario = self.state.captured.get, self.state.sides.get, self.scenario
        country, owner = scenario.country, scenario.owner.get
        return [at for at in hexes if (taken(at) or sides(country[at]) or owner(at)) == side]

    def holds(self, side: Side, at: Hex) -> bool:
        return self.control(at) == side and at not in self.neutral_ground

    def held_all_impulse(self, side: Side, at: Hex) -> bool:
        return self.holds(side, at) and self.state.newly_taken.get(at, side) == side

    def put(self, handle: str, at: Hex | None) -> None:
        stacked = self.stacked(handle)
        if stacked and (origin := self.units[handle].hex):
            self._leave(handle, origin)
        if stacked and at:
            self.change(handle, hex=at, voyage=None, entry="")
        else:
            self.change(handle, hex=at)

    def change_all(self, handles: Iterable[str], **fields: Any) -> None:
        for handle in handles:
            self.change(handle, **fields)

    def _leave(self, handle: str, at: Hex) -> None:
        """Control is kept as a difference from the country's side, so that alone would lose it."""
        state, country = self.state, self.scenario.country[at]
        if self.nation(handle) == country:
            state.last_through.pop(at, None)
        elif country in self.scenario.undecided and country not in state.joined:
            state.last_through[at] = self.side_of(handle)

    def pass_over(self, handle: str, path: Sequence[Hex]) -> None:
        """Take each hex of a path, wherever the unit ends up (8.2, 21.2.1)."""
        for at in path:
            self._leave(handle, at)
            self.take(at, self.side_of(handle))
        if self.has(handle, "berlin") and set(path) - {self.units[handle].hex}:
            self.change(handle, sallied=True)
        if self.scenario.diplomacy:
            self._meet_the_other_superpower(handle, path)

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
                self.report("conflict", "20.4.3.5", side, nation=country[at])
                return

    def enter(self, handles: Iterable[str], path: Sequence[Hex]) -> None:
        for handle in handles:
            self.pass_over(handle, path)
            self.put(handle, path[-1])

    def eliminate(self, handle: str) -> None:
        if handle in self.counters:
            self.put(handle, None)
        self.replace(handle, Unit(eliminated=True, side=self.units[handle].side))

    def disrupt(
        self,
        handles: Iterable[str],
        count: int,
        rule: str,
        at: Hex | None = None,
        dice: Sequence[int] = (),
    ) -> None:
        """Add disruptions; a unit with as many as its printed proficiency is lost (6.6.1, 6.6.2).

        `at` and `dice` are those of a strike.
        """
        hit = [handle for handle in handles if not self.units[handle].eliminated]
        if not hit or not count:
            return
        side = self.side_of(hit[0])
        self.report(
            "disruption",
            rule,
            side,
            units=hit,
            count=count,
            at=at or self.units[hit[0]].hex,
            dice=dice,
        )
        for handle in hit:
            self.change(handle, disruptions=self.units[handle].disruptions + count)
        broken = [h for h in hit if self.fitness(h) <= 0]
        self.destroy(broken, "6.6.2")

    def destroy(
        self,
        handles: Sequence[str],
        rule: str,
        cause: Literal["", "exchange", "no-room"] = "",
        die: int = 0,
    ) -> None:
        """`cause` tells apart the losses that come under one rule."""
        if handles:
            side, at = self.side_of(handles[0]), self.units[handles[0]].hex
            for handle in handles:
                self.eliminate(handle)
            self.report(
                "loss",
                rule,
                side,
                units=list(handles),
                lost=list(handles),
                at=at,
                cause=cause,
                die=die,
            )


Step = steps.Step[Game]
Question = steps.Question[Game]
Order = orders.Order[Game]
Phrase = orders.Phrase[Game]
Verb = orders.Verb[Game]
