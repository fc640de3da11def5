"""Small positions for tests, written as rule cases are."""

from fulda.engine import registry
from fulda.engine.core import sheet
from fulda.engine.core.case_file import Case
from fulda.engine.core.case_position import set_up
from fulda.engine.core.dice import Dice


def position(phase="east movement", dice=None, **fields):
    """With no `dice`, the game rolls its own."""
    title = registry.title_named("brezhnev")
    game = set_up(title, Case.model_validate({"title": title.id, "phase": phase, **fields}))
    game.state.dice = Dice.keyed("tests")
    if dice is not None:
        left = list(dice)
        game.loaded = lambda sides: left.pop(0)
    game.settle()
    return game


def give(game, text, trail=None):
    return sheet.give(game, game.waiting, sheet.read_sheet(text), trail)


def where(game, *handles):
    return [game.state.units[handle].hex for handle in handles]
