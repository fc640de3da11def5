"""Cutting lines of communication (8.1): round a stack, or across the road to an objective."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.staff.plans import best_first
from fulda.engine.staff.wording import spot
from fulda.engine.wargame.areas import Area

from ..rules import isolation, zones
from . import aims, weights
from .ventures import Ventures


class Noose(NamedTuple):
    value: float
    """For each unit that it takes."""
    target: Hex
    stands: Mapping[str, Hex]


class Nooses:
    """Areas are bare bits here, since a phase may try some thousands of floods."""

    def __init__(self, ventures: Ventures) -> None:
        self.ventures, posting = ventures, ventures.posting
        self.posting, self.situation, self.game = posting, posting.situation, posting.game
        game, enemy = self.game, self.situation.enemy
        self._grid = game.scenario.grid
        self._links, sources, open_ground = isolation.network(game, enemy)
        self._sources, self._open = sources.bits, open_ground.bits
        self._his = game.occupied(enemy).bits
        self._prices: dict[tuple[str, Hex], float] = {}
        self._offers: dict[Hex, list[str]] = {}
        self._blocks: dict[tuple[str, Hex], int] = {}
        self._shut = 0
        for handle, at in (posting.stands | ventures.bound_for).items():
            self._shut |= self._block(handle, at)
        self._served = self._flood(self._shut)
        self._quarry = {at: w for at, w in self._worths().items() if self._bit(at) & self._served}

    def _bit(self, at: Hex) -> int:
        return 1 << self._grid.places[at]

    def _worths(self) -> dict[Hex, float]:
        """What it is worth to isolate each of the enemy's stacks and objectives."""
        situation, game, found = self.situation, self.game, dict[Hex, float]()
        for at in situation.hostile:
            share = weights.TRAPPED if at in self.posting.targets else weights.SURROUNDED
            found[at] = share * situation.garrison(at).losses[0]
        if situation.side == "west":  # 21.2.2.1: only the Pact's need a line.
            oil = game.scenario.region(aims.OIL)
            share = weights.BRIEFLY_CUT if situation.exposure else 1.0
            for at in self.posting.wanted:
                if (
                    at in game.scenario.objectives
                    and at not in oil
                    and (game.owner(at) == "west" or situation.raiding)
                ):
                    found[at] = found.get(at, 0.0) + share * situation.prizes[at]
        return {at: worth * situation.approach.noose for at, worth in found.items()}

    def _block(self, handle: str, at: Hex) -> int:
        """The hexes that the unit would close to him from there."""
        if (handle, at) not in self._blocks:
            zone = zones.cast(self.game, handle, at).bits
            self._blocks[handle, at] = zone & ~self._his | self._bit(at)
        return self._blocks[handle, at]

    def _flood(self, shut: int) -> int:
        """Where he would still have a line."""
        left = self._open & ~shut
        served, ring = self._sources, self._sources & left
        while ring:
            left ^= ring
            served |= (ring := self._links.step(ring))
            ring &= left
        return served

    def _price(self, handle: str, at: Hex) -> float:
        if (handle, at) not in self._prices:
            self._prices[handle, at] = self.ventures.price(handle, at)
        return self._prices[handle, at]

    def run(self, least: float = weights.WORTHWHILE) -> list[Hex]:
        posting, situation, grid = self.posting, self.situation, self._grid
        quarry = grid.area(self._quarry)
        depth = weights.NOOSE_DEPTH if situation.exposure else weights.LAST_NOOSE_DEPTH
        near = set(grid.touching.flood(quarry, grid.everywhere, depth))
        for handle in sorted(posting.free, key=posting.wage):
            for at in near.intersection(self.ventures.hexes(handle)):
                self._offers.setdefault(at, []).append(handle)
        self._muster()
        cut = []
        for noose in best_first(sorted(self._quarry), self._noose):
            if noose.value < least:
                break
            cut.append(noose.target)
            for handle, at in noose.stands.items():
                if self.ventures.send(handle, at, f"to cut off {spot(self.game, noose.target)}"):
                    self._shut |= self._block(handle, at)
            self._served = self._flood(self._shut)
            self._muster()
        return cut

    def _muster(self) -> None:
        """The cheapest free unit for each post, and what they could not cut off between them."""
        free, self._posts = self.posting.free, dict[Hex, tuple[float, int]]()
        for at in sorted(self._offers):
            if handle := next((each for each in self._offers[at] if each in free), None):
                block = self._block(handle, at) & self._served & ~self._shut
                if block and (price := self._price(handle, at)) < self._most:
                    self._posts[at] = price, block
        self._safe = self._flood(reduce(or_, (b for _, b in self._posts.values()), self._shut))

    @property
    def _most(self) -> float:
        return max(self._quarry.values(), default=0.0) * weights.MOST_IN_A_NOOSE

    def _escapes(self, target: int, shut: int) -> bool:
        """Traced from his end, so that it soon stops either way."""
        left, ring = self._open & ~shut & ~target, target
        while ring:
            ring = self._links.step(ring) & left
            if ring & self._safe:
                return True
            left ^= ring
        return False

    def _pared(self, target: Hex, posts: Sequence[Hex]) -> list[Hex]:
        """Those that are still needed, once each in turn has been tried without."""
        bit, later = self._bit(target), [self._shut]
        for at in reversed(posts):
            later.append(later[-1] | self._posts[at][1])
        if self._escapes(bit, later.pop()):
            return []
        needed, kept = [], 0
        for at in posts:
            if self._escapes(bit, kept | later.pop()):
                needed.append(at)
                kept |= self._posts[at][1]
                if len(needed) > weights.MOST_IN_A_NOOSE:
                    return []
        return needed

    def _cuts(self, target: Hex) -> Iterator[list[Hex]]:
        """The cheapest posts, the tightest ring, and the widest."""
        depth = weights.NOOSE_DEPTH if self.situation.exposure else weights.LAST_NOOSE_DEPTH
        away = self.game.board.near(target, self._posts, depth)
        dearest = sorted(away, key=lambda at: (-self._posts[at][0], -away[at], at))
        if not (first := self._pared(target, dearest)) and self.situation.exposure:
            return
        yield first
        yield self._pared(target, sorted(dearest, key=lambda at: -away[at]))
        if not self.situation.exposure:
            yield self._pared(target, sorted(dearest, key=away.__getitem__))

    def _manned(self, posts: Sequence[Hex]) -> dict[str, Hex]:
        posting, stands = self.posting, dict[str, Hex]()
        for at in sorted(posts, key=lambda at: len(self._offers[at])):
            able = [h for h in self._offers[at] if h in posting.free and h not in stands]
            able = [h for h in able[: weights.CANDIDATES] if posting.has_room([h], at)]
            if able:
                stands[min(able, key=lambda handle: self._price(handle, at))] = at
        return stands

    def _noose(self, target: Hex) -> Noose | None:
        bit, best = self._bit(target), None
        if not bit & self._served or bit & self._safe:
            return None
        for posts in self._cuts(target):
            if stands := self._manned(posts):
                shut = reduce(or_, (self._block(*each) for each in stands.items()), self._shut)
                lost = Area(self._grid, self._served & ~self._flood(shut))
                value = sum(self._quarry.get(at, 0.0) for at in lost)
                value -= sum(self._price(*each) for each in stands.items())
                if value / len(stands) > (best.value if best else weights.WORTHWHILE):
                    best = Noose(value / len(stands), target, stands)
        return best
