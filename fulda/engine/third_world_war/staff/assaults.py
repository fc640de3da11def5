"""Airborne and amphibious assaults, where they take what marching cannot."""

from collections.abc import Iterator

from fulda.engine.core.board import Hex

from ..rules.nations.schedule import AFLOAT
from ..rules.transport import by_air, by_sea
from . import aims, weights
from .bookings import Bookings, Journey
from .posting import Posting


def stands_by(posting: Posting, handle: str, at: Hex) -> bool:
    """Whether an advancing side's airborne or marine brigade could embark there."""
    game, situation = posting.game, posting.situation
    late = situation.finishing or (situation.approach.wary and situation.turns_left == 1)
    last_chance = late and situation.exposure
    if not (situation.temper.presses or last_chance) or game.size([handle]) > 1:
        return False
    if game.has(handle, "airborne"):
        return at in game.scenario.airheads and situation.gap(at) > 1
    return game.has(handle, "amphibious") and at in game.scenario.ports


class Assaults:
    def __init__(self, bookings: Bookings) -> None:
        self.bookings, self.posting = bookings, bookings.posting
        self.situation, self.game = self.posting.situation, self.posting.game
        self.targets: list[Hex] = []

    def run(self) -> None:
        for handle in list(self.posting.free):
            for journey in self._journeys(handle):
                if self.bookings.book(handle, journey):
                    del self.posting.wanted[journey.goal]
                    self.targets.append(journey.goal)
                    break

    def _journeys(self, handle: str) -> Iterator[Journey]:
        """Best first."""
        game, origin = self.game, self.game.units[handle].hex
        lands = game.has(handle, "amphibious") or game.has(handle, "amphibious-trained")
        if lands and (origin in game.scenario.ports or game.units[handle].entry == AFLOAT):
            yield from (by_sea.Land([handle], at) for at in self._prizes(handle, by_water=True))
        if game.has(handle, "airborne") and not by_air.cannot_board(game, handle, True):
            yield from (by_air.Fly([handle], at, True) for at in self._prizes(handle))

    def _prizes(self, handle: str, by_water: bool = False) -> list[Hex]:
        """Empty objectives that are worth the risk, and that the unit cannot walk to."""
        game, posting, situation = self.game, self.posting, self.situation
        values, oil = {}, game.scenario.region(aims.OIL)
        for at, worth in posting.wanted.items():
            if not game.stack(at) and at not in posting.reach(handle):
                # A port that is taken from the sea becomes a source (8.2).
                supplied = by_water and at in game.scenario.ports
                value = situation.prizes[at] if supplied else worth
                holds = supplied or at in oil or at in situation.airfields
                holds = holds or not situation.stranding(handle, at)
                if value >= weights.ASSAULT and holds:
                    value -= situation.danger(at, situation.force(handle))
                    values[at] = value * situation.relief(at)
        worthwhile = [at for at, value in values.items() if value >= weights.ASSAULT]
        return sorted(worthwhile, key=lambda at: -values[at])
