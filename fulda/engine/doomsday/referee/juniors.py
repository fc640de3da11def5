"""What a teammate who is not the senior commander may not touch.

`Phrase.units` already refuses a teammate's unit by name. These are the orders that name none.
"""

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.text import listed

from ..game import Game, Order
from ..rules.air.allocation import Fly
from ..rules.air.missiles import Missile
from ..rules.command import implied
from ..rules.command.activation import Manoeuvre
from ..rules.command.headquarters import HqSegment, Refresh
from ..rules.command.plans import Drop
from ..rules.command.reserves import Release, ReserveMovement
from ..rules.logistics.purchases import Buy
from ..rules.logistics.replacements import Transfer
from ..rules.movement.segments import Segment
from ..rules.politics.commanders import Relieve
from ..rules.questions import Interruption


def _senior(does: str) -> Illegal:
    return Illegal(f"Only your side's senior commander {does}")


def _others(game: Game, handles: list[str]) -> Illegal | None:
    if others := [handle for handle in handles if not game.commands(handle)]:
        return Illegal(f"That concerns {listed(others)}, not under your command")
    return None


def _planned(game: Game, side: Side, number: int | None) -> list[str]:
    """The pieces in one plan, or in all."""
    plans = enumerate(game.state.plans.get(side, ()), 1)
    return [h for n, plan in plans if number in (None, n) for h in (*plan.units, plan.hq) if h]


def _cut_short(game: Game, segment: Segment, order: Order) -> Illegal | None:
    """Ending a teammate's activation must not cost it a move or the say in a combat."""
    if implied.continues(game, order, segment, True):
        return None
    moving = isinstance(segment, Manoeuvre | ReserveMovement)
    waiting = [a.declarer for a in game.state.attacks if segment.side == game.state.phasing]
    waiting += implied.unused(game) if moving else []
    if others := [handle for handle in waiting if not game.commands(handle)]:
        hint = "Their commander or the senior commander ends it with `next` or `resolve`."
        return Illegal(f"A teammate's activation of {listed(others)} is under way", "7.0", hint)
    return None


def _answering(game: Game, question: object, order: Order) -> Illegal | None:
    if isinstance(question, Segment):
        return _cut_short(game, question, order)
    if isinstance(question, Interruption) and order.kind in ("choose", "commit", "lose", "occupy"):
        units = list(question.concerns(game))
        return _others(game, units) if units else _senior("answers this")
    return None


def trespass(game: Game, order: Order) -> Illegal | None:
    if game.commanded is None or not (question := game.question):
        return None
    match order:
        case Drop():
            return _others(game, _planned(game, order.side, order.number))
        case Fly() | Missile() | Relieve() | Buy(unit=""):
            return _senior("gives orders for the whole side")
        case Release(chosen=None):
            return _senior("passes up a reserve move")
        case Release(plan=int(number)):
            return _others(game, _planned(game, question.side, number))
        case Transfer():
            return _others(game, [game.counters[order.unit].division or order.unit])
        case Refresh(hq="") if isinstance(question, HqSegment):
            return _others(game, [game.activation.hq])
    return None if order.anytime else _answering(game, question, order)
