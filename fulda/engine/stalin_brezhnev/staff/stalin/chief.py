"""The staff's answers that only Stalin's World War III needs."""

from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Question
from fulda.engine.core.title import Advice
from fulda.engine.staff.draft import joined
from fulda.engine.staff.wording import spot

from ...rules.combat.attacks import Assault
from ...rules.placement import Placement
from ...rules.sequence import MovementPhase
from ...rules.stalin.arrivals.second_formations import CallUp
from ...rules.stalin.atomic.interrupts import Window
from ...rules.stalin.bloodbath import Escalation, Pressed
from ...rules.stalin.game import StalinGame
from ...rules.stalin.setup import SetUp
from ..chief import Staff
from ..situation import Situation
from . import atomic, europe, forces
from .doctrine import StalinDoctrine


class StalinStaff(Staff):
    game: StalinGame
    doctrine_type = StalinDoctrine

    def answer(self, question: Question) -> Advice:
        match question:
            case Escalation():
                return self.escalation(question)
            case Pressed():
                return self.pressed(question)
            case Window():
                return self.window()
            case SetUp():
                advice = forces.swaps(self.game, question)
                return advice._replace(standing=atomic.triggers(self.game, self.side))
            case CallUp():
                return forces.call_up(self.game, question)

        return super().answer(question)

    def escalation(self, question: Escalation) -> Advice:
        game, attack = self.game, question.attack
        (ours, theirs), where = question.steps(game), spot(game, attack.target)
        gain = self.situation().wanted(attack.target) or self.doctrine.attacking
        if gain and ours > theirs:
            return Advice(f"Press the bloodbath {where}.", ["escalate"])
        return Advice(f"End the battle {where}.", ["stay"])

    def pressed(self, question: Pressed) -> Advice:
        """Stand in a prize if the attacker would run out of steps first."""
        game, attack = self.game, question.attack
        ours, theirs = (game.total_steps(game.alive(u)) for u in (question.units, attack.units))
        where = spot(game, attack.target)
        if attack.target in self.situation().prizes and ours > theirs:
            return Advice(f"Pay to stand {where}.", ["pay"])
        return self.routine(f"Answer {where}", game.defaults(question))

    def window(self) -> Advice:
        """13.6: a bomb in the enemy's turn also stops the survivors."""
        strike = atomic.strikes(self.situation(), self.game, interrupting=True)
        flood = europe.flood(self.game, self.side)
        return joined([flood, strike or Advice("Let the enemy go on.", ["waive"])])

    def opening(self) -> Advice | None:
        return atomic.strikes(self.situation(), self.game)

    def combat(self, question: Assault) -> Advice:
        return self.opening() or super().combat(question)

    def movement(self, question: MovementPhase) -> Advice:
        if strikes := self.opening():
            return strikes
        game, situation, books = self.game, self.situation(), self.game.open_books()
        if self.side == "east":
            parts = [forces.march_in(situation, game)]
            parts += [forces.drop(situation, game, question, book) for book in books]
            parts += [europe.invasion(game, b, code) for b in books for code in b.neutrals]
        else:
            parts = [europe.rebuilds(game)]
            parts += [forces.voyage(situation, game, book) for book in books]
        plan, (*moves, done), *_ = super().movement(question)
        parts.append(Advice(plan, moves))
        if self.side == "west":
            parts.append(europe.rebuilds(game))
        advice = joined([*parts, europe.flood(game, self.side), Advice("", [done])])
        return advice._replace(standing=atomic.triggers(game, self.side))

    def placement(self, question: Placement) -> Advice:
        game, situation = self.game, self.situation()
        drops = [forces.drop(situation, game, question, book) for book in game.open_books()]
        return joined([*drops, super().placement(question)])

    def entry(self, situation: Situation, handle: str, hexes: list[Hex]) -> Hex:
        return max(hexes, key=lambda at: forces.station(situation, [handle], at))
