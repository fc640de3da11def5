"""From strengths and shifts to a column of the combat table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from fulda.engine.core.events import Modifier
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.view import Mark

from ...game import Game
from ...setup.charts import LOWEST_COLUMN, RESULTS, odds_label
from ...state import Attack
from .. import supply
from ..air import could_airlift

_OVERWHELMING = 99


@dataclass
class Odds:
    attack: int
    defence: int
    modifiers: list[Modifier]
    concentric: bool
    """Eligible; the shift is not among the modifiers until the battle is fought."""

    @property
    def base(self) -> int:
        """Rounded in the defender's favour: Brezhnev 13.7, 13.8; Stalin 12.7, 12.8."""
        if not self.defence:
            return _OVERWHELMING
        if self.attack >= self.defence:
            return self.attack // self.defence - 1
        return 1 - ceil(self.defence / self.attack) if self.attack else -_OVERWHELMING

    @property
    def column(self) -> int:
        """Odds run on past both ends of the table until every shift is in.

        Brezhnev 13.10; Stalin 12.10.
        """
        return self.base + sum(modifier.shift for modifier in self.modifiers)

    def __str__(self) -> str:
        if not (self.attack and self.defence):
            return f"{self.attack} v {self.defence}"
        working = f"{self.attack} v {self.defence} = {odds_label(self.base)}"
        terms = "".join(f", {modifier}" for modifier in self.modifiers)
        return f"{working}{terms}: {odds_label(self.column)}" if terms else working


def adjacent(game: Game, attack: Attack) -> list[str]:
    """The attackers that stand next to the target."""
    around = game.board.neighbours[attack.target]
    return [handle for handle in attack.units if game.units[handle].hex in around]


def assess(game: Game, attack: Attack) -> Odds:
    """Air is one column, however many markers: Brezhnev 6.5, 13.17; Stalin 6.6, 12.17."""
    cites, target = game.cites, attack.target
    game = game.at_war(target)
    modifiers: list[Modifier] = []
    strength = attack_strength(game, attack, modifiers)
    defence = _defence_strength(game, game.stack(target), modifiers)
    for adjustment in game.adjustments(attack):
        strength, defence = strength + adjustment.attack, defence + adjustment.defence
        modifiers.append(adjustment.reason)
    if (terrain := game.terrain(target)).shift:
        modifiers.append(Modifier(terrain.terrain, terrain.combat_rule, terrain.shift))
    for side, shift in ((attack.side, 1), (enemy_of(attack.side), -1)):
        if target in game.under_air(side):
            modifiers.append(Modifier("air", cites.air_combat, shift))
    if game.state.fight_first and game.state.phasing == attack.side:
        modifiers.append(Modifier("prepared", cites.prepared, 1))
    modifiers += game.shifts(attack)
    # Never against a city: Brezhnev 13.21; Stalin 12.18.
    concentric = not game.is_city(target) and _surrounds(game, attack)
    return Odds(strength, defence, modifiers, concentric)


def attack_strength(game: Game, attack: Attack, modifiers: list[Modifier]) -> int:
    """Units halved once are pooled and rounded up, and so are those halved twice.

    Brezhnev 10.9, 13.15; Stalin 9.8, 12.15.
    """
    pools: dict[int, int] = {}
    for handle in attack.units:
        halvings = []
        if game.scenario.river(game.at(handle), attack.target) and game.halved_by_river(handle):
            halvings.append(Modifier("halved by river", game.cites.river_combat))
        if not supply.supplied(game, handle):
            halvings.append(Modifier("attacker out of supply", game.cites.oos_combat))
        divisor = 2 ** len(halvings)
        pools[divisor] = pools.get(divisor, 0) + game.factors(handle).attack
        modifiers += [term for term in halvings if term not in modifiers]
    return sum(ceil(total / divisor) for divisor, total in pools.items())


def _defence_strength(game: Game, defenders: Sequence[str], modifiers: list[Modifier]) -> int:
    halved = [
        handle
        for handle in defenders
        if game.halved_out_of_supply(handle) and not supply.supplied(game, handle)
    ]
    if halved:
        modifiers.append(Modifier("defender out of supply", game.cites.oos_combat))
    whole = sum(game.factors(handle).defence for handle in defenders if handle not in halved)
    return whole + -(-sum(game.factors(handle).defence for handle in halved) // 2)


def _surrounds(game: Game, attack: Attack) -> bool:
    """Opposite hexes, or three with a hex between each; any four include an opposite pair.

    Brezhnev 13.21; Stalin 12.18.
    """
    sides = {game.board.direction(attack.target, game.at(h)) for h in adjacent(game, attack)}
    opposite = any((side + 3) % 6 in sides for side in sides)
    return opposite or sides >= {0, 2, 4} or sides >= {1, 3, 5}


def results(game: Game, column: int) -> Sequence[str]:
    """A column's six results; one alone past either end of the table, where no die is rolled."""
    table = game.scenario.combat
    if column < LOWEST_COLUMN:
        return ["AL1"]
    return table[column - LOWEST_COLUMN].results if column - LOWEST_COLUMN < len(table) else ["DE"]


def conversion(game: Game, attack: Attack, result: str) -> Modifier | None:
    if special := game.converted(attack, result):
        return special
    if result == "DR" and game.is_city(attack.target):
        return Modifier(game.exchange, game.cites.city_combat)
    return None


def column_chances(game: Game, attack: Attack, column: int) -> dict[str, float]:
    faces = results(game, column)
    finals = [turned.name if (turned := conversion(game, attack, r)) else r for r in faces]
    return {result: count / len(faces) for result, count in Counter(finals).items()}


def chances(game: Game, attack: Attack, odds: Odds) -> dict[str, float]:
    """Each result's chance, the concentric shift included."""
    total = dict.fromkeys(RESULTS, 0.0)
    for shift, weight in (game.concentric_shifts if odds.concentric else {0: 1.0}).items():
        for result, chance in column_chances(game, attack, odds.column + shift).items():
            total[result] += weight * chance
    return {result: chance for result, chance in total.items() if chance}


def table_column(game: Game, column: int) -> int | None:
    """Its place in the `combat` chart, whose first column holds the die."""
    index = column - LOWEST_COLUMN
    return index + 1 if 0 <= index < len(game.scenario.combat) else None


def battle_mark(game: Game, attack: Attack, label: str) -> Mark:
    sources = list(dict.fromkeys(game.at(handle) for handle in attack.units))
    return Mark(kind="battle", side=attack.side, path=[attack.target], sources=sources, label=label)


def past_the_table(game: Game) -> int:
    """The first column at which no die is rolled."""
    return LOWEST_COLUMN + len(game.scenario.combat)


def short_label(game: Game, column: int) -> str:
    highest = past_the_table(game)
    return f"{odds_label(highest)}+" if column >= highest else odds_label(column)


def forecast(game: Game, attack: Attack) -> Forecast:
    odds = assess(game, attack)
    likely = chances(game, attack, odds)
    text = str(odds) + (f", then concentric ({game.cites.concentric})" if odds.concentric else "")
    text += ". " + ", ".join(f"{result} {chance:.0%}" for result, chance in likely.items())
    if could_airlift(war := game.at_war(attack.target), attack.target):
        lifted = assess(war.supposing(airlifts=[*game.state.airlifts, attack.target]), attack)
        text += (
            f"; the defender can answer with aerial supply ({game.cites.aerial_supply}), "
            f"which makes it {short_label(game, lifted.column)}"
        )
    text += "".join(f"; {caveat}" for caveat in game.caveats(attack))
    mark = battle_mark(game, attack, short_label(game, odds.column))
    return Forecast(
        text,
        [mark],
        likely,
        table_column(game, odds.column),
        units=attack.units,
        strengths=(str(odds.attack), str(odds.defence)),
        odds=mark.label,
        modifiers=odds.modifiers,
    )
