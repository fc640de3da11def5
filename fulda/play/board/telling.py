"""Refusals, forecasts and events, as the board shows them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from fulda.engine.core import orders
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Refusal
from fulda.engine.core.events import Event, Modifier
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Mark


@dataclass(frozen=True)
class Why:
    reason: str
    rule: str = ""
    hint: str = ""

    @classmethod
    def of(cls, refusal: Refusal | None) -> Self | None:
        return cls(refusal.reason, refusal.rule, refusal.hint) if refusal else None


@dataclass(frozen=True)
class Shift:
    name: str
    rule: str
    shift: int
    figure: str


def _shifts(game: Game, modifiers: Iterable[Modifier]) -> list[Shift]:
    written = game.title.touches.shift
    return [Shift(*each, written(each.shift) if each.shift else "") for each in modifiers]


@dataclass(frozen=True)
class Forecast:
    order: str
    text: str
    marks: list[Mark]
    chances: dict[str, float]
    tones: Mapping[str, str]
    meanings: dict[str, str]
    odds: str
    strengths: list[str]
    shifts: list[Shift]
    units: list[str]
    remark: str


def forecasts(game: Game, found: Mapping[str, orders.Forecast]) -> list[Forecast]:
    touches = game.title.touches
    return [
        Forecast(
            order,
            each.text,
            list(each.marks),
            dict(each.chances),
            touches.tones(game, each.chances) if each.chances else {},
            {result: touches.meaning(result) for result in each.chances},
            each.odds,
            list(each.strengths),
            _shifts(game, each.modifiers),
            list(each.units),
            each.remark,
        )
        for order, each in found.items()
    ]


@dataclass(frozen=True)
class Fought:
    result: str
    meaning: str
    odds: str
    strengths: list[str]
    sum: str
    chances: dict[str, float]
    shifts: list[Shift]
    dice: list[int]


@dataclass(frozen=True)
class Entry:
    text: str
    rule: str = ""
    side: Side | None = None
    kind: str = ""
    at: Hex | None = None
    battle: Fought | None = None


def entry(game: Game, event: Event) -> Entry:
    fought = None
    if battle := event.battle:
        fought = Fought(
            battle.result,
            game.title.touches.meaning(battle.result),
            battle.odds or "",
            list(battle.strengths or ()),
            battle.sum,
            battle.chances,
            _shifts(game, battle.modifiers),
            [roll.value for roll in event.rolls],
        )
    return Entry(event.text, event.rule, event.side, event.kind, event.at, fought)


def marks(events: Iterable[Event]) -> list[Mark]:
    return [event.mark for event in events if event.mark]
