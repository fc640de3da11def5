"""Choosing among a system's approaches by playing each one out on the side's own sandbox."""

import random
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.board import Hex
from ..core.game import Game
from ..core.text import split_sheet
from ..core.title import Course, Level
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


STAGES: dict[Level, Sequence[Stage]] = {
    "normal": [Stage(spells=1, budget=2_000, courses=8, rounds=6)],
    "hard": [
        Stage(spells=1, budget=6_000, courses=16, rounds=12),
        Stage(spells=2, budget=20_000, courses=4, rounds=12),
    ],
}
_PLANNING = 3
"""A course is worth drawing up only if there is budget left for this many times its cost."""
_CULLS = (3, 6)
"""After these rounds the worse half is dropped."""
_DOUBT = 0.5
"""The standard errors by which a course must beat the usual one."""


def courses(
    strategy: "Strategy[Any, Any]", game: Game, objective: Sequence[Hex], level: Level
) -> list[Course]:
    question, stages = game.question, STAGES[level]
    assert question
    side, approaches = question.side, strategy.approaches(game, question)
    if len(approaches) == 1:  # Nothing was chosen, so its reason would not explain these orders.
        return [Course(strategy.answer(game, objective, approaches[0]))]
    share, each = strategy.share(game, question), strategy.cost(game, question)
    approaches = approaches[: int(stages[0].budget * share / each / _PLANNING) or 1]
    if len(approaches) < 2:
        return [Course(strategy.answer(game, objective, approaches[0]), approaches[0].reason)]
    found: dict[frozenset[tuple[str, ...]], Course] = {}
    spent = 0.0
    for approach in approaches:
        if len(found) == stages[0].courses:
            break
        spent += each
        advice = strategy.answer(game.sandbox(side), objective, approach)
        orders = frozenset(tuple(line.words) for line in split_sheet("\n".join(advice.lines)))
        found.setdefault(orders, Course(advice, approach.reason))
    # The dice of the trials follow from what the side knows, and so tell it nothing.
    bench = Bench(strategy, game, objective, random.Random(game.concealed(side)), spent)
    ranked = list(found.values())
    usual, leads = ranked[0], {id(course): 0.0 for course in ranked}
    for stage in stages:
        rivals = [usual, *(course for course in ranked if course is not usual)][: stage.courses]
        spare = stage.budget * share - bench.spent
        if len(rivals) > 1 and spare >= stage.spells * strategy.least_budget(game, question):
            trials = [Trials(bench, course.advice, stage.spells) for course in rivals]
            _race(bench, trials, stage.rounds, stage.budget * share)
            for course, tried in zip(rivals, trials, strict=True):
                leads[id(course)] += _lead(tried, trials[0])
            rest = [course for course in ranked if course not in rivals]
            ranked = sorted(rivals, key=lambda course: -leads[id(course)]) + rest
    return ranked


def _race(bench: Bench, trials: Sequence[Trials], rounds: int, budget: float) -> None:
    """Give each a trial in turn, while another round can be paid for. The first always stays."""
    running = list(trials)
    for number in range(rounds):
        for tried in running:
            if bench.spent + (tried.cost or trials[0].cost) > budget:
                return
            tried.run(number)
        if number + 1 in _CULLS:
            rivals = sorted(running[1:], key=lambda tried: -_lead(tried, trials[0], doubt=0))
            running[1:] = rivals[: (len(rivals) + 1) // 2]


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
