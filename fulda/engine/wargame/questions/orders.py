"""Orders that differ only in their verb, and the readers of their words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ...core.board import Hex
from ...core.errors import Refusal, refuse
from ...core.orders import Order, Phrase
from .base import P

ROUTE = {"to": ("to", "into"), "via": ("via", "through")}
"""The clauses that say where units go."""


def bare(order: Callable[[], Order[P]]) -> Callable[[Phrase[P]], Order[P]]:
    """The reader of a verb that takes no more words."""

    def read(phrase: Phrase[P]) -> Order[P]:
        phrase.nothing_more()
        return order()

    return read


def yes_or_no(phrase: Phrase[Any]) -> bool:
    """The bare verb means yes."""
    refused = phrase.flag("no", "none", "not")
    if not refused:
        phrase.flag("yes")
    phrase.nothing_more()
    return not refused


def one_unit(phrase: Phrase[Any], able: Callable[[str], bool] = lambda _: True) -> str:
    """For an order that takes one, so that a second is not dropped without a word."""
    if len(phrase.named()) > 1:
        raise phrase.malformed("Name one unit on each line")
    return phrase.units(able)[0]


def read_route(
    phrase: Phrase[P], clauses: Mapping[str, Phrase[P]], able: Callable[[str], bool]
) -> tuple[list[str], tuple[Hex, ...], list[Hex]]:
    """The units, their goal and the hexes on the way, which `A to B to C` also spells out."""
    to, via = clauses.get("to"), clauses["via"].hexes() if "via" in clauses else []
    if to and not via and len(stops := [to.ground(stop) for stop in to.named()]) > 1:
        return phrase.units(able), stops[-1], [stop[0] for stop in stops[:-1]]
    return *phrase.units_and_spot(able, to), via


def first_open(place: Sequence[Hex], objection: Callable[[Hex], Refusal | None]) -> Hex:
    """The first of a place's hexes that will do. With none, the first one's objection is raised."""
    at = next((at for at in place if not objection(at)), place[0])
    refuse(objection(at))
    return at


@dataclass
class YesOrNo(Order[P]):
    wanted: bool

    def __str__(self) -> str:
        return f"{self.kind} {'yes' if self.wanted else 'no'}"


@dataclass
class OnUnits(Order[P]):
    """The verb, then units."""

    units: list[str]

    nobody: ClassVar[str] = ""
    """The word for no units, if the order has one."""

    def __str__(self) -> str:
        return f"{self.kind} {' '.join(self.units) or self.nobody}".strip()

    @classmethod
    def read(cls, phrase: Phrase[P]) -> Self:
        return cls([] if cls.nobody and phrase.flag(cls.nobody) else phrase.units())
