"""The table, and its tie-breaks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from .pairings import Rounds


class Encounter(NamedTuple):
    round: int
    opponent: int | None
    """None for a bye."""
    points: float
    forfeit: bool


@dataclass
class Standing:
    entrant: int
    encounters: list[Encounter] = field(default_factory=list)
    buchholz: float = 0
    """The sum of the opponents' points."""
    sonneborn_berger: float = 0
    """The points of those beaten, and half the points of those drawn with."""
    head_to_head: float = 0
    """Points against those who are level on everything before it."""

    @property
    def points(self) -> float:
        return sum(encounter.points for encounter in self.encounters)

    def opponents(self) -> Iterator[tuple[int, float]]:
        """Each, with the points taken from them."""
        return ((e.opponent, e.points) for e in self.encounters if e.opponent is not None)


def rank(entrants: int, rounds: Rounds, buchholz: bool = True) -> list[Standing]:
    """By points, Buchholz, Sonneborn-Berger, head to head and seed. A bye adds to no tie-break."""
    table = [Standing(entrant) for entrant in range(entrants)]
    for number, pairings in enumerate(rounds):
        for pairing in pairings:
            for player, points in zip(pairing.players, pairing.points or (), strict=False):
                opponent = next((other for other in pairing.players if other != player), None)
                table[player].encounters.append(
                    Encounter(number, opponent, points, pairing.forfeit)
                )
    totals = [row.points for row in table]
    for row in table:
        row.buchholz = sum(totals[opponent] for opponent, _ in row.opponents())
        row.sonneborn_berger = sum(totals[opponent] * won for opponent, won in row.opponents())

    def merit(row: Standing) -> tuple[float, float, float]:
        return -totals[row.entrant], -row.buchholz if buchholz else 0, -row.sonneborn_berger

    for _, group in groupby(sorted(table, key=merit), merit):
        level = {row.entrant: row for row in group}
        for row in level.values():
            row.head_to_head = sum(won for opponent, won in row.opponents() if opponent in level)
    return sorted(table, key=lambda row: (merit(row), -row.head_to_head, row.entrant))
