"""The staff for Stalin's World War III: the shared one, with defaults for what it does not know."""

from collections.abc import Mapping, Sequence

from ...core.board import Hex
from ...core.sides import Side
from ...core.steps import Question
from ...core.title import Advice
from .. import air
from ..staff import support
from ..staff.chief import Staff
from ..staff.doctrine import Doctrine, Reachers
from .bloodbath import Escalation, Pressed
from .interrupts import Window
from .second_formations import CallUp
from .state import StalinWar
from .superiority import MapAir

POINT = 4.0
"""What a victory point is worth."""


class StalinDoctrine(Doctrine):
    game: StalinWar

    def prizes(self, reachers: Reachers) -> Mapping[Hex, float]:
        books = self.game.open_books()
        return {
            at: POINT * book.worth(at) for book in books for at in book.cities if book.worth(at)
        }

    def main_goal(self) -> frozenset[Hex]:
        game = self.game
        capitals = frozenset(at for book in game.scenario.books for at in book.capitals)
        return frozenset(at for at in capitals if game.scenario.owner[at] == "west") or self.rear(
            "west"
        )

    def rear(self, side: Side) -> frozenset[Hex]:
        game = self.game
        return frozenset(
            at
            for book in game.scenario.books
            for at in (
                book.soviet_sources if side == "east" else book.ports(game) | book.lasting_sources
            )
        )


class StalinStaff(Staff):
    game: StalinWar
    doctrine_type = StalinDoctrine

    def answer(self, question: Question) -> Advice:
        game = self.game
        match question:
            case Escalation() | Pressed():
                return Advice("Answer as your standing order has it.", game.defaults(question))
            case Window():
                return Advice("Let the enemy go on.", ["waive"])
            case CallUp():
                return Advice("Call up no second formations.", ["mobilize 0"])
            case MapAir():
                spots = support.hot_spots(self.situation(), "west")
                hexes = question.cover(game, spots, game.state.air_markers, question.left(game))
                return Advice("Cover the fighting.", [*(f"air {at}" for at in hexes), "done"])
        return super().answer(question)

    def airlift(self, among: Sequence[str]) -> list[str]:
        game = self.game
        return super().airlift(
            [h for h in among if not air.no_airlift(game, self.side, game.at(h))]
        )
