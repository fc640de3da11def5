"""Tunes the numbers of a staff's usual approach in self-play, and prints them.

    python -m tools.tempers fulda-gap brezhnev-blitz --games 600

Every number of both sides is shaken at once, in a mirrored pair of games on one seed, and each side
steps toward the game that went better for it (simultaneous perturbation). Scenarios take turns.
"""

import dataclasses
from collections import defaultdict
from itertools import cycle
from typing import Any

import numpy as np
import typer

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES

SHAKE = 1.6
"""Each number is multiplied or divided by this."""
VICTORY = 2.0
"""What the win adds to the last position's worth, which alone is the steadier measure."""
REPORTS = 4


def result(scenario: Scenario, seed: int, settings: dict[str, dict[str, Any]]) -> np.ndarray:
    """The east's points, and how well it stood at the end."""
    strategy = scenario.title.strategy
    game = scenario.title.new_game(scenario, f"self-play {seed}", (), "standard")
    while side := game.waiting:
        sandbox = game.sandbox(side)
        approach = dataclasses.replace(strategy.usual(sandbox, sandbox.question), **settings[side])
        staff.follow(game, side, staff.adopt(game, side, strategy.answer(sandbox, (), approach)))
    won = strategy.chance(game)
    return np.array([won, strategy.worth(game) + VICTORY * won])


def usual_numbers(scenario: Scenario) -> dict[tuple[str, str], float]:
    game, found = scenario.title.new_game(scenario, ""), {}
    for side in SIDES:
        question = game.question.model_copy(update={"side": side})
        approach = scenario.title.strategy.usual(game, question)
        found |= {(side, n): v for n, v in vars(approach).items() if isinstance(v, float) and v}
    return found


def main(scenario_ids: list[str], games: int = 200, seed: int = 1, step: float = 0.03) -> None:
    scenarios, chance = cycle(map(registry.built_in, scenario_ids)), np.random.default_rng(seed)
    usual = usual_numbers(registry.built_in(scenario_ids[0]))
    numbers = np.array([*usual.values()])
    toward = np.array([1 if side == "east" else -1 for side, _ in usual])
    gaps, wins = defaultdict(list), []

    def settings(values: np.ndarray) -> dict[str, dict[str, float]]:
        named = [*zip(usual, values.round(2).tolist(), strict=True)]
        return {side: {name: v for (s, name), v in named if s == side} for side in SIDES}

    for pair, scenario in zip(range(1, games // 2 + 1), scenarios, strict=False):
        signs = chance.choice([-1, 1], len(numbers))
        up, down = (
            result(scenario, seed + pair, settings(numbers * SHAKE ** (way * signs)))
            for way in (1.0, -1.0)
        )
        wins += [up[0], down[0]]
        (seen := gaps[scenario.outline.id]).append(up[1] - down[1])
        usual_gap = np.sqrt(np.mean(np.square(seen))) or 1.0
        numbers = numbers * np.exp(step * toward * signs * seen[-1] / usual_gap)
        if pair % max(games // 2 // REPORTS, 1) == 0:
            typer.echo(f"The east won {np.mean(wins):.0%}: {settings(numbers)}")
            wins = []


if __name__ == "__main__":
    typer.run(main)
