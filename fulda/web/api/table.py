"""Each route's name, the body that it takes, and what answers it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from fulda.play import choices, drafts
from fulda.play.board import acts, filling, ground, moving, offering, records, standing
from fulda.play.board.acts import Acted
from fulda.play.board.sandbox import Sandbox
from fulda.play.board.standpoint import Standpoint, standpoint
from fulda.play.visit import Visit

from . import bodies, sketching

B = TypeVar("B", bound=bodies.Look)
T = TypeVar("T")
Row = tuple[type[bodies.Look], Callable[[Visit, Any], T]]


def _row(body: type[B], answer: Callable[[Visit, B], T]) -> Row[T]:
    return body, answer


def _seen(body: type[B], answer: Callable[[Standpoint, B], object]) -> Row[object]:
    return _row(body, lambda visit, sent: answer(standpoint(visit, sent.sandbox), sent))


def _edit(body: type[B], change: Callable[[Visit, B], None]) -> Row[Acted]:
    def edited(visit: Visit, sent: B) -> Acted:
        change(visit, sent)
        return Acted()

    return body, edited


def _form(visit: Visit, sent: bodies.Form) -> filling.Filled:
    if sent.id.startswith(standing.PREFIX):
        return standing.form(visit, sent.id, sent.values)
    return filling.form(standpoint(visit, sent.sandbox), sent.id, sent.values)


LOOKS: dict[str, Row[object]] = {
    "state": _row(bodies.Look, lambda v, b: sketching.present(v, b.sandbox)),
    "hex": _seen(bodies.Hex, lambda p, b: ground.facts(p, b.hex)),
    "layer": _seen(bodies.Layer, lambda p, b: {"shadings": ground.layer(p, b.name, b.units)}),
    "reach": _seen(bodies.Reach, lambda p, b: moving.reach(p, b.units)),
    "route": _seen(bodies.Route, lambda p, b: moving.route(p, b.units, b.to, b.via, b.toward)),
    "attack": _seen(bodies.Attack, lambda p, b: filling.attack(p, b.hex, b.values)),
    "offers": _row(
        bodies.Picks, lambda v, b: offering.offers(v, standpoint(v, b.sandbox), b.picks)
    ),
    "form": _row(bodies.Form, _form),
    "standing": _row(bodies.Look, lambda v, _: standing.choices(v)),
    "timeline": _row(bodies.Look, lambda v, _: records.stops(v)),
    "past": _row(bodies.Past, lambda v, b: sketching.past(v, b.stop)),
    "log": _row(bodies.Log, lambda v, b: records.log_part(v, b.part)),
    "tables": _row(bodies.Look, lambda v, _: records.tables(v)),
    "rule": _row(bodies.Rule, lambda v, b: records.rules(v, b.rule)),
}

ACTS: dict[str, Row[Acted]] = {
    "order": _row(bodies.Order, lambda v, b: (acts.give if b.now else acts.draft)(v, b.text)),
    "change": _edit(bodies.Change, lambda v, b: drafts.change(v, b.number, b.text)),
    "reorder": _edit(bodies.Reorder, lambda v, b: drafts.reorder(v, b.number, b.to)),
    "write": _edit(bodies.Write, lambda v, b: drafts.write(v, b.text)),
    "clear": _edit(bodies.Act, lambda v, _: drafts.clear(v)),
    "restore": _edit(bodies.Act, lambda v, _: drafts.restore(v)),
    "attend": _edit(bodies.Attend, lambda v, b: choices.attend(v, b.front)),
    "mend": _row(bodies.Act, lambda v, _: acts.mend(v)),
    "suggest": _row(bodies.Suggest, lambda v, b: acts.suggest(v, b.toward, b.plan)),
    "run": _row(bodies.Act, lambda v, _: acts.run(v)),
    "undo": _row(bodies.Undo, lambda v, b: acts.undo(v, b.count)),
    "done": _row(bodies.Done, lambda v, b: acts.done(v, b.anyway)),
    "auto": _row(bodies.Auto, lambda v, b: acts.auto(v, b.level)),
    "debrief": _row(bodies.Act, lambda v, _: acts.debrief(v)),
    "file": _row(bodies.Write, lambda v, b: acts.file(v, b.text)),
    "keep": _row(bodies.Keep, lambda v, b: acts.keep(v, b.sandbox)),
}

TRIALS: dict[str, Callable[[Visit, Sandbox, Any], tuple[Acted, Sandbox]]] = {
    "order": lambda v, s, b: acts.try_out(v, s, b.text),
    "done": lambda v, s, _: acts.try_out(v, s, "done"),
    "undo": lambda _, s, b: (Acted("undone"), replace(s, lines=s.lines[: -b.count])),
}
"""The acts that a sandbox takes, with the sandbox that they leave."""
