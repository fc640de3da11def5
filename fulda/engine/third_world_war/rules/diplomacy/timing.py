"""20.4.4.7 and 20.5: how the cards bend the sequence of play, and the game's length."""

from ...game import Game
from . import deck, limits


def next_stage(game: Game, stage: int) -> int | None:
    """When both sides enter Iran in one turn, its parts come in another order."""
    sequence = game.scenario.sequence
    order = list(range(len(sequence)))
    if first := game.state.diplomacy.first:
        parts = deck.charts(game).sequences[first]
        order.sort(key=lambda number: parts.index(sequence[number].part))
    return next(iter(order[order.index(stage) + 1 :]), None)


def claim_early_moves(game: Game) -> bool:
    """Once in a game, as NATO's first impulse follows a mobilization (20.5.1.1, 20.5.5.1).

    An early attack forestalls them (15.9.2, 15.10.2).
    """
    state, stage = game.state.diplomacy, game.stage
    mobilizing = 0 in (game.clock("east"), game.clock("west"))
    due = stage.side == "west" and "arrivals" in stage.flags and mobilizing
    if not due or state.reacted or not limits.pre_war(game):
        return False
    state.reacted = True
    return True


def peace_holds(game: Game) -> bool:
    """The Pact is out of cards, and has not mobilized."""
    waiting = bool(game.scenario.diplomacy) and game.clock("war") is None
    return waiting and not deck.hand_size(game, "east")
