"""A pause before the first turn for a side that has nothing to set up."""

from fulda.engine.core.steps import Prompt

from .game import BrezhnevGame, Question


class Briefing(Question):
    """Gives the side its chance to file standing orders before the enemy moves."""

    name = "briefing"

    def prompt(self, game: BrezhnevGame) -> Prompt:
        return Prompt(
            "Your forces start where the scenario puts them. Look over the map and your "
            "standing orders, which answer for you while the enemy moves, then say `done`.",
            "done",
        )
