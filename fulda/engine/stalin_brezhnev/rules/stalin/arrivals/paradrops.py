"""10.2, Pincher 10.7 and Sandown 10.6: entering play by parachute."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark

from ...air import no_airlift
from ...movement.moves import end_move
from ...paradrops import Airborne, land, read_drop
from ...placement import Placement
from ...sequence import MovementPhase
from .. import neutrals
from ..game import Order, Phrase, Question, StalinGame, Verb
from .zoned import overcommitted


def paratroops(game: StalinGame, question: Question | None) -> list[str]:
    """Those that could drop in answer to the question."""
    offered: list[str] = []
    if isinstance(question, Placement) and question.side == "west":
        offered = question.units
    elif isinstance(question, MovementPhase) and question.side == "east":
        offered = game.reserves()
    return [handle for handle in offered if game.has(handle, "paradrop")]


def no_drop(
    game: StalinGame, question: Question, handles: Sequence[str], at: Hex
) -> Illegal | None:
    """Enemy zones are no bar: 8.8."""
    side, book = question.side, game.book(at)
    rule = "10.2" if side == "east" else book.western_drop_rule
    if not handles or not set(handles) <= set(paratroops(game, question)):
        return Illegal("Only paratroops that are coming into play now can drop", rule)
    if game.sky(at).air_superiority != side:
        return Illegal("A drop needs air superiority", rule)
    if game.board.cells[at].terrain not in ("clear", "city"):
        return Illegal(f"{at} is neither clear nor a city", rule)
    used = game.state.drop_zones
    if isinstance(question, Placement):
        used = [game.at(handle) for handle in question.dropped if handle not in handles]
        if not all(book.arrival_zone(game, game.counters[handle]) for handle in handles):
            return Illegal("Only US Army units may be diverted to that map", "14.6")
    used = [zone for zone in used if zone in book.land]
    if used and at not in used:
        return Illegal(f"This turn's one drop hex is {game.board.describe(used[0])}", rule)
    if side == "east" and not used and no_airlift(game, side, at):
        return Illegal("The drop needs this turn's aerial supply, which is used up", rule)
    return game.closed(handles, at) or overcommitted(game, handles, at)


def _open_zones(game: StalinGame, question: Question, handles: Sequence[str]) -> Iterator[Hex]:
    named = dict.fromkeys([*game.state.drop_zones, *game.board.settlement])
    flown = (at for at in named if game.sky(at).air_superiority == question.side)
    return (at for at in flown if not no_drop(game, question, handles, at))


def has_zone(game: StalinGame, question: Question, handles: Sequence[str]) -> bool:
    return any(_open_zones(game, question, handles))


def zones(game: StalinGame, question: Question, handles: Sequence[str]) -> Offers:
    """Cities and towns to drop on, enemy cities first. Typed orders can name any hex."""
    hexes = list(_open_zones(game, question, handles))
    hexes.sort(key=lambda at: (game.control(at) == question.side, not game.is_city(at), at))
    who = " ".join(handles)
    offers = [
        Offer(
            game.board.describe(at) + (", neutral" if at in game.neutral_hexes else ""),
            f"drop {who} on {at}",
        )
        for at in hexes
    ]
    return Offers(f"Drop {listed(list(handles))} where?", offers, next(iter(hexes), None))


@dataclass
class Drop(Order):
    kind = "drop"
    units: list[str]
    goal: Hex

    def __str__(self) -> str:
        return f"drop {' '.join(self.units)} on {self.goal}"

    def _mark(self, game: StalinGame) -> Mark:
        question = game.question
        assert question
        refuse(no_drop(game, question, self.units, self.goal))
        return Mark(kind="drop", side=question.side, path=[self.goal])

    def forecast(self, game: StalinGame) -> Forecast:
        warning = f"; {neutrals.INVASION}" if self.goal in game.neutral_hexes else ""
        return Forecast(game.board.locate(self.goal) + warning, [self._mark(game)])

    def apply(self, game: StalinGame) -> None:
        mark, question, at = self._mark(game), game.question, self.goal
        if isinstance(question, Airborne):
            question.drop(game, self.units, at)
            return
        game.cut_in(*end_move(game, "east"))
        if at not in game.state.drop_zones:
            game.state.drop_zones.append(at)
            game.sky(at).airlifts_left -= 1
        land(game, self.units, mark, "10.2")
        game.push(*game.after_action("east", "move", at))


def _parse(phrase: Phrase) -> Order:
    units, hexes = read_drop(phrase, paratroops(phrase.game, phrase.game.question))
    return Drop(units, hexes[0])


DROP = Verb(
    ("drop", "paradrop", "airdrop"),
    "drop UNITS on PLACE",
    "Bring on paratroops by air; with no units named, all that can",
    _parse,
)
