"""Filling a form by touch, and the attack, which is the form that a touched enemy opens."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from fulda.engine.core import forms, orders
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Refusal
from fulda.engine.core.forms import ATTACKERS, TARGET, Values
from fulda.engine.core.game import Game
from fulda.engine.core.sides import Side
from fulda.engine.core.text import words_of
from fulda.engine.core.view import Table

from ..refusals import Declined
from . import checking, telling
from .standpoint import Standpoint, on_map
from .telling import Forecast, Why
from .trying import Tried, tried


@dataclass(frozen=True)
class FormName:
    id: str
    label: str
    meaning: str
    now: bool


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    hex: Hex | None


@dataclass(frozen=True)
class Slot:
    name: str
    label: str
    kind: str
    many: bool
    optional: bool
    options: list[Option] | None
    values: list[str]


@dataclass(frozen=True)
class Filled:
    id: str
    label: str
    meaning: str
    slots: list[Slot]
    next: str | None
    order: str = ""
    why: Why | None = None
    forecasts: Sequence[Forecast] = ()
    table: Table | None = None


def _meaning(game: Game, form: forms.Form) -> str:
    return game.title.verbs[form.verb].meaning


def names(point: Standpoint) -> list[FormName]:
    game, side = point.game, point.side

    def now(form: forms.Form) -> bool:
        if not point.asked or not form.timely(game, side):
            return False
        first = next((slot for slot in form.slots if not slot.optional), None)
        return not first or not first.among or any(first.among(game, side, {}))

    listed = game.title.touches.forms_in(game)
    return [FormName(form.label, form.label, _meaning(game, form), now(form)) for form in listed]


def _options(game: Game, side: Side, slot: forms.Slot, chosen: Values) -> list[Option] | None:
    found = slot.among(game, side, chosen) if slot.among else game.board.cells
    if found is game.board.cells:
        return None
    labels, counters = found if isinstance(found, Mapping) else {}, game.scenario.counters

    def option(value: str) -> Option:
        if slot.kind == "hexes":
            return Option(value, game.board.describe(value), value)
        if slot.kind == "units" and value in counters:
            label = labels.get(value) or f"{value} · {counters[value].name}"
            return Option(value, label, game.state.units[value].hex)
        return Option(value, labels.get(value) or value[:1].upper() + value[1:], None)

    return [option(value) for value in dict.fromkeys(found)]


def fill(
    game: Game,
    side: Side,
    form: forms.Form,
    given: Values,
    judge: Callable[[str], Tried],
    barred: frozenset[str] = frozenset(),
) -> Filled:
    """What an earlier slot has ruled out is dropped, and a slot with nothing to offer left out."""
    chosen: dict[str, list[str]] = {}
    slots = []
    for slot in form.slots:
        options = _options(game, side, slot, chosen)
        if options and barred and slot.label == ATTACKERS:
            options = [option for option in options if option.value not in barred]
        known = game.board.cells if options is None else {option.value for option in options}
        values = [value for value in given.get(slot.label, ()) if value in known]
        # A hex may be named twice, as for two air markers.
        values = values if slot.kind == "hexes" else list(dict.fromkeys(values))
        chosen[slot.label] = values = values if slot.many else values[-1:]
        if options != [] or not slot.optional:
            label = slot.label
            slots.append(Slot(label, label, slot.kind, slot.many, slot.optional, options, values))
    lacking = next((slot for slot in slots if not (slot.optional or slot.values)), None)
    filled = Filled(form.label, form.label, "", slots, lacking.name if lacking else None)
    if lacking:
        stuck = Why(f"There is nothing to choose for {lacking.label.lower()}")
        return replace(filled, why=stuck if lacking.options == [] else None)
    found = judge(form.spelt(chosen))
    return replace(filled, order=found.order, why=found.why, forecasts=found.forecasts)


def _find(game: Game, fits: Callable[[forms.Form], bool]) -> forms.Form:
    if not (found := next(filter(fits, game.title.touches.forms_in(game)), None)):
        raise Declined("This game has no such order.")
    return found


def form(point: Standpoint, name: str, given: Values) -> Filled:
    game = point.game
    found = _find(game, lambda each: each.label == name)
    attacking = found.verb == "attack"
    barred = checking.committed(point) if attacking else frozenset()
    filled = fill(game, point.side, found, given, lambda order: tried(point, order), barred)
    filled = replace(filled, meaning=_meaning(game, found))
    return _with_odds(point, filled) if attacking and filled.order else filled


def _with_odds(point: Standpoint, filled: Filled) -> Filled:
    """On the position shown, which the loaded dice of drafted attacks have not changed."""
    game = point.end.sandbox(point.side)
    try:
        odds = game.title.odds(game, point.side, words_of(filled.order)[1:])
    except Refusal as refusal:
        return filled if point.asked else replace(filled, why=Why.of(refusal))
    if filled.forecasts:  # They hold the moves that bring attackers up.
        arrows = [mark for each in filled.forecasts if not each.chances for mark in each.marks]
        odds = odds._replace(marks=[*arrows, *odds.marks])
    picked = {"picked_column": odds.column, "picked_row": odds.row}
    table = game.title.tables(game.scenario)["combat"].model_copy(update=picked)
    return replace(filled, forecasts=telling.forecasts(game, {filled.order: odds}), table=table)


def attack(point: Standpoint, target: Hex, given: Values | None) -> Filled:
    """With nothing given, by those that an `attack` on the hex alone would use."""
    on_map(point, [target], [])
    game = point.end.sandbox(point.side)
    found = _find(game, lambda each: each.verb == "attack")
    whole = orders.Forecast()
    if given is None:
        with suppress(Refusal):
            whole = game.title.odds(game, point.side, [target])
        given = {ATTACKERS: whole.units}
    filled = form(point, found.label, {**given, TARGET: [target]})
    stuck = any(slot.name == filled.next and not slot.options for slot in filled.slots)
    if stuck or filled.next == TARGET:
        why = tried(point, f"attack {target}").why or filled.why
        if why and whole.odds and stuck and why.hint:
            # A phase with no attack in it is passed, so the order was refused for coming too late.
            why = Why("No unit is in place to attack it")
        if why and whole.odds and not why.hint:
            why = replace(why, hint=f"Units could move up and make it {whole.odds}.")
        return replace(filled, why=why)
    if any(
        slot.label == ATTACKERS and set(slot.values) == set(whole.units) for slot in filled.slots
    ):
        filled = replace(
            filled, forecasts=[replace(f, remark=whole.remark) for f in filled.forecasts]
        )
    return filled
