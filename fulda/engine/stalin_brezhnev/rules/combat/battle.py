"""Resolving a declared attack."""

from fulda.engine.core.events import Battle, Modifier
from fulda.engine.core.sides import enemy_of

from ...game import Game, Step
from ...setup.charts import odds_label
from ...state import Attack
from .. import placement
from ..air import AirliftCall
from . import odds
from .advance import AfterCombat
from .losses import Loss
from .retreat import Retreat, retreat_hexes


def declare(game: Game, attack: Attack) -> None:
    for handle in attack.units:
        game.change(handle, attacked=True)
    placement.commit(game, attack.side, [attack.target, *game.by_hex(attack.units)])
    game.reveals += 1
    game.open_battle(attack)
    game.push(
        AirliftCall(side=enemy_of(attack.side), target=attack.target),
        Resolve(attack=attack),
        AfterCombat(attack=attack),
        *game.after_action(attack.side, "attack", attack.target),
    )


class Resolve(Step):
    """The whole stack defends: Brezhnev 13.2; Stalin 12.2."""

    name = "resolve-battle"
    attack: Attack

    def run(self, game: Game) -> None:
        attack = self.attack.model_copy(update={"units": game.alive(self.attack.units)})
        defenders = game.stack(attack.target)
        if not attack.units or not defenders:
            return
        for handle in defenders:
            game.change(handle, defended=True)
        result = _fight(game, attack, defenders)
        game.push(*consequences(game, attack, defenders, result))


def _fight(game: Game, attack: Attack, defenders: list[str]) -> str:
    assessed = odds.assess(game, attack)
    if assessed.concentric:
        shift = game.concentric_shift()
        name = "concentric" if shift else "concentric, no shift"
        assessed.modifiers.append(Modifier(name, game.cites.concentric, shift))
    faces = odds.results(game, assessed.column)
    die = game.roll() if len(faces) > 1 else None
    result = faces[(die or 1) - 1]
    working = f"{assessed}, " + (f"die {die}" if die else f"automatic ({game.cites.odds_limits})")
    working += f": {result}"
    modifiers = list(assessed.modifiers)
    if turned := odds.conversion(game, attack, result):
        result = turned.name
        working += f", which becomes {turned}"
        modifiers.append(turned)
    battle = Battle(
        sum=working,
        result=result,
        strengths=(str(assessed.attack), str(assessed.defence)),
        odds=odds_label(assessed.column) if assessed.attack and assessed.defence else None,
        modifiers=modifiers,
        chances=odds.column_chances(game, attack, assessed.column),
        column=odds.table_column(game, assessed.column),
        row=die - 1 if die else None,
    )
    game.report(
        "battle",
        game.cites.resolution if die else game.cites.odds_limits,
        attack.side,
        units=attack.units,
        mark=odds.battle_mark(game, attack, f"{odds.short_label(game, assessed.column)} {result}"),
        battle=battle,
        defenders=defenders,
        ranged=not odds.adjacent(game, attack),
    )
    return result


def consequences(game: Game, attack: Attack, defenders: list[str], result: str) -> list[Step]:
    """Apply what needs no choice, and return the questions that remain.

    Brezhnev 13.23; Stalin 12.20.
    """
    defending = enemy_of(attack.side)
    if result == "DR":
        if retreat_hexes(game, defenders):
            return [Retreat(side=defending, units=defenders)]
        game.report("trapped", game.cites.results, defending, units=defenders, at=attack.target)
    if result in ("DE", "DR"):
        game.lose_steps(defenders, game.cites.results)
    losses: list[Step] = []
    if result in ("AL1", game.exchange):
        losses.append(Loss(side=attack.side, units=attack.units, named=attack.losses))
    if result in ("DL1", game.exchange):
        losses.append(Loss(side=defending, units=defenders))
    if result == game.exchange:
        losses += game.after_exchange(attack)
    return losses
