"""A side's private standing orders."""

from dataclasses import dataclass

from fulda.engine.core.sheets import standing_orders
from fulda.engine.core.standing import OrderBook, Topic

from .visit import Visit


@dataclass(frozen=True)
class Book:
    orders: OrderBook
    """As last filed."""
    groups: dict[str, list[Topic]]
    described: list[str]


def book(visit: Visit, group: str = "") -> Book:
    player = visit.player_for("standing")
    game, side = player.game, player.side
    described = standing_orders.describe(game, side, group)
    return Book(game.state.standing[side].latest, standing_orders.groups(game), described)


def amend(visit: Visit, text: str) -> bool:
    """False if the change waits for the side's next sitting."""
    player = visit.player_for("standing (change)")
    now = standing_orders.amend(player.game, player.side, text)
    # Not `flow.moved`: the other side must see no trace, not even a stale stamp.
    player.match.record.state = player.game.state.dump()
    return now
