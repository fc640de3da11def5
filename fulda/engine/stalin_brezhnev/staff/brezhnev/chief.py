"""The staff's answers that only Brezhnev's War needs: electronic warfare, drops and momentum."""

from collections import Counter
from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.steps import Question
from fulda.engine.core.title import Advice
from fulda.engine.staff.draft import joined
from fulda.engine.staff.wording import clause, sentence, spot

from ...rules.brezhnev import paradrops
from ...rules.brezhnev.electronic import DICTATE_COST, SUPPRESS_COST, SpendPoints
from ...rules.brezhnev.game import BrezhnevGame
from ...rules.brezhnev.momentum import Momentum
from ...rules.combat.attacks import Assault
from ...rules.placement import Placement
from ...rules.sequence import MovementPhase
from .. import support
from ..chief import Staff
from ..fighting import Fighting
from ..foresight import Expected, expected
from .doctrine import BrezhnevDoctrine

WORTH_SUPPRESSING = 12.0
"""What must be at stake under an air marker."""
FORESEEN = 4.0
"""How much a column in an expected attack adds to that, for each point that it is worth."""
JAM_SHARE = 2
JAM_POINT = 0.5
"""What a point is worth for slowing a stack. To buy a column with it must be worth more."""
FEW_CONTACTS = 2
"""With no more targets than this, an enemy who must fight first loses his combat phase."""
ARMY_DROP = 110.0
"""What the airborne army waits for on Turn 1. It asks less each turn."""
DIVISION_DROP = 8.0
DROP_SPREAD = 0.3
"""The share of the empty prizes near a drop zone that paratroops may take next turn."""


class BrezhnevStaff(Staff):
    game: BrezhnevGame
    doctrine_type = BrezhnevDoctrine

    def answer(self, question: Question) -> Advice:
        match question:
            case Momentum():
                return self.momentum(question)
            case SpendPoints():
                return self.electronic(question)
        return super().answer(question)

    def momentum(self, question: Momentum) -> Advice:
        game, fighting = self.game, Fighting(self.situation(), question)
        if planned := fighting.attacks():
            attack = planned[0].attack
            return Advice(f"Press on {spot(game, attack.target)}.", [fighting.line(attack)])
        for probe in fighting.probes([])[:1]:
            return Advice(f"Probe on {spot(game, probe.target)}.", [fighting.probe_line(probe)])
        return Advice(f"Halt {spot(game, game.at(question.units[0]))}.", ["stay"])

    def electronic(self, question: SpendPoints) -> Advice:
        game, situation, enemy = self.game, self.situation(), enemy_of(self.side)
        points, lines, clauses = question.points, [], []
        # The Soviets move first, so only NATO knows what contacts its enemy will have.
        idle = self.side == "west" and len(Assault(side=enemy).targets(game)) <= FEW_CONTACTS
        if points >= DICTATE_COST and idle and not game.state.dictated:
            points -= DICTATE_COST
            lines.append("dictate fight-move")
            clauses.append("make the enemy fight before he can close up")
        theirs = support.hot_spots(situation, enemy)
        heat = support.hot_spots(situation, self.side) | theirs
        attacks = expected(self.doctrine, self.objective) if situation.temper.foresees else []
        heat |= {
            each.target: heat.get(each.target, 0.0) + FORESEEN * each.column for each in attacks
        }

        def covered(marker: Hex) -> float:
            return sum(heat.get(at, 0.0) for at in game.scenario.within(marker, game.air_range))

        markers = [at for at in question.enemy_air(game) if covered(at) >= WORTH_SUPPRESSING]
        markers = sorted(markers, key=covered, reverse=True)[: points // SUPPRESS_COST]
        points -= SUPPRESS_COST * len(markers)
        lines += [f"suppress {at}  # {spot(game, at)}" for at in markers]
        jams = _jams(points, theirs, attacks if self.side == "east" else [])
        for at, share in jams.items():
            lines.append(f"jam {at} {share}  # {' '.join(game.stack(at))} {spot(game, at)}")
        clauses.append(clause(game, "clear the sky over", markers))
        clauses.append(clause(game, "jam the enemy around", jams))
        return Advice(sentence(clauses, "no point is left to spend"), [*lines, "done"])

    def movement(self, question: MovementPhase) -> Advice:
        game = self.game
        to_come = 1 - game.state.turn / game.scenario.outline.turns
        army = game.pool("airborne") if self.side == "east" else []
        drop = self._drop(question, army, ARMY_DROP * to_come)
        return joined([drop, super().movement(question)])

    def placement(self, question: Placement) -> Advice:
        drops = [self._drop(question, [h], DIVISION_DROP) for h in question.idle(self.game)]
        return joined([*drops, super().placement(question)])

    def _drop(self, question: Question, handles: list[str], least: float) -> Advice:
        """Drop on the best empty prize, if it is worth `least`."""
        game = self.game
        if not all(map(game.commands, handles)) or paradrops.grounded(game, question, handles):
            return Advice("", [])
        situation = self.situation()

        def value(at: Hex) -> float:
            near = [n for n in game.scenario.within(at, 2) if n != at and not game.stack(n)]
            spread = DROP_SPREAD * sum(map(situation.wanted, near))
            last_turn = game.state.turn == game.scenario.outline.turns
            gain = situation.wanted(at) + (0.0 if last_turn else spread)
            return gain - situation.hardship(handles, at)

        zones = [
            at
            for at in situation.prizes
            if situation.wanted(at) and not paradrops.no_drop(game, question, handles, at)
        ]
        if not zones or value(zone := max(zones, key=value)) < least * situation.temper.patience:
            return Advice("", [])
        order = paradrops.Drop(handles, (zone,))
        order.apply(game)
        where = spot(game, zone)
        return Advice(f"Drop paratroops {where}.", [f"{order}  # {where}"])


def _jams(points: int, heat: Mapping[Hex, float], attacks: Sequence[Expected]) -> Counter[Hex]:
    """7.5: columns are bought where they are cheap, and what is left slows the hottest stacks."""
    jams = Counter[Hex]()
    for each in sorted(attacks, key=lambda each: -each.column / each.short):
        if each.short <= points and each.column >= JAM_POINT * each.short:
            jams[each.target], points = each.short, points - each.short
    stacks = sorted(heat, key=lambda at: -heat[at])[: -(-points // JAM_SHARE)]
    jams.update(stacks[n % len(stacks)] for n in range(points) if stacks)
    return jams
