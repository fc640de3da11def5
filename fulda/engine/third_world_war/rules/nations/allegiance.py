"""Nations, factions and single units that enter the war, or change sides in it."""

from collections.abc import Iterable

from fulda.engine.core.sides import SIDES, Side

from ...game import Game


def enlist(game: Game, nation: str, side: Side) -> None:
    """Put a nation's forces and ground on a side. Hexes that then hold both are `contested`."""
    state = game.state
    state.joined.setdefault(nation, max(state.turn, 1))
    state.clocks.setdefault(nation, max(state.turn, 1))
    lean(game, nation, side)


def lean(game: Game, nation: str, side: Side) -> None:
    """Say whose a nation is, without bringing it into the war."""
    state = game.state
    game.realign(nation, side)
    holders = {**state.last_through, **state.captured}
    for at in sorted(game.scenario.lands[nation].intersection(holders)):
        game.give(at, holders[at])
        state.last_through.pop(at, None)
    _take_stock(game)


def enlist_units(game: Game, handles: Iterable[str], side: Side) -> None:
    """Put units on a side, and in the war, whatever their nation does."""
    game.change_all(handles, side=side)
    _take_stock(game)


def _take_stock(game: Game) -> None:

    game.reveals += 1
    game.state.contested = sorted(game.stacks["east"].keys() & game.stacks["west"].keys())
    for side in SIDES:
        for at in sorted(game.stacks[side].keys() - game.state.contested):
            game.give(at, side)
