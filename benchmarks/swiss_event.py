"""A made-up Swiss, for the benchmark to pair."""

import random

from fulda.play.tournaments import swiss
from fulda.play.tournaments.pairings import Pairing

_RESULTS = ([1.0, 0.0], [0.0, 1.0], [0.5, 0.5])


def mid_event(players: int = 128, rounds: int = 4, seed: int = 1) -> list[list[Pairing]]:
    """Rounds with random results. Time `swiss.pair(range(players), these)`."""
    chance = random.Random(seed)
    played: list[list[Pairing]] = []
    for _ in range(rounds):
        played.append(swiss.pair(range(players), played))
        for pairing in played[-1]:
            pairing.points = pairing.points or list(chance.choices(_RESULTS, (9, 9, 2))[0])
    return played
