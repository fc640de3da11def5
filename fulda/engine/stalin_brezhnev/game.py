"""The position: who stands where, whose zones fall where, and who holds each hex."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from typing_extensions import TypeVar

from fulda.engine.core import orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import CutIn, Illegal
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.derived import derived

from .rules.differences import Differences
from .scenario import Scenario
from .setup.charts import MP, Terrain
from .setup.counters import Factors
from .state import Sky, State


class Game(Differences):
    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state)
        self.counters = scenario.counters

    def supposing(self, **changes: object) -> Self:
        """The position with some of its state otherwise. Only to look at: it shares the rest."""
        other = self._copy(self.state.model_copy(update=changes))
        other.commanded = self.commanded
        return other

    def cut_in(self, *reactions: steps.Step[Any]) -> None:
        """Run what must come before the order in hand, which has changed nothing yet."""
        if reactions:
            question = self.question
            self.push(*reactions)
            self.settle()
            if self.interrupted or self.question is not question:
                raise CutIn

    def factors(self, handle: str) -> Factors:
        return self.scenario.factors[handle][self.units[handle].reduced]

    def shown(self, handle: str) -> str:
        """The factors as the counter shows them."""
        return str(self.factors(handle))

    def zone_of(self, stack: Sequence[str], at: Hex) -> Sequence[Hex]:
        """No ground or water blocks it: Brezhnev 9.1, 9.2; Stalin 8.1, 8.2."""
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
        return trait in self.scenario.traits[handle]

    def nations(self, handles: Iterable[str]) -> set[str]:
        return {self.counters[handle].nation for handle in handles}

    def pool(self, arrival: str) -> list[str]:
        """Units with this arrival that have yet to enter play."""
        return [
            handle
            for handle, unit in self.units.items()
            if not unit.hex and not unit.eliminated and self.counters[handle].arrival == arrival
        ]

    @derived
    def enemy_zones(self, side: Side) -> frozenset[Hex]:
        stacks = self.stacks[enemy_of(side)]
        return frozenset[Hex]().union(*(self.zone_of(stack, at) for at, stack in stacks.items()))

    def terrain(self, at: Hex) -> Terrain:
        return self.scenario.terrain_at(at)

    def is_city(self, at: Hex) -> bool:
        return at in self.scenario.cities

    @derived
    def cities(self, side: Side) -> frozenset[Hex]:
        captured, home = self.state.captured, self.scenario.home_cities[side]
        taken = captured.keys() & self.scenario.cities
        return (home - taken).union(at for at in taken if captured[at] == side)

    @derived
    def under_air(self, side: Side) -> frozenset[Hex]:
        """Hexes in range of the side's airpower markers: Brezhnev 6.3; Stalin 6.3."""
        markers = [at for at in self.state.air_markers if self.sky(at).air_superiority == side]
        return frozenset(
            near for at in markers for near in self.scenario.within(at, self.air_range)
        )

    def allowance(self, supplied: Mapping[str, bool], times: int = 1) -> int:
        """The slowest sets the pace: Brezhnev 2.10, 12.6; Stalin 2.10, 11.4."""
        allowances = []
        for handle, has_supply in supplied.items():
            printed = self.counters[handle].movement
            # Brezhnev 10.8; Stalin 9.7
            factor = printed * times if has_supply else (printed + 1) // 2
            if self.units[handle].mixed:  # Brezhnev 8.10, 12.22; Stalin 11.18
                factor -= 1
            allowances.append(MP * factor - self.delay(handle))
        return max(min(allowances), 0)

    def note_mixed_stacks(self, side: Side) -> None:
        """As a movement phase begins. Only the western side is slowed by mixing nations."""
        for stack in self.stacks["west"].values() if side == "west" else ():
            for handle in stack:
                self.change(handle, mixed=len(self.nations(stack)) > 1)

    def closed(self, handles: Sequence[str], at: Hex) -> Illegal | None:
        """Why these units may not stand in a hex, if they may not.

        Asked of every hex entered, and of units alone: Brezhnev 3.1, 8.1, 8.2, 8.5; Stalin 7.1,
        7.2, 7.4.
        """
        side = self.side_of(handles[0])
        if at not in self.scenario.overland:
            return Illegal(f"{at} is all sea", self.cites.sea)
        if at in self.enemy_hexes(side):
            return Illegal(f"Enemy units hold {self.board.describe(at)}", self.cites.full_cost)
        there = [handle for handle in self.stacks[side].get(at, ()) if handle not in handles]
        return self.forbidden(handles, at) or self.overstack([*there, *handles])

    def enter(self, handles: Sequence[str], path: Sequence[Hex]) -> None:
        """Take control along a path and come to rest at its end."""
        for handle in handles:
            self.put(handle, path[-1])
        for at in path:
            self.take(at, self.side_of(handles[0]))
        self.on_arrival(path[-1])

    def take(self, at: Hex, side: Side) -> None:
        """Only units do, never their zones: Brezhnev 3.5, 3.6; Pincher 3.10, 3.11; Sandown 3.8,
        3.9.
        """
        state = self.state
        if self.control(at) == side:
            return
        self.give(at, side)
        if at in state.airlifts and self.sky(at).air_superiority != side:
            state.airlifts.remove(at)
        if at in self.scenario.cities:
            self.report("capture", self.cites.control, side, at=at)
        self.on_capture(at, side)

    def eliminate(self, handle: str) -> None:
        self.change(handle, hex=None, eliminated=True)

    def lose_steps(self, handles: Sequence[str], rule: str, every: bool = False) -> None:
        """One step from each, or `every` step: Brezhnev 2.11; Stalin 2.11."""
        count = self.total_steps(handles) if every else len(handles)
        flipped = [handle for handle in handles if self.steps(handle) == 2 and not every]
        lost = [handle for handle in handles if handle not in flipped]
        side, at = self.side_of(handles[0]), self.at(handles[0])
        self.report(
            "loss", rule, side, units=list(handles), lost=lost, at=at, reduced=flipped, count=count
        )
        for handle in flipped:
            self.change(handle, reduced=True)
        for handle in lost:
            self.eliminate(handle)


G = TypeVar("G", bound=Game, default=Any, contravariant=True)
"""A title's own game, for a shared question that the title extends."""

Step = steps.Step[Game]
Question = steps.Question[Game]
Order = orders.Order[Game]
Phrase = orders.Phrase[Game]
Verb = orders.Verb[Game]
