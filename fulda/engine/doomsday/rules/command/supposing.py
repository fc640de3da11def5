"""What units could do if they were active, for `odds` and for lines that activate them."""

from collections.abc import Callable, Sequence

from fulda.engine.core.errors import Illegal, Refusal, Withheld
from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from ...state import Activation, Leg
from ..combat.assault import Assault
from ..combat.declaring import Declare
from ..movement import legs

FURTHEST = 15
"""Hexes from which an attack can be made: 5 MP on an autobahn, less a Meeting Engagement."""


def ready(game: Game, side: Side) -> list[str]:
    """Those that an activation would let move. Out of its phase, a side's will have refreshed."""
    now = game.state.phasing == side
    return [
        handle
        for handle in game.troops(side)
        if not (now and game.units[handle].spent)
        and not (game.units[handle].morale or game.frozen(handle))
        and game.commands(handle)
    ]


def activate(sandbox: Game, side: Side, units: Sequence[str]) -> None:
    state = sandbox.state
    state.activation, state.attacks = Activation(units=list(units)), []
    allowance = legs.ALLOWANCES["initial"]
    state.legs = [Leg(kind="initial", side=side, units=list(units), allowance=allowance)]
    for handle in units:
        sandbox.change(handle, mode="")


def attackers(
    sandbox: Game,
    assault: Assault,
    open_ended: bool,
    allowed: Callable[[Sequence[str]], bool] | None = None,
) -> list[str]:
    """Those that the attack needs, the declarer first. Refused if it cannot be made."""
    board, target = sandbox.board, assault.target
    if not assault.named:
        near = [
            handle
            for handle in assault.units
            if not legs.halted(sandbox, handle)
            and board.distance(sandbox.at(handle), target) <= FURTHEST
            and not (open_ended and (not sandbox.size(handle) or _cut_off(sandbox, handle)))
        ]
        assault.units = near or assault.units[:1]
    try:
        orders = assault.orders(sandbox, allowed)
    except Withheld:
        raise
    except Refusal as refusal:
        if assault.named or target not in sandbox.stacks[enemy_of(assault.side)]:
            raise
        reason = f"No Fresh unit{' of those' if not open_ended else ''} can attack"
        raise Illegal(f"{reason} {board.describe(target)}", hint=str(refusal)) from None
    (attack,) = (order.attack for order in orders if isinstance(order, Declare))
    units = [attack.declarer, *attack.wishes.joining]
    return _enough(sandbox, assault, units) if open_ended and not assault.measure else units


def _cut_off(game: Game, handle: str) -> bool:
    return game.units[handle].out_of_contact


def _enough(game: Game, assault: Assault, units: Sequence[str]) -> list[str]:
    """7.7.4.1: neighbours join without being Spent, and size past the best ratio is wasted."""
    ring, enemy = game.scenario.country[assault.target], game.stacks[enemy_of(assault.side)]
    against = sum(game.size(h) for at in (assault.target, *ring) for h in enemy.get(at, ()))
    best = max(row.attacker / row.defender for row in game.charts.ratios)
    chosen, *others = units
    needed = [chosen]
    size = game.size(chosen) + sum(game.size(h) for h in others if game.at(h) in ring)
    for handle in others:
        if game.at(handle) not in ring and size < best * against:
            needed.append(handle)
            size += game.size(handle)
    return needed
