"""7.4.3: declaring a combat."""

from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.title import Forecast

from ...game import Game, Order
from ...scenario import MP, points
from ...setup.charts import KINDS, SET_PIECES, Kind
from ...state import Attack, Fight, Mode, Wishes
from .. import victory_points
from ..air.tactical import Recon
from ..movement import legs
from . import chits, eligibility, outlook, wishes
from .battle import Combat

COSTS: dict[Mode, dict[Kind, int]] = {
    "country": {"meeting": MP, "hasty": 2 * MP, "prepared": 3 * MP, "deliberate": 5 * MP},
    "column": {"meeting": MP // 2, "hasty": MP, "prepared": 2 * MP},
}


def cannot_declare(game: Game, handle: str) -> Illegal | None:
    unit, leg = game.units[handle], game.leg
    if game.counters[handle].is_hq:
        return Illegal(f"{handle} is an HQ, and cannot fight", "3.2.1")
    if leg and leg.kind == "reserve":
        return Illegal("Reserves cannot declare combat", "7.5.4")
    if leg and leg.kind != "initial":
        return Illegal("Combat is declared only during initial movement", "7.4.3")
    if why := legs.halted(game, handle):
        return why
    if unit.out_of_contact:
        return Illegal(f"{handle} is Out of Contact, and cannot declare combat", "13.4")
    return Illegal(f"{handle} has its radio out", "13.1.2") if unit.radio_out else None


def bad_target(game: Game, handle: str, at: Hex) -> Illegal | None:
    if at not in game.stacks[enemy_of(game.side_of(handle))]:
        return Illegal(f"There is no enemy unit in {game.board.describe(at)}", "7.4.3")
    return None


def affordable(game: Game, handle: str, mode: Mode, spare: int) -> list[Kind]:
    """The kinds of attack that these points pay for, weakest first."""
    timid = game.units[handle].low_morale  # 11.3
    paid = [kind for kind in KINDS if COSTS[mode].get(kind, spare + 1) <= spare]
    return [kind for kind in paid if not (timid and kind in SET_PIECES)]


def illegal(game: Game, attack: Attack) -> Illegal | None:
    handle, at, kind = attack.declarer, attack.target, attack.kind
    if why := cannot_declare(game, handle) or bad_target(game, handle, at):
        return why
    unit, spare = game.units[handle], legs.left(game.state.legs[-1], handle)
    mode = attack.mode
    if chits.declared(game, at):
        return Illegal(f"{at} already has a combat chit", "7.7.1", "Units next to it join unasked.")
    if at not in game.scenario.country[game.at(handle)]:
        return Illegal(f"{handle} is not next to {at}", "7.4.3")
    if unit.mode not in ("", mode) or (attack.column and unit.fuel):
        return Illegal(f"{handle} cannot change to that mode now", "7.4.2")
    if unit.low_morale and kind in SET_PIECES:
        return Illegal(f"{handle} has Low Morale, and cannot make a {kind} attack", "11.3")
    if kind not in (able := affordable(game, handle, mode, spare)):
        hint = f"It can make a {able[-1]} attack." if able else ""
        if kind == "deliberate":
            return Illegal(
                "A deliberate attack takes a whole move, in Cross-Country", "7.4.3", hint
            )
        cost = f"costs {points(COSTS[mode][kind])} MP, and {handle} has {points(spare)}"
        return Illegal(f"A {kind} attack {cost}", "7.4.3", hint)
    fight = Fight(attack=attack, attacker=game.side_of(handle))
    for other in attack.wishes.joining:
        if attack.column and game.units[other].hex != unit.hex:
            return eligibility.cannot_join(game, fight, fight.attacker, handle, other)
    return None


@dataclass
class Declare(Order):
    kind = "attack"
    attack: Attack

    def __str__(self) -> str:
        attack = self.attack
        words = ["attack", attack.target, "with", attack.declarer, *attack.wishes.joining]
        words += [attack.kind, "by road"] if attack.column else [attack.kind]
        return " ".join([*words, *wishes.spell(attack.wishes)])

    def public(self) -> str:
        """Who joins it, and with what support, is said only after the enemy's reserves (7.7.2)."""
        return str(Declare(self.attack.model_copy(update={"wishes": Wishes()})))

    def forecast(self, game: Game) -> Forecast:
        refuse(illegal(game, self.attack))
        return outlook.forecast(game, self.attack)

    def apply(self, game: Game) -> None:
        attack = self.attack.model_copy(deep=True)
        refuse(illegal(game, attack))
        handle, leg = attack.declarer, game.state.legs[-1]
        legs.begin_move(leg, handle)
        game.change(handle, mode=attack.mode, terrain="clear")
        leg.used[handle] = leg.used.get(handle, 0) + COSTS[attack.mode][attack.kind]
        leg.finished.append(handle)
        game.activation.engaged.append(handle)
        game.state.attacks.append(attack)
        victory_points.reveal(game, attack.target)
        if attack.target in game.scenario.cities:
            victory_points.make_refugees(game)
        if attack.kind == "meeting":  # It is fought at once, after the steps below.
            game.push(Combat(at=attack.target))
        game.push(
            Recon(side="west", at=attack.target, heavy=attack.kind in SET_PIECES),
            chits.DrawChit(at=attack.target),
        )
