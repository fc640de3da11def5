"""A combat phase: which units attack where, who advances, and who probes."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.copying import altered
from fulda.engine.staff import assignment
from fulda.engine.staff.assignment import Bid, Rung, Target
from fulda.engine.staff.plans import best_first, pared
from fulda.engine.staff.wording import spot

from ..rules.combat import odds
from ..rules.combat.attacks import Assault, AttackOrder, Probe
from ..state import Attack
from .situation import Situation

_SAME = 1e-6
_BARELY_WORTH_IT = 0.3
"""Units that are already in place have nothing else to do."""


class Planned(NamedTuple):
    value: float
    attack: Attack


class Fighting:
    """Marks units as having attacked while it plans, so that none is used twice."""

    def __init__(self, situation: Situation, question: Assault) -> None:
        self.game, self.situation, self.question = situation.game, situation, question
        self.value = situation.stakes.value

    def attacks(self) -> list[Planned]:
        """The best attack first, each with no more units than it needs if others want them."""
        game, question = self.game, self.question
        spared = self.situation.doctrine.spared()
        targets = [at for at in question.targets(game) if at not in spared]
        shared = self._shared(targets) if self.situation.temper.shares else []
        targets = [at for at in targets if all(plan.attack.target != at for plan in shared)]
        demand = Counter(handle for at in targets for handle in question.able(game, at))
        planned, worthwhile = shared, set[Hex]()

        def plan_for(target: Hex) -> Planned | None:
            plan = self._fullest(target)
            if plan:
                worthwhile.add(target)
            elif target in worthwhile:
                demand.subtract(question.able(game, target))
            return plan

        for plan in best_first(targets, plan_for):
            demand.subtract(question.able(game, plan.attack.target))
            wanted = [handle for handle in plan.attack.units if demand[handle] > 0]
            planned.append(self._without(plan, wanted))
            for handle in planned[-1].attack.units:
                game.change(handle, attacked=True)
        return planned

    def _shared(self, targets: Sequence[Hex]) -> list[Planned]:
        """Each attack has its share, and whoever is left over."""
        game, planned = self.game, []
        shares = assignment.share({at: self._ladder(at) for at in targets}) if targets[1:] else {}
        for at in list(shares):
            del shares[at]
            if plan := self._fullest(at, {handle for units in shares.values() for handle in units}):
                planned.append(plan)
                for handle in plan.attack.units:
                    game.change(handle, attacked=True)
        return planned

    def _ladder(self, target: Hex) -> Target:
        game, side, doctrine = self.game, self.situation.side, self.situation.doctrine
        whole = Attack(side=side, target=target, units=self.question.full_force(game, target))
        bids = {
            handle: Bid(odds.attack_strength(game, altered(whole, {"units": [handle]}), []), cost)
            for handle in whole.units
            for cost in [doctrine.attack_cost(handle)]
        }
        units = sorted(bids, key=lambda handle: (bids[handle].cost, -bids[handle].strength))
        rungs, column = list[Rung](), None
        for count in range(1, len(units) + 1):
            assessed = odds.assess(game, attack := altered(whole, {"units": units[:count]}))
            if column != (column := assessed.column) and not game.cannot_lead(attack.units):
                strength, cost = (sum(bids[h][n] for h in attack.units) for n in range(2))
                spare = assessed.attack % max(assessed.defence, 1) if assessed.base >= 0 else 0
                value = self.value(attack, assessed) + cost
                if value > (rungs[-1].value if rungs else _BARELY_WORTH_IT):
                    rungs.append(Rung(strength - spare, value))
        return Target(rungs, bids)

    def _fullest(self, target: Hex, kept: Container[str] = ()) -> Planned | None:
        game, side = self.game, self.situation.side
        units = [handle for handle in self.question.full_force(game, target) if handle not in kept]
        if kept and units and game.cannot_lead(units):
            return None
        if not any(game.factors(handle).attack for handle in units):
            return None
        attack = Attack(side=side, target=target, units=units, momentum=self.question.momentum)
        # Some units make an attack worse: the doubtfully loyal, and a second nation.
        mixed = side == "west" and len(game.nations(units)) > 1
        doubtful = [h for h in units if mixed or self.situation.doctrine.attack_cost(h)]
        plan = self._without(Planned(self.value(attack), attack), doubtful)
        return plan if plan.value >= _BARELY_WORTH_IT else None

    def _without(self, plan: Planned, spare: Sequence[str]) -> Planned:
        def strength(handle: str) -> int:
            return self.game.factors(handle).attack

        def plan_with(units: list[str]) -> Planned | None:
            attack = plan.attack.model_copy(update={"units": units})
            return Planned(self.value(attack), attack) if any(map(strength, units)) else None

        return pared(plan, plan.attack.units, sorted(spare, key=strength), plan_with, _SAME)

    def advancers(self, units: Sequence[str], target: Hex) -> list[str]:
        """Who may go into the target, leaving a garrison in any prize that needs one."""
        game, situation = self.game, self.situation
        gain = situation.wanted(target)
        if not gain and not situation.doctrine.attacking:
            return []
        free = list(units)
        for at in dict.fromkeys(map(game.at, units)):
            emptied = set(game.stack(at)) <= set(free)
            if emptied and situation.prizes.get(at, 0.0) * situation.retaken > gain:
                free.remove(min(game.stack(at), key=lambda handle: game.factors(handle).attack))
        if free and situation.doctrine.dispersed:
            return [max(free, key=lambda handle: game.factors(handle).defence)]
        return free

    def line(self, attack: Attack) -> str:
        """The order, with its support, its advance and a note of its odds."""
        game = self.game
        attack = self.situation.doctrine.with_support(attack, self.value)
        beside = odds.adjacent(game, attack)
        going = self.advancers(beside, attack.target)
        if beside:
            attack.advance = "yes" if going else "no"
            attack.advancers = [] if going == beside else going
        if game.escalates:
            attack.escalate = self.situation.stakes.escalation(attack)
        label = odds.short_label(game, odds.assess(game, attack).column)
        return f"{AttackOrder(attack)}  # {label} {spot(game, attack.target)}"

    def probes(self, attacks: Sequence[Attack]) -> list[Attack]:
        """Idle units step into empty prizes, where no planned battle could send a retreat."""
        game, question, found = self.game, self.question, []
        retreats = {at for attack in attacks for at in game.board.neighbours[attack.target]}
        hexes = [at for at in question.probes(game) if self.situation.wanted(at)]
        for at in sorted(hexes, key=lambda at: -self.situation.wanted(at)):
            units = self.advancers(question.probers(game, at), at)
            if not units or at in retreats or game.cannot_lead(units):
                continue
            if not game.cannot_join(units):
                found.append(Attack(side=question.side, target=at, units=units))
                for handle in units:
                    game.change(handle, attacked=True)
        return found

    def probe_line(self, probe: Attack) -> str:
        return f"{Probe(probe)}  # take the empty hex {spot(self.game, probe.target)}"
