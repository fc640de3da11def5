"""A combat phase: which attacks to declare, with whom, and under which aircraft."""

from functools import partial
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.title import Advice
from fulda.engine.staff.plans import pared
from fulda.engine.staff.wording import clause, sentence, spot

from ..rules import stacking
from ..rules.air import duties, picks, plans, support
from ..rules.combat import attackers, declaring, odds
from ..rules.movement import interdiction
from ..setup.charts import odds_label
from ..state import Attack
from . import stakes, weights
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

    def plan(self) -> Advice:
        game, chosen = self.game, list[Weighed]()
        targets = [
            at for at in attackers.in_contact(game, self.side) if not attackers.declared(game, at)
        ]
        openings = {at: found for at in targets if (found := self._opening(at))}
        while openings:
            best = self._trimmed(openings.pop(max(openings, key=lambda at: openings[at].value)))
            declaring.declare(game, best.attack)
            self._flying.add(best.raider)
            chosen.append(best)
            for at, other in list(openings.items()):
                shared = not set(other.attack.units).isdisjoint(best.attack.units)
                if shared or (other.raider and other.raider == best.raider):
                    del openings[at]
                    if found := self._opening(at):
                        openings[at] = found
        hexes = [each.attack.target for each in chosen]
        plan = sentence([clause(game, "attack around", hexes)], "no attack is worth its risk")
        return Advice(plan, [*map(self._line, chosen), "done"])

    def _opening(self, target: Hex) -> Weighed | None:
        """Everything that can attack, less those whose poor state would spoil the odds."""
        units = attackers.full_force(self.game, self.side, target)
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
        """The best unit left for ground attack, and the columns to expect of it."""
        game = self.game
        if attack.target not in self._raiders:
            mission = support.mission_over(game, attack)
            self._raiders[attack.target] = [
                (handle, round(weights.GETS_THROUGH * duties.punch(game, handle, mission)))
                for handle in picks.ready_raiders(game, self.side, mission)
                # A shaken nation flies only for its own troops, who may yet be left out (17.3.1).
                if game.nation(handle) not in game.state.morale
            ]
        free = (each for each in self._raiders[attack.target] if each[0] not in self._flying)
        return next(free, ("", 0))

    def _weigh(self, target: Hex, units: list[str]) -> Weighed:
        situation, attack = self.situation, Attack(target=target, units=units)
        level = odds.assess(self.game, attack).level
        raider, columns = self._raider(attack)
        alone = situation.gain(target, units, level)
        helped = situation.gain(target, units, level + columns) - self._risk
        return Weighed(max(alone, helped), attack, level, raider if helped > alone else "")

    def _advancers(self, attack: Attack) -> list[str]:
        """One unit must advance (6.8). More go if they are safer together, or on the offensive."""
        game, situation, target = self.game, self.situation, attack.target
        units = sorted(attack.units, key=lambda handle: -game.counters[handle].defence)
        if interdiction.marked(game, target):
            return units[-1:]
        units.sort(key=lambda handle: game.at(handle) in situation.prizes)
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
