"""6.3: strengths, odds and their modifiers."""

import math
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Modifier

from ...game import Game
from ...setup.charts import HIGHEST, LOWEST, Column, Terrain, odds_label
from ...state import Attack
from .. import isolation

MAX_PROFICIENCY_SHIFT = 4
_PARTS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


def figure(strength: Fraction) -> str:
    """Exactly: strengths are only ever halved, so their decimals end."""
    whole, part = divmod(strength, 1)
    if part in _PARTS:
        return f"{whole or ''}{_PARTS[part]}"
    return str(Decimal(strength.numerator) / strength.denominator)


def level_of(attack: Fraction, defence: int) -> int:
    """6.3.3: 1:1 is 0, 1.5:1 is 1, and 1:2 is -1."""
    ratio = attack / defence
    if ratio < 1:
        return 1 - math.ceil(1 / ratio)
    return math.floor(ratio) if ratio >= 2 else int(ratio >= Fraction(3, 2))


class Odds(NamedTuple):
    attack: Fraction
    defence: int
    modifiers: list[Modifier]

    @property
    def initial(self) -> int:
        if not self.attack or not self.defence:
            return HIGHEST if self.attack else LOWEST
        return level_of(self.attack, self.defence)

    @property
    def level(self) -> int:
        """After every shift (6.3.4). Nothing shifts a battle in which one side has no strength."""
        shifts = sum(modifier.shift for modifier in self.modifiers)
        return self.initial + (shifts if self.attack and self.defence else 0)

    @property
    def column(self) -> int:
        """The level on which it is rolled (6.4)."""
        return min(max(self.level, LOWEST), HIGHEST)

    def __str__(self) -> str:
        text = f"{figure(self.attack)} v {self.defence} = {odds_label(self.initial)}"
        if self.modifiers:
            text += f", {', '.join(map(str, self.modifiers))}: {odds_label(self.level)}"
        return text + (
            f", rolled on {odds_label(self.column)}" if self.column != self.level else ""
        )


def results(game: Game, odds: Odds) -> Column:
    return game.charts.combat[odds_label(odds.column)]


def chances(game: Game, odds: Odds) -> dict[str, float]:
    """For display only."""
    column = results(game, odds)
    return {result: n / 6 for result, n in Counter(column.read(d) for d in range(1, 7)).items()}


def defenders(game: Game, target: Hex) -> list[str]:
    """Units that have retreated into the hex add nothing (6.7.4)."""
    return [handle for handle in game.stack(target) if not game.units[handle].retreated]


def crossed(game: Game, handle: str, target: Hex) -> list[Terrain]:
    """The rivers and straits between a unit and the hex that it attacks."""
    sides = () if game.units[handle].landing else game.scenario.between(game.at(handle), target)
    if "bosphorus" in sides:  # 6.2.1
        sides = frozenset({"major-river"})
    return [row for key, row in game.charts.hexsides.items() if key in sides]


def _halvings(game: Game, handle: str, target: Hex) -> list[tuple[str, str]]:
    unit, gait = game.units[handle], game.counters[handle].gait
    rows = [game.scenario.terrain(target), *crossed(game, handle, target)]
    found = [
        (row.name.lower(), "6.3.1.1")
        for row in rows
        if gait.mobility in row.halves and not (gait.amphibious and row.key == "major-river")
    ]
    if unit.unsupplied:
        found.append(("unsupplied", "6.3.1.2"))
    return found + ([("opposed landing", "13.3.1")] if unit.landing else [])


def strength(game: Game, handle: str, target: Hex) -> Fraction:
    """6.3.1: halvings add up, and fractions are kept."""
    return Fraction(game.counters[handle].attack, 1 << len(_halvings(game, handle, target)))


def current_proficiency(game: Game, handle: str) -> int:
    demoralized = game.state.morale.get(game.nation(handle)) == "demoralized"  # 17.4.1
    return game.fitness(handle) - 1 if demoralized else game.fitness(handle)


def proficiency(game: Game, handle: str) -> int:
    """In a battle, which is the only place where isolation lowers it (8.3.1)."""
    return current_proficiency(game, handle) - (1 if isolation.isolated(game, handle) else 0)


def _terrain(game: Game, attack: Attack) -> list[Modifier]:
    features = game.board.cells[attack.target].features
    rows = [game.scenario.terrain(attack.target)]
    rows += [row for key, row in game.charts.features.items() if key in features]
    crossings = [crossed(game, handle, attack.target) for handle in attack.units]
    if all(crossings):
        rows.append(min((row for each in crossings for row in each), key=lambda row: row.shift))
    return [Modifier(row.name.lower(), "6.3.4.1", row.shift) for row in rows if row.shift]


def proficiency_shift(lead: Fraction) -> int:
    shift = min(abs(lead) // 2 + 1, MAX_PROFICIENCY_SHIFT) if lead else 0
    return shift if lead > 0 else -shift


def _proficiency(game: Game, attackers: Sequence[str], holders: Sequence[str]) -> list[Modifier]:
    """6.3.4.2."""
    cut_off = [handle for handle in (*attackers, *holders) if isolation.isolated(game, handle)]

    def mean(handles: Sequence[str]) -> Fraction:
        total = sum(current_proficiency(game, handle) for handle in handles)
        return Fraction(total - sum(map(cut_off.count, handles)), len(handles))

    found = [Modifier(f"{' '.join(cut_off)} isolated", "8.3.1")] if cut_off else []
    if holders and (lead := mean(attackers) - mean(holders)):
        found.append(Modifier("proficiency", "6.3.4.2", proficiency_shift(lead)))
    return found


def assess(game: Game, attack: Attack, air: Sequence[Modifier] = ()) -> Odds:
    """The attackers' strengths are added (6.3.1.3), and so are the defenders' (6.3.2)."""
    holders = defenders(game, attack.target)
    halved: dict[tuple[str, str], list[str]] = {}
    factors: Counter[int] = Counter()
    for handle in attack.units:
        causes = _halvings(game, handle, attack.target)
        factors[len(causes)] += game.counters[handle].attack
        for cause in causes:
            halved.setdefault(cause, []).append(handle)
    modifiers = [
        Modifier(f"{' '.join(hs)} halved, {name}", rule) for (name, rule), hs in halved.items()
    ]
    if strays := [handle for handle in game.stack(attack.target) if handle not in holders]:
        modifiers.append(Modifier(f"{' '.join(strays)} not counted", "6.7.4"))
    return Odds(
        sum((Fraction(total, 1 << times) for times, total in factors.items()), Fraction()),
        sum(game.counters[handle].defence for handle in holders),
        [*modifiers, *_terrain(game, attack), *_proficiency(game, attack.units, holders), *air],
    )
