"""Entering play by parachute: Brezhnev 11.4, 11.10; Stalin 10.2; Pincher 10.7; Sandown 10.6."""

from abc import abstractmethod
from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.orders import Phrase
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.view import Mark

from ..game import G, Game
from .placement import ARRIVALS, Placement, commit

PICK = "drop"


class Airborne(Placement[G]):
    """Arrivals among which paratroops may drop."""

    topic = ARRIVALS

    @abstractmethod
    def no_drop(self, game: G, handles: Sequence[str], at: Hex) -> Illegal | None: ...

    @abstractmethod
    def drop_zones(self, game: G, handle: str) -> Offers: ...

    def default(self, game: G, standing: Ruling) -> list[str]:
        zones = standing.arguments if standing.option == "drop" else []
        units = [handle for handle in self.idle(game) if game.has(handle, "paradrop")]
        at = next((at for at in zones if units and not self.no_drop(game, units, at)), None)
        if not at:
            return super().default(game, Ruling() if zones else standing)
        for handle in units:
            game.put(handle, at)
        others = super().default(game, Ruling())
        for handle in units:
            game.put(handle, None)
        return [f"drop {' '.join(units)} on {at}", *others]

    def offers(self, game: G, picks: Sequence[str]) -> Offers:
        if len(picks) > 1:
            return self.drop_zones(game, picks[0])
        found = super().offers(game, picks)
        if picks and self.drop_zones(game, picks[0]).offers:
            return found._replace(offers=[Offer("By parachute", pick=PICK), *found.offers])
        return found

    def drop(self, game: G, handles: list[str], at: Hex) -> None:
        self.dropped = list(dict.fromkeys(self.dropped + handles))
        for handle in handles:
            game.put(handle, at)


def land(game: Game, handles: list[str], mark: Mark, rule: str) -> None:
    """A Soviet drop, which comes in a movement phase."""
    game.state.marching = None
    for handle in handles:
        game.change(handle, dropped=True)
    game.report("drop", rule, "east", units=handles, mark=mark)
    commit(game, "east", mark.path)
    game.enter(handles, mark.path)


def read_drop(phrase: Phrase[Game], able: list[str]) -> tuple[list[str], tuple[Hex, ...]]:
    """With no units named, all that are able."""
    zone = phrase.clause("on", "onto", "to", "at", "in", "into")
    if len(phrase.named()) == (0 if zone else 1):
        return able, (zone or phrase).spot()
    return phrase.units_and_spot(able.__contains__, zone)
