"""The staff's warning of what the enemy could do next. It never holds an order up."""

from collections.abc import Sequence
from contextlib import suppress

from fulda.engine.core import budget
from fulda.engine.core.game import Game
from fulda.engine.core.sheets import drafting
from fulda.engine.core.title import Peril

from .visit import Player


def facing(player: Player, game: Game | None = None, lines: Sequence[str] = ()) -> list[Peril]:
    """Once the moves in these lines are made, and before any of their battles."""
    game = game or player.game
    if player.match.record.terms.staff_allowed and player.to_move and player.match.running:
        with suppress(budget.Overworked), budget.allowing(budget.COMMAND // 2):
            moved = drafting.moved(game, player.side, lines) if lines else game
            return game.title.perils(moved, player.side)
    return []


def drafted(player: Player) -> list[Peril]:
    return facing(player, lines=player.draft.text.splitlines())


def last_word(game: Game) -> bool:
    """Whether `done` would end a phase here without first saying what it leaves open."""
    question = game.question
    return bool(question and not question.minor(game) and not question.left_open(game))
