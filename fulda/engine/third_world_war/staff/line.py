"""The front that a side must cover, and the way to its work."""

from functools import cached_property

from fulda.engine.core.board import Hex

from ..rules import isolation
from . import aims, incursions, weights
from .situation import Situation
from .ways import Ways


class Line:
    """Keeps, for each hex, what one more unit there would cover or guard."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        game, side = situation.game, situation.side
        self._around = game.board.neighbours
        near = [at for at, gap in situation.gaps.items() if gap and situation.exposure]
        linked = isolation.locations(game, side)
        self._needs = {
            at: situation.temper_at(at).line * weights.LINE_DEPTHS[gap] * self._pressure(at)
            for at in near
            if (gap := situation.gap(at)) in weights.LINE_DEPTHS
            and game.control(at) == side
            and at in linked
        }
        self._front = list(self._needs)
        risks = {at: self._risk(at) for at in situation.prizes if situation.exposure}
        self.guards = {at: self._guard(at) * risk for at, risk in risks.items() if risk}
        """What it is worth to garrison each objective that has no garrison yet."""
        for at, worth in situation.rear.roads.items():
            self.guards[at] = self.guards.get(at, 0.0) + worth
        self.posts = dict(self.guards)
        for at, need in self._needs.items():
            self._spread(at, need)
        for at in self._front:
            self.posts[at] += weights.COVER * situation.approach.cover * situation.cover(at)

    def _pressure(self, at: Hex) -> float:
        threat = self.situation.threats.get(at, 0.0)
        quiet = weights.LINE_QUIET * min(threat / weights.RAIDER, 1.0)
        return quiet + (1 - weights.LINE_QUIET) * min(threat / weights.LINE_PRESSED, 1.0)

    def _risk(self, at: Hex) -> float:
        """Of losing the objective, if it is left empty."""
        situation = self.situation
        risk = weights.GARRISON.get(situation.gap(at), 0.0) * self._pressure(at)
        if situation.game.control(at) != situation.side:
            return risk
        if situation.approach.wary:
            kept = 1.0 if at in situation.airfields else situation.rear.lasting
            risk = max(risk, kept * situation.rear.raided(at))
            if at in situation.airfields:
                risk = max(risk, self._drop_risk)
        if situation.side == "west":
            return risk
        if situation.closing and situation.approach.finish:
            risk = max(risk, self._drop_risk)
        return max(risk, weights.SECOND_IMPULSE) if at in situation.back_doors else risk

    @cached_property
    def _drop_risk(self) -> float:
        """Each of the enemy's paratroops can take only one of the empty objectives (21.2.2.1)."""
        game, side = self.situation.game, self.situation.side
        empty = [at for at in game.held(side, self.situation.prizes) if not game.stack(at)]
        return min(len(incursions.paratroops(game, side)) / max(len(empty), 1), 1.0)

    def _guard(self, at: Hex) -> float:
        situation = self.situation
        fortress = weights.FORTRESS if at in situation.scenario.major_cities else 1
        return situation.temper_at(at).guard * situation.prizes[at] * fortress

    def _spread(self, at: Hex, need: float) -> None:
        for post in (at, *self._around[at]):
            self.posts[post] = self.posts.get(post, 0.0) + need

    def man(self, at: Hex) -> None:
        if guard := self.guards.pop(at, 0.0):
            self.posts[at] -= guard
        for covered in (at, *self._around[at]):
            if need := self._needs.pop(covered, 0.0):
                self._spread(covered, -need)

    def _goals(self) -> dict[Hex, float]:
        """Where the side's units are wanted, each hex with a handicap in movement points."""
        situation = self.situation
        game, scenario = situation.game, situation.scenario
        if situation.objective:
            return dict.fromkeys(situation.objective, 0.0)
        if situation.temper.presses:
            depth = scenario.distances(aims.far_ends(scenario))
            return {
                at: situation.temper_at(at).onward * depth.get(at, weights.OFF_THE_AXIS)
                + weights.SIDESHOW * max(1 - situation.prizes[at] / situation.point, 0.0)
                for at in situation.wanted
            }
        late = situation.finishing or (situation.approach.wary and situation.turns_left <= 1)
        lost = (at for at in situation.wanted if late or game.owner(at) == situation.side)
        front = {at: weights.QUIET_DETOUR * (1 - self._pressure(at)) for at in self._front}
        gates = dict.fromkeys(situation.rear.roads, 0.0)
        return dict.fromkeys(lost, weights.QUIET_DETOUR) | front | gates

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.situation, self._goals())
