"""Gathering units round the enemy stacks that are most worth attacking."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.staff import assignment
from fulda.engine.staff.assignment import Bid, Rung, Target
from fulda.engine.staff.plans import best_first
from fulda.engine.staff.wording import spot

from ..game import Game
from ..rules.combat import odds
from ..rules.combat.attacks import Assault
from ..setup.charts import odds_label
from ..state import Attack
from . import weights
from .posting import Posting
from .squads import Squad

_MOST_ATTACKERS = 12
_ARTILLERY_RANGE = 2
_BEST_COLUMN = 6


class Massed(NamedTuple):
    value: float
    target: Hex
    stands: dict[str, Hex]
    column: int


class Massing:
    def __init__(self, posting: Posting) -> None:
        self.posting, self.situation, self.game = posting, posting.situation, posting.game
        self.side = self.situation.side
        self.assault = Assault(side=self.side)
        self._struck: list[Hex] = []

    def blow(self) -> list[Massed]:
        """The attack that the temper puts first, at the best odds that can be had."""
        target = self.situation.temper.blow
        plans = self._build_up(target, self._near(target)) if target else ()
        plan = max(plans, key=lambda p: (min(p.column, _BEST_COLUMN), p.value), default=None)
        if not plan or not self._order(plan):
            return []
        self._struck.append(plan.target)
        return [plan]

    def run(self) -> list[Massed]:
        """The best attack, then the best for whichever units are still free, and so on."""
        shared = self._shared() if self.situation.temper.shares else []
        taken = {plan.target for plan in shared}
        rest = best_first((at for at in self.targets() if at not in taken), self.plan)
        return shared + [plan for plan in rest if self._order(plan)]

    def _shared(self) -> list[Massed]:
        targets = {at: target for at in self.targets() if (target := self._ladder(at)).rungs}
        shares, ordered = assignment.share(targets), []
        for at in list(shares):
            del shares[at]
            kept = {handle for units in shares.values() for handle in units}
            if (plan := self.plan(at, kept)) and self._order(plan):
                ordered.append(plan)
        return ordered

    def _ladder(self, target: Hex) -> Target:
        """What each unit could bring, and what the nearest of them would win at each strength."""
        game, near, bids = self.game, self._near(target), {}
        for squad, hexes in near:
            wet = all(self._across_river(at, target) for at in hexes)
            for handle in squad.units:
                attack = game.factors(handle).attack
                cost = self.situation.temper.detachment * attack
                cost += self.situation.doctrine.attack_cost(handle)
                bids[handle] = Bid(attack / 2 if wet else attack, cost)
        rungs: list[Rung] = []
        for plan in self._build_up(target, near):
            strength, cost = (sum(bids[h][n] for h in plan.stands) for n in range(2))
            if plan.value >= weights.WORTHWHILE and (not rungs or plan.value + cost > rungs[-1][1]):
                rungs.append(Rung(strength, plan.value + cost))
        return Target(rungs, bids, _MOST_ATTACKERS)

    def targets(self) -> list[Hex]:
        spared = {*self.situation.doctrine.spared(), self.situation.temper.bypass, *self._struck}
        return sorted(at for at in self.game.enemy_hexes(self.side) if at not in spared)

    def _order(self, plan: Massed) -> bool:
        game, moves = self.game, dict[tuple[Hex, Hex], list[str]]()
        for handle, at in plan.stands.items():
            moves.setdefault((game.at(handle), at), []).append(handle)
        label = odds_label(min(plan.column, _BEST_COLUMN))
        why = f"to attack {spot(game, plan.target)}, about {label}"
        sent = False
        # The longest marches go first, before full stacks block the way.
        for (_, at), units in sorted(moves.items(), key=lambda m: -game.board.distance(*m[0])):
            if self.posting.send(units, [at], why):
                sent = True
                continue
            for handle in units if len(units) > 1 else ():
                sent |= self.posting.send([handle], [at], why)
        return sent

    def _near(self, target: Hex) -> list[tuple[Squad, list[Hex]]]:
        game, near = self.game, []
        beside, in_range = (
            game.scenario.overland[target],
            game.scenario.within(target, _ARTILLERY_RANGE),
        )
        for squad in self.posting.squads.free:
            ring = in_range if game.has(squad.units[0], "artillery") else beside
            if hexes := list(filter(squad.costs.__contains__, ring)):
                near.append((squad, hexes))
        risk = self.situation.doctrine.attack_cost
        near.sort(key=lambda e: (risk(e[0].units[0]), min(e[0].costs[at] for at in e[1])))
        return near

    def plan(self, target: Hex, kept: Container[str] = ()) -> Massed | None:
        """The best attack by free units, but for those that are kept for others."""
        game, near = self.game, self._near(target)
        # Units that may not fight beside the first squad get a plan of their own.
        apart = [e for e in near if game.cannot_join(near[0][0].units + e[0].units)]
        orders = [near, apart + [e for e in near if e not in apart]] if apart else [near]
        plans = [plan for order in orders for plan in self._build_up(target, order, kept)]
        best = max(plans, key=lambda plan: plan.value, default=None)
        return best if best and best.value >= weights.WORTHWHILE else None

    def _build_up(
        self, target: Hex, near: Sequence[tuple[Squad, list[Hex]]], kept: Container[str] = ()
    ) -> Iterator[Massed]:
        """Add units one by one, and weigh the attack whenever its odds may have risen."""
        game = self.game
        defence = max(sum(game.factors(handle).defence for handle in game.stack(target)), 1)
        stands: dict[str, Hex] = {}
        total, weighed = float(self.situation.doctrine.head_start(target)), 1
        for squad, hexes in near:
            for handle in squad.units:
                if handle in kept or game.cannot_join([*stands, handle]):
                    continue
                if not (at := self._stand(handle, squad, hexes, target, stands)):
                    continue
                stands[handle] = at
                total += game.factors(handle).attack / (2 if self._across_river(at, target) else 1)
                if total // defence > weighed:
                    weighed = int(total // defence)
                    yield (plan := self._weigh(target, dict(stands)))
                    if odds.results(game, plan.column) == ["DE"]:
                        return
                if len(stands) == _MOST_ATTACKERS:
                    return

    def _across_river(self, at: Hex, target: Hex) -> bool:
        return "river" in self.game.board.between(at, target)

    def _stand(
        self, handle: str, squad: Squad, hexes: list[Hex], target: Hex, stands: Mapping[str, Hex]
    ) -> Hex | None:
        game, board = self.game, self.game.board
        around, used = board.neighbours[target], list(stands.values())
        sides = {board.direction(target, at) for at in used if at in around}
        opposite = {board.step(target, (side + 3) % 6) for side in sides}
        encircle = (self.situation.temper.cuts or not game.is_city(target)) and opposite.isdisjoint(
            used
        )
        dispersed, settled = self.situation.doctrine.dispersed, self.posting.squads.settled

        def rank(at: Hex) -> tuple[object, ...]:
            return (
                self._across_river(at, target),
                self.situation.cut_off(handle, at),
                at in around and game.has(handle, "artillery"),
                not (encircle and at in opposite),
                used.count(at) + len(settled.get(at, ())) if dispersed else at not in used,
                not self.situation.wanted(at),
                squad.costs[at],
                at,
            )

        for at in sorted(hexes, key=rank):
            if not game.closed([*(h for h in stands if stands[h] == at), handle], at):
                with game.standing({handle: at}):
                    if not self.assault.unable(game, handle, target):
                        return at
        return None

    def _weigh(self, target: Hex, stands: dict[str, Hex]) -> Massed:
        game, situation = self.game, self.situation
        attack = Attack(side=self.side, target=target, units=list(stands))
        stakes = situation.stakes
        if situation.temper.cuts and self._rings(target, stands):
            stakes = stakes.on(self._moved(stands))
        with game.standing(stands):
            assessed = odds.assess(stakes.game, attack)
            value = stakes.value(attack, assessed)
        value -= situation.temper.detachment * sum(game.factors(h).attack for h in stands)
        for at in dict.fromkeys(stands.values()):
            hardship = self.posting.hardship([h for h in stands if stands[h] == at], at)
            value -= situation.temper.exposed * max(hardship, 0.0)
        return Massed(value, target, stands, assessed.column)

    def _rings(self, target: Hex, stands: Mapping[str, Hex]) -> bool:
        """Whether their zones would cover every way out, so that supply must be traced afresh."""
        around, hexes = self.game.board.neighbours, set(stands.values())
        ways = self.game.scenario.overland[target]
        return all(at in hexes or not hexes.isdisjoint(around[at]) for at in ways)

    def _moved(self, stands: Mapping[str, Hex]) -> Game:
        moved = self.game.sandbox(self.side)
        for handle, at in stands.items():
            moved.put(handle, at)
        return moved
