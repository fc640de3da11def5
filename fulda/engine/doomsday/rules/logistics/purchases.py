"""9: the Supply and Infrastructure Phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.orders import one_unit

from ...game import Game, Order, Phrase, Step, Verb
from .. import snafu, topics, victory_points
from ..air.nuclear import LEAST_INFRASTRUCTURE, wreck
from ..command import lines
from ..filing import Fileable, Spending, Unseal
from ..questions import Choice
from . import supply
from .replacements import MOST

_COSTS = {"infrastructure": 2, "sams": 1, "refugees": 1, "dig": 1, "entrench": 2}
_FOR_A_PIECE = ("refresh", "fuel", "ammo", "dig", "entrench")
_ITEMS = (*_FOR_A_PIECE, "infrastructure", "sams", "refugees")


@dataclass
class Buy(Fileable):
    kind = "buy"
    side: Side
    item: str
    unit: str = ""

    def __str__(self) -> str:
        return f"buy {self.item} {self.unit}".strip()

    def cost(self, game: Game) -> int:
        if self.item == "refresh":
            return supply.refresh_cost(game, self.unit)
        cost = _COSTS.get(self.item) or (
            2 if getattr(game.units[self.unit], self.item) == "no" else 1
        )
        return cost * (supply.doubled(game, self.unit) if self.unit else 1)

    def _pointless(self, game: Game) -> str | None:
        stores, item = game.stores[self.side], self.item
        if item == "infrastructure":
            twice = stores.improved or str(self) in game.state.filed.get(self.side, ())
            if twice or stores.infrastructure >= MOST:
                return "Infrastructure improves once a turn, up to 15"
        elif item == "sams" and not stores.suppressed:
            return "None of your SAMs is suppressed"
        elif item == "refugees" and (self.side == "east" or not game.state.refugees):
            return "You have no refugees to move"
        elif item in ("fuel", "ammo") and not getattr(game.units[self.unit], item):
            return f"{self.unit} is not short of {item}"
        elif item in ("dig", "entrench"):
            works = game.state.works.get(game.at(self.unit))
            if works == "entrenched" or (works and item == "dig") or not game.stacked(self.unit):
                return "Fieldworks need a unit, in a hex without them"
        return None

    def illegal(self, game: Game) -> Illegal | None:
        if self.item == "refresh":
            return supply.cannot_refresh(game, self.unit)
        if self.unit and (absent := game.absent(self.unit)):
            return absent
        if reason := self._pointless(game):
            return Illegal(reason, "9.2")
        if self.unit and not lines.linked(game, self.unit):
            return Illegal(f"{self.unit} has no line of communication", "9.2")
        cost, stock = self.cost(game), game.stores[self.side].supply
        return (
            Illegal(f"That costs {cost} supply, and you have {stock}", "9.2")
            if cost > stock
            else None
        )

    def carry_out(self, game: Game) -> None:
        stores, cost = game.stores[self.side], self.cost(game)
        if self.item == "refresh":
            supply.refresh(game, self.unit, "9.2")
            return
        stores.supply -= cost
        if self.item == "infrastructure":
            stores.infrastructure, stores.improved = min(MOST, stores.infrastructure + 2), True
        elif self.item == "sams":
            stores.suppressed -= 1
        elif self.item == "refugees":
            game.state.refugees -= 1
        elif self.item in ("fuel", "ammo"):
            snafu.give_back(game, self.unit, self.item)
        else:
            game.state.works[game.at(self.unit)] = "dug-in" if self.item == "dig" else "entrenched"
        units = [self.unit] if self.unit else []
        game.report("check.purchase", "9.2", self.side, units=units, count=cost, item=self.item)


def wants(game: Game, side: Side, item: str) -> list[Buy]:
    """Each purchase of one kind that is legal on its own, those nearest the enemy first."""
    pieces = [h for h in game.forces(side) if not game.frozen(h)]
    if item in ("dig", "entrench"):
        pieces = [stack[0] for stack in game.stacks[side].values() if stack[0] in pieces]
    if item in _FOR_A_PIECE:
        pieces.sort(
            key=lambda h: (game.counters[h].kind == "army-group", game.gap(side, game.at(h)), h)
        )
        found = [Buy(side, item, handle) for handle in pieces]
    else:
        stock = {"sams": game.stores[side].suppressed, "refugees": game.state.refugees}
        found = [Buy(side, item)] * stock.get(item, 1)
    return [order for order in found if not order.illegal(game)]


def choices(game: Game, side: Side) -> list[Buy]:
    return list(
        {str(order): order for item in _ITEMS for order in wants(game, side, item)}.values()
    )


class Shopping(Spending):
    name = "doomsday-supply"
    takes = frozenset({"buy"})
    topic = topics.SUPPLY
    cites = "9.1"

    def asks(self, game: Game) -> str:
        return (
            f"Spend your last {game.stores[self.side].supply} supply, which is lost "
            "otherwise, or say `done`."
        )

    def forced(self, game: Game) -> list[str] | None:
        return None if self.begun or game.stores[self.side].supply else []

    def orders(self, game: Game) -> Sequence[Fileable]:
        return choices(game, self.side)

    def by_standing_order(self, game: Game) -> Sequence[Fileable]:
        option, items = self.policy(game)
        left, bought = game.stores[self.side].supply, []
        for item in dict.fromkeys(topics.PURCHASES if option == "all" else items):
            for order in wants(game, self.side, item) if left and item in _ITEMS else ():
                if order.cost(game) <= left:
                    left -= order.cost(game)
                    bought.append(order)
        return bought


class SupplyPhase(Step):
    name = "doomsday-supply-phase"

    def run(self, game: Game) -> None:
        steps = (step for s in SIDES for step in (Unseal(side=s, verb="buy"), Shopping(side=s)))
        game.push(*steps, _Restock(), _Refugees(side="west"))


class _Restock(Step):
    name = "doomsday-restock"

    def run(self, game: Game) -> None:
        for side, stores in game.stores.items():
            stores.supply, stores.improved = stores.infrastructure, False
            for hq in game.scenario.hqs[side]:
                game.change(hq, interdicted=0)
        game.report("supply", "9.2", None, stocks={s: game.stores[s].supply for s in SIDES})


class _Refugees(Choice):
    name = "doomsday-refugees"
    topic = topics.REFUGEES
    cites = "14.5"

    def asks(self, game: Game) -> str:
        return (
            f"Refugees cost {game.state.refugees // 2} Infrastructure. How much of it do you "
            "pay in VPs?"
        )

    def options(self, game: Game) -> Mapping[str, str]:
        pairs = game.state.refugees // 2
        return {str(n): f"{n} VP to the Pact" for n in range(pairs + 1) if pairs}

    def pick(self, game: Game, options: Sequence[str]) -> str:
        floored = game.stores["west"].infrastructure <= LEAST_INFRASTRUCTURE
        return options[-1] if self.policy(game).option == "vp" and not floored else "0"

    def take(self, game: Game, answer: str) -> None:
        victory_points.gain(game, "east", given := int(answer))
        left = wreck(game, "west", game.state.refugees // 2 - given)
        game.report("refugees", "14.5", "west", left=left, vp=given)


def _buy(phrase: Phrase) -> Order:
    game = phrase.game
    if not (item := next((each for each in _ITEMS if phrase.flag(each)), None)):
        raise phrase.malformed(f"Say what: {listed(list(_ITEMS), 'or')}")
    if item not in _FOR_A_PIECE:
        phrase.nothing_more()
        return Buy(phrase.side, item)
    phrase.flag("for")
    return Buy(
        phrase.side, item, one_unit(phrase, lambda h: game.counters[h].is_hq == (item == "refresh"))
    )


BUY = Verb(
    ("buy",),
    "buy dig UNIT",
    "File a use for last turn's supply: `dig`, `entrench`, `fuel`, `ammo` or `refresh` "
    "for a piece; "
    "`infrastructure`, `sams` or `refugees`",
    _buy,
)
