"""Drops, reserves, sea moves and rebuilding as choices for a movement phase's buttons."""

from collections.abc import Sequence

from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.base import where

from ..air import airlift_offers
from ..sequence import MovementPhase
from . import rebuilding, sea
from .arrivals import paradrops, reserves
from .atomic import strike_offers
from .game import StalinGame

_ALL = "all"


def opening(game: StalinGame, side: Side) -> list[Offer]:
    offers, question = [], MovementPhase(side=side)
    if side == "west":
        if sea.convoys(game):
            offers.append(Offer("Move by sea…", pick="sail"))
        offers += [
            Offer(f"Rebuild {p.division} with {p.donor}", str(p)) for p in rebuilding.pairs(game)
        ]
    else:
        troops = paradrops.paratroops(game, question)
        if troops and paradrops.has_zone(game, question, troops[:1]):
            offers.append(Offer("Drop paratroops…", pick="drop"))
        if game.reserves() and not reserves.too_late(game):
            offers.append(Offer("Bring on reserves…", pick="enter"))
    return [*offers, *airlift_offers(game, side), *strike_offers.opening(game, side)]


def following(game: StalinGame, side: Side, picks: Sequence[str]) -> Offers | None:
    question, chosen = MovementPhase(side=side), "".join(picks[1:2])
    if picks[0] == "drop":
        troops = paradrops.paratroops(game, question)
        if units := troops if chosen == _ALL else [h for h in troops if h == chosen]:
            return paradrops.zones(game, question, units)
        return Offers("Drop which?", [Offer("All of them", pick=_ALL), *_each(game, troops)])
    if picks[0] == "enter":
        if chosen not in game.reserves():
            return Offers("Bring on which?", _each(game, game.reserves()))
        labels = {at: game.board.locate(at) for at in reserves.entries(game, [chosen])}
        return where(f"Where does {chosen} enter?", f"enter {chosen} at", labels)
    if picks[0] == "sail":
        return _sailing(game, chosen)
    return strike_offers.following(game, side, picks)


def _each(game: StalinGame, handles: Sequence[str]) -> list[Offer]:
    return [Offer(f"{handle} {game.shown(handle)}", pick=handle) for handle in handles]


def _sailing(game: StalinGame, chosen: str) -> Offers:
    convoys = sea.convoys(game)
    singles = [handle for stack in convoys.values() if len(stack) > 1 for handle in stack]
    if not (units := convoys.get(chosen) or [h for h in singles if h == chosen]):
        stacks = [
            Offer(f"{' '.join(s)} · {game.board.describe(a)}", pick=a) for a, s in convoys.items()
        ]
        return Offers("Who sails?", stacks + _each(game, singles))
    who = " ".join(units)
    offers = [
        Offer(game.board.describe(at), f"sail {who} to {at}") for at in sea.harbours(game, units)
    ]
    return Offers(f"{listed(units)} sail to which port?", offers, game.at(units[0]))
