"""The activation that a line takes for granted when it orders units that are not active."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from fulda.engine.core.errors import Illegal, Refusal, refuse
from fulda.engine.core.orders import parse
from fulda.engine.core.sides import Side
from fulda.engine.core.text import Line, fold, listed
from fulda.engine.wargame.questions.advance import as_many_as_fit

from ...game import Game, Order
from .. import topics
from ..combat import declaring
from ..combat.assault import Assault
from ..logistics import supply
from ..movement import legs
from ..movement.moves import Move
from ..movement.segments import Segment
from . import readiness, supposing
from .activation import Activate, Manoeuvre
from .headquarters import HqSegment
from .phase import Command
from .reserves import THRIFT

KINDS = ("move", "attack", "detach", "refit", "relocate")


def _units(order: Order) -> list[str]:
    return list(getattr(order, "units", None) or filter(None, [getattr(order, "unit", "")]))


def _taken(game: Game, hq: str, units: Sequence[str]) -> list[str]:
    """As many as the HQ can activate: the first, then Cadres, which make room for their units."""
    queue = sorted(units, key=lambda h: (h != units[0], game.counters[h].kind != "cadre"))
    return as_many_as_fit(queue, lambda chosen: not readiness.illegal(game, hq, chosen))


def _commander(game: Game, units: Sequence[str]) -> str | None:
    """The first unit's own HQ, unless another takes more of them; an army group before others."""

    def rank(hq: str) -> tuple[int, bool, bool]:
        own, group = game.counters[units[0]].corps == hq, game.counters[hq].kind == "army-group"
        return len(_taken(game, hq, units)), own, group

    ready = readiness.ready_hqs(game, game.side_of(units[0]))
    able = [hq for hq in ready if game.commands(hq) and not readiness.beyond(game, hq, units[0])]
    return max(able, key=rank, default=None)


def led(game: Game, units: Sequence[str]) -> bool:
    """Whether one activation could hold them all."""
    hq = _commander(game, units)
    return bool(hq and len(_taken(game, hq, units)) == len(units))


def _unled(game: Game, handle: str) -> Illegal:
    own = game.counters[handle].corps
    why = readiness.illegal(game, own, [handle]) if own in game.counters else None
    reason = f"No Fresh HQ can activate {handle}" + (f": {why.reason}" if why else "")
    return Illegal(reason, "7.2", "`map command` shows where your HQs can.")


class _Reading:
    """A sheet's lines, read as if every unit that could be activated were."""

    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side, self.supposed = game, side, game.sandbox(side)
        self.ready = supposing.ready(game, side)

    def order(self, line: Line) -> Order:
        supposing.activate(self.supposed, self.side, self.ready)
        return parse(self.supposed, self.side, line.words)

    def ordered(self, line: Line) -> list[str]:
        """The units that the line needs, or a refusal if it would fail even with them active."""
        game, order = self.game, self.order(line)
        if order.kind not in KINDS or not (units := _units(order)):
            return []
        lead = units[0]
        if lead not in self.ready and game.counters[lead].is_hq:
            return [lead]
        if not game.units[lead].out_of_contact:
            refuse(readiness.unready(game, lead))
        if morale := game.units[lead].morale:
            raise Illegal(
                f"{lead} is {morale.capitalize()}, so an activation only rallies it",
                "11.2" if morale == "routed" else "11.1",
                f"`activate {lead}` does that.",
            )
        if isinstance(order, Assault):
            return supposing.attackers(
                self.supposed, order, self.open_ended(line), partial(led, game)
            )
        if isinstance(order, Move):
            for single in order.expand(self.supposed):
                assert isinstance(single, Move)
                single.plan(self.supposed)
        return units

    def measured(self, line: Line) -> bool:
        """An attack at stated odds is reckoned with its own units, so shares no activation."""
        return bool(getattr(self.order(line), "measure", None))

    def target(self, line: Line) -> str:
        return str(getattr(self.order(line), "target", ""))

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
        if not (hq := _commander(game, units)):
            raise _unled(game, lead)
        chosen, typed = _taken(game, hq, units), set(map(fold, lines[0].words))
        if left := [h for h in units if h not in chosen and fold(h) in typed]:
            refuse(readiness.illegal(game, hq, [*chosen, *left]))
        if not (self.open_ended(lines[0]) or self.measured(lines[0])):
            chosen = self._widened(hq, chosen, lines)
        return f"activate {hq} with {' '.join(chosen)} only"

    def _widened(self, hq: str, chosen: list[str], lines: Sequence[Line]) -> list[str]:
        """The lines that follow share the activation for as long as the HQ can take them."""
        targets = [self.target(lines[0])]
        with suppress(Refusal):
            for line in lines[1:]:
                if parse(self.game, self.side, line.words).kind not in KINDS:
                    break
                order = self.order(line)
                going_on = isinstance(order, Move) and set(order.units) <= set(chosen)
                more = chosen if going_on else self.ordered(line)
                wider, target = list(dict.fromkeys([*chosen, *more])), self.target(line)
                apart = self.open_ended(line) or self.measured(line)
                if not more or apart or (target and target in targets):
                    break
                refuse(readiness.illegal(self.game, hq, wider))
                chosen, targets = wider, [*targets, target]
        return chosen


def continues(game: Game, order: Order, segment: Segment, trusted: bool) -> bool:
    """Whether the order is for the activation in hand."""
    if not isinstance(order, Assault):
        return any(not legs.halted(game, handle) for handle in _units(order))
    if not isinstance(segment, Manoeuvre):
        return False
    if order.named:
        return not legs.halted(game, order.named[0])
    with suppress(Refusal):
        return bool(order.orders(game))
    idle = [] if trusted else segment.idle(game)
    return any(h in idle and not declaring.cannot_declare(game, h) for h in order.units)


def unused(game: Game) -> list[str]:
    """The units that could move in this segment, and have been given nothing to do."""
    if not (leg := game.leg) or (leg.kind == "initial" and game.activation.goal):
        return []
    helping = {handle for attack in game.state.attacks for handle in attack.wishes.joining}
    busy = {*helping, *game.activation.engaged, *game.scenario.hqs[leg.side]}
    return [h for h in leg.units if not (h in busy or leg.used.get(h) or legs.halted(game, h))]


def _wasted(game: Game, segment: Segment) -> Illegal | None:
    """An active unit that has done nothing would lose its move, which a slip must not cost."""
    if not isinstance(segment, Manoeuvre) or not (idle := unused(game)):
        return None
    return Illegal(
        f"That needs a new activation, and this one has yet to use {listed(idle)}",
        "7.1",
        "Put `next` first to end it.",
    )


def _worth_refreshing(game: Game) -> bool:
    """A Spent HQ strands its Fresh units, and would cost as much to refresh next turn (9.2)."""
    hq = game.activation.hq
    if not hq or supply.cannot_refresh(game, hq):
        return False
    side = game.side_of(hq)
    option = game.ruling(side, topics.REFRESH, game.scopes([hq])).option
    left = game.stores[side].supply - supply.refresh_cost(game, hq)
    waiting = any(game.counters[h].corps == hq for h in readiness.candidates(game, hq))
    return waiting and (option == "always" or (option == "thrifty" and left >= THRIFT))


def _refreshing(game: Game, side: Side, line: Line) -> list[str] | None:
    """How the HQ's segment closes, if the line is for a new activation."""
    units, hq = _Reading(game, side).ordered(line), game.activation.hq
    if not units:
        return None
    lead = units[0]
    able = game.counters[lead].is_hq or game.units[lead].out_of_contact or _commander(game, units)
    if not able and (supply.cannot_refresh(game, hq) or readiness.beyond(game, hq, lead)):
        raise _unled(game, lead)
    return ["refresh"] if not able or _worth_refreshing(game) else []


def taken_for_granted(
    game: Game, order: Order, lines: Sequence[Line], trusted: bool
) -> list[str] | None:
    """Orders that must come before this one, whose line is the first of those left.

    They close a minor question, and are simply carried out at any other. `trusted` says that
    this sheet has itself led to the open question in that way, with no line skipped.
    """
    question = game.question
    if not question or question.side != game.state.phasing:
        return None
    if isinstance(order, Activate) and order.goal and isinstance(question, HqSegment):
        return ["refresh"] if _worth_refreshing(game) else None
    if order.kind not in KINDS:
        return None
    if isinstance(question, Command):
        line = _Reading(game, question.side).activation(lines)
        return [line] if line else None
    if not isinstance(question, Segment) or continues(game, order, question, trusted):
        return None
    named = order.named[:1] if isinstance(order, Assault) else _units(order)
    if named and set(named) <= {*game.activation.units, game.activation.hq}:
        return None
    if isinstance(question, HqSegment):
        return _refreshing(game, question.side, lines[0])
    refuse(None if trusted else _wasted(game, question))
    return []
