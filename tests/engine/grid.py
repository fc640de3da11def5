"""Small positions for tests, written as rule cases are."""

from fulda.engine import registry
from fulda.engine.cases.file import Case
from fulda.engine.cases.position import set_up
from fulda.engine.core import staff
from fulda.engine.core.dice import Dice
from fulda.engine.core.sheets import sheet
from fulda.engine.core.text import split_sheet


def position(phase="east movement", dice=None, title="brezhnev", **fields):
    """With no `dice`, the game rolls its own."""
    title = registry.title_named(title)
    game = set_up(title, Case.model_validate({"title": title.id, "phase": phase, **fields}))
    game.state.dice = Dice.keyed("tests")
    if dice is not None:
        left = list(dice)
        game.loaded = lambda sides: left.pop(0)
    game.settle()
    return game


def give(game, text, trail=None):
    return sheet.give(game, game.waiting, sheet.read_sheet(text), trail)


def orders(game, objective=()):
    """The staff's sheet, which must pass the check, without its remarks."""
    lines = staff.advise(game, game.waiting, objective).lines
    assert sheet.check(game, game.waiting, split_sheet("\n".join(lines))) == []
    return [line.partition("#")[0].strip() for line in lines]


def where(game, *handles):
    return [game.state.units[handle].hex for handle in handles]
