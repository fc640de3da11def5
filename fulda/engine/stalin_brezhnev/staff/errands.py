"""Taking prizes that stand empty, and garrisoning those at risk."""

from collections.abc import Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.text import listed
from fulda.engine.staff.plans import best_first
from fulda.engine.staff.wording import names

from ..rules.movement import routes
from ..setup.charts import MP
from . import weights
from .posting import Posting
from .squads import Squad

_MOST_STOPS = 9
_NEARBY = 2


class Errand(NamedTuple):
    value: float
    units: list[str]
    goal: Hex
    squad: Squad


class Errands:
    def __init__(self, posting: Posting) -> None:
        self.posting, self.situation, self.game = posting, posting.situation, posting.game
        self.taken: list[Hex] = []
        self.guarded: list[Hex] = []
        self._least = 0.0

    def run(self, least: float) -> None:
        """Order the best errand, then the next, while they are worth `least`."""
        squads, self._least = self.posting.squads.free, least
        for errand in best_first(range(len(squads)), lambda n: self._best(squads[n]), again=True):
            if not self._order(errand):
                del errand.squad.costs[errand.goal]

    def _best(self, squad: Squad) -> Errand | None:
        game, posting, best = self.game, self.posting, None
        parties = [squad.units[-1:], squad.units][: len(squad.units)]
        for at in filter(squad.costs.__contains__, self.situation.prizes if parties else ()):
            reinforce = self.situation.temper.reinforce if at in posting.squads.settled else 0.0
            if not (gain := posting.gain(at)) and not reinforce:
                continue
            cost = squad.costs[at]
            gain = gain + self._onward(at, squad.allowance - cost) - weights.MARCH * cost
            for units in parties:
                attack = sum(game.factors(handle).attack for handle in units)
                value = gain - self.situation.temper.detachment * attack
                if reinforce and at in self.situation.threats:
                    value -= reinforce * min(posting.hardship(units, at), 0.0)
                if value < self._least or (best and value <= best.value) or game.closed(units, at):
                    continue
                value -= max(posting.hardship(units, at), 0.0)
                if not best or value > best.value:
                    best = Errand(value, list(units), at, squad)
        return best if best and best.value >= self._least else None

    def _open(self, at: Hex) -> bool:
        situation = self.situation
        return bool(situation.wanted(at)) and at not in self.game.enemy_hexes(situation.side)

    def _onward(self, at: Hex, left: int) -> float:
        if left < MP or not self._open(at):
            return 0.0
        prizes = self.situation.prizes.keys() & self.game.scenario.within(at, _NEARBY)
        near = filter(self._open, prizes - {at})
        best = sorted(map(self.posting.capture, near), reverse=True)[: left // MP]
        return weights.ONWARD * sum(best)

    def _order(self, errand: Errand) -> bool:
        game, units, goal = self.game, errand.units, errand.goal
        if not self._open(goal):
            if sent := self.posting.send(units, [goal], f"guard {game.board.nearest(goal)}"):
                self.guarded.append(goal)
            return sent
        for stops in (self._sweep(units, goal), [goal]):
            taken = [at for at in stops if self._open(at)]
            if self.posting.send(units, stops, f"take {listed(names(game, taken), limit=3)}"):
                self.taken += taken
                return True
        return False

    def _sweep(self, units: Sequence[str], first: Hex) -> list[Hex]:
        """Go on from one prize to the next while it pays, then to the best hex still in reach."""
        game, posting = self.game, self.posting
        pace = next(pace for pace in routes.paces(game, units) if not pace.flies)
        route = routes.trace(game, pace, [game.at(units[0]), first], True, pace.allowance)
        if not route:
            return [first]
        stops, left = [first], pace.allowance - route.worst
        while True:
            costs = routes.costs(game, pace, stops[-1], left, worst=True)
            here = posting.guard(stops[-1]) - posting.hardship(units, stops[-1])
            onward = [
                (costs[at], -posting.capture(at), at)
                for at in costs
                if self._open(at)
                and at not in stops
                and posting.gain(at) - posting.hardship(units, at) > here
            ]
            if not onward or len(stops) == _MOST_STOPS:
                break
            cost, _, at = min(onward)
            stops.append(at)
            left -= cost
        with posting.having_taken(stops):
            end = posting.ranked(units, costs.items())[:1]
        return stops if end == stops[-1:] else stops + end
