"""The position: who stands where, with what markers, and who holds each hex."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ConfigDict

from fulda.engine.core import orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import ASK, StandingOrder
from fulda.engine.wargame.position import Position

from .scenario import Scenario
from .state import Activation, Fight, Leg, State, Stores, Unit

_AWAY = {
    "due": "has not arrived",
    "pool": "has not been raised",
    "airfield": "is waiting to be flown in",
    "reforger": "is waiting for its airlift",
    "replacements": "is in the Replacements box",
    "displaced": "is displaced until next turn",
}


class Game(Position):
    scenario: Scenario
    state: State
    units: Mapping[str, Unit]

    def __init__(self, scenario: Scenario, state: State) -> None:
        self.counters, self.charts = scenario.counters, scenario.charts
        super().__init__(scenario, state)

    @property
    def stores(self) -> dict[Side, Stores]:
        return self.state.stores

    def stacked(self, handle: str) -> bool:
        """3.2.1: HQs are not units, so they stand `apart`."""
        return not self.counters[handle].is_hq

    def put(self, handle: str, at: Hex | None) -> None:
        origin, side = self.units[handle].hex, self.sides[handle]
        if at:
            self.change(handle, hex=at, box="", due=0)
            self.give(at, side)
        else:
            self.change(handle, hex=None)
        if origin and origin != at and origin not in self.stacks[side]:
            self.state.works.pop(origin, None)  # 13.4

    def take(self, at: Hex, side: Side) -> None:
        """3.9: a hex goes to the last side to enter it. Only a city's fall is news."""
        if at in self.scenario.cities and self.control(at) != side:
            self.report("capture", "3.9", side, at=at)
        self.give(at, side)

    def strip(self, handle: str, **fields: Any) -> None:
        """3.3.2: off the map, with its markers back in the cup and its printed quality."""
        self.put(handle, None)
        self.state.snafu += [f"{self.sides[handle]} {kind}" for kind in self.units[handle].snafus]
        if self.state.night == handle:
            self.state.night = ""
        quality = next((mark for mark in ("elite", "poor") if self.has(handle, mark)), "")
        self.replace(handle, Unit.model_validate({"quality": quality, **fields}))

    def eliminate(self, handle: str, rule: str, for_good: bool = False) -> None:
        at = self.units[handle].hex
        if for_good or self.has(handle, "detachment") or self.has(handle, "spetsnaz"):  # 14.1, 14.3
            self.strip(handle, eliminated=True)
        else:
            self.strip(handle, box="pool" if self.has(handle, "vkk") else "replacements")  # 14.2
        if self.counters[handle].kind == "cadre" and self.state.activation:
            self.activation.lost_cadres.append(handle)
        self.report("loss.unit", rule, self.sides[handle], units=[handle], lost=[handle], at=at)

    def sidelined(self, handle: str) -> bool:
        return "berlin" in self.board.cells[self.at(handle)].features

    def has(self, handle: str, trait: str) -> bool:
        return trait in self.counters[handle].traits

    def absent(self, handle: str) -> Illegal | None:
        unit = self.units[handle]
        if unit.hex:
            return None
        return Illegal(f"{handle} {_AWAY.get(unit.box, 'is out of the game')}")

    def troops(self, side: Side) -> list[str]:
        """In the order of `units.csv`, where a stack is in the order of the alphabet."""
        return self.alive(self.scenario.troops[side])

    def hqs(self, side: Side) -> list[str]:
        return self.alive(self.scenario.hqs[side])

    def steps_left(self, handle: str) -> int:
        """Its size after losses, whatever its morale."""
        return self.counters[handle].size_points - self.units[handle].size_losses

    def size(self, handle: str) -> int:
        unit = self.units[handle]  # 11.1, 11.2
        return 0 if unit.morale else self.counters[handle].size_points - unit.size_losses

    def at_war(self, nation: str) -> bool:
        """19.0: France stays out of a scenario that gives it no forces."""
        if nation == "FR" and self.state.france is None:
            return nation in self.scenario.nations and not self.scenario.outline.french_entry
        return nation not in self.state.departed

    def frozen(self, handle: str) -> bool:
        return not self.at_war(self.nation(handle))

    def neutral(self, handle: str) -> Illegal | None:
        return Illegal("France is not yet at war", "19.0") if self.frozen(handle) else None

    @property
    def leg(self) -> Leg | None:
        return self.state.legs[-1] if self.state.legs else None

    @property
    def activation(self) -> Activation:
        assert self.state.activation
        return self.state.activation

    @property
    def fight(self) -> Fight:
        assert self.state.fight
        return self.state.fight

    def above(self, handles: Sequence[str]) -> list[str]:
        chains = [
            (c.division, c.corps, c.formation) for c in map(self.counters.__getitem__, handles)
        ]
        return [command for level in zip(*chains, strict=True) for command in level]

    def standing_order(self, question: steps.Question[Any]) -> StandingOrder | None:
        if question.topic and isinstance(question, Question) and question.insists(self):
            return StandingOrder(topic=question.topic.name, option=ASK)
        return super().standing_order(question)


Order = orders.Order[Game]
Phrase = orders.Phrase[Game]
Verb = orders.Verb[Game]


class Step(steps.Step[Game]):
    """Frozen, so that copies of a position can share the steps that are yet to run."""

    model_config = ConfigDict(frozen=True)


class Question(steps.Question[Game]):
    def insists(self, game: Game) -> bool:
        """Whether it is put to its side all the same, by a wake call or by a second topic."""
        return False
