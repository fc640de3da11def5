"""The position in Brezhnev's War."""

from fulda.engine.core import orders, steps

from ...game import Game
from ...setup.brezhnev import BrezhnevScenario
from ...state import BrezhnevState


class BrezhnevGame(Game):
    """What this title's steps and orders read. `BrezhnevRules` completes it."""

    scenario: BrezhnevScenario
    state: BrezhnevState

    @property
    def frankfurt_interim(self) -> bool:
        """10.13."""
        until = self.state.frankfurt_out_until
        return until is not None and self.state.turn <= until

    @property
    def guards_apart(self) -> bool:
        """5.7 holds through Turn 3."""
        return self.state.turn <= 3


def halved_up(die: int) -> int:
    return (die + 1) // 2


Step = steps.Step[BrezhnevGame]
Question = steps.Question[BrezhnevGame]
Order = orders.Order[BrezhnevGame]
Phrase = orders.Phrase[BrezhnevGame]
Verb = orders.Verb[BrezhnevGame]
