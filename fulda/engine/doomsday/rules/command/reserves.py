"""7.5: reserve movement, by order, by plan or by standing order."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import ASK, Ruling
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed, those

from ...game import Game, Order, Phrase, Step, Verb
from ...state import Attack, Fight, Leg
from .. import topics
from ..combat import eligibility, modifiers
from ..logistics import supply
from ..movement import legs, moves, stacking
from ..movement.segments import Segment
from ..questions import NONE, Choice, Interruption, wakes
from . import plans, readiness, selection
from .selection import Selection

THRIFT = 2
JOINING_REACH = 4
_ANY = frozenset(topics.RESERVE.options)
_MOVING = _ANY - {"none"}


def _scopes(game: Game, hq: str, handle: str, at: Hex) -> list[str]:
    """The unit's orders, its division's, the sending HQ's, the place's, then the formations'."""
    unit = game.counters[handle]
    found = handle, unit.division, hq, at, unit.formation, game.counters[hq].formation
    return [scope for scope in found if scope]


def _threat(game: Game, attack: Attack) -> int:
    """The size modifier that the attack would have if all in reach joined."""
    fight = Fight(attack=attack, attacker=game.side_of(attack.declarer))
    sizes = []
    for side in (fight.attacker, enemy_of(fight.attacker)):
        if not game.units[attack.declarer].hex or not (
            units := eligibility.bound(game, fight, side)
        ):
            return 0
        units += eligibility.neighbours(game, fight, side, units[0])
        sizes.append(modifiers.size_of(game, fight, side, units))
    return modifiers.size_edge(game, *sizes)


class Reserves(Interruption):
    name = "doomsday-reserves"
    takes = frozenset({"reserve"})
    topic = topics.RESERVE
    cites = "7.5"

    def forced(self, game: Game) -> list[str] | None:
        ready = (not readiness.unready(game, hq, True) for hq in game.hqs(self.side))
        return None if any(ready) else []

    def _hqs(self, game: Game, options: Container[str]) -> list[str]:
        """Those that are ready, if any of the side's standing orders is one of these."""
        book = game.state.standing[self.side].in_force
        scopes = ["", *(order.scope for order in book.orders if order.topic == topics.RESERVE.name)]
        given = any(game.ruling(self.side, topics.RESERVE, [s]).option in options for s in scopes)
        return readiness.ready_hqs(game, self.side, True) if given else []

    def _sent(
        self, game: Game, hq: str, units: Iterable[str], at: Hex, options: Container[str]
    ) -> list[str]:
        """Those whose standing order, for this HQ and this place, is one of these."""
        return [
            handle
            for handle in units
            if game.ruling(self.side, topics.RESERVE, _scopes(game, hq, handle, at)).option
            in options
        ]

    def insists(self, game: Game) -> bool:
        """`ask` may be set for one HQ, unit, formation or place."""
        book = game.state.standing[self.side].in_force
        if self.woken or (topics.RESERVE.name, ASK) not in {
            (o.topic, o.option) for o in book.orders
        }:
            return self.woken
        return any(
            game.wants_asking(self.side, topics.RESERVE, _scopes(game, hq, handle, at))
            for hq in readiness.ready_hqs(game, self.side, True)
            for handle in readiness.candidates(game, hq, True)
            for at in [attack.target for attack in game.state.attacks] or [game.at(handle)]
        )

    def by_plan(self, game: Game) -> Iterator["Release"]:
        for number, plan in enumerate(game.state.plans.get(self.side, ()), 1):
            if plans.triggered(game, self.side, plan):
                stripes = [game.counters[handle].corps for handle in plan.units]
                hqs = [hq for hq in self._hqs(game, _MOVING) if plan.hq in ("", hq)]
                for hq in sorted(hqs, key=lambda hq: hq not in stripes):
                    named = self._sent(game, hq, plan.units, plan.to, _MOVING)
                    brought = readiness.filled(game, hq, [], named, True)
                    if units := self._sent(game, hq, brought, plan.to, _MOVING):
                        yield Release(Selection(self.side, hq, units, [], True), plan.to, number)

    def to_battle(self, game: Game, options: Container[str] = _ANY) -> Iterator["Release"]:
        hqs = self._hqs(game, options) if game.state.attacks else []
        threats = [(_threat(game, attack), attack.target) for attack in game.state.attacks if hqs]
        for _, at in sorted((pair for pair in threats if pair[0] > 0), reverse=True):
            around = {
                handle
                for held, stack in game.stacks[self.side].items()
                if 1 < game.board.distance(held, at) <= JOINING_REACH
                for handle in stack
                if game.size(handle)
            }
            for hq in hqs:
                near = readiness.candidates(game, hq, True, around)
                near = self._sent(game, hq, near, at, options)
                if units := readiness.filled(game, hq, [], near, True, alone=True):
                    yield Release(Selection(self.side, hq, units, [], True), at)

    def _to_rally(self, game: Game) -> Iterator["Release"]:
        for hq in self._hqs(game, ["rally"]):
            shaken = [
                handle
                for handle in readiness.candidates(game, hq, True)
                if game.units[handle].morale
                and self._sent(game, hq, [handle], game.at(handle), ["rally"])
            ]
            safe: list[str] = []
            for handle in shaken:  # With its size back, a Spent unit may overstack (7.9).
                at = game.at(handle)
                mates = [other for other in (*safe, handle) if game.at(other) == at]
                if stacking.fits(game, self.side, at, mates, rallied=True):
                    safe.append(handle)
            if units := readiness.filled(game, hq, [], safe, True, alone=True):
                yield Release(Selection(self.side, hq, units, [], True), game.at(hq))

    def default(self, game: Game, standing: Ruling) -> list[str]:
        for orders in (self.by_plan(game), self.to_battle(game, ["join"]), self._to_rally(game)):
            if order := next(orders, None):
                return [str(order)]
        return []

    def prompt(self, game: Game) -> Prompt:
        hqs = readiness.ready_hqs(game, self.side, True)
        attacks = [game.board.describe(attack.target) for attack in game.state.attacks]
        news = f"The enemy attacks {listed(attacks)}." if attacks else "The enemy has moved."
        order = next(self.to_battle(game), None)
        focus = next((a.target for a in game.state.attacks), None) or game.at(hqs[0])
        text = f"{news} {listed(hqs, 'or')} may move reserves, which Spends them; `done` passes."
        return Prompt(text, str(order) if order else "done", order.to if order else focus)

    def _with(self, game: Game, hq: str, handle: str) -> "Release | None":
        """7.5.2: a unit that must stay to negate a zone is left behind, even by its Cadre."""
        units = list(filter(game.commands, readiness.filled(game, hq, [], [handle], True)))
        return Release(Selection(self.side, hq, units, [], True)) if units else None

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        hqs = readiness.ready_hqs(game, self.side, True)
        if picks and picks[0] in hqs:
            hq = picks[0]
            offers = [
                Offer(f"{h} · {game.board.locate(game.at(h))}", str(order))
                for h in readiness.candidates(game, hq, True)
                if (order := self._with(game, hq, h))
            ]
            return Offers(f"Which unit does {hq} send?", offers, game.at(hq))
        offers = [Offer(str(order), str(order)) for order in self.to_battle(game)]
        offers += [Offer(f"From {hq}", pick=hq) for hq in hqs]
        return Offers(
            "Reserves", [*offers, Offer("No reserve move", "reserve none")], self.prompt(game).focus
        )


class ReserveChance(Step):
    name = "doomsday-reserve-chance"
    side: Side

    def run(self, game: Game) -> None:
        question = Reserves(side=self.side)
        if game.state.attacks and not game.defaults(question):
            order = next(question.to_battle(game, _MOVING), None)
            question.woken = bool(order and order.to and wakes(game, self.side, order.to))
        game.push(question)


def _frontier(game: Game, side: Side) -> int | None:
    """7.5.4"""
    berlin = game.board.with_feature("berlin") if side == "west" else frozenset()
    hexes = {*game.stacks[side], *game.apart[side]} - berlin
    return (max if side == "west" else min)(map(game.scenario.column, hexes), default=None)


@dataclass
class Release(Order):
    kind = "reserve"
    chosen: Selection | None
    to: Hex | None = None
    plan: int | None = None

    def __str__(self) -> str:
        onward = those({f"to {self.to}": self.to, f"plan {self.plan}": self.plan})
        return " ".join([f"reserve {self.chosen or NONE}", *onward])

    def public(self) -> str:
        return str(Release(self.chosen))

    def apply(self, game: Game) -> None:
        side = asked(game, Reserves).side
        self.chosen = chosen = self.chosen and self.chosen.settled(game, True)
        game.answered()
        if not chosen:
            return
        if self.plan:
            del game.state.plans.get(side, [])[self.plan - 1 : self.plan]
        hq, units = chosen.hq, chosen.named
        game.change(hq, spent=True)
        game.activation.reserves += units
        leg = Leg(
            kind="reserve", side=side, units=[*units, hq], allowance=legs.ALLOWANCES["reserve"]
        )
        leg.frontier = _frontier(game, side)
        game.state.legs.append(leg)
        game.report("reserve", "7.5.1", side, units=units, hq=hq)
        moving = moves.March(units=units, goal=[self.to]) if self.to else ReserveMovement(side=side)
        game.push(
            *selection.rouse(game, units), moving, _Restore(side=side, hq=hq), legs.CloseLeg()
        )


class ReserveMovement(Segment):
    name = "doomsday-reserve-movement"
    takes = frozenset({"move", "attack", "detach", "next"})
    cites, about, onward = "7.5.4", "Reserve movement", "Finish"

    def minor(self, game: Game) -> bool:
        return False


class _Restore(Choice):
    name = "doomsday-reserve-refresh"
    topic = topics.REFRESH
    cites = "7.5.5"
    hq: str

    def scopes(self, game: Game) -> list[str]:
        return game.scopes([self.hq])

    def asks(self, game: Game) -> str:
        cost, stock = supply.refresh_cost(game, self.hq, True), game.stores[self.side].supply
        return f"Refresh {self.hq} for {cost} of your {stock} supply?"

    def options(self, game: Game) -> Mapping[str, str]:
        barred = game.state.legs[-1].used.get(self.hq) or supply.cannot_refresh(game, self.hq, True)
        return {} if barred else {"refresh": "Refresh it", NONE: "Leave it Spent"}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        option = self.policy(game).option
        left = game.stores[self.side].supply - supply.refresh_cost(game, self.hq, True)
        return "refresh" if option == "always" or (option == "thrifty" and left >= THRIFT) else NONE

    def take(self, game: Game, answer: str) -> None:
        if answer != NONE:
            supply.refresh_under_fire(game, self.hq, "7.5.5")


def _reserve(phrase: Phrase) -> Order:
    if phrase.flag(NONE):
        phrase.nothing_more()
        return Release(None)
    clauses = phrase.clauses(to=("to", "toward"), plan=("plan",))
    to = clauses["to"].spot()[0] if "to" in clauses else None
    return Release(
        selection.read(phrase), to, clauses["plan"].number() if "plan" in clauses else None
    )


RESERVE = Verb(
    ("reserve",),
    "reserve HQ with UNITS to PLACE",
    "Move reserves, when asked; with no place, `move` them yourself",
    _reserve,
)
