"""Choosing among a system's approaches by playing each one out on the side's own sandbox."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.board import Hex
from ..core.game import Game
from ..core.text import split_sheet
from ..core.title import Advice, Course, Level
from .trials import Bench, Trials

if TYPE_CHECKING:
    from .strategy import Strategy


class Stage(NamedTuple):
    spells: int
    """How many times the initiative passes before a position is judged."""
    budget: float
    """For a phase, in the units of `Strategy.cost`. It is counted from the start of the search."""
    courses: int
    rounds: int
    """The most trials of one course."""
    variants: int = 0
    """How many times the best approach so far may be altered, in the hope of a better."""


STAGES: dict[Level, Sequence[Stage]] = {
    "normal": [Stage(spells=1, budget=2_000, courses=10, rounds=6, variants=30)],
    "hard": [
        Stage(spells=1, budget=6_000, courses=16, rounds=12, variants=100),
        Stage(spells=2, budget=20_000, courses=8, rounds=24),
    ],
}
_CULLS = (3, 6, 12)
"""After these rounds the worse half is dropped."""
_DOUBT = 0.5
"""The standard errors by which a course must beat the usual one."""
_APART = 0.1
"""The share of a plan's orders that another must change, to be offered beside it."""
_SCOUTING = 2
"""The trials on which a variant is compared with its parent."""
_VARYING = 0.7
"""The share of a stage's budget after which no more variants are tried."""


@dataclass(eq=False)
class _Plan:
    approach: Any
    advice: Advice
    orders: frozenset[tuple[str, ...]]
    lead: float = 0.0
    """Over the usual plan, summed over the stages."""


def courses(
    strategy: "Strategy[Any, Any]", game: Game, objective: Sequence[Hex], level: Level
) -> list[Course]:
    question, stages = game.question, STAGES[level]
    assert question
    approaches = strategy.approaches(game, question)
    if len(approaches) == 1:  # Nothing was chosen, so its reason would not explain these orders.
        return [Course(strategy.answer(game, objective, approaches[0]))]
    share, each = strategy.share(game, question), strategy.cost(game, question)
    affordable = stages[0].budget * share / each
    count = max(affordable / strategy.planning, min(affordable, strategy.choices), 1)
    approaches = approaches[: int(count)]
    if len(approaches) < 2:
        return [Course(strategy.answer(game, objective, approaches[0]), approaches[0].reason)]
    # The dice of the trials follow from what the side knows, and so tell it nothing.
    bench = Bench(strategy, game, objective, random.Random(game.concealed(question.side)))
    search = _Search(bench, each)
    for approach in approaches:
        if len(search.plans) < stages[0].courses:
            search.draw_up(approach)
    for stage in stages:
        spare = stage.budget * share - bench.spent
        if spare >= stage.spells * strategy.least_budget(game, question):
            search.compare(stage, stage.budget * share)
    if len(search.plans) == 1:
        return [Course(search.plans[0].advice)]
    return [Course(plan.advice, plan.approach.reason) for plan in _distinct(search.plans)]


def _distinct(plans: Sequence[_Plan]) -> list[_Plan]:
    """Without those that are no real choice beside a better: its variants, and its near twins."""

    def apart(one: _Plan, other: _Plan) -> bool:
        changed = max(len(one.orders - other.orders), len(other.orders - one.orders))
        return one.approach.reason != other.approach.reason and changed >= _APART * len(one.orders)

    kept: list[_Plan] = []
    for plan in plans:
        if all(apart(better, plan) for better in kept):
            kept.append(plan)
    return kept


class _Search:
    def __init__(self, bench: Bench, each: float) -> None:
        self.bench, self.each = bench, each
        self.plans: list[_Plan] = []
        """The best first."""
        self._known: dict[frozenset[tuple[str, ...]], _Plan] = {}

    def draw_up(self, approach: Any) -> _Plan | None:
        """None if the orders are those of an earlier approach."""
        bench = self.bench
        assert bench.game.waiting
        bench.spent += self.each
        sandbox = bench.game.sandbox(bench.game.waiting)
        advice = bench.strategy.answer(sandbox, bench.objective, approach)
        orders = frozenset(tuple(line.words) for line in split_sheet("\n".join(advice.lines)))
        if orders in self._known:
            return None
        self._known[orders] = plan = _Plan(approach, advice, orders)
        self.plans.append(plan)
        return plan

    def compare(self, stage: Stage, budget: float) -> None:
        usual = next(iter(self._known.values()))
        rivals = [usual, *(plan for plan in self.plans if plan is not usual)][: stage.courses]
        if len(rivals) < 2:
            return
        trials = {plan: Trials(self.bench, plan.advice, stage.spells) for plan in rivals}
        self._race(list(trials.values()), min(_SCOUTING, stage.rounds), budget)
        self._vary(trials, stage, budget * _VARYING)
        dropped = self._race(list(trials.values()), stage.rounds, budget)
        for plan, tried in trials.items():
            plan.lead += _lead(tried, trials[usual])
        # One that was dropped early may owe its lead to a lucky trial or two.
        ranked = sorted(trials, key=lambda plan: (trials[plan] in dropped, -plan.lead))
        self.plans = ranked + [plan for plan in self.plans if plan not in trials]

    def _vary(self, trials: dict[_Plan, Trials], stage: Stage, budget: float) -> None:
        """Climb from the best so far. Each variant that beats it joins the race."""
        bench, usual = self.bench, next(iter(trials.values()))
        best = max(trials, key=lambda plan: _lead(trials[plan], usual, doubt=0))
        for _ in range(stage.variants):
            if bench.spent + self.each + _SCOUTING * usual.cost > budget:
                return
            approach = bench.strategy.variant(bench.game, best.approach, bench.chance)
            if not approach or not (plan := self.draw_up(approach)):
                continue
            tried = Trials(bench, plan.advice, stage.spells)
            for number in range(len(trials[best].results)):
                tried.run(number)
                if _lead(tried, trials[best], doubt=0) <= 0:
                    break
            else:
                trials[best := plan] = tried

    def _race(self, trials: Sequence[Trials], rounds: int, budget: float) -> list[Trials]:
        """Give each a trial in turn, while that can be paid for. Gives those that were dropped."""
        usual, *rivals = trials
        dropped: list[Trials] = []
        for number in range(rounds):
            if number in _CULLS:
                rivals.sort(key=lambda tried: -_lead(tried, usual, doubt=0))
                kept = (len(rivals) + 1) // 2
                rivals, dropped = rivals[:kept], dropped + rivals[kept:]
            for tried in (tried for tried in (usual, *rivals) if len(tried.results) == number):
                if self.bench.spent + (tried.cost or usual.cost) > budget:
                    return dropped
                tried.run(number)
        return dropped


def _lead(tried: Trials, usual: Trials, doubt: float = _DOUBT) -> float:
    """How much better than the usual course it did on the same dice."""
    if tried is usual:
        return 0.0
    gaps = [ours - theirs for ours, theirs in zip(tried.results, usual.results, strict=False)]
    if not gaps:
        return float("-inf")
    if len(gaps) == 1:
        return gaps[0]
    return float(fmean(gaps) - doubt * stdev(gaps) / len(gaps) ** 0.5)
