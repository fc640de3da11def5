"""What a combat is likely to come to, for previews, `odds` and the staff. It changes nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from fulda.engine.core.events import Modifier
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark

from ...game import Game
from ...state import Attack, Fight, Wishes
from .. import topics
from ..air import planes, tactical
from ..command import readiness
from . import chits, eligibility, modifiers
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
        return sum(modifiers.spread(lead + n) * p for n, p in throws(attack_die, sides).items())

    return mean(6) - mean(10) >= 1


def _shelling(game: Game, fight: Fight) -> int:
    """7.7.4.3: what the size that the defender's guns take is worth on the size table."""
    attack, defence = (
        modifiers.size_of(game, fight, s) for s in (fight.attacker, enemy_of(fight.attacker))
    )
    lost = {"meeting": 0, "deliberate": 2}.get(fight.attack.kind, 1)
    after = modifiers.size_edge(game, max(0, attack - lost), defence)
    return modifiers.size_edge(game, attack, defence) - after


def _maybes(game: Game, fight: Fight, side: Side) -> list[tuple[str, int, float]]:
    """Each support's name, modifier and chance, leaving out what the enemy may do to stop it."""
    force, support = fight.forces[side], game.state.support
    found: list[tuple[str, int, int]] = []
    if force.slot:
        modifier = modifiers.equipment_modifier(game, force.lead, force.slot, fight.terrain)
        needed = modifiers.equipment_of(game, force.lead, force.slot)[1]
        found.append(("equipment", modifier, needed))
    if force.artillery:
        needed = modifiers.artillery_needs(game, fight, force.artillery)
        gain = modifiers.artillery_modifier(game, fight, side)
        gain += 0 if side == fight.attacker else _shelling(game, fight)
        found.append(("artillery", gain, needed))
    if flying := force.planes[: eligibility.most_planes(fight, side)]:
        strength = sum(max(0, planes.rating(game, plane, "tactical")) for plane in flying)
        found.append(("air", strength, support[game.charts.aircraft[flying[0]].nation]["air"]))
    if fight.night and side == "west":  # 7.12
        found = [(name, gain, 10) for name, gain, _ in found]
    if force.engineers:
        needed = support[force.engineers]["engineers"]
        found.append(("bridging", -modifiers.river_penalty(game, fight), needed))
        if fight.terrain == "city":
            found.append(
                ("city assault", game.charts.terrain["city"].defence, needed - CITY_ASSAULT)
            )
    return [(name, gain, min(10, max(0, needed)) / 10) for name, gain, needed in found if gain]


def mustered(game: Game, attack: Attack) -> Fight:
    """With those that both sides' standing orders would commit, on the most generous chit."""
    attacker = game.side_of(attack.declarer)
    defender = enemy_of(attacker)
    best = max((chit for chit, _ in chits.chances(game, attack)), key=lambda chit: chit.support)
    fight = Fight(attack=attack.model_copy(update={"chit": best}), attacker=attacker)
    fight.night = game.state.night in game.stacks[defender].get(attack.target, ())
    fight.forces[attacker] = Muster(game, fight, attacker, attack.wishes).force()
    fight.forces[defender] = Muster(game, fight, defender, Wishes()).force()
    return fight


def assess(game: Game, attack: Attack) -> Outlook:
    """Over every chit that may be drawn, with both sides following their standing orders.

    The declarer must be next to the target. Use a sandbox, where the enemy's orders are defaults.
    """
    fight, cup = mustered(game, attack), chits.chances(game, attack)
    attacker, defender = fight.attacker, enemy_of(fight.attacker)
    lead = game.units[fight.forces[defender].lead]
    fight.terrain = lead.terrain
    margins: dict[tuple[int, int], float] = defaultdict(float)
    for fight.attack.chit, likelihood in cup:
        leads = {0: likelihood}
        for side, sign in ((attacker, 1), (defender, -1)):
            fixed = sum(value for _, _, value in modifiers.terms(game, fight, side))
            for _, gain, chance in [("", fixed, 1.0), *_maybes(game, fight, side)]:
                joined: dict[int, float] = defaultdict(float)
                for margin, before in leads.items():
                    joined[margin + sign * gain] += before * chance
                    joined[margin] += before * (1 - chance)
                leads = {margin: p for margin, p in joined.items() if p}
        for margin, chance in leads.items():
            margins[margin, fight.attack.chit.die] += chance
    most = (
        modifiers.most_spread(game, fight, attacker),
        modifiers.most_spread(game, fight, defender),
    )
    spreads: dict[int, float] = defaultdict(float)
    for (margin, die), chance in margins.items():
        answer = 10 if not lead.spent and worth_a_d10(margin, die) else 6
        for throw, p in throws(die, answer).items():
            spreads[modifiers.spread(margin + throw, *most)] += chance * p
    return Outlook(dict(sorted(spreads.items(), reverse=True)), fight)


def _left_out(game: Game, fight: Fight) -> list[str]:
    """What may yet change this combat, and is not in the reckoning."""
    attack, forces, defender = fight.attack, fight.forces, enemy_of(fight.attacker)
    units = [handle for force in forces.values() for handle in force.units]
    moving = attack.kind != "meeting" and game.leg and game.leg.kind == "initial"
    scopes = game.scopes([attack.declarer], attack.target)
    by_order = game.ruling(fight.attacker, topics.PRESS, scopes).option == "win"
    pressing = by_order if attack.wishes.press is None else attack.wishes.press
    terms = {
        "reserves": moving and readiness.ready_hqs(game, defender, reserve=True),
        "interdiction": any(tactical.may_interdict(game, side) for side in forces),
        "fighters and SAMs": any(force.planes for force in forces.values()),
        "helicopters": any(force.helicopters for force in forces.values()),
        "leaders' re-rolls": any(game.units[handle].leader for handle in units),
        "pressing": forces[fight.attacker].slot and pressing,
    }
    return [name for name, applies in terms.items() if applies]


def _terms(game: Game, fight: Fight) -> list[Modifier]:
    """Both sides' modifiers as they count for the attacker, but for the chit, which is undrawn."""
    found = []
    for side, sign in ((fight.attacker, 1), (enemy_of(fight.attacker), -1)):
        whose = "" if sign > 0 else "defender's "
        fixed = modifiers.terms(game, fight, side)
        found += [Modifier(name, rule, sign * n) for name, rule, n in fixed if name != "chit"]
        found += [
            Modifier(f"{whose}{name}, {chance:.0%} likely", "7.7.4", sign * gain)
            for name, gain, chance in _maybes(game, fight, side)
        ]
    return found


def forecast(game: Game, attack: Attack, marks: Sequence[Mark] = ()) -> Forecast:
    outlook = assess(game, attack)
    fight = outlook.fight
    sizes = [modifiers.size_of(game, fight, s) for s in (fight.attacker, enemy_of(fight.attacker))]
    heavy = sum(chance for spread, chance in outlook.spreads.items() if spread >= 3)
    costly = sum(chance for spread, chance in outlook.spreads.items() if spread <= -3)
    text = (
        f"{attack.kind}, size {sizes[0]} v {sizes[1]}, in {fight.terrain}: wins "
        f"{outlook.wins:.0%}, "
        f"by 3 or more {heavy:.0%}; loses by 3 or more {costly:.0%}"
    )
    if left_out := _left_out(game, fight):
        text += f" (not counting {', '.join(left_out)})"
    if attack.target in game.state.chemicals and not attack.wishes.stay:
        text += "; a win advances into chemicals, unless you add `stay`"
    mark = Mark(
        kind="battle",
        side=fight.attacker,
        path=[attack.target],
        sources=sorted({game.at(handle) for handle in fight.forces[fight.attacker].units}),
        label=f"{outlook.wins:.0%}",
    )
    row = game.charts.ratio(*sizes)
    chances = {result_name(spread): chance for spread, chance in outlook.spreads.items()}
    return Forecast(
        text,
        [*marks, mark],
        chances,
        row=game.charts.ratios.index(row) if row else None,
        units=fight.forces[fight.attacker].units,
        strengths=[str(size) for size in sizes],
        odds=f"wins {outlook.wins:.0%}",
        modifiers=_terms(game, fight),
    )
