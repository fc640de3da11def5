"""Keeping an HQ out of the enemy's reach, and its units within its own."""

from bisect import insort
from collections.abc import Mapping
from functools import cache, cached_property

from fulda.engine.core.board import Hex

from ..rules.command import lines
from ..rules.movement import legs
from ..rules.movement.routes import Pathfinder
from ..scenario import FAR, MP
from ..state import Leg
from . import weights
from .situation import Situation, roads_from

_MARCH = 5
"""The range to keep in hand, so that a unit is still in command after its next move."""
_RAID = 8 * MP
_SHORTLIST = 8
_HOME_SUPPLY = 1.0
WORTH_MOVING = 1.0


def wards(situation: Situation, hq: str) -> list[str]:
    """Those that trace to it, in the nearest hexes if they have a choice."""
    game, found = situation.game, []
    for handle in game.forces(situation.side):
        counter, at = game.counters[handle], game.at(handle)
        if game.frozen(handle) or (
            game.has(handle, "berlin") and game.units[handle].out_of_contact
        ):
            continue
        if counter.kind == "corps":
            groups = lines.superiors(game, handle, at)
            if hq == min(groups, key=lambda h: game.board.distance(at, game.at(h)), default=""):
                found.append(handle)
        elif counter.corps == hq and counter.division in ("", handle):
            found.append(handle)
    return found


class Siting:
    """What it costs to have one HQ in each hex."""

    def __init__(self, situation: Situation, hq: str) -> None:
        self.situation, self.game, self.hq = situation, situation.game, hq
        self.wards, self.range = wards(situation, hq), situation.game.counters[hq].range

    @cached_property
    def _raiders(self) -> Mapping[Hex, int]:
        game, enemy, here = self.game, self.situation.enemy, self.game.at(self.hq)
        near = [at for at in self.situation.fighting(enemy) if game.board.distance(at, here) < 25]
        return roads_from(game, enemy, near, _RAID, through=FAR)

    def _exposure(self, at: Hex) -> float:
        """12.3: any enemy that gets there displaces an HQ, and a unit beside it may move off."""
        gap = self.situation.gap(at)
        alone = at not in self.game.stacks[self.situation.side]
        raided = (1 if alone else 0.5) if gap <= 16 and self._raiders[at] < FAR else 0
        return weights.HQ_RAID * raided + max(0, 4 - gap)

    def _content(self) -> bool:
        game, ease = self.game, self.range - _MARCH
        close = all(lines.reaches(game, handle, self.hq, ease) for handle in self.wards)
        return close and not self._exposure(game.at(self.hq))

    def move(self) -> tuple[float, Hex]:
        """The best hex in reach, and how much better it is than where the HQ stands."""
        game, side, origin = self.game, self.situation.side, self.game.at(self.hq)
        if self._content():
            return 0, origin
        leg = Leg(kind="hq", side=side, units=[self.hq], allowance=legs.ALLOWANCES["hq"])
        routes = Pathfinder(game, self.hq, leg, "column").routes()
        most = self.range * MP
        traces = [
            (roads_from(game, side, [game.at(h)], most, through=FAR), game.at(h), self._weight(h))
            for h in self.wards
        ]

        def cost(at: Hex, ceiling: float = FAR) -> float:
            """It stops counting once it has passed the ceiling."""
            total = _HOME_SUPPLY * (game.scenario.owner[at] != side)
            total += 0 if game.scenario.roads[at] else 0.5
            for trace, where, weight in traces:
                if total > ceiling:
                    return total
                if trace[at] < FAR:
                    total += weight * 0.4 * max(0, trace[at] / MP - (self.range - _MARCH - 1))
                else:
                    total += weight * (weights.STRANDED + game.board.distance(at, where) / 5)
            return total if total > ceiling else total + self._exposure(at)

        @cache
        def full_cost(at: Hex) -> float:
            cut_off = lines.trace(game, self.hq, at) is None
            return cost(at) + (weights.STRANDED * (1 + len(self.wards)) if cut_off else 0)

        ranked: list[tuple[float, int, Hex]] = []
        for at, paid in routes.costs.items():
            ceiling = ranked[-1][0] if len(ranked) == _SHORTLIST else full_cost(origin)
            if (total := cost(at, ceiling)) <= ceiling:
                insort(ranked, (total, paid, at))
                del ranked[_SHORTLIST:]
        shortlist = [at for *_, at in ranked]
        # The best hexes may all be beyond its own superior's range, so try those on the way.
        on_the_way = [at for best in shortlist[:1] for at in routes[best].path if at in routes]
        best = min([origin, *shortlist, *on_the_way], key=full_cost)
        return full_cost(origin) - full_cost(best), best

    def _weight(self, handle: str) -> float:
        """A Cadre or an HQ stands for all who trace through it."""
        counter = self.game.counters[handle]
        return 2 if counter.range else min(1, 0.1 + self.game.steps_left(handle) / 6)
