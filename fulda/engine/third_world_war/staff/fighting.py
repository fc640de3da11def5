"""A combat phase: which attacks to declare, with whom, and under which aircraft."""

from collections.abc import Mapping
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.title import Advice
from fulda.engine.staff import assignment
from fulda.engine.staff.assignment import Bid, Rung, Target
from fulda.engine.staff.plans import pared
from fulda.engine.staff.wording import clause, sentence, spot

from ..rules import stacking
from ..rules.air import duties, picks, plans, support
from ..rules.combat import attackers, declaring, odds
from ..rules.combat.retreat import TRAPPED
from ..rules.combat.retreat_paths import Rout
from ..rules.movement import interdiction
from ..setup.charts import odds_label
from ..state import Attack
from . import stakes, weights
from .line import Line
from .situation import Situation


class Weighed(NamedTuple):
    value: float
    attack: Attack
    level: int
    """Before aircraft."""
    raider: str


class Fighting:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.game, self.side = situation, situation.game, situation.side
        self._flying = plans.reserved(self.game, self.side)
        self._raiders: dict[Hex, list[tuple[str, int]]] = {}
        boxes = (self.game.in_box(situation.enemy, box) for box in ("superiority", "available"))
        opposed = any(self.game.aircraft[handle].fighter for box in boxes for handle in box)
        self._risk = weights.SORTIE if opposed else weights.FLAK
        self._levels: dict[tuple[Hex, frozenset[str]], int] = {}
        self._defences: dict[Hex, tuple[float, int, int]] = {}

    def plan(self) -> Advice:
        game, chosen = self.game, list[Weighed]()
        forces = {
            at: attackers.full_force(game, self.side, at)
            for at in attackers.in_contact(game, self.side)
            if not attackers.declared(game, at)
        }
        openings = {at: w for at, units in forces.items() if (w := self._opening(at, units))}
        shares = assignment.share({at: self._bidding(each) for at, each in openings.items()})
        promised = {handle for units in shares.values() for handle in units}
        for target in [*shares, *(at for at in openings if at not in shares)]:
            promised.difference_update(shares.get(target, ()))
            free = [h for h in attackers.full_force(game, self.side, target) if h not in promised]
            if found := self._opening(target, free):
                declaring.declare(game, (best := self._trimmed(found)).attack)
                self._flying.add(best.raider)
                chosen.append(best)
        hexes = [each.attack.target for each in chosen]
        plan = sentence([clause(game, "attack around", hexes)], "no attack is worth its risk")
        return Advice(plan, [*map(self._line, chosen), "done"])

    def _bidding(self, opening: Weighed) -> Target:
        """What the attack is worth as its units join it, the strongest first."""
        target, rungs = opening.attack.target, list[Rung]()
        bids = {h: Bid(float(odds.strength(self.game, h, target))) for h in opening.attack.units}
        units = sorted(bids, key=lambda handle: -bids[handle].strength)
        for count in range(1, len(units) + 1):
            value = self._weigh(target, units[:count]).value
            if value > (rungs[-1].value if rungs else weights.WORTHWHILE):
                rungs.append(Rung(sum(bids[h].strength for h in units[:count]), value))
        return Target(rungs, bids)

    def _opening(self, target: Hex, units: list[str]) -> Weighed | None:
        """An attack by these, less those whose poor state would spoil the odds."""
        if not units:
            return None
        best = self._weigh(target, units)
        units = sorted(units, key=lambda handle: self.situation.force(handle).proficiency)
        while len(units) > 1 and (less := self._weigh(target, units[1:])).value > best.value:
            best, units = less, units[1:]
        return best if best.value >= weights.WORTHWHILE else None

    def _trimmed(self, best: Weighed) -> Weighed:
        """Leave out each unit that adds nothing, so that it is free for another attack."""
        units, counters = best.attack.units, self.game.counters
        weakest_first = sorted(units, key=lambda handle: counters[handle].attack)
        return pared(best, units, weakest_first, partial(self._weigh, best.attack.target))

    def _raider(self, attack: Attack) -> tuple[str, int]:
        """The best unit left for ground attack, and the columns that it adds if it gets through."""
        game = self.game
        if attack.target not in self._raiders:
            mission = support.mission_over(game, attack)
            self._raiders[attack.target] = [
                (handle, duties.punch(game, handle, mission))
                for handle in picks.ready_raiders(game, self.side, mission)
                # A shaken nation flies only for its own troops, who may yet be left out (17.3.1).
                if game.nation(handle) not in game.state.morale
            ]
        free = (each for each in self._raiders[attack.target] if each[0] not in self._flying)
        return next(free, ("", 0))

    def _defence(self, attack: Attack) -> tuple[float, int, int]:
        """The chance and the columns of his ground attack, and what a retreat would cost him."""
        game, enemy, target = self.game, self.situation.enemy, attack.target
        if target not in self._defences:
            mission = support.mission_over(game, attack)
            ready = picks.ready_raiders(game, enemy, mission)
            chance = weights.GETS_THROUGH * min(len(ready) / weights.BATTLES_TO_COVER, 1.0)
            rout = Rout(game, enemy, target)
            zones = min((rout.perils(path)[1] for path in rout.paths()), default=TRAPPED)
            self._defences[target] = (
                chance,
                duties.punch(game, ready[0], mission) if ready else 0,
                zones,
            )
        return self._defences[target]

    def _gain(self, attack: Attack, column: int) -> float:
        chance, columns, rout = self._defence(attack)
        gain = partial(self.situation.gain, attack.target, attack.units, rout=rout)
        value = gain(column)
        return value + chance * (gain(column - columns) - value) if columns else value

    def _weigh(self, target: Hex, units: list[str]) -> Weighed:
        situation, attack = self.situation, Attack(target=target, units=units)
        if (key := (target, frozenset(units))) not in self._levels:
            self._levels[key] = odds.assess(self.game, attack).level
        if (level := self._levels[key]) < situation.least_odds(target):
            return Weighed(-inf, attack, level, "")
        raider, columns = self._raider(attack)
        alone = helped = self._gain(attack, level)
        if raider:
            helped += (
                weights.GETS_THROUGH * (self._gain(attack, level + columns) - alone) - self._risk
            )
        return Weighed(max(alone, helped), attack, level, raider if helped > alone else "")

    @cached_property
    def _posts(self) -> Mapping[Hex, float]:
        return Line(self.situation).guards

    def _advancers(self, attack: Attack) -> list[str]:
        """One unit must advance (6.8). More go if they are safer together, or on the offensive."""
        game, situation, target = self.game, self.situation, attack.target
        units = sorted(attack.units, key=lambda handle: -game.counters[handle].defence)
        if interdiction.marked(game, target):
            return units[-1:]
        units.sort(key=lambda handle: game.at(handle) in situation.prizes)
        if situation.approach.wary and situation.closing:
            posts = self._posts  # Someone stays behind in each hex that points hang on.
            kept = {
                game.at(h): h for h in units if posts.get(game.at(h), 0.0) >= situation.point / 2
            }
            least = min(units, key=lambda h: posts.get(game.at(h), 0.0))
            units = [h for h in units if h not in kept.values()] or [least]
        if situation.finishing:
            garrisons = {game.at(h): h for h in units if game.at(h) in situation.prizes}
            units = [h for h in units if h not in garrisons.values()] or units[:1]
        group = stacking.as_many_as_fit(game, units, target) or units[:1]
        if situation.temper.presses:
            return group
        return min(
            (group[:1], group),
            key=lambda each: situation.danger(target, stakes.together(map(situation.force, each))),
        )

    def _line(self, weighed: Weighed) -> str:
        game, attack = self.game, weighed.attack
        attack.units = game.in_order(attack.units)
        attack.support = picks.named([weighed.raider] if weighed.raider else [])
        attack.advancers = self._advancers(attack)
        remark = f"{odds_label(weighed.level)} {spot(game, attack.target)}"
        return f"{declaring.Declare(self.side, attack)}  # {remark}"
