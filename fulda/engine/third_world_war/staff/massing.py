"""Gathering units round the enemy stacks that are most worth attacking."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.staff import assignment
from fulda.engine.staff.assignment import Bid, Rung, Target
from fulda.engine.staff.plans import best_first
from fulda.engine.staff.wording import spot

from ..rules import stacking
from ..rules.combat import attackers, odds
from ..rules.movement.routes import ALLOWANCE
from ..setup.charts import HIGHEST
from . import stakes, weights
from .posting import Posting
from .stakes import Force

Merit = tuple[float, bool, int, bool]
"""The least is the best."""


class Massed(NamedTuple):
    value: float
    target: Hex
    stands: Mapping[str, Hex]
    strength: float


def _best(plans: Iterable[Massed]) -> Massed | None:
    worthwhile = (plan for plan in plans if plan.value > weights.WORTHWHILE)
    return max(worthwhile, key=lambda plan: plan.value, default=None)


class Massing:
    def __init__(self, posting: Posting) -> None:
        self.posting, self.situation, self.game = posting, posting.situation, posting.game
        game, situation = self.game, self.situation
        self._trial = game.sandbox(situation.side)
        self._blows: dict[object, tuple[float, int]] = {}
        self._known_merits: dict[tuple[str, Hex], dict[Hex, Merit]] = {}
        self._rest = {handle: situation.rest(handle) for handle in posting.free}
        planes = game.in_box(situation.side, "available")
        self._air = weights.AIR_HOPE if any(game.aircraft[h].ground_attack for h in planes) else 0
        self._near: dict[Hex, dict[str, list[Hex]]] = {}
        hostile = set(situation.hostile)
        for handle in sorted(posting.free, key=self._keenness):
            if situation.gap(game.units[handle].hex) <= ALLOWANCE:
                for at in posting.reach(handle):
                    if situation.gaps.get(at) == 1:
                        for target in game.board.neighbours[at]:
                            if target in hostile:
                                self._near.setdefault(target, {}).setdefault(handle, []).append(at)

    def _keenness(self, handle: str) -> tuple[bool, int, int, int]:
        """Divisions before brigades, the fresh before the worn, and the near before the far."""
        counter, situation = self.game.counters[handle], self.situation
        gap = situation.gap(self.game.units[handle].hex)
        weak = counter.attack < weights.USUAL_PROFICIENCY or self.game.units[handle].unsupplied
        return weak, -situation.force(handle).proficiency, gap, -counter.attack

    def run(self) -> None:
        """Share the units among the targets, and then see what those left over can do."""
        ladders = {at: list(self._ladder(at, self._near[at])) for at in sorted(self._near)}
        ladders = {at: ladder for at, ladder in ladders.items() if _best(ladder)}
        shares = assignment.share({at: self._bidding(at, each) for at, each in ladders.items()})
        promised = {handle for units in shares.values() for handle in units}
        for target, units in shares.items():
            promised.difference_update(units)
            # Stacking and proficiency are not in the shares, so others may have to make up.
            called = [h for h in self._near[target] if h in units]
            called += [h for h in self._near[target] if h not in units and h not in promised]
            if plan := _best(self._ladder(target, called)):
                self._order(plan)
        rest = [at for at in ladders if at not in self.posting.targets]
        for plan in best_first(rest, lambda at: _best(self._ladder(at, self._near[at]))):
            self._order(plan)

    def _order(self, plan: Massed) -> None:
        self.posting.targets.append(plan.target)
        for handle, at in plan.stands.items():
            self.posting.send(handle, at, f"to attack {spot(self.game, plan.target)}")

    def _bidding(self, target: Hex, ladder: Sequence[Massed]) -> Target:
        rungs: list[Rung] = []
        for plan in ladder:
            if plan.value > (rungs[-1].value if rungs else weights.WORTHWHILE):
                rungs.append(Rung(plan.strength, plan.value))
        fitness = self.situation.force
        least = min(fitness(handle).proficiency for handle in ladder[-1].stands)
        bids = {
            handle: Bid(-min(merits.values())[0])
            for handle in self._near[target]
            if fitness(handle).proficiency >= least and (merits := self._merits(handle, target))
        }
        return Target(rungs, bids, weights.MOST_ATTACKERS)

    def _blow(self, handle: str, at: Hex, target: Hex) -> tuple[float, int]:
        """The unit's strength from a hex, or 0 if it cannot attack, and any river's shift."""
        unit, counter = self.game.units[handle], self.game.counters[handle]
        key = counter.gait, counter.nation, counter.attack, unit.unsupplied, at, target
        if key not in self._blows:
            trial = self._trial
            trial.change(handle, hex=at)
            able = not attackers.unable(trial, handle, target)
            shift = min((row.shift for row in odds.crossed(trial, handle, target)), default=0)
            strength = float(odds.strength(trial, handle, target)) if able else 0.0
            self._blows[key] = strength, min(shift, 0)
            trial.replace(handle, unit)
        return self._blows[key]

    def _merits(self, handle: str, target: Hex) -> Mapping[Hex, Merit]:
        """Of each hex that the unit could attack from, whoever else attacks."""
        if (merits := self._known_merits.get((handle, target))) is None:
            merits = self._known_merits[handle, target] = {}
            for at in self._near[target][handle]:
                strength, shift = self._blow(handle, at, target)
                if strength:
                    cut_off = bool(self.situation.stranding(handle, at))
                    merits[at] = -strength, cut_off, -shift, at != self.game.units[handle].hex
        return merits

    def _stand(self, handle: str, target: Hex, groups: Mapping[Hex, list[str]]) -> Hex | None:
        game, posting = self.game, self.posting
        merits, reach = self._merits(handle, target), posting.reach(handle)
        for at in sorted(merits, key=lambda at: (merits[at], at not in groups, reach[at].cost)):
            group = [*groups.get(at, ()), handle]
            if posting.has_room(group, at) and stacking.fits(game, group, target):  # 6.2.5
                return at
        return None

    def _ladder(self, target: Hex, units: Iterable[str]) -> Iterator[Massed]:
        """Add units one by one, and weigh the attack whenever its odds rise."""
        game, situation = self.game, self.situation
        enemy, cover = situation.garrison(target), situation.cover(target)
        stands: dict[str, Hex] = {}
        groups: dict[Hex, list[str]] = {}
        force, total, price, river, highest = Force(), 0.0, 0.0, -HIGHEST, -1
        for handle in units:
            if handle not in self.posting.free or not (at := self._stand(handle, target, groups)):
                continue
            stands[handle] = at
            groups.setdefault(at, []).append(handle)
            strength, shift = self._blow(handle, at, target)
            force, total = force.plus(situation.force(handle)), total + strength
            river = max(river, shift)
            price += situation.temper.detachment * game.counters[handle].attack + self._rest[handle]
            price += situation.exposure * situation.stranding(handle, at)
            price += self.posting.deserted(handle, at) if situation.approach.wary else 0.0
            column = stakes.level(int(total), enemy.defence) + river - cover + self._air
            column += stakes.lead(force.proficiency, force.size, enemy.proficiency, enemy.size)
            if column > highest:
                highest = column
                if column - self._air >= situation.least_odds(target):
                    value = situation.gain(target, list(stands), column) - price
                    yield Massed(value - self._exposed(groups), target, dict(stands), total)
            if column >= HIGHEST or len(stands) == weights.MOST_ATTACKERS:
                break

    def _exposed(self, groups: Mapping[Hex, list[str]]) -> float:
        """The danger that the attackers run by leaving their own hexes for these."""
        situation, total = self.situation, 0.0
        for at, group in groups.items():
            if any(self.game.units[handle].hex != at for handle in group):
                there = self.posting.settled(at)
                joined = stakes.together([there, *map(situation.force, group)])
                total += max(situation.danger(at, joined) - situation.danger(at, there), 0.0)
        return total * situation.exposure
