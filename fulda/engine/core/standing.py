"""Standing orders: what a side's answer is when it is not there to give one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

Preset = Literal["fast", "standard", "live"]
PRESETS: dict[Preset, str] = {
    "fast": "never waits for you out of turn",
    "standard": "asks you about the weighty choices only",
    "live": "asks you everything",
}
ASK = "ask"


class Option(NamedTuple):
    meaning: str
    takes: Literal["", "hexes", "units", "number", "words"] = ""
    words: tuple[str, ...] = ()
    """With `words`, those that it takes, in any order and each with a number if need be."""
    counted: bool = False
    """Those numbers mean something."""


@dataclass(frozen=True)
class Topic:
    """A kind of decision that a standing order can make."""

    name: str
    about: str
    options: Mapping[str, Option]
    """The first is the default."""
    weighty: bool = False
    """Asked under the `standard` preset."""
    scoped: bool = False
    """Can be set for a formation, a unit or a hex."""
    askable: bool = True
    """False where there is no question that could be put."""
    group: str = ""
    """One word, in a title with too many topics to show at once."""

    @property
    def answers(self) -> list[str]:
        return [*self.options, ASK] if self.askable else list(self.options)

    @property
    def default(self) -> "StandingOrder":
        return StandingOrder(topic=self.name, option=next(iter(self.options)))

    def ruling(self, order: "StandingOrder | None" = None) -> "Ruling":
        """The order's choice; the default where it makes none."""
        if not order or order.option == ASK:
            return Ruling(next(iter(self.options)))
        return Ruling(order.option, order.arguments)


class Ruling(NamedTuple):
    """What a standing order has chosen. Empty for a question that has no topic."""

    option: str = ""
    arguments: Sequence[str] = ()

    @property
    def number(self) -> int:
        """The one that the option takes, or 0."""
        return int(self.arguments[0]) if self.arguments else 0


class StandingOrder(BaseModel):
    topic: str
    option: str
    arguments: list[str] = Field(default_factory=list)
    scope: str = ""
    """A unit's or formation's handle, or a hex; empty for the whole side."""

    def __str__(self) -> str:
        scope = f" for {self.scope}" if self.scope else ""
        return " ".join([self.topic, self.option, *self.arguments]) + scope


class OrderBook(BaseModel):
    preset: Preset = "standard"
    orders: list[StandingOrder] = Field(default_factory=list)

    def applying(self, topic: Topic, scopes: Iterable[str] = ()) -> StandingOrder:
        """The order that applies, from the narrowest scope that has one. It may be `ASK`."""
        on_topic = {order.scope: order for order in self.orders if order.topic == topic.name}
        for scope in (*scopes, ""):
            if scope in on_topic:
                return on_topic[scope]
        asks = self.preset == "live" or (self.preset == "standard" and topic.weighty)
        if asks and topic.askable:
            return StandingOrder(topic=topic.name, option=ASK)
        return topic.default

    def drop(self, topic: str, scope: str) -> None:
        self.orders = [o for o in self.orders if (o.topic, o.scope) != (topic, scope)]

    def file(self, order: StandingOrder) -> None:
        self.drop(order.topic, order.scope)
        self.orders.append(order)


class Standing(BaseModel):
    """A side's book, frozen while the enemy plays so that it cannot react to what it sees."""

    in_force: OrderBook = Field(default_factory=OrderBook)
    filed: OrderBook | None = None
    """Changes that wait for the side's next sitting."""

    @property
    def latest(self) -> OrderBook:
        return self.filed or self.in_force

    def thaw(self) -> None:
        self.in_force, self.filed = self.latest, None
