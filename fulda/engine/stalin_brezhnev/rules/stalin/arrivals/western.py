"""Section 10: the west's arrivals, at the end of its player turn."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offers

from ...paradrops import Airborne
from ..books.book import Zone
from ..game import StalinGame, Step
from . import paradrops
from .zoned import ZonedPlacement

_ONE_TO_A_HEX = ("pool french", "pool german", "pool turkish")
FIRST_NAVAL_TURN = 2


def _rolled_for(game: StalinGame, pool: str) -> bool:
    return any(pool in book.pools for book in game.open_books())


def _draw(game: StalinGame, pool: str, rule: str) -> list[str]:
    """Stalin 10.4, 10.5; Pincher 3.4."""
    if not (_rolled_for(game, pool) and game.pool(pool)):
        return []
    if pool == "pool overseas":  # Pincher 10.5, Sandown 14.6
        dice = [game.roll(), game.roll()]
        count = max(sum(dice) - game.scenario.outline.overseas_deduction, 0)
    else:
        dice = [game.roll()]
        count = dice[0] // 2
    units = game.draw(game.pool(pool), count)
    game.report("draw.western", rule, "west", units=units, pool=pool, dice=dice)
    return units


def _fleet(game: StalinGame) -> list[str]:
    """Sandown 10.7: each comes on a 1, or on a 2 once the other has come.

    They start off the map: Sandown 3.2.
    """
    if game.state.turn < FIRST_NAVAL_TURN or not _rolled_for(game, "marines"):
        return []
    marines, state = game.pool("marines"), game.state
    awaited = {"marines": bool(marines), "navy": not state.navy}
    dice = {name: game.roll() for name, waits in awaited.items() if waits}
    landed = not marines and any(c.arrival == "marines" for c in game.counters.values())
    needed = 2 if state.navy or landed or 1 in dice.values() else 1
    for name, die in dice.items():
        game.report("draw.fleet", "10.7", "west", force=name, die=die, arriving=die <= needed)
    arriving = [name for name, die in dice.items() if die <= needed]
    state.navy = state.navy or "navy" in arriving
    return marines if "marines" in arriving else []


class Mobilization(Step):
    name = "emergency-mobilization"

    def unforeseeable(self, game: StalinGame) -> bool:
        return True

    def run(self, game: StalinGame) -> None:
        game.begin_phase("Mobilization")
        units = _draw(game, "pool french", "10.4")
        units += _draw(game, "pool german", "10.4")
        if units:
            game.push(Arrivals(side="west", units=units))


class WesternReinforcements(Step):
    name = "western-reinforcements"

    def unforeseeable(self, game: StalinGame) -> bool:
        return True

    def run(self, game: StalinGame) -> None:
        game.begin_phase("Reinforcements")
        units = _draw(game, "pool overseas", "10.5")
        units += _draw(game, "pool turkish", "10.4")
        units += _draw(game, "pool us", "10.5") + _fleet(game)
        if units:
            game.push(Arrivals(side="west", units=units))


class Arrivals(ZonedPlacement, Airborne[StalinGame]):
    """None can be held back: Stalin 10.1, 10.8."""

    name = "western-arrivals"

    def zones(self, game: StalinGame, handle: str) -> list[Zone]:
        counter = game.counters[handle]
        return [zone for book in game.open_books() if (zone := book.arrival_zone(game, counter))]

    def zone_rule(self, game: StalinGame, handle: str) -> str:
        if handle in self.dropped:
            return game.book(game.at(handle)).western_drop_rule
        return super().zone_rule(game, handle)

    def crowded(self, game: StalinGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        there = {*handles, *(handle for handle in game.stack(at) if handle in self.units)}
        if sum(game.counters[handle].arrival in _ONE_TO_A_HEX for handle in there) > 1:
            return Illegal("Only one of these units enters in each hex", "10.4")
        return super().crowded(game, handles, at)

    def ranked(self, game: StalinGame, hexes: list[Hex], standing: Ruling) -> list[Hex]:
        """Sandown 14.6: nothing is diverted from the first map unless its hex is named."""
        named, home = standing.arguments, game.scenario.books[0].land
        ranked = super().ranked(game, hexes, standing)
        return sorted(ranked, key=lambda at: at not in named and at not in home)

    def no_drop(self, game: StalinGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        return paradrops.no_drop(game, self, handles, at)

    def drop_zones(self, game: StalinGame, handle: str) -> Offers:
        return paradrops.zones(game, self, [handle])
