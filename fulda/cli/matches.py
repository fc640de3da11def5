"""Two computer players against each other, over pairs of games with the sides exchanged."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from fulda.engine.core.game import Game
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.selfplay import Player, play
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Preset

_Z = NormalDist().inv_cdf(0.975)


class Bout(NamedTuple):
    """One game, from the first player's point of view."""

    seed: int
    side: Side
    points: float
    """A draw is a half."""
    turns: int
    slowest: float
    """The most CPU seconds that it thought in one phase."""


class Score(NamedTuple):
    games: int
    points: float
    share: float
    low: float
    high: float


def bouts(
    scenario: Scenario, first: Player, second: Player, seeds: Sequence[int], preset: Preset
) -> Iterator[Bout]:
    for seed in seeds:
        for side in SIDES:
            yield _bout(scenario, seed, side, first, second, preset)


def _bout(
    scenario: Scenario, seed: int, side: Side, first: Player, second: Player, preset: Preset
) -> Bout:
    thought: dict[tuple[int, str], float] = defaultdict(float)

    def timed(game: Game, side: Side, chance: Random) -> list[str]:
        began = time.process_time()
        lines = first(game, side, chance)
        thought[game.state.turn, game.state.phase] += time.process_time() - began
        return lines

    played = play(scenario, seed, {side: timed, enemy_of(side): second}, preset)
    points = 0.5 if played.winner == "draw" else float(played.winner == side)
    return Bout(seed, side, points, played.turns, round(max(thought.values(), default=0), 2))


def score(points: Sequence[float]) -> Score:
    """With Wilson's 95% interval. Draws, and a side's advantage, only make it too wide."""
    games, share = len(points), sum(points) / len(points)
    pull = _Z**2 / games
    middle = (share + pull / 2) / (1 + pull)
    reach = (pull * (share * (1 - share) + pull / 4)) ** 0.5 / (1 + pull)
    return Score(
        games, sum(points), *(round(n, 3) for n in (share, middle - reach, middle + reach))
    )
