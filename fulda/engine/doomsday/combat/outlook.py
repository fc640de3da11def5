"""What a combat is likely to come to, for previews, `odds` and the staff. It changes nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ...core.sides import Side, enemy_of
from ...core.title import Forecast
from ...core.view import Mark
from ..air import planes
from ..game import Doomsday
from ..state import Attack, Fight, Wishes
from . import eligibility, sums
from .mustering import CITY_ASSAULT, Muster

Chances = Mapping[int, float]


class Outlook(NamedTuple):
    spreads: Chances
    """What the defender would owe, or below 0 the attacker."""
    fight: Fight

    @property
    def wins(self) -> float:
        return sum(chance for spread, chance in self.spreads.items() if spread > 0)

    @property
    def mean(self) -> float:
        return sum(spread * chance for spread, chance in self.spreads.items())


def result_name(spread: int) -> str:
    """`D3`: the defender owes 3."""
    return f"{'D' if spread > 0 else 'A'}{abs(spread)}"


@cache
def throws(attack: int, defence: int) -> Chances:
    """The attacker's lead on the two dice alone."""
    found: dict[int, float] = defaultdict(float)
    for one in range(attack):
        for other in range(defence):
            found[one - other] += 1 / attack / defence
    return dict(found)


@cache
def worth_a_d10(lead: int, attack_die: int) -> bool:
    """Whether the bigger die saves the defender a whole loss, on average."""

    def mean(sides: int) -> float:
        return sum(sums.spread(lead + n) * p for n, p in throws(attack_die, sides).items())

    return mean(6) - mean(10) >= 1


def _maybes(game: Doomsday, fight: Fight, side: Side) -> list[tuple[int, float]]:
    """Each support's modifier and its chance, leaving out what the enemy may do to stop it."""
    force, support = fight.forces[side], game.state.support
    found: list[tuple[int, int]] = []
    if force.slot:
        modifier = sums.equipment_modifier(game, force.lead, force.slot, fight.terrain)
        found.append((modifier, sums.equipment_of(game, force.lead, force.slot)[1]))
    if force.artillery:
        needed = sums.artillery_needs(game, fight, force.artillery)
        found.append((sums.artillery_modifier(game, fight, side), needed))
    if flying := force.planes[: eligibility.most_planes(fight, side)]:
        strength = sum(max(0, planes.rating(game, plane, "tactical")) for plane in flying)
        found.append((strength, support[game.charts.aircraft[flying[0]].nation]["air"]))
    if fight.night and side == "west":  # 7.12
        found = [(gain, 10) for gain, _ in found]
    if force.engineers:
        needed, city = support[force.engineers]["engineers"], fight.terrain == "city"
        found.append((-sums.river_penalty(game, fight), needed))
        found.append((game.charts.terrain[fight.terrain].defence * city, needed - CITY_ASSAULT))
    return [(gain, min(10, max(0, needed)) / 10) for gain, needed in found if gain]


def assess(game: Doomsday, attack: Attack) -> Outlook:
    """Over every chit that may be drawn, with both sides following their standing orders.

    The declarer must be next to the target. Use a sandbox, where the enemy's orders are defaults.
    """
    attacker = game.side_of(attack.declarer)
    defender = enemy_of(attacker)
    chits = [attack.chit] if attack.chit else game.charts.chits[attack.kind]
    best = max(chits, key=lambda chit: chit.support)
    fight = Fight(attack=attack.model_copy(update={"chit": best}), attacker=attacker)
    fight.night = game.state.night in game.stacks[defender].get(attack.target, ())
    fight.forces[attacker] = Muster(game, fight, attacker, attack.wishes).force()
    fight.forces[defender] = Muster(game, fight, defender, Wishes()).force()
    lead = game.units[fight.forces[defender].lead]
    fight.terrain = lead.terrain
    margins: dict[tuple[int, int], float] = defaultdict(float)
    for fight.attack.chit in chits:
        leads = {0: 1 / len(chits)}
        for side, sign in ((attacker, 1), (defender, -1)):
            fixed = sum(value for _, _, value in sums.terms(game, fight, side))
            for gain, chance in [(fixed, 1.0), *_maybes(game, fight, side)]:
                joined: dict[int, float] = defaultdict(float)
                for margin, before in leads.items():
                    joined[margin + sign * gain] += before * chance
                    joined[margin] += before * (1 - chance)
                leads = {margin: p for margin, p in joined.items() if p}
        for margin, chance in leads.items():
            margins[margin, fight.attack.chit.die] += chance
    most = sums.most_spread(game, fight, attacker), sums.most_spread(game, fight, defender)
    spreads: dict[int, float] = defaultdict(float)
    for (margin, die), chance in margins.items():
        answer = 10 if not lead.spent and worth_a_d10(margin, die) else 6
        for throw, p in throws(die, answer).items():
            spreads[sums.spread(margin + throw, *most)] += chance * p
    return Outlook(dict(sorted(spreads.items(), reverse=True)), fight)


def forecast(game: Doomsday, attack: Attack, marks: Sequence[Mark] = ()) -> Forecast:
    outlook = assess(game, attack)
    fight = outlook.fight
    sizes = [sums.size_of(game, fight, s) for s in (fight.attacker, enemy_of(fight.attacker))]
    heavy = sum(chance for spread, chance in outlook.spreads.items() if spread >= 3)
    costly = sum(chance for spread, chance in outlook.spreads.items() if spread <= -3)
    text = (
        f"{attack.kind}, size {sizes[0]} v {sizes[1]}, in {fight.terrain}: wins "
        f"{outlook.wins:.0%}, "
        f"by 3 or more {heavy:.0%}; loses by 3 or more {costly:.0%}"
    )
    mark = Mark(
        kind="battle",
        side=fight.attacker,
        path=[attack.target],
        sources=sorted({game.at(handle) for handle in fight.forces[fight.attacker].units}),
        label=f"{outlook.wins:.0%}",
    )
    row = sums.ratio(game, *sizes)
    chances = {result_name(spread): chance for spread, chance in outlook.spreads.items()}
    return Forecast(
        text, [*marks, mark], chances, row=game.charts.ratios.index(row) if row else None
    )
