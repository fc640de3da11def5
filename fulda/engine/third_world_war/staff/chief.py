"""Answering each of the system's questions."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.standing import Ruling
from fulda.engine.core.title import Advice
from fulda.engine.staff import chief
from fulda.engine.staff.wording import clause, sentence, spot

from ..game import Game, Question
from ..rules.air.plans import AirQuestion
from ..rules.air.strikes import DeepStrikes, Strikes
from ..rules.air.superiority import Allocation
from ..rules.air.transfers import Landing
from ..rules.arrivals import Appearing, Place
from ..rules.combat.declaring import CombatPhase
from ..rules.movement.phase import MovementPhase
from ..rules.movement.reorganizing import Organizing
from ..rules.nations.invasions import Invasions
from ..rules.nations.replacements import Replacing
from ..rules.nations.reserve import Commitment
from ..rules.questions import Opportunity
from ..rules.supply import Emergency
from . import air_war, armourer, invading, organizing, statecraft
from .approaches import EASY, Approach
from .fighting import Fighting
from .line import Line
from .manoeuvre import Manoeuvre
from .raiding import Raiding
from .situation import Situation

_ROUTINE = {
    "tww-unsupply": "Cut off the enemy's units",
    "tww-starving": "Cut off the enemy's units",
    "tww-grounding": "Ground the air units",
    "tww-expedition": "Choose the expeditionary force",
    "tww-oman": "Decide on Oman's chit",
    "tww-interception": "Meet the enemy's raids",
    "tww-target": "Pick a target in the air",
    "tww-support": "Decide on ground attack",
    "tww-defence": "Decide on ground attack",
    "tww-cover": "Decide on top cover",
    "tww-exchange": "Take the losses",
    "tww-stand": "Hold the city or leave it",
    "tww-retreat": "Fall back",
    "tww-advance": "Take the ground",
}


class Staff(chief.Staff[Game]):
    def __init__(self, game: Game, objective: Sequence[Hex], approach: Approach = EASY) -> None:
        super().__init__(game, objective)
        self.approach = approach

    def situation(self) -> Situation:
        return Situation(self.game, self.side, self.objective, self.approach)

    def answer(self, question: Question) -> Advice:
        advice = statecraft.advise(self.game) or armourer.advise(self.game)
        return advice or armourer.arm(self.game, question, self.conventional(question))

    def conventional(self, question: Question) -> Advice:
        game, situation = self.game, self.situation()
        if isinstance(question, AirQuestion) and (question.begun or question.plan(game)):
            return Advice("Fly the air orders that you have given.", ["done"])
        match question:
            case MovementPhase():
                splits = organizing.break_down(game, question.able(game))
                plan, lines, *_ = Manoeuvre(situation, question.able(game)).plan()
                return Advice(plan, [*splits, *lines])
            case CombatPhase(resolving=True):
                return Advice("Fight the attacks that are left.", ["done"])
            case CombatPhase():
                return Fighting(situation).plan()
            case Allocation():
                return air_war.allocate(situation)
            case DeepStrikes():
                return Raiding(situation).deep_strikes()
            case Strikes():
                return Raiding(situation).strikes()
            case Landing():
                return _landing(situation)
            case Invasions():
                return invading.advise(situation)
            case Appearing():
                return _placement(situation, question)
            case Commitment():
                return Advice("Commit the reserve to the main theatre.", game.defaults(question))
            case Organizing():
                return organizing.mountain_divisions(game, question)
            case Emergency():
                return _emergency(game, question)
        # An opportunity takes its defaults as it closes, and some close once they are met.
        lines = ["done"] if isinstance(question, Opportunity) else game.defaults(question)
        return self.routine(f"{_ROUTINE.get(question.name, 'Answer')},", lines)


def _emergency(game: Game, question: Emergency) -> Advice:
    lines = question.default(game, Ruling("front"))
    own = [line for line in lines if game.commands(line.split()[1])]
    plan = "Supply the front at the cost of the rear." if own else "No supply is worth moving."
    return Advice(plan, [*own, "done"])


def _landing(situation: Situation) -> Advice:
    game, scenario = situation.game, situation.scenario
    if game.state.turn == game.last_turn:
        return Advice("The air war is over.", ["done"])
    moved, transfers = air_war.rebase(situation)
    first = next(stage.side for stage in scenario.sequence if stage.phase == "strike")
    absent = first != situation.side and game.commanded is None
    planned, sealed = Raiding(situation).sealed() if absent and not game.state.plans else ("", [])
    plan = sentence([moved, planned], "leave the air units at their bases")
    return Advice(plan, [*sealed, *transfers, "done"])


def _placement(situation: Situation, question: Appearing) -> Advice:
    """Each new unit appears where the line needs it, or nearest to that."""
    game, line, lines, hexes = situation.game, Line(situation), [], []
    units = question.units
    if isinstance(question, Replacing):  # 15.8: only one comes back.
        units = [handle for handle in units if game.commands(handle)][:1]
    for handle in sorted(units, key=lambda each: len(question.hexes(game, each))):
        force, open_hexes = situation.force(handle), question.hexes(game, handle)
        free = [at for at in open_hexes if at not in question.used]
        values = {
            at: (0.0 if game.stack(at) else line.posts.get(at, 0.0) - situation.danger(at, force))
            - situation.temper.pull * line.ways.of(handle)[at]
            - situation.stranding(handle, at)
            for at in (free or open_hexes if game.commands(handle) else ())
        }
        if values:
            hexes.append(at := max(values, key=values.__getitem__))
            lines.append(f"{Place(handle, at)}  # {spot(game, at)}")
            Place(handle, at).apply(game)
            line.man(at)
    plan = sentence([clause(game, "bring the new units in at", hexes)], "no unit can be placed")
    # The question closes itself once nobody is left to place.
    return Advice(plan, lines + (["done"] if question.placeable(game) else []))
