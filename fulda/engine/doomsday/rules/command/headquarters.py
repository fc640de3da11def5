"""5.6, 6.6 and 7.10: the active HQ moves, or pays to refresh."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.wargame.questions.orders import one_unit

from ...game import Game, Order, Phrase, Verb
from ..logistics import supply
from ..movement import moves
from ..movement.routes import Route
from ..movement.segments import Segment
from ..movement.walking import set_out


class HqSegment(Segment):
    """It takes the orders of earlier segments too, so as to refuse them and stay open."""

    name = "doomsday-hq"
    takes = frozenset(
        {"relocate", "refresh", "next", "move", "attack", "detach", "bonus", "resolve", "exploit"}
    )
    cites, about, onward = "7.10", "The HQ may move", "End the activation"

    def implied(self, game: Game, order: Order) -> list[str] | None:
        """To activate the same HQ again is to refresh it."""
        chosen = getattr(order, "chosen", None)
        again = (
            chosen
            and chosen.hq == game.activation.hq
            and not supply.cannot_refresh(game, chosen.hq)
        )
        return ["refresh"] if again else None

    def prompt(self, game: Game) -> Prompt:
        hq = game.activation.hq
        if why := supply.cannot_refresh(game, hq):
            text = f"{hq} may move 10 MP. {why} `next` ends the activation."
            return Prompt(text, "next", game.at(hq))
        cost = f"{supply.refresh_cost(game, hq)} of your {game.stores[self.side].supply} supply"
        return Prompt(
            f"{hq} may `move` 10 MP or `refresh` for {cost}. `next` does neither.",
            "refresh",
            game.at(hq),
        )

    def deeds(self, game: Game, handle: str) -> list[Offer]:
        return []

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        found, hq = super().offers(game, picks), game.activation.hq
        if picks or supply.cannot_refresh(game, hq):
            return found
        return found._replace(offers=[Offer(f"Refresh {hq}", "refresh"), *found.offers])


class Relocate(moves.Move):
    kind = "relocate"

    def plan(self, game: Game) -> tuple[Route, str]:
        if self.units[0] != game.activation.hq:
            raise Illegal(f"{self.units[0]} is not the active HQ", "7.10")
        refuse(supply.grounded(game, self.units[0]))
        return super().plan(game)

    def apply(self, game: Game) -> None:
        (route, _), hq = self.plan(game), self.units[0]
        self.goal = route.path[-1:]
        game.answered()
        set_out(game, hq, route)


@dataclass
class Refresh(Order):
    kind = "refresh"
    hq: str

    def __str__(self) -> str:
        return f"refresh {self.hq}".strip()

    def apply(self, game: Game) -> None:
        if not isinstance(game.question, HqSegment):  # 4.2.2
            refuse(supply.cannot_refresh(game, self.hq) if self.hq else Illegal("Name the HQ"))
            supply.refresh(game, self.hq, "4.2.2")
            return
        hq = game.activation.hq
        if self.hq not in ("", hq):
            raise Illegal(f"Only the active HQ, {hq}, can refresh now", "7.10")
        refuse(supply.cannot_refresh(game, hq))
        game.answered()
        supply.refresh_under_fire(game, hq, "7.10")


def _refresh(phrase: Phrase) -> Order:
    game = phrase.game
    return Refresh(one_unit(phrase, lambda h: game.counters[h].is_hq) if phrase.words else "")


def _move(phrase: Phrase) -> Order:
    game, typed = phrase.game, list(phrase.words)
    move = moves.read_move(phrase)
    if (
        len(move.units) > 1
        or not game.counters[move.units[0]].is_hq
        or (game.leg and game.leg.kind == "reserve")
    ):
        return move
    phrase.words = typed
    return moves.read_move(phrase, Relocate)


REFRESH = Verb(("refresh",), "refresh HQ", "Pay supply to make an HQ Fresh", _refresh)
MOVE = Verb(
    ("move", "go"),
    "move UNITS to PLACE",
    "Move active units, or their HQ after them. Add `via PLACE`, `by road`, `cross country`, "
    "`engineers`, `overstack` or `deploy`",
    _move,
)
