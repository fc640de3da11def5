"""A side's private standing orders."""

from dataclasses import dataclass

from fulda.engine.core.game import Game
from fulda.engine.core.sheets import standing_orders
from fulda.engine.core.standing import OrderBook, Topic

from .visit import Player, Visit


@dataclass(frozen=True)
class Book:
    orders: OrderBook
    """As last filed."""
    groups: dict[str, list[Topic]]
    described: list[str]


def _desk(visit: Visit) -> tuple[Player, Game]:
    """In the lobby, a game as it would start stands in for the one to come."""
    match, player = visit.unfinished, visit.seated
    if match.record.state or not player:
        return visit.player, match.game
    terms = match.record.terms
    game = match.scenario.title.new_game(match.scenario, "", terms.options, terms.preset)
    if filed := match.record.seats[player.side][0].standing:
        game.state.standing[player.side].in_force = filed
    return player, game


def book(visit: Visit, group: str = "") -> Book:
    visit.require("standing")
    player, game = _desk(visit)
    described = standing_orders.describe(game, player.side, group)
    return Book(game.state.standing[player.side].latest, standing_orders.groups(game), described)


def amend(visit: Visit, text: str) -> bool:
    """False if the change waits for the side's next sitting."""
    visit.require("standing (change)")
    player, game = _desk(visit)
    record, standing = player.match.record, game.state.standing[player.side]
    standing_orders.amend(game, player.side, text)
    # Someone whose sitting was passed may still make the changes that they could have made in it.
    if player.seat.player in record.spare_dones or not record.state:
        standing.thaw()
    if record.state:
        # Not `flow.moved`: the other side must see no trace, not even a stale stamp.
        record.state = game.state.dump()
    else:
        player.seat.standing = standing.in_force
    return standing.filed is None
