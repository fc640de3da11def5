"""Entering play by parachute: Brezhnev 11.4, 11.10; Stalin 10.2; Pincher 10.7; Sandown 10.6."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.orders import Forecast, Order, Phrase
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers, Question
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.base import where
from fulda.engine.wargame.questions.orders import first_open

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


def zone_offers(game: Game, side: Side, handles: Sequence[str], hexes: Iterable[Hex]) -> Offers:
    """Cities and towns to drop on, enemy cities first. Typed orders can name any hex."""
    labels = {
        at: game.board.describe(at) + (", neutral" if at in game.neutral_hexes else "")
        for at in sorted(hexes, key=lambda at: (game.control(at) == side, not game.is_city(at)))
    }
    return where(f"Drop {listed(list(handles))} where?", f"drop {' '.join(handles)} on", labels)


@dataclass
class Paradrop(Order[G]):
    kind = "drop"
    units: list[str]
    goal: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"drop {' '.join(self.units)} on {self.goal[0]}"

    @abstractmethod
    def objection(self, game: G, question: Question[G], at: Hex) -> Illegal | None: ...

    @abstractmethod
    def in_movement(self, game: G, mark: Mark) -> None:
        """Carry out a drop that is no arrival."""

    def _mark(self, game: G) -> Mark:
        question = game.question
        assert question
        at = first_open(self.goal, lambda at: self.objection(game, question, at))
        return Mark(kind="drop", side=question.side, path=[at])

    def forecast(self, game: G) -> Forecast:
        mark = self._mark(game)
        return Forecast(game.board.locate(mark.path[0]), [mark])

    def apply(self, game: G) -> None:
        mark, question = self._mark(game), game.question
        self.goal = (at := mark.path[0],)
        if isinstance(question, Airborne):
            question.drop(game, self.units, at)
        else:
            self.in_movement(game, mark)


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
