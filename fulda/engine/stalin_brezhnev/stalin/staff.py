"""The staff's answers that only Stalin's World War III needs."""

from collections.abc import Sequence

from ...core.board import Hex
from ...core.steps import Question
from ...core.title import Advice
from .. import air
from ..attacks import Assault
from ..phases import MovementPhase
from ..placement import Placement
from ..staff import support
from ..staff.chief import Staff, joined
from ..staff.situation import Situation
from ..staff.wording import clause, sentence, spot
from . import staff_atomic, staff_europe, staff_forces
from .bloodbath import Escalation, Pressed
from .interrupts import Window
from .second_formations import CallUp
from .setup import SetUp
from .staff_doctrine import StalinDoctrine
from .state import StalinWar
from .superiority import MapAir


class StalinStaff(Staff):
    game: StalinWar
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
                advice = staff_forces.swaps(self.game, question)
                return advice._replace(standing=staff_atomic.triggers(self.game, self.side))
            case CallUp():
                return staff_forces.call_up(self.game, question)
            case MapAir():
                return self.map_air(question)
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
        return Advice(f"Answer {where} as your standing order has it.", game.defaults(question))

    def window(self) -> Advice:
        """13.6: a bomb in the enemy's turn also stops the survivors."""
        strike = staff_atomic.strikes(self.situation(), self.game, interrupting=True)
        flood = staff_europe.flood(self.game, self.side)
        return joined([flood, strike or Advice("Let the enemy go on.", ["waive"])])

    def map_air(self, question: MapAir) -> Advice:
        game, spots = self.game, support.air_targets(self.situation())
        spots = {at: heat for at, heat in spots.items() if at not in game.neutral_hexes}
        hexes = question.cover(game, spots, game.state.air_markers, question.left(game))
        plan = sentence([clause(game, "cover the fighting around", hexes)], "all air is placed")
        return Advice(plan, [*(f"air {at}  # {spot(game, at)}" for at in hexes), "done"])

    def airlift(self, among: Sequence[str]) -> list[str]:
        game = self.game
        return super().airlift(
            [h for h in among if not air.no_airlift(game, self.side, game.at(h))]
        )

    def combat(self, question: Assault) -> Advice:
        return staff_atomic.strikes(self.situation(), self.game) or super().combat(question)

    def movement(self, question: MovementPhase) -> Advice:
        game, situation, books = self.game, self.situation(), self.game.open_books()
        if strikes := staff_atomic.strikes(situation, game):
            return strikes
        if self.side == "east":
            parts = [staff_forces.march_in(situation, game)]
            parts += [staff_forces.drop(situation, game, question, book) for book in books]
            parts += [staff_europe.invasion(game, b, code) for b in books for code in b.neutrals]
        else:
            parts = [staff_europe.rebuilds(game)]
            parts += [staff_forces.voyage(situation, game, book) for book in books]
        plan, (*moves, done), _ = super().movement(question)
        parts.append(Advice(plan, moves))
        if self.side == "west":
            parts.append(staff_europe.rebuilds(game))
        advice = joined([*parts, staff_europe.flood(game, self.side), Advice("", [done])])
        return advice._replace(standing=staff_atomic.triggers(game, self.side))

    def placement(self, question: Placement) -> Advice:
        game, situation = self.game, self.situation()
        drops = [staff_forces.drop(situation, game, question, book) for book in game.open_books()]
        return joined([*drops, super().placement(question)])

    def entry(self, situation: Situation, handle: str, hexes: list[Hex]) -> Hex:
        return max(hexes, key=lambda at: staff_forces.station(situation, [handle], at))
