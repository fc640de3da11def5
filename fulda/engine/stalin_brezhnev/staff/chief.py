"""Answering each of the system's questions. A title adds those that are its own."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Question
from fulda.engine.core.text import listed
from fulda.engine.core.title import Advice
from fulda.engine.staff import chief
from fulda.engine.staff.wording import clause, sentence, spot

from ..game import Game
from ..rules.air import Airlift, AirliftCall, PlaceAir
from ..rules.combat.advance import Advance, vanguard
from ..rules.combat.attacks import Assault
from ..rules.combat.losses import Loss
from ..rules.combat.retreat import Retreat
from ..rules.placement import Placement
from ..rules.sequence import Declare, MovementPhase, PhaseOrder
from . import support, weights
from .doctrine import Doctrine
from .fighting import Fighting
from .foresight import expected
from .manoeuvre import Manoeuvre
from .situation import Situation
from .tempers import Temper


class Staff(chief.Staff[Game]):
    doctrine_type: type[Doctrine]

    def __init__(self, game: Game, objective: Sequence[Hex], temper: Temper | None = None) -> None:
        super().__init__(game, objective)
        self.doctrine = self.doctrine_type(game, self.side, temper)

    def situation(self) -> Situation:
        return Situation(self.doctrine, self.objective)

    def answer(self, question: Question) -> Advice:
        game = self.game
        match question:
            case PhaseOrder():
                return self.phase_order()
            case MovementPhase():
                return self.movement(question)
            case Assault():
                return self.combat(question)
            case Advance():
                return self.advance(question)
            case PlaceAir():
                return self.air(question)
            case Placement():
                return self.placement(question)
            case Retreat() | Loss():
                verb = "Fall back" if isinstance(question, Retreat) else "Take the loss"
                where = spot(game, game.at(game.alive(question.units)[0]))
                return self.routine(f"{verb} {where},", game.defaults(question))
            case AirliftCall():
                plan = f"Supply the defenders {spot(game, question.target)} by air."
                return Advice(plan, [f"airlift {question.target}"])
        return Advice("Nothing needs changing yet.", ["done"])

    def opening(self) -> Advice | None:
        """What must be done, and its result seen, before the rest of a phase can be planned."""
        return None

    def phase_order(self) -> Advice:
        first = self.doctrine.temper.fight_first
        if self._better_prepared() if first is None else first:
            return Advice("Fight first, from prepared positions.", [str(Declare(True))])
        return Advice("Move first.", [str(Declare(False))])

    def _better_prepared(self) -> bool:
        """Weigh the attacks that are open now against those that moving could set up."""
        side, temper = self.side, self.doctrine.temper
        now, later = self.game.sandbox(side), self.game.sandbox(side)
        now.state.fight_first, later.state.fight_first = True, False
        situation = Situation(self.doctrine_type(now, side, temper), self.objective)
        prepared = sum(plan.value for plan in Fighting(situation, Assault(side=side)).attacks())
        if not prepared:
            return False
        moving = Manoeuvre(self.doctrine_type(later, side, temper), self.objective)
        return not moving.could_beat(prepared * temper.prepared)

    def airlift(self, among: Sequence[str]) -> list[str]:
        if not (at := support.airlift(self.game, self.side, among)):
            return []
        order = Airlift(self.side, (at,))
        order.apply(self.game)
        return [f"{order}  # supply the stack {spot(self.game, at)}"]

    def movement(self, question: MovementPhase) -> Advice:
        supplies = self.airlift(question.idle(self.game))
        plan, lines, *_ = Manoeuvre(self.doctrine, self.objective).plan()
        return Advice(plan, [*supplies, *lines, "done"])

    def combat(self, question: Assault) -> Advice:
        game = self.game
        supplies = self.airlift(question.idle(game))
        fighting = Fighting(self.situation(), question)
        attacks = [plan.attack for plan in fighting.attacks()]
        lines = {attack.target: fighting.line(attack) for attack in attacks}
        probes = fighting.probes(attacks)
        # A retreat into a hex would bar an attack on it, so cities and deep hexes come first.
        depth = game.scenario.distances(self.doctrine.rear(self.side))
        targets = sorted(lines, key=lambda at: (not game.is_city(at), -depth.get(at, 0)))
        ordered = [lines[at] for at in targets]
        clauses = [
            clause(game, "attack around", lines),
            clause(game, "probe into", [probe.target for probe in probes]),
        ]
        plan = sentence(clauses, "no attack is worth its risk")
        return Advice(plan, [*supplies, *ordered, *map(fighting.probe_line, probes), "done"])

    def advance(self, question: Advance) -> Advice:
        game, target = self.game, question.attack.target
        units = [handle for handle in question.units if game.commands(handle)]
        free = Fighting(self.situation(), Assault(side=self.side)).advancers(units, target)
        if not (going := vanguard(game, free, target)):
            return Advice(f"Keep your positions {spot(game, target)}.", ["stay"])
        return Advice(f"Take the ground {spot(game, target)}.", [f"advance {' '.join(going)}"])

    def air(self, question: PlaceAir) -> Advice:
        game, spared = self.game, self.doctrine.spared()
        spots = support.air_targets(self.situation())
        if self.doctrine.temper.foresees:
            spots = support.foreseen(spots, expected(self.doctrine, self.objective, air=True))
        spots = {at: heat for at, heat in spots.items() if at not in spared}
        hexes = question.cover(game, spots, game.state.air_markers, question.left(game))
        plan = sentence([clause(game, "cover the fighting around", hexes)], "all air is placed")
        return Advice(plan, [*(f"air {at}  # {spot(game, at)}" for at in hexes), "done"])

    def placement(self, question: Placement) -> Advice:
        game, situation, placed = self.game, self.situation(), {}
        idle = [handle for handle in question.idle(game) if game.commands(handle)]
        for handle in sorted(idle, key=lambda handle: -game.factors(handle).defence):
            if hexes := question.open_hexes(game, [handle]):
                placed[handle] = self.entry(situation, handle, hexes)
                game.put(handle, placed[handle])
        lines = [f"place {handle} in {at}  # {spot(game, at)}" for handle, at in placed.items()]
        verb = f"place {listed(list(placed), limit=3)} around"
        plan = sentence([clause(game, verb, placed.values())], "leave every unit where it stands")
        return Advice(plan, [*lines, "done"])

    def entry(self, situation: Situation, handle: str, hexes: list[Hex]) -> Hex:
        """A mobile unit enters nearest its work; a static one in the richest prize at risk."""
        game = self.game
        enemy = frozenset(game.enemy_hexes(self.side))
        gaps = game.scenario.distances(enemy)
        if game.factors(handle).movement:
            goal = game.scenario.distances(frozenset(self.objective) or self.doctrine.main_goal())
            return min(hexes, key=lambda at: gaps.get(at, 0) + goal.get(at, 0))

        def need(at: Hex) -> float:
            near = [at, *game.scenario.overland[at]]
            guarded = any(n in game.stacks[self.side] for n in near)
            worth = 0.0 if game.stack(at) else situation.prizes.get(at, 0.0)
            worth += weights.SHELTERED * sum(situation.prizes.get(n, 0.0) for n in near)
            return worth / (2 if guarded else 1) / (weights.STATIC_HORIZON + gaps.get(at, 0))

        return max(hexes, key=need)
