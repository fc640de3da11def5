"""What an attack on one hex is worth, given its chances."""

from collections.abc import Container, Iterable, Mapping

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ..rules.combat.outlook import Chances
from ..rules.combat.payment import WORKS
from ..scenario import FAR
from ..setup.charts import SET_PIECES, Kind
from . import bills, chances, storming, weights
from .bills import Bill
from .chances import Arms, Defence
from .posting import Posting

_LEAST_PATIENT, _MOST_PATIENT = 0.3, 0.6
"""Help may yet come, and an attack on the last turn risks nothing."""
_REPORTERS = 0.04
"""About how often a chit's event puts an objective in the Combat Hex (7.7.5)."""


class Prospect:
    def __init__(self, posting: Posting, arms: Arms, target: Hex) -> None:
        self.posting, self.situation, self.game = posting, posting.situation, posting.game
        self.target, self.stake = target, self.situation.stake(target)
        self.defence = Defence(arms, target)
        self.works = WORKS.get(self.game.state.works.get(target, ""), 0)
        self.stormed = bool(self.stake) and self.situation.approach.storm
        self._reserve = storming.reserves(self.situation, target) if self.stormed else 0
        self._bills: dict[object, Bill] = {}

    def _replacements(self, side: Side, kind: Kind) -> int:
        return min(self.game.stores[side].replacements, 2 if kind in SET_PIECES else 1)

    def _mobile(self, stands: Mapping[str, Hex], barred: Container[Hex]) -> tuple[str, ...]:
        game, target = self.game, self.target
        return tuple(
            h for h, at in stands.items() if bills.can_retreat(game, h, at, target, barred)
        )

    def _own_bill(self, team: Mapping[str, Hex], kind: Kind) -> Bill:
        game, situation = self.game, self.situation
        if (key := (kind in SET_PIECES, *team.items())) not in self._bills:
            mobile = self._mobile(team, game.stacks[situation.enemy])
            spare = self._replacements(situation.side, kind)
            self._bills[key] = bills.bill(game, list(team), mobile, spare)
        return self._bills[key]

    def _their_bill(self, team: Mapping[str, Hex], kind: Kind) -> Bill:
        """Attackers that stand in the way home leave the defenders no retreat."""
        game, units, enemy = self.game, self.defence.units, self.situation.enemy
        barred = frozenset(game.scenario.homeward(enemy, self.target)).intersection(team.values())
        chits = game.charts.chits[kind]
        heavy = sum(chit.support == "D" for chit in chits) / len(chits)
        heavy *= chances.artillery(game, next(iter(team))) if heavy else 0
        if (key := (kind, heavy, barred)) not in self._bills:
            mobile = self._mobile({handle: game.at(handle) for handle in units}, barred)
            usual = bills.bill(game, units, mobile, self._replacements(enemy, kind), self.works)
            shelled = bills.shelled(game, units, mobile)
            self._bills[key] = [
                a + heavy * max(0, b - a) for a, b in zip(usual, shelled, strict=True)
            ]
        return self._bills[key]

    def _patience(self, team: Iterable[str]) -> float:
        """The chance of an objective that waiting would give. A defeat hands it over (8.2.4)."""
        game, defence = self.game, self.defence
        if not self.situation.turns_left:
            return 0
        if self.stormed:
            return storming.later(self.situation, self.target, defence.size)
        tasked = [h for h, task in self.posting.tasks.items() if task.goal == self.target]
        units = game.alive(dict.fromkeys([*team, *tasked]))
        lead = max(defence.lead(h, self.target, "prepared") for h in units)
        lead += defence.edge(min(weights.AN_ASSAULT, sum(map(game.size, units))), "prepared")
        return max(_LEAST_PATIENT, min(_MOST_PATIENT, chances.wins(lead) - 0.05))

    def _ground(self, handle: str) -> float:
        """Of clearing the hex: most if it is on the unit's road to its goal."""
        situation, target, task = self.situation, self.target, self.posting.tasks.get(handle)
        worth = weights.ORDERED if target == situation.ordered else 0
        if situation.presses:
            worth += situation.goals.get(target, 0) - self.stake
        if task:
            road = situation.open_road(task.goal)
            ahead = road.get(self.game.at(handle), FAR) > road.get(target, FAR)
            in_the_way = ahead or target in self.game.scenario.country[task.goal]
            worth += situation.temper.ground * situation.haste * (1 if in_the_way else 0.3)
        return worth

    def _reporters(self, kind: Kind) -> float:
        """The victory points that the combat itself may bring to its winner."""
        approach = self.situation.approach
        if not approach.storm:
            return 2 * _REPORTERS
        cup = self.game.state.objective_cup
        mean = sum(cup) / len(cup) if cup else 0
        return approach.prize * mean * storming.reporters(self.game.scenario, kind)

    def walkover(self) -> float:
        """Of making sure of the objective."""
        return self.stake * self.situation.approach.prize * (1 - self._patience(()))

    def worth(self, kind: Kind, team: Mapping[str, Hex], spreads: Chances) -> float:
        """The declarer comes first in the team."""
        game, situation, defence = self.game, self.situation, self.defence
        own, theirs = self._own_bill(team, kind), self._their_bill(team, kind)
        firm = self.works + self._replacements(situation.enemy, kind) + len(defence.units) - 1
        ground = self._ground(next(iter(team)))
        wins = dealt = taken = cleared = 0.0
        for spread, chance in spreads.items():
            if spread > 0:
                wins += chance
                dealt += chance * theirs[spread]
                if spread > firm:
                    cleared += chance
            else:
                taken += chance * own[-spread]
        if kind != "meeting":  # 7.7.4.3
            taken += defence.guns * min(bills.step(game, handle) for handle in team)
        if defence.fresh:
            dealt += situation.temper.pin * min(1, 2 * wins)
        blood = dealt - (taken + weights.WEAR) * situation.temper.own_losses
        worth = blood * situation.future + cleared * ground
        worth += self._reporters(kind) * weights.VICTORY_POINT * (2 * wins - 1)
        if self._reserve and kind != "meeting":
            size = sum(map(game.size, team)) * (2 if kind == "deliberate" else 1)
            wins = storming.despite(situation, wins, size, defence.size, self._reserve)
        if self.stake:
            # What NATO does not fight for, it gets at the end.
            approach = situation.approach
            otherwise = self._patience(team) * approach.patience if situation.presses else 0.5
            worth += self.stake * approach.prize * (wins - otherwise)
        return worth
