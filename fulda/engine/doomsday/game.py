"""The position: who stands where, with what markers, and who holds each hex."""

from collections.abc import Callable, Iterable
from typing import Any

from fulda.engine.core import orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.game import Game as BaseGame
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.standing import ASK, StandingOrder, Topic

from .scenario import Scenario
from .state import Activation, Fight, Leg, State, Unit

_AWAY = {
    "due": "has not arrived",
    "pool": "has not been raised",
    "airfield": "is waiting to be flown in",
    "reforger": "is waiting for its airlift",
    "replacements": "is in the Replacements box",
    "displaced": "is displaced until next turn",
}


class Game(BaseGame):
    """Pieces move only through `put`, which keeps the stacks and the memos in step."""

    scenario: Scenario
    state: State

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state)
        self.counters, self.charts = scenario.counters, scenario.charts
        self.units, self.stores = state.units, state.stores
        self.stacks: dict[Side, dict[Hex, list[str]]] = {side: {} for side in SIDES}
        """Units only: HQs are not units (3.2.1)."""
        self.posts: dict[Side, dict[Hex, list[str]]] = {side: {} for side in SIDES}
        for handle in sorted(self.counters):
            if at := self.units[handle].hex:
                self._layer(handle).setdefault(at, []).append(handle)

    def _layer(self, handle: str) -> dict[Hex, list[str]]:
        counter = self.counters[handle]
        return (self.posts if counter.is_hq else self.stacks)[counter.side]

    def put(self, handle: str, to: Hex | None) -> None:
        unit, layer, side = self.units[handle], self._layer(handle), self.side_of(handle)
        if origin := unit.hex:
            layer[origin].remove(handle)
            if not layer[origin]:
                del layer[origin]
            if origin not in self.stacks[side] and origin != to:
                self.state.works.pop(origin, None)  # 13.4
        unit.hex = to
        if to:
            layer[to] = sorted([*layer.get(to, ()), handle])
            unit.box, unit.due = "", 0
            if self.scenario.owner[to] == side:
                self.state.captured.pop(to, None)
            else:
                self.state.captured[to] = side
        self.forget(side)

    def strip(self, handle: str) -> Unit:
        """3.3.2: off the map, with its markers back in the cup and its printed quality."""
        self.put(handle, None)
        old, side, traits = self.units[handle], self.side_of(handle), self.counters[handle].traits
        held = {"fuel": old.fuel, "ammo": old.ammo, "leader": old.leader, "radio": old.radio_out}
        self.state.snafu += [f"{side} {marker}" for marker, has in held.items() if has]
        if self.state.night == handle:
            self.state.night = ""
        self.units[handle] = new = Unit()
        new.quality = "elite" if "elite" in traits else "poor" if "poor" in traits else ""
        return new

    def side_of(self, handle: str) -> Side:
        return self.counters[handle].side

    def nation(self, handle: str) -> str:
        return self.counters[handle].nation

    def has(self, handle: str, trait: str) -> bool:
        return trait in self.counters[handle].traits

    def absent(self, handle: str) -> Illegal | None:
        unit = self.units[handle]
        if unit.hex:
            return None
        return Illegal(f"{handle} {_AWAY.get(unit.box, 'is out of the game')}")

    def at(self, handle: str) -> Hex:
        refuse(self.absent(handle))
        return self.units[handle].hex or ""

    def alive(self, handles: Iterable[str]) -> list[str]:
        return [handle for handle in handles if self.units[handle].hex]

    def troops(self, side: Side) -> list[str]:
        """The side's units on the map, without its HQs."""
        return [handle for handle in self.forces(side) if not self.counters[handle].is_hq]

    def hqs(self, side: Side) -> list[str]:
        return self.alive(self.scenario.hqs[side])

    def steps_left(self, handle: str) -> int:
        """Its size after losses, whatever its morale."""
        return self.counters[handle].size_points - self.units[handle].size_losses

    def size(self, handle: str) -> int:
        return 0 if self.units[handle].morale else self.steps_left(handle)  # 11.1, 11.2

    def control(self, at: Hex) -> Side | None:
        return self.state.captured.get(at) or self.scenario.owner.get(at)

    def at_war(self, nation: str) -> bool:
        """19.0: France stays out of a scenario that gives it no forces."""
        if nation == "FR" and self.state.france is None:
            return nation in self.scenario.nations and not self.scenario.outline.french_entry
        return nation not in self.state.departed

    def frozen(self, handle: str) -> bool:
        return not self.at_war(self.nation(handle))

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

    def note(self, rule: str, text: str, side: Side | None, **more: Any) -> None:
        """A small event, for the log and not for the channel."""
        self.record("check", rule, text, side, **more)

    def ruling(self, side: Side, topic: Topic, scopes: Iterable[str] = ()) -> tuple[str, list[str]]:
        """A standing order's option and arguments; the default where it says to ask."""
        order = self.state.standing[side].in_force.ruling(topic, scopes)
        order = topic.default if order.option == ASK else order
        return order.option, order.arguments

    def scopes(self, handles: Iterable[str], at: Hex | None = None) -> list[str]:
        """Whose standing orders apply: the units', the hex's, then their commands'.

        With no hex given, it is the one where the first unit stands.
        """
        counters = [self.counters[handle] for handle in handles]
        at = at or next((self.units[counter.handle].hex for counter in counters), None)
        above = [(c.division, c.corps, c.formation) for c in counters]
        wider = [scope for level in zip(*above, strict=True) for scope in level]
        return [scope for scope in (*(c.handle for c in counters), at, *wider) if scope]

    def standing_order(self, question: "Question") -> StandingOrder | None:
        """A question may also be put to its side by a wake call, or by a second topic."""
        insists = getattr(question, "insists", None)
        if question.topic and insists and insists(self):
            return StandingOrder(topic=question.topic.name, option=ASK)
        return super().standing_order(question)


Step = steps.Step[Game]
Question = steps.Question[Game]
Order = orders.Order[Game]
Phrase = orders.Phrase[Game]
Verb = orders.Verb[Game]


def one_unit(phrase: Phrase, able: Callable[[str], bool] = lambda _: True) -> str:
    """For an order that takes one, so that a second is not dropped without a word."""
    if len(phrase.named()) > 1:
        raise phrase.malformed("Name one unit on each line")
    return phrase.units(able)[0]
