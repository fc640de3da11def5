"""Whole games between random players, in every scenario and under every option."""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from typing import NamedTuple

from fulda.engine import registry
from fulda.engine.core import selfplay
from fulda.engine.core.sides import SIDES
from fulda.engine.core.standing import PRESETS
from fulda.play import memory

LEAST = 2
"""Games of each scenario. Between them they have each of its options on and off."""


class Deal(NamedTuple):
    scenario: str
    seed: int
    preset: str
    options: tuple[str, ...]


def deal(scenario, seed):
    """By turns from seed 1: some of the options, the rest, all of them, and none."""
    offered, chance = list(registry.outlines()[scenario].options), random.Random((seed - 1) // 4)
    some = [option for option in offered if chance.random() < 0.5]
    options = [[], some, [each for each in offered if each not in some], offered][seed % 4]
    return Deal(scenario, seed, list(PRESETS)[seed % len(PRESETS)], tuple(options))


def shares(scenarios, games):
    """The small ones have most, since a game's cost grows faster than its units and turns."""
    loaded = {name: registry.built_in(name) for name in scenarios}
    weights = {n: (len(s.counters) * s.outline.turns) ** -1.5 for n, s in loaded.items()}
    spare, whole = max(0, games - LEAST * len(loaded)), sum(weights.values())
    counts = {name: LEAST + int(spare * weight / whole) for name, weight in weights.items()}
    counts[max(weights, key=weights.get)] += max(0, games - sum(counts.values()))
    return {name: counts[name] for name in sorted(weights, key=weights.get, reverse=True)}


def play(dealt):
    """The winner, or else what broke; and the CPU time."""
    players, began = dict.fromkeys(SIDES, selfplay.PLAYERS["random"]), time.process_time()
    scenario = registry.built_in(dealt.scenario)
    try:
        winner = selfplay.play(scenario, dealt.seed, players, dealt.preset, dealt.options).winner
    except Exception:
        print(f"{dealt} broke.\n{traceback.format_exc()}", flush=True)
        winner = "broken"
    return dealt.scenario, winner, time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(registry.outlines()), metavar="ID")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1, help="each scenario's first")
    parser.add_argument("--processes", type=int, help="one for each core, unless given")
    asked = parser.parse_args()
    memory.tune()
    deals = [
        deal(name, seed)
        for name, count in shares(asked.scenarios, asked.games).items()
        for seed in range(asked.seed, asked.seed + count)
    ]
    broken = 0
    with ProcessPoolExecutor(asked.processes) as pool:
        for name, results in groupby(pool.map(play, deals), lambda result: result[0]):
            _, winners, seconds = zip(*results, strict=True)
            wins = ", ".join(f"{n} {winner}" for winner, n in sorted(Counter(winners).items()))
            print(f"{name}: {len(winners)} games in {sum(seconds):.0f} CPU s; {wins}", flush=True)
            broken += winners.count("broken")
    print(f"{len(deals)} games, of which {broken} broke.")
    sys.exit(bool(broken))


if __name__ == "__main__":
    main()
