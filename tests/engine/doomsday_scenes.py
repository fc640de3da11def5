"""Small Doomsday positions on the grid of rule cases, with dice that always show one face."""

from fulda.engine import registry
from fulda.engine.cases.file import Case
from fulda.engine.cases.position import set_up
from fulda.engine.core.datafiles import merged
from fulda.engine.core.sheets import sheet
from fulda.engine.core.wording import tell

QUIET = {"snafu": [], "stacked": ["10 A0"] * 4}
"""No events, and a D10 for the attacker."""


def scene(units, phase="east activation", face=5, state=None, **fields):
    """`face` may be a function of the die's sides."""
    case = {"title": "doomsday", "phase": phase, "units": units, **fields}
    case["state"] = merged(QUIET, state or {})
    game = set_up(registry.title_named("doomsday"), Case.model_validate(case))
    game.loaded = face if callable(face) else lambda sides: min(face, sides)
    game.settle()
    return game


def play(game, text):
    """The plain orders that the sheet came to."""
    run = sheet.give(game, game.waiting, sheet.read_sheet(text))
    assert not run.refused, [str(result.refusal) for result in run.results]
    return [order for result in run.results for order in result.understood]


def refusals(game, text):
    before = game.state.dump()
    run = sheet.give(game, game.waiting, sheet.read_sheet(text))
    assert run.refused
    assert game.state.dump() == before
    return {result.line.number: result.refusal for result in run.results}


def told(game):
    return "\n".join(tell(game.scenario, event) for event in game.events)
