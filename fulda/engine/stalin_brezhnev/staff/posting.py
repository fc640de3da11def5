"""How good a hex is to end a move in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.wargame.paths import Table

from . import line, weights
from .situation import Situation
from .squads import Squads

_NOWHERE = 200
_MOST_RELIEF = 3.0
"""Joining friends can lower their danger, but seldom by more, which lets a search stop early."""


class Posting:
    """Values change as units settle: a second garrison adds little, and so does a crowded post."""

    def __init__(self, situation: Situation, squads: Squads) -> None:
        self.game, self.situation, self.squads = situation.game, situation, squads
        self._gains: dict[Hex, float] = {}
        self._manned: set[Hex] = set()
        self._spacing: dict[Hex, int] = {}
        """Hexes from the nearest manned post."""

    @cached_property
    def posts(self) -> Mapping[Hex, float]:
        situation = self.situation
        return {} if situation.doctrine.attacking or situation.objective else line.posts(situation)

    def send(self, handles: Sequence[str], stops: Sequence[Hex], why: str) -> bool:
        self._gains.clear()
        return self.squads.send(handles, stops, why)

    @cached_property
    def goal(self) -> frozenset[Hex]:
        """What units with nothing better to do make for."""
        situation = self.situation
        wanted = [at for at in situation.prizes if situation.wanted(at)]
        return frozenset(situation.objective or self.posts or wanted or situation.prizes)

    @cached_property
    def progress(self) -> Mapping[Hex, float]:
        """Higher nearer the goal. An attacker leans toward the main goal as well as the nearest."""
        situation, scenario = self.situation, self.game.scenario
        near = main = situation.doctrine.distances(self.goal)
        if situation.doctrine.attacking and not situation.objective:
            main = situation.doctrine.distances(situation.doctrine.main_goal())
        pull = weights.ORDERED_PULL if situation.objective else situation.temper.pull
        aim = situation.temper.aim

        def worth(at: Hex) -> float:
            remote = (near.get(at, _NOWHERE) + aim * main.get(at, _NOWHERE)) / (1 + aim)
            return -pull * remote - situation.temper.cover * scenario.terrain_at(at).shift

        return Table(worth)

    def guard(self, at: Hex) -> float:
        """What the first unit in a hex keeps from the enemy."""
        situation, prizes = self.situation, self.situation.prizes
        if at not in prizes or at in self.squads.settled or not situation.risks[at]:
            return 0.0
        beside = sum(
            prizes[n]
            for n in self.game.scenario.overland[at]
            if n in prizes and n not in self.squads.settled and not situation.wanted(n)
        )
        return situation.risks[at] * (
            self.situation.retaken * prizes[at] + weights.SHELTERED * beside
        )

    def capture(self, at: Hex) -> float:
        """What entering a hex wins, even if nobody stays."""
        wanted = self.situation.wanted(at)
        return wanted and wanted * (1 - self.situation.retaken * self.situation.risks[at])

    def gain(self, at: Hex) -> float:
        """All that ending a move in the hex would win."""
        if at not in self._gains:
            value = self.capture(at) + self.guard(at) if at in self.situation.prizes else 0.0
            self._gains[at] = value + (self._post(at) if at in self.posts else 0.0)
        return self._gains[at]

    def _post(self, at: Hex) -> float:
        board, settled = self.game.board, self.squads.settled
        if len(settled) > len(self._manned):
            for post in (settled.keys() - self._manned) & self.posts.keys():
                for near in board.within(post, max(weights.LINE_SPACING)):
                    gap = board.distance(post, near)
                    self._spacing[near] = min(gap, self._spacing.get(near, gap))
            self._manned = set(settled)
        spacing = self._spacing.get(at, _NOWHERE)
        return self.posts[at] * weights.LINE_SPACING.get(spacing, weights.LINE_UNLINKED)

    @contextmanager
    def having_taken(self, hexes: Sequence[Hex]) -> Iterator[None]:
        """Value hexes as they will be once a move has passed through these."""
        gains, self._gains, self.situation.passed = self._gains, {}, hexes
        try:
            yield
        finally:
            self._gains, self.situation.passed = gains, ()

    def hardship(self, handles: Sequence[str], at: Hex) -> float:
        return self.situation.hardship(handles, at, self.squads.settled.get(at, ()))

    def ranked(self, handles: Sequence[str], costs: Iterable[tuple[Hex, int]]) -> list[Hex]:
        """The best of these hexes to end in, and the runners-up that were met on the way."""
        progress, prizes, posts = self.progress, self.situation.prizes, self.posts
        hopes = [
            (
                weights.MARCH * cost
                - progress[at]
                - (self.gain(at) if at in prizes or at in posts else 0.0),
                at,
            )
            for at, cost in costs
        ]
        scores: dict[Hex, float] = {}
        best = float("inf")
        for hope, at in sorted(hopes):
            relief = _MOST_RELIEF if at in self.game.stacks[self.situation.side] else 0.0
            if hope - relief < best and not self.game.closed(handles, at):
                scores[at] = hope + self.hardship(handles, at)
                best = min(best, scores[at])
            elif hope - _MOST_RELIEF > best:
                break
        return sorted(scores, key=lambda at: (scores[at], at))
