"""A question's offers, each with the hexes or units by which it is chosen on the map."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.game import Game
from fulda.engine.core.view import Shading

from .. import choices
from ..refusals import Declined
from ..visit import Visit
from .standpoint import Standpoint


@dataclass(frozen=True)
class Offer:
    label: str
    order: str
    pick: str
    tag: str
    hexes: list[Hex]
    units: list[str]


@dataclass(frozen=True)
class Offers:
    text: str
    offers: list[Offer]
    focus: Hex | None
    overlay: list[Shading]


def _words(offer: steps.Offer) -> list[str]:
    """Offers spell hexes and units exactly. A pick may put a word and a colon before one."""
    if offer.pick:
        return offer.pick.split(":")
    return list(takewhile(lambda word: word != "via", offer.order.split()[1:]))


def located(game: Game, found: steps.Offers, picks: Sequence[str]) -> Offers:
    """What has been picked already, or what several orders all name, tells none of them apart."""
    cells, units = game.board.cells, game.state.units
    picked = {word for pick in picks for word in pick.split(":")}
    named = [
        [w for w in _words(o) if w in cells or (w in units and units[w].hex)] for o in found.offers
    ]
    ordered = [
        set(words) for o, words in zip(found.offers, named, strict=True) if o.order and words
    ]
    common = set.intersection(*ordered) if len(ordered) > 1 else set()
    offers = []
    for offer, words in zip(found.offers, named, strict=True):
        own = [w for w in words if w not in picked and (offer.pick or w not in common)]
        hexes = [word for word in own if word in cells][-1:]
        offers.append(
            Offer(offer.label, offer.order, offer.pick, offer.tag, hexes, [] if hexes else own)
        )
    return Offers(found.text, offers, found.focus, list(found.overlay))


def front(visit: Visit, point: Standpoint) -> tuple[dict[str, int], str]:
    player = visit.seated
    return choices.busy_fronts(player, point.game) if player and not point.sandbox else ({}, "")


def barred(visit: Visit, point: Standpoint) -> bool:
    question, player = point.game.question, visit.seated
    return bool(question and question.senior and not point.sandbox and player and not player.senior)


def offers(visit: Visit, point: Standpoint, picks: list[str]) -> Offers:
    if not point.asked or barred(visit, point):
        raise Declined("There is nothing for you to choose now.")
    game, attended = point.game, front(visit, point)[1]
    for count, pick in enumerate(picks):
        earlier = choices.offered(game, attended, picks[:count]).offers
        if not pick or pick not in (offer.pick for offer in earlier):
            raise Declined("That choice is no longer open.")
    return located(game, choices.offered(game, attended, picks), picks)
