"""The least force that gives the odds wanted."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from ...core import budget
from ...core.errors import Withheld
from ...core.text import listed
from ..position import Position

_RATING_WORK = 200
_EXCHANGES_TRIED = 30
_FEW = 8
"""With no more units than this, every force of about the right strength is tried."""
_ABOUT = 0.8


class Recruit(NamedTuple):
    handle: str
    strength: float
    """What it would add to this attack."""
    cost: float
    """What it is worth elsewhere."""


class Force(NamedTuple):
    units: list[str]
    level: int


Rating = Callable[[list[str]], int | None]
"""The final odds of an attack by these units, or None if they cannot make one together."""
Group = frozenset[Recruit]


def least(
    game: Position, pool: Sequence[Recruit], rate: Rating, goal: int, kept: Collection[str] = ()
) -> Force | None:
    """If none reaches the goal, the least that comes nearest. Those `kept` always take part.

    Shifts depend on who attacks together, so it tries forces and does not add strengths. It
    builds one round each formation, then sheds and exchanges units while the odds hold.
    """
    return _Search(game, pool, rate, kept).least(goal)


def _cost(group: Group) -> tuple[float, int, list[Recruit]]:
    return sum(each.cost for each in group), len(group), sorted(group)


def _strength(group: Group) -> float:
    return sum(each.strength for each in group)


class _Search:
    def __init__(
        self, game: Position, pool: Sequence[Recruit], rate: Rating, kept: Collection[str]
    ) -> None:
        self.game, self.rate = game, rate
        self.pool = sorted(pool, key=lambda r: (-r.strength / (r.cost or 1), -r.strength, r.handle))
        self.kept = frozenset(each for each in pool if each.handle in kept)
        self.levels: dict[Group, int | None] = {}

    def level(self, group: Group) -> int | None:
        if group and group not in self.levels:
            budget.spend(_RATING_WORK)
            self.levels[group] = self.rate(self.game.in_order(each.handle for each in group))
        return self.levels.get(group)

    def reaches(self, group: Group, goal: int) -> bool:
        return (level := self.level(group)) is not None and level >= goal

    def camp(self, recruit: Recruit) -> tuple[str, str]:
        counter = self.game.scenario.counters[recruit.handle]
        return counter.nation, counter.formation

    def least(self, goal: int) -> Force | None:
        self.level(frozenset(self.pool))
        self.level(self.kept)
        self.build(self.pool, goal)
        for camp in dict.fromkeys(map(self.camp, self.pool)):
            apart = {r: (self.camp(r) != camp, self.camp(r)[0] != camp[0]) for r in self.pool}
            self.build(sorted(self.pool, key=apart.__getitem__), goal)
        if not (levels := [level for level in self.levels.values() if level is not None]):
            return None
        goal = min(goal, max(levels))
        enough = sorted((group for group in self.levels if self.reaches(group, goal)), key=_cost)
        best = min((self.lighten(group, goal) for group in enough[:3]), key=_cost)
        return Force(self.game.in_order(each.handle for each in best), self.level(best) or 0)

    def build(self, queue: Sequence[Recruit], goal: int) -> None:
        group = self.kept
        for recruit in queue:
            if self.reaches(group, goal):
                return
            if self.level(group | {recruit}) is not None:
                group |= {recruit}

    def lighten(self, group: Group, goal: int) -> Group:
        while lighter := next((g for g in self.lighter(group) if self.reaches(g, goal)), None):
            group = lighter
        return group

    def lighter(self, group: Group) -> Iterator[Group]:
        """Less one unit; then with some exchanged for cheaper, the strongest of those first."""
        spare = sorted(group - self.kept, key=lambda each: (-each.cost, each.handle))
        yield from (group - {each} for each in spare)
        comers = self.batches([each for each in self.pool if each not in group])
        exchanges = sorted(
            (strength - gained, paid - cost, going, coming)
            for going, strength, cost in self.batches(spare)
            for coming, gained, paid in comers
            if (paid, len(coming)) < (cost, len(going)) and len(going) + len(coming) < 4
        )
        budget.spend(len(exchanges))
        for *_, going, coming in islice(exchanges, _EXCHANGES_TRIED):
            yield group.difference(going).union(coming)
        if len(free := [each for each in self.pool if each not in self.kept]) <= _FEW:
            forces = (self.kept.union(c) for n in range(len(free)) for c in combinations(free, n))
            cost, strength = _cost(group)[:2], _ABOUT * _strength(group)
            yield from (g for g in forces if _strength(g) >= strength and _cost(g)[:2] < cost)

    def batches(self, units: Sequence[Recruit]) -> list[tuple[tuple[Recruit, ...], float, float]]:
        """Ones and twos, with their strength and cost. Of those that are alike, one will do."""
        kinds = {each: (each.strength, each.cost, self.camp(each)[0]) for each in units}
        batches = (*combinations(units, 1), *combinations(units, 2))
        unlike = {tuple(sorted(map(kinds.__getitem__, each))): each for each in reversed(batches)}
        return [
            (batch, sum(each.strength for each in batch), sum(each.cost for each in batch))
            for batch in unlike.values()
        ]


def too_few(best: str, asked: str) -> Withheld:
    return Withheld(f"The best to be had is {best}, below {asked}, so nobody moves or attacks")


def wasted(units: Sequence[str], needed: Sequence[str], odds: str) -> str:
    """What an attack with everything says when fewer would do as well."""
    spare = [handle for handle in units if handle not in needed]
    if not spare:
        return ""
    return f"More than it needs: `at {odds}` gives the same odds without {listed(spare)}."
