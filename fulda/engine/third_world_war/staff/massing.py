"""Gathering units round the enemy stacks that are most worth attacking."""

from collections.abc import Mapping
from typing import NamedTuple

from fulda.engine.core.board import Hex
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

    def run(self) -> list[Hex]:
        """Order the best attack, then the best for whichever units are still free, and so on."""
        targets = []
        for plan in best_first(sorted(self._near), self._plan):
            targets.append(plan.target)
            for handle, at in plan.stands.items():
                self.posting.send(handle, at, f"to attack {spot(self.game, plan.target)}")
        return targets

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

    def _plan(self, target: Hex) -> Massed | None:
        """Add units one by one, and weigh the attack whenever its odds rise."""
        game, situation = self.game, self.situation
        enemy, cover = situation.garrison(target), situation.cover(target)
        stands: dict[str, Hex] = {}
        groups: dict[Hex, list[str]] = {}
        force, total, price, river, highest = Force(), 0.0, 0.0, -HIGHEST, -1
        best: Massed | None = None
        for handle in self._near[target]:
            if handle not in self.posting.free or not (at := self._stand(handle, target, groups)):
                continue
            stands[handle] = at
            groups.setdefault(at, []).append(handle)
            strength, shift = self._blow(handle, at, target)
            force, total = force.plus(situation.force(handle)), total + strength
            river = max(river, shift)
            price += situation.temper.detachment * game.counters[handle].attack + self._rest[handle]
            price += situation.exposure * situation.stranding(handle, at)
            column = stakes.level(int(total), enemy.defence) + river - cover + self._air
            column += stakes.lead(force.proficiency, force.size, enemy.proficiency, enemy.size)
            if column > highest:
                highest = column
                value = situation.gain(target, list(stands), column) - price - self._exposed(groups)
                if value > (best.value if best else weights.WORTHWHILE):
                    best = Massed(value, target, dict(stands))
            if column >= HIGHEST or len(stands) == weights.MOST_ATTACKERS:
                break
        return best

    def _exposed(self, groups: Mapping[Hex, list[str]]) -> float:
        """The danger that the attackers run by leaving their own hexes for these."""
        situation, total = self.situation, 0.0
        for at, group in groups.items():
            if any(self.game.units[handle].hex != at for handle in group):
                there = self.posting.settled(at)
                joined = stakes.together([there, *map(situation.force, group)])
                total += max(situation.danger(at, joined) - situation.danger(at, there), 0.0)
        return total * situation.exposure
