"""What units are worth, and what a column of the combat table does to them on average."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import inf
from operator import add, mul
from typing import NamedTuple

from ..game import Game
from ..rules.combat import battle, odds
from ..setup.charts import HIGHEST, LOWEST, odds_label
from . import weights

_MOST_DISRUPTIONS = 4
_FATES = _MOST_DISRUPTIONS + 1
"""One to four disruptions, then elimination."""


class Force(NamedTuple):
    """Units summed up."""

    size: int = 0
    defence: int = 0
    proficiency: int = 0
    losses: tuple[float, ...] = (0.0,) * _FATES
    """What each fate would cost."""

    def plus(self, other: "Force") -> "Force":
        return Force(
            self.size + other.size,
            self.defence + other.defence,
            self.proficiency + other.proficiency,
            tuple(map(add, self.losses, other.losses)),
        )


class Outlook(NamedTuple):
    """The chances of one column."""

    attacker: tuple[float, ...]
    defender: tuple[float, ...]
    retreat: float
    exchange: float

    @property
    def cleared(self) -> float:
        """The chance that the defenders lose a hex in which they may not stand."""
        return self.retreat + self.defender[-1]


def strength(game: Game, handle: str) -> float:
    counter = game.counters[handle]
    fresh = 1 - game.units[handle].disruptions / counter.proficiency
    return (counter.attack + counter.defence) * fresh


def disruption(game: Game, handle: str) -> float:
    counter = game.counters[handle]
    return weights.DISRUPTION * (counter.attack + counter.defence)


def force_of(game: Game, handle: str, proficiency: int) -> Force:
    counter, step = game.counters[handle], disruption(game, handle)
    suffered = game.units[handle].disruptions
    whole = (counter.attack + counter.defence) * counter.proficiency / weights.USUAL_PROFICIENCY
    whole *= weights.REPLACEABLE if game.replaceable(handle) else 1
    left, lives = max(whole - step * suffered, step), counter.proficiency - suffered
    losses = [left if n >= lives else n * step for n in range(1, _FATES)]
    return Force(1, counter.defence, proficiency, (*losses, left))


def together(forces: Iterable[Force]) -> Force:
    total = Force()
    for force in forces:
        total = total.plus(force)
    return total


def forfeit(attackers: Iterable[tuple[int, float]], price: int) -> float:
    """6.5: the least worth that pays for an exchange in whole units, each an attack and a worth."""
    least, everything = {0: 0.0}, 0.0
    for attack, worth in attackers:
        everything += worth
        for paid, spent in list(least.items()):
            total = min(paid + attack, price)
            least[total] = min(least.get(total, inf), spent + worth)
    return least.get(price, everything)


def expected(chances: tuple[float, ...], force: Force) -> float:
    total: float = sum(map(mul, chances, force.losses))
    return total


@cache
def _outlook(results: tuple[str, ...]) -> Outlook:
    fates, share = ([0.0] * _FATES, [0.0] * _FATES), 1 / len(results)
    for result in results:
        for chances, part in zip(fates, result.replace("EX", "-/E").split("/"), strict=True):
            if part == "E":
                chances[-1] += share
            elif count := battle.disruptions(part):
                chances[min(count, _MOST_DISRUPTIONS) - 1] += share
    retreats = sum("R" in result for result in results)
    return Outlook(tuple(fates[0]), tuple(fates[1]), retreats * share, results.count("EX") * share)


@cache
def level(attack: int, defence: int) -> int:
    return odds.Odds(Fraction(attack), defence, []).initial


@cache
def lead(own: int, own_size: int, enemy: int, enemy_size: int) -> int:
    """The columns for proficiency, from each force's total and its number of units."""
    return odds.proficiency_shift(Fraction(own, own_size) - Fraction(enemy, enemy_size))


class Table:
    def __init__(self, game: Game) -> None:
        self._columns = {
            column: _outlook(tuple(game.charts.combat[odds_label(column)].results))
            for column in range(LOWEST, HIGHEST + 1)
        }

    def at(self, column: int) -> Outlook:
        return self._columns[min(max(column, LOWEST), HIGHEST)]


def harm(outlook: Outlook, defenders: Force, ground: float, stands: bool) -> float:
    """What the defenders lose, their hex included. In a major city they may stand (6.7.2)."""
    lost = expected(outlook.defender, defenders)
    if stands:
        return lost + ground * weights.WORN_DOWN * lost / max(defenders.losses[-1], 1.0)
    routed = outlook.retreat * weights.ROUT * defenders.losses[0]
    return lost + routed + ground * outlook.cleared
