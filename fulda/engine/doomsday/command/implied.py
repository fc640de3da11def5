"""The activation that a line takes for granted when it orders units that are not active."""

from collections.abc import Sequence
from contextlib import suppress

from ...core.errors import Refusal
from ...core.orders import Order, parse
from ...core.sides import Side
from ...core.text import Line, fold
from ..combat.assault import Assault
from ..combat.declaring import Declare
from ..game import Doomsday, refuse
from ..logistics import supply
from ..movement import legs
from ..movement.segments import Segment
from ..state import Activation, Leg
from . import readiness
from .activation import Manoeuvre
from .headquarters import HqSegment
from .phase import Command

_KINDS = ("move", "attack", "detach", "refit", "relocate")
_FURTHEST = 15
"""Hexes from which an attack can be made: 5 MP on an autobahn, less a Meeting Engagement."""


def _units(order: Order) -> list[str]:
    return list(getattr(order, "units", None) or filter(None, [getattr(order, "unit", "")]))


def suppose_active(sandbox: Doomsday, side: Side, units: Sequence[str]) -> None:
    state = sandbox.state
    state.activation, state.attacks = Activation(units=list(units)), []
    allowance = legs.ALLOWANCES["initial"]
    state.legs = [Leg(kind="initial", side=side, units=list(units), allowance=allowance)]
    for handle in units:
        sandbox.units[handle].mode = ""


def attackers(sandbox: Doomsday, assault: Assault) -> list[str]:
    """Those that would take part, the declarer first; if none can, those that were ordered."""
    near = [
        handle
        for handle in sandbox.alive(assault.units)
        if sandbox.board.distance(sandbox.at(handle), assault.target) <= _FURTHEST
    ]
    assault.units = assault.named or near or assault.units
    with suppress(Refusal):
        for order in assault.expand(sandbox):
            if isinstance(order, Declare):
                return [order.attack.declarer, *order.attack.wishes.joining]
    return assault.units


def taken(game: Doomsday, hq: str, units: Sequence[str]) -> list[str]:
    """As many as the HQ can activate: the first, then Cadres, which make room for their units."""
    chosen: list[str] = []
    for handle in sorted(units, key=lambda h: (h != units[0], game.counters[h].kind != "cadre")):
        chosen += [] if readiness.illegal(game, hq, [*chosen, handle]) else [handle]
    return chosen


def commander(game: Doomsday, units: Sequence[str]) -> str | None:
    """The first unit's own HQ, unless another takes more of them; an army group before others."""

    def rank(hq: str) -> tuple[int, bool, bool]:
        own, group = game.counters[units[0]].corps == hq, game.counters[hq].kind == "army-group"
        return len(taken(game, hq, units)), own, group

    ready = readiness.ready_hqs(game, game.side_of(units[0]))
    able = [hq for hq in ready if game.commands(hq) and not readiness.beyond(game, hq, units[0])]
    return max(able, key=rank, default=None)


class _Reading:
    """A sheet's lines, read as if every unit that could be activated were."""

    def __init__(self, game: Doomsday, side: Side) -> None:
        self.game, self.side, self.supposed = game, side, game.sandbox(side)
        ready = [h for h in game.troops(side) if not game.units[h].spent and not game.frozen(h)]
        suppose_active(self.supposed, side, [h for h in ready if game.commands(h)])

    def ordered(self, line: Line) -> list[str]:
        """Nobody, if the line is not for units."""
        with suppress(Refusal):
            if parse(self.game, self.side, line.words).kind in _KINDS:
                order = parse(self.supposed, self.side, line.words)
                if isinstance(order, Assault):
                    return attackers(self.supposed, order)
                return _units(order)
        return []

    def target(self, line: Line) -> str:
        return str(getattr(parse(self.supposed, self.side, line.words), "target", ""))

    def open_ended(self, line: Line) -> bool:
        """An attack that names no units uses all that are active, so it must have its own."""
        return bool(self.target(line)) and not {"with", "from"} & set(map(fold, line.words))

    def activation(self, lines: Sequence[Line]) -> str | None:
        game = self.game
        if not (units := self.ordered(lines[0])):
            return None
        lead = units[0]
        if game.counters[lead].is_hq:
            refuse(readiness.unready(game, lead))
            return f"activate {lead} only"
        if game.units[lead].out_of_contact:
            return f"activate {lead}"
        refuse(readiness.unready(game, lead))
        if not (hq := commander(game, units)):
            own = game.counters[lead].corps or next(iter(game.hqs(self.side)), "")
            refuse(readiness.illegal(game, own, [lead]) if own else None)
            return None
        chosen, typed = taken(game, hq, units), set(map(fold, lines[0].words))
        if left := [h for h in units if h not in chosen and fold(h) in typed]:
            refuse(readiness.illegal(game, hq, [*chosen, *left]))
        targets = [self.target(lines[0])]
        for line in () if self.open_ended(lines[0]) else lines[1:]:
            if not (more := self.ordered(line)) or self.open_ended(line):
                break
            wider, target = list(dict.fromkeys([*chosen, *more])), self.target(line)
            if (target and target in targets) or readiness.illegal(game, hq, wider):
                break
            chosen, targets = wider, [*targets, target]
        return f"activate {hq} with {' '.join(chosen)} only"


def _unused(game: Doomsday, segment: Manoeuvre) -> set[str]:
    helping = {handle for attack in game.state.attacks for handle in attack.wishes.joining}
    return set(segment.idle(game)) - helping - set(game.activation.engaged)


def taken_for_granted(game: Doomsday, order: Order, lines: Sequence[Line]) -> list[str] | None:
    question = game.question
    if order.kind not in _KINDS or not question or question.side != game.state.phasing:
        return None
    if isinstance(question, Command):
        line = _Reading(game, question.side).activation(lines)
        return [line] if line else None
    if not isinstance(question, Segment) or any(not legs.halted(game, h) for h in _units(order)):
        return None
    # An active unit that has done nothing would lose its move, which a slip must not cost.
    if isinstance(question, Manoeuvre) and _unused(game, question):
        return None
    units, hq = _Reading(game, question.side).ordered(lines[0]), game.activation.hq
    if not units or game.units[units[0]].spent or not game.units[units[0]].hex:
        return None
    lead = units[0]
    if game.counters[lead].is_hq or game.units[lead].out_of_contact or commander(game, units):
        return []
    if not hq or supply.cannot_refresh(game, hq) or readiness.beyond(game, hq, lead):
        return None
    return ["refresh"] * isinstance(question, HqSegment)


def rounding_off(game: Doomsday) -> str:
    return "resolve" * bool(game.state.attacks and isinstance(game.question, Segment))
