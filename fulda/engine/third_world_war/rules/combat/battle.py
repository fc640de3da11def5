"""6.4 and 6.5: one battle, from the aircraft to the advance."""

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Battle
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.view import Mark

from ...game import Game, Step
from ...setup.charts import LOWEST, odds_label
from ...state import Attack
from .. import advantage
from ..air import dogfight, support
from ..movement import interdiction
from ..nuclear import artillery
from . import attackers, chemical, odds
from .advance import Advance
from .losses import Exchange
from .retreat import Stand

FAILED_LANDING = 2


class Fight(Step):
    name = "tww-fight"
    target: Hex

    def run(self, game: Game) -> None:
        state, attack = game.state, attackers.declared(game, self.target)
        assert attack
        state.attacks.remove(attack)
        state.battle = attack
        state.missions = [support.mission_over(game, attack)]
        level = odds.assess(game, attack).level
        side = state.missions[0].side
        preparation = [*support.steps(side, level), *artillery.steps(game, side, level)]
        game.push(*preparation, *dogfight.steps(), Engage(), Aftermath())


def disruptions(part: str) -> int:
    return int(part.partition("D")[0] or 1) if "D" in part else 0


def _rated(game: Game) -> tuple[Attack, odds.Odds]:
    return game.battle, odds.assess(
        game, game.battle, support.modifiers(game, game.state.missions[0])
    )


class Engage(Step):
    """Nuclear shells may have left nobody to fight (6.4)."""

    name = "tww-engage"

    def run(self, game: Game) -> None:
        attack = game.state.battle
        if attack and attack.units and game.stack(attack.target):
            advantage.roll_for(game, Roll())
        else:
            dogfight.return_to_base(game)


class Roll(advantage.Rolled):
    name = "tww-combat-result"
    roll = "battle"

    def result(self, game: Game) -> str:
        return odds.results(game, _rated(game)[1]).read(self.die)

    def outlook(self, game: Game) -> str:
        where = game.board.describe(game.battle.target)
        return f"the die for {where} is {self.die}, giving {self.result(game)}"

    def announce(self, game: Game) -> None:
        at, result = game.battle.target, self.result(game)
        game.report("die.battle", "27.2", None, at=at, die=self.die, result=result)

    def ruinous(self, game: Game, side: Side) -> bool:
        attack, result = game.battle, self.result(game)
        attacking = side == game.state.missions[0].side
        own = attack.units if attacking else game.stack(attack.target)
        lost = result == "EX" or result.split("/")[0 if attacking else 1] == "E"
        return lost and any(game.size([handle]) > 1 for handle in own)

    def run(self, game: Game) -> None:
        (attack, rated), mission, die = _rated(game), game.state.missions[0], self.die
        dogfight.return_to_base(game)
        result = odds.results(game, rated).read(die)
        holders = game.stack(attack.target)
        gassed = chemical.gassed(game, [*attack.units, *odds.defenders(game, attack.target)])

        game.report(
            "battle",
            "6.4",
            mission.side,
            units=[*attack.units, *holders],
            attackers=attack.units,
            defenders=holders,
            fates=[(part, disruptions(part), n == 0) for n, part in enumerate(result.split("/"))],
            mark=attackers.mark(game, attack, result),
            battle=Battle(
                sum=f"{rated}, die {die}: {result}",
                result=result,
                strengths=(odds.figure(rated.attack), str(rated.defence)),
                odds=odds_label(rated.column),
                modifiers=rated.modifiers,
                chances=odds.chances(game, rated),
                column=die,
                row=rated.column - LOWEST,
            ),
        )
        if result == "EX":
            game.destroy(holders, "6.5")
            game.push(Exchange(side=mission.side, price=rated.defence, gassed=gassed))
            return
        parts, exposure = result.split("/"), chemical.Exposure(game, gassed)
        for handles, part in zip((attack.units, holders), parts, strict=True):
            game.destroy(handles if part == "E" else [], "6.5")
            exposure.disrupt(handles, disruptions(part), "6.6")
        if "R" in parts[1] and game.alive(holders):
            game.push(Stand(side=enemy_of(mission.side), origin=attack.target))


class Aftermath(Step):
    name = "tww-aftermath"

    def run(self, game: Game) -> None:
        attack, game.state.battle = game.battle, None
        vacated = not game.stack(attack.target)
        ashore = [handle for handle in game.alive(attack.units) if not game.units[handle].landing]
        _settle_landing(game, attack, vacated)
        if vacated and ashore:
            game.push(
                Advance(
                    side=game.side_of(ashore[0]),
                    target=attack.target,
                    units=ashore,
                    named=attack.advancers,
                    taken=bool(game.stack(attack.target)),
                )
            )


def _settle_landing(game: Game, attack: Attack, vacated: bool) -> None:
    """13.3.1."""
    if not (landers := [handle for handle in attack.units if game.units[handle].landing]):
        return
    game.change_all(landers, landing=None)
    if vacated:
        side = game.side_of(landers[0])
        mark = Mark(kind="arrival", side=side, path=[attack.target])
        game.report("landing.ashore", "13.3.1", side, units=landers, mark=mark)
        interdiction.pass_through(game, landers, [attack.target])
    else:
        game.disrupt(landers, FAILED_LANDING, "13.3.1")
