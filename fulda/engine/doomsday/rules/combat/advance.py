"""7.7.11 and 7.7.12: advancing after combat, and exploitation."""

from collections.abc import Sequence
from functools import partial

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.advance import as_many_as_fit
from fulda.engine.wargame.questions.orders import OnUnits

from ...game import Game, Order, Step, Verb
from ...scenario import MP
from ...state import Leg
from .. import topics
from ..logistics.detachments import Detach
from ..movement import legs, moves, stacking
from ..movement.entering import enter
from ..movement.segments import Segment
from ..questions import Interruption


def able(game: Game) -> list[str]:
    """7.7.11.1: the attack's active units, at no cost. Defenders never advance (7.7.11.3)."""
    fight, activation = game.fight, game.activation
    if (
        fight.winner != fight.attacker
        or fight.attack.target in game.stacks[enemy_of(fight.attacker)]
    ):
        return []
    pledged = {attack.declarer for attack in game.state.attacks}  # 7.7.1
    return [
        handle
        for handle in game.alive(fight.forces[fight.attacker].units)
        if handle in activation.units
        and handle not in activation.resting
        and handle not in pledged
        and game.units[handle].fuel != "no"
        and not game.units[handle].out_of_contact
    ]


def exploitation_points(game: Game) -> int:
    """7.7.12: the chit's Adv number, in whole movement points."""
    fight = game.fight
    shelled = "artillery" in fight.forces[enemy_of(fight.attacker)].passed  # 7.7.4.3
    cut = 0 if not shelled else 1 if fight.attack.kind == "meeting" else 2
    return max(0, fight.attack.chit.advance - cut) if fight.attack.chit else 0


class Advance(Interruption):
    name = "doomsday-advance"
    takes = frozenset({"occupy"})
    topic = topics.ADVANCE
    cites = "7.7.11"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes([game.fight.attack.declarer], game.fight.attack.target)

    def concerns(self, game: Game) -> Sequence[str]:
        return able(game)

    def forced(self, game: Game) -> list[str] | None:
        return None if able(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        attack = game.fight.attack
        willing = [] if attack.wishes.stay or standing.option == "stay" else able(game)
        going = as_many_as_fit(willing, partial(stacking.fits, game, self.side, attack.target))
        return [str(Occupy(going))]

    def prompt(self, game: Game) -> Prompt:
        target = game.fight.attack.target
        text = (
            f"{listed(able(game))} may advance into {game.board.describe(target)}, "
            f"and then exploit {exploitation_points(game)} MP."
        )
        return Prompt(text, game.defaults(self)[0], target)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        groups = dict.fromkeys([*able(game), " ".join(able(game)), "none"])
        offers = [Offer(f"Advance with {group}", f"occupy {group}") for group in groups]
        return Offers("Advance", offers, game.fight.attack.target)


class Occupy(OnUnits[Game]):
    kind = "occupy"
    nobody = "none"

    def apply(self, game: Game) -> None:
        side, attack, activation = asked(game, Advance).side, game.fight.attack, game.activation
        if stray := [handle for handle in self.units if handle not in able(game)]:
            raise Illegal(
                f"{stray[0]} is not an active unit of this combat that can move", "7.7.11.2"
            )
        game.answered()
        rolling = [handle for handle in self.units if not game.units[handle].fuel]  # 13.1.2
        if rolling and (allowance := exploitation_points(game) * MP):
            game.push(
                _Exploit(
                    leg=Leg(kind="exploitation", side=side, units=rolling, allowance=allowance)
                )
            )
        for handle in self.units:
            unit, origin = game.units[handle], game.at(handle)
            game.change(handle, mode=unit.mode or "country", terrain="clear")  # 7.4.6
            activation.settled = [each for each in activation.settled if each != handle]
            for leg in game.state.legs:
                leg.finished.append(handle)
            mark = Mark(kind="advance", side=side, path=[origin, attack.target])
            game.report("advance", "7.7.11", side, units=[handle], mark=mark)
            enter(game, handle, attack.target)


class _Exploit(Step):
    """7.7.12: opens the move of those that advanced."""

    name = "doomsday-open-exploitation"
    leg: Leg

    def run(self, game: Game) -> None:
        game.state.legs.append(self.leg.model_copy(deep=True))
        goal = game.fight.attack.wishes.toward
        onward = (
            moves.March(units=self.leg.units, goal=goal)
            if goal
            else Exploitation(side=self.leg.side)
        )
        game.push(onward, legs.CloseLeg())


class Exploitation(Segment):
    name = "doomsday-exploitation"
    takes = frozenset({"exploit", "move", "next"})
    cites, verb, about, onward = "7.7.12", "exploit", "Exploitation", "Stop here"

    def accepts(self, game: Game, order: Order) -> bool:
        if isinstance(order, moves.Move):
            return (
                order.kind in self.takes
                and bool(game.leg)
                and order.units[0] in game.state.legs[-1].units
            )
        if isinstance(order, Detach):
            return order.unit in game.state.legs[-1].units
        return order.kind == "next"

    def forced(self, game: Game) -> list[str] | None:
        leg = game.state.legs[-1]
        return (
            None if any(legs.left(leg, h) and not legs.halted(game, h) for h in leg.units) else []
        )


OCCUPY = Verb(
    ("occupy",), "occupy UNITS", "Advance after combat, when asked; or `none`", Occupy.read
)
