"""7.7.2: one combat from start to end, its report, and the losses after it (7.8)."""

from collections import defaultdict

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Battle, Modifier
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.view import Mark

from ...game import Game, Step
from ...state import Fight
from ..casualties import lose_equipment
from ..victory_points import Claim
from . import chits, losses, modifiers, outlook, rolling
from .advance import Advance
from .support import CallSupport, Commitment


class Combat(Step):
    name = "doomsday-combat"
    at: Hex

    def run(self, game: Game) -> None:
        if not (attack := chits.declared(game, self.at)):
            return
        game.state.attacks.remove(attack)
        side, origin = game.side_of(attack.declarer), game.units[attack.declarer].hex
        routed = game.units[attack.declarer].morale == "routed"  # 11.2
        if not origin or routed or self.at not in game.scenario.country[origin]:
            game.report("check.lapse", "7.7.13", side, at=self.at)
            return
        game.state.fight = fight = Fight(attack=attack, attacker=side, origin=origin)
        if not (held := game.stacks[enemy_of(side)].get(self.at)):
            fight.winner, fight.forces[side].units = side, [attack.declarer]
            game.push(Advance(side=side), EndCombat())
            return
        fight.night = game.state.night in held
        game.push(
            Commitment(side=side),
            Commitment(side=enemy_of(side)),
            CallSupport(),
            rolling.Reckon(),
            _Verdict(),
            _Aftermath(),
            Advance(side=side),
            EndCombat(),
        )


def _sum(game: Game, side: Side) -> str:
    force = game.fight.forces[side]
    terms = "".join(f", {name} {value:+}" for name, _, value in force.terms)
    return f"{game.side_name(side)} D{force.die} {force.roll}{terms} = {force.total}"


class _Verdict(Step):
    name = "doomsday-verdict"

    def run(self, game: Game) -> None:
        fight = game.fight
        attacker, defender = fight.attacker, enemy_of(fight.attacker)
        attack, defence, target = (
            fight.forces[attacker],
            fight.forces[defender],
            fight.attack.target,
        )
        if not game.alive(attack.units):
            fight.winner = defender
            game.report("repulse", "7.7.4.3", attacker, units=[attack.lead], at=target)
            return
        most = (
            modifiers.most_spread(game, fight, attacker),
            modifiers.most_spread(game, fight, defender),
        )
        lead = rolling.lead_of(game)
        spread = modifiers.spread(lead, *most)
        fight.winner, fight.owed = attacker if spread > 0 else defender, abs(spread)
        loser, result = enemy_of(fight.winner), outlook.result_name(spread)
        chances: dict[str, float] = defaultdict(float)
        for throw, chance in outlook.throws(attack.die, defence.die).items():
            other = modifiers.spread(lead - attack.roll + defence.roll + throw, *most)
            chances[outlook.result_name(other)] += chance
        row = game.charts.ratio(*fight.sizes)
        sizes = f"size {fight.sizes[0]} v {fight.sizes[1]}{f' = {row}' if row else ''}"
        owes = f"{game.side_name(loser)} owes {fight.owed}"
        terms = [Modifier(name, rule) for name, rule, _ in attack.terms + defence.terms]
        if abs(lead) > fight.owed:
            owes += ", the most"
            terms.append(Modifier("maximum", "7.7.9.4"))
        battle = Battle(
            sum=f"{sizes}. {_sum(game, attacker)}; {_sum(game, defender)}: {owes}",
            result=result,
            strengths=(str(fight.sizes[0]), str(fight.sizes[1])),
            odds=str(row) if row else None,
            modifiers=terms,
            chances=chances,
        )
        sources = sorted({game.at(handle) for handle in game.alive(attack.units)})
        mark = Mark(kind="battle", side=attacker, path=[target], sources=sources, label=result)
        game.report(
            "battle",
            "7.7.9",
            attacker,
            units=attack.units + defence.units,
            battle=battle,
            mark=mark,
            origin=fight.origin,
            count=fight.owed,
            attackers=attack.units,
            defenders=defence.units,
            attack=fight.attack.kind,
            night=fight.night,
            winner=fight.winner,
        )
        if fight.shelled:
            game.report("loss.shelled", "7.7.4.3", attacker, units=[fight.shelled], count=1)
        losses.demand(game, loser)


def _worn(game: Game) -> list[tuple[str, str, int]]:
    used = [(force.lead, force.slot) for force in game.fight.forces.values() if force.slot]
    return [
        (handle, game.counters[handle].carries(slot), steps)
        for handle, slot in used
        if slot and (steps := game.units[handle].losses(slot))
    ]


class _Aftermath(Step):
    name = "doomsday-aftermath"

    def run(self, game: Game) -> None:
        fight = game.fight
        assert fight.winner
        for side, steps in self._wear(game).items():
            if slot := fight.forces[side].slot:
                lose_equipment(game, fight.forces[side].lead, slot, steps, "7.8")
        if worn := _worn(game):
            game.report("loss.equipment", "13.2.1", fight.attacker, worn=worn)
        if fight.attack.kind == "meeting":
            game.activation.engaged += fight.forces[fight.attacker].units  # 7.6
        winners = fight.forces[fight.winner].units
        game.push(Claim(side=fight.winner, at=fight.attack.target, by=winners))

    def _wear(self, game: Game) -> dict[Side, int]:
        fight = game.fight
        used = {
            s: modifiers.equipment_of(game, f.lead, f.slot)
            for s, f in fight.forces.items()
            if f.slot
        }
        wear = dict.fromkeys(SIDES, 0)
        wear[fight.attacker] += game.charts.terrain[fight.terrain].loss
        if fight.night:  # 7.12
            wear["east"] += 1
        tanks = [side for side, (kind, _) in used.items() if kind == "tank"]
        if len(tanks) == 2:
            wear["east" if used["east"][1] <= used["west"][1] else "west"] += 1
        elif tanks and len(used) == 2:
            wear[enemy_of(tanks[0])] += 1
        return wear


class EndCombat(Step):
    name = "doomsday-end-combat"

    def run(self, game: Game) -> None:
        """11.3: a win lifts Low Morale only now, or the marker could never slow an exploitation."""
        fight, game.state.fight = game.fight, None
        if fight.winner and all(force.units for force in fight.forces.values()):
            for handle in fight.forces[fight.winner].units:
                game.change(handle, low_morale=False)
