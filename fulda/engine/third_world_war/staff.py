"""The staff's answer to the open question: for now, what the standing orders would do."""

from ..core.title import Advice
from .combat.declaring import CombatPhase
from .movement_phase import MovementPhase
from .questions import Opportunity
from .war import War


def advise(game: War) -> Advice:
    question = game.question
    assert question
    if isinstance(question, MovementPhase | CombatPhase):
        return Advice("Hold the present line.", ["done"])
    lines = game.defaults(question)
    # An opportunity takes its defaults as it closes, and some close themselves once they are met.
    return Advice(
        "Follow the standing orders.", ["done"] if isinstance(question, Opportunity) else lines
    )
