"""A pause before the first turn for a side that has nothing to set up."""

from fulda.engine.core.steps import Prompt

from .game import BrezhnevGame, Question


class Briefing(Question):
    """Gives the side its chance to file standing orders before the enemy moves."""

    name = "briefing"
    preliminary = True

    def prompt(self, game: BrezhnevGame) -> Prompt:
        return Prompt(
            "Your forces start where the scenario puts them. Choose the standing orders that "
            "answer for you while the enemy moves; `done` keeps those that you have.",
            "done",
        )
