"""7.0: one activation, segment by segment."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fulda.engine.core import intent
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, Withheld, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import listed
from fulda.engine.core.title import Forecast

from ...game import Game, Order, Phrase, Step, Verb
from ...state import Activation, Leg, LegKind
from ..combat import assault, chits, declaring, overrun
from ..combat.battle import Combat
from ..logistics import detachments, replacements
from ..movement import legs, moves, stacking
from ..movement.segments import Segment
from . import selection
from .headquarters import HqSegment
from .reserves import ReserveChance
from .selection import Selection


def _open(game: Game, kind: LegKind, side: Side, units: Sequence[str]) -> None:
    game.state.legs.append(
        Leg(kind=kind, side=side, units=list(units), allowance=legs.ALLOWANCES[kind])
    )


def begin(
    game: Game,
    side: Side,
    hq: str,
    units: Sequence[str],
    goal: Sequence[Hex] = (),
    alone: bool = False,
) -> None:
    game.state.activation = Activation(hq=hq, units=list(units), goal=list(goal))
    if hq:
        game.change(hq, spent=True)
    _open(game, "initial", side, units)
    steps = selection.rouse(game, units, not alone)
    if goal:
        steps.append(moves.March(units=list(units), goal=list(goal)))
    steps += [Manoeuvre(side=side), legs.CloseLeg()]
    if not alone:
        steps.append(ReserveChance(side=enemy_of(side)))
    game.push(
        *steps,
        _OpenBonus(side=side),
        CombatSegment(side=side),
        stacking.StackingCheck(side=side),
        _OpenHq(side=side),
        _Bivouac(),
    )


@dataclass
class Activate(Order):
    kind = "activate"
    chosen: Selection
    goal: Sequence[Hex] = field(default_factory=tuple)

    def __str__(self) -> str:
        return f"activate {self.chosen}" + (f" toward {self.goal[0]}" if self.goal else "")

    def public(self) -> str:
        """A march's goal would tell the enemy's reserves of its bonus move (7.6)."""
        return f"activate {self.chosen}"

    def _straggler(self, game: Game) -> str:
        """5.7, 6.7: the one Out of Contact unit that acts in place of an HQ."""
        chosen = self.chosen
        if chosen.hq or len(chosen.named) != 1 or not game.units[chosen.named[0]].out_of_contact:
            return ""
        handle = chosen.named[0]
        refuse(
            Illegal(f"{handle} is Spent", "7.1")
            if game.units[handle].spent
            else game.neutral(handle)
        )
        return handle

    def forecast(self, game: Game) -> Forecast:
        if not self.goal:
            named = self.chosen.exact or self._straggler(game)
            return Forecast("" if named else listed(self.chosen.settled(game).named, limit=30))
        trial = game.sandbox(self.chosen.side)
        replace(self).apply(trial)
        trial.settle()
        if isinstance(trial.question, Manoeuvre):
            trial.conclude(trial.question)
            trial.settle()
        marched = [e for e in trial.events if e.kind == "move" and e.side == self.chosen.side]
        ends = {e.units[0]: e.mark.path[-1] for e in marched if e.mark}
        text = listed([f"{handle} to {at}" for handle, at in ends.items()], limit=30)
        return Forecast(text or "none can get nearer", [e.mark for e in marched if e.mark])

    def apply(self, game: Game) -> None:
        side = self.chosen.side
        if handle := self._straggler(game):
            game.report("check.alone", "5.7" if side == "east" else "6.7", side, units=[handle])
            begin(game, side, "", [handle], self.goal, alone=True)
            return
        self.chosen = chosen = self.chosen.settled(game)
        game.report("check.activate", "7.2", side, units=chosen.named, hq=chosen.hq)
        begin(game, side, chosen.hq, chosen.named, self.goal)


class Manoeuvre(Segment):
    name = "doomsday-movement"
    takes = frozenset({"move", "attack", "detach", "refit", "next"})
    cites, about, onward = "7.4", "Move, Deploy or attack", "End these moves"

    def accepts(self, game: Game, order: Order) -> bool:
        """With no attack waiting, `exploit` is for a Meeting Engagement that did not win."""
        if isinstance(order, moves.BonusMove) and not game.activation.hq:
            return bool(legs.no_bonus(game, order.units[0]))  # No later segment would say why.
        return order.kind in self.takes or (order.kind == "exploit" and not game.state.attacks)

    def worth_a_pause(self, game: Game) -> bool:
        """Units that were activated together and left together would be lost at the check."""
        active = {game.units[handle].hex for handle in game.activation.units}
        crowded = set(stacking.overstacked(game, self.side)) & active - set(game.activation.crowded)
        return bool(crowded) and not game.activation.goal

    def prompt(self, game: Game) -> Prompt:
        found, goal = super().prompt(game), game.activation.goal
        if declared := [game.board.describe(attack.target) for attack in game.state.attacks]:
            text = f"{found.text} Declared: {listed(declared)}; `resolve` fights."
            return Prompt(text, found.example if self.idle(game) else "resolve", found.focus)
        if goal:
            where = game.board.describe(goal[0])
            text = f"The march on {where} goes on with bonus moves at `next`, or at any new order."
            return Prompt(text, "next", found.focus)
        return found

    def deeds(self, game: Game, handle: str) -> list[Offer]:
        at, offers = game.at(handle), []
        near = [t for t in game.stacks[enemy_of(self.side)] if game.board.distance(at, t) <= 5]
        for target in () if declaring.cannot_declare(game, handle) else near:
            if chits.declared(game, target):
                continue
            where, spare = game.board.describe(target), legs.left(game.state.legs[-1], handle)
            kinds = {
                kind: None
                for (to, _), route in assault.approaches(game, handle, target).items()
                if not route.path or stacking.fits(game, self.side, to, [handle])
                for kind in declaring.affordable(game, handle, route.mode, spare - route.cost)
            }
            offers += [
                Offer(f"Attack {where}, {k}", f"attack {target} with {handle} {k}") for k in kinds
            ]
            if not overrun.illegal(game, handle, target):
                offers.append(Offer(f"Overrun {where}", f"overrun {target} with {handle}"))
        if not detachments.cannot_detach(game, handle):
            offers.append(Offer("Detach a unit", f"detach {handle}"))
        if not replacements.cannot_refit(game, handle):
            offers.append(Offer("Refit", f"refit {handle}"))
        return offers + super().deeds(game, handle)


class _OpenBonus(Step):
    name = "doomsday-open-bonus"
    side: Side

    def run(self, game: Game) -> None:
        activation = game.activation
        units = [handle for handle in activation.units if not legs.no_bonus(game, handle)]
        _open(game, "bonus", self.side, units)
        onward = (
            moves.March(units=units, goal=activation.goal)
            if activation.goal
            else BonusSegment(side=self.side)
        )
        game.push(onward, legs.CloseLeg())


class BonusSegment(Segment):
    name = "doomsday-bonus"
    takes = frozenset({"bonus", "move", "attack", "detach", "next"})
    cites, verb, about = "7.6", "bonus", "Bonus movement, clear of enemy zones"

    def forced(self, game: Game) -> list[str] | None:
        return None if game.state.legs[-1].units else []


class CombatSegment(Segment):
    name = "doomsday-combats"
    takes = frozenset({"resolve", "bonus", "move", "attack", "detach", "next"})
    cites = "7.7"

    def forced(self, game: Game) -> list[str] | None:
        return None if game.state.attacks else []

    def prompt(self, game: Game) -> Prompt:
        places = [game.board.describe(attack.target) for attack in game.state.attacks]
        text = f"Combat is declared at {listed(places)}. `resolve` fights all, or name one first."
        return Prompt(text, "resolve", game.state.attacks[0].target)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        hexes = [attack.target for attack in game.state.attacks]
        offers = [Offer(f"Fight at {game.board.describe(at)}", f"resolve {at}") for at in hexes]
        if len(hexes) > 1:
            offers.append(Offer("Fight them all", "resolve"))
        return Offers("Combat", offers, hexes[0])

    def run(self, game: Game) -> None:
        game.push(*(Combat(at=attack.target) for attack in game.state.attacks))


@dataclass
class Resolve(Order):
    kind = "resolve"
    hexes: Sequence[Hex]

    def __str__(self) -> str:
        return " ".join(["resolve", *self.hexes[:1]])

    def apply(self, game: Game) -> None:
        waiting = [a.target for a in game.state.attacks if a.target in self.hexes or not self.hexes]
        if not waiting:
            raise Withheld("No such combat is waiting")
        game.push(*(Combat(at=at) for at in waiting))


class _OpenHq(Step):
    name = "doomsday-open-hq"
    side: Side

    def run(self, game: Game) -> None:
        if (hq := game.activation.hq) and game.units[hq].hex:
            _open(game, "hq", self.side, [hq])
            game.push(HqSegment(side=self.side), legs.CloseLeg())


class _Bivouac(Step):
    """7.11"""

    name = "doomsday-bivouac"

    def run(self, game: Game) -> None:
        activation, game.state.activation = game.activation, None
        for handle in (*activation.units, *activation.reserves):
            game.change(handle, mode="")
        lost = activation.lost_cadres
        game.push(*(replacements.NewCadre(side=game.side_of(h), cadre=h) for h in lost))


def _activate(phrase: Phrase) -> Order:
    goal = phrase.clause("toward", "towards")
    return Activate(selection.read(phrase), goal.spot() if goal else ())


def _advance(phrase: Phrase) -> Order:
    """Active units move; any others are activated first."""
    game, typed = phrase.game, list(phrase.words)
    if not (goal := phrase.clause(*intent.TOWARD)):
        raise phrase.malformed("Say where to")
    leg = game.leg
    if (
        leg
        and leg.kind != "hq"
        and any(not legs.halted(game, h) and not leg.used.get(h) for h in phrase.units())
    ):
        marched = game.activation.goal and leg.kind == "initial"
        if not marched:
            phrase.words = typed
            return intent.parse_approach(phrase)
    return Activate(selection.read(phrase), goal.spot())


def _by_division(verb: Verb) -> Verb:
    """A Cadre's handle is its division's too, as it is in `activate` (7.3)."""

    def read(phrase: Phrase) -> Order:
        game, alone = phrase.game, phrase.flag("only", "alone")
        order = verb.parse(phrase)
        assert isinstance(order, intent.Intent)
        order.units += [
            handle
            for handle in ([] if alone else game.troops(phrase.side))
            if game.counters[handle].division in order.units
            and handle not in order.units
            and game.commands(handle)
            and not legs.halted(game, handle)
        ]
        return order

    return replace(verb, parse=read)


HOLD, WITHDRAW = map(_by_division, (intent.HOLD, intent.WITHDRAW))
ACTIVATE = Verb(
    ("activate",),
    "activate HQ with UNITS",
    "Begin an activation. A formation alone picks its own HQ and units; a Cadre brings its "
    "division, unless `only`. Naming the active HQ again refreshes it",
    _activate,
)
ADVANCE = Verb(
    ("advance",),
    "advance FORMATION toward PLACE",
    "Activate, if need be, and go as near as each unit can, bonus move included",
    _advance,
)
RESOLVE = Verb(
    ("resolve", "fight"),
    "resolve PLACE",
    "Fight that declared combat first, or with no place all of them",
    lambda phrase: Resolve(phrase.spot() if phrase.words else ()),
)
