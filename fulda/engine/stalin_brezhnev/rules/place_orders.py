"""The order that places units, or shifts those that a standing order placed."""

from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import first_open

from ..game import Game, Order, Phrase, Verb
from .placement import Placement, disturb, provisional

NEAR = 2
"""An enemy action this close fixes units that a standing order placed."""


def rearrangeable_units(game: Game, side: Side) -> list[str]:
    return [
        handle
        for placement in provisional(game)
        for handle in game.alive(placement.units)
        if placement.side == side and not _fixed(game, placement, handle, game.at(handle))
    ]


def _fixed(game: Game, placement: Placement, handle: str, at: Hex) -> Illegal | None:
    """Why the late choice of this hex, to leave or to enter, is no longer the one that arose."""
    unit, rule = game.units[handle], placement.rule(game)
    phases = (step for step in game.state.steps if step.name in ("movement", "combat"))
    if game.state.phasing != placement.side and any(phases):
        return Illegal(f"{handle} cannot be shifted in the middle of the enemy's phase", rule)
    if unit.march or unit.attacked:
        return Illegal(f"{handle} has acted since it arrived", rule)
    if any(game.board.distance(at, other) <= NEAR for other in placement.disturbed):
        return Illegal(f"The enemy has acted near {at} since {handle} came", rule)
    if at in placement.seized and at in game.scenario.cities:
        return Illegal(f"An arrival took {game.board.describe(at)}, and that stands", rule)
    return None


@dataclass
class Place(Order):
    kind = "place"
    anytime = True
    side: Side
    units: list[str]
    goal: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"place {' '.join(self.units)} to {self.goal[0]}"

    def _placement(self, game: Game) -> Placement:
        for placement in (game.question, *provisional(game)):
            if isinstance(placement, Placement) and set(self.units) <= set(placement.units):
                return placement
        hint = "Arrivals can be shifted only before your next move or attack."
        raise Illegal(f"{listed(self.units)} cannot be placed now", game.cites.arrivals, hint)

    def _hex(self, game: Game) -> Hex:
        placement = self._placement(game)
        at = first_open(self.goal, lambda at: placement.refusal(game, self.units, at))
        if placement is not game.question:
            for handle in self.units:
                refuse(_fixed(game, placement, handle, game.at(handle)))
                refuse(_fixed(game, placement, handle, at))
            if game.control(at) != self.side:
                raise Illegal(f"The enemy controls {at}", game.cites.control)
        return at

    def forecast(self, game: Game) -> Forecast:
        at = self._hex(game)
        return Forecast(game.board.locate(at), [Mark(kind="arrival", side=self.side, path=[at])])

    def apply(self, game: Game) -> None:
        placement, at = self._placement(game), self._hex(game)
        self.goal = (at,)
        placement.dropped = [handle for handle in placement.dropped if handle not in self.units]
        for handle in self.units:
            game.put(handle, at)
        if placement is not game.question:
            self._amend(game, placement, at)

    def _amend(self, game: Game, placement: Placement, at: Hex) -> None:
        """Make all that followed from the first placing follow from this one."""
        placement.arrived |= dict.fromkeys(self.units, at)
        for vacated in [each for each in placement.seized if not game.stack(each)]:
            placement.seized.remove(vacated)
            game.take(vacated, enemy_of(self.side))
        mark = Mark(kind="arrival", side=self.side, path=[at])
        rule = placement.zone_rule(game, self.units[0])
        game.report("arrival.shifted", rule, self.side, units=self.units, mark=mark)
        disturb(game, self.side, [at])
        game.on_arrival(at)
        if game.question and game.question.name == "movement":
            game.note_mixed_stacks(self.side)


def _parse(phrase: Phrase) -> Order:
    game = phrase.game
    question = game.question
    movable = set(rearrangeable_units(game, phrase.side))
    movable.update(question.units if isinstance(question, Placement) else ())
    destination = phrase.clause("to", "in", "at", "into")
    return Place(phrase.side, *phrase.units_and_spot(movable.__contains__, destination))


PLACE = Verb(
    ("place", "deploy", "put"),
    "place UNITS in PLACE",
    "Set up, bring on or rearrange units that are being placed",
    _parse,
)
