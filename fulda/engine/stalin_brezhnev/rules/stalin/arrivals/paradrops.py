"""10.2, Pincher 10.7 and Sandown 10.6: entering play by parachute."""

from collections.abc import Iterator, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.orders import Forecast
from fulda.engine.core.steps import Offers
from fulda.engine.core.view import Mark

from ...air import no_airlift
from ...movement.moves import end_move
from ...paradrops import Paradrop, land, read_drop, zone_offers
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
    return zone_offers(game, question.side, handles, sorted(_open_zones(game, question, handles)))


class Drop(Paradrop[StalinGame]):
    def objection(self, game: StalinGame, question: Question, at: Hex) -> Illegal | None:
        return no_drop(game, question, self.units, at)

    def forecast(self, game: StalinGame) -> Forecast:
        found = super().forecast(game)
        if found.marks[0].path[0] in game.neutral_hexes:
            return found._replace(text=f"{found.text}; {neutrals.INVASION}")
        return found

    def in_movement(self, game: StalinGame, mark: Mark) -> None:
        (at,) = mark.path
        game.cut_in(*end_move(game, "east"))
        if at not in game.state.drop_zones:
            game.state.drop_zones.append(at)
            game.sky(at).airlifts_left -= 1
        land(game, self.units, mark, "10.2")
        game.push(*game.after_action("east", "move", at))


def _parse(phrase: Phrase) -> Order:
    return Drop(*read_drop(phrase, paratroops(phrase.game, phrase.game.question)))


DROP = Verb(
    ("drop", "paradrop", "airdrop"),
    "drop UNITS on PLACE",
    "Bring on paratroops by air; with no units named, all that can",
    _parse,
)
