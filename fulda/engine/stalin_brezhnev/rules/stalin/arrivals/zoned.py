"""Placing units where any map's book allows."""

from collections.abc import Iterable, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal

from ...placement import Placement
from ..books.book import Zone
from ..game import StalinGame


def overcommitted(game: StalinGame, handles: Sequence[str], at: Hex) -> Illegal | None:
    """Sandown 14.5: why the campaign's map cannot take these Soviet divisions as well."""
    book = game.book(at)
    if len(game.scenario.books) == 1:  # 10.3 sets no limit, and 10.9 has its own.
        return None
    if game.side_of(handles[0]) != "east" or book.most_divisions is None:
        return None
    if len({*game.forces_on(book, "east"), *handles}) > book.most_divisions:
        return Illegal(f"That map supports only {book.most_divisions} Soviet divisions", "14.5")
    return None


class ZonedPlacement(Placement[StalinGame]):
    def zones(self, game: StalinGame, handle: str) -> list[Zone]:
        """One for each map that the unit may go to."""
        return []

    def zone(self, game: StalinGame, handle: str) -> Iterable[Hex]:
        return frozenset[Hex]().union(*(zone.hexes for zone in self.zones(game, handle)))

    def zone_name(self, game: StalinGame, handle: str) -> str:
        return ", or ".join(zone.name for zone in self.zones(game, handle))

    def zone_rule(self, game: StalinGame, handle: str) -> str:
        zones, at = self.zones(game, handle), game.units[handle].hex
        rules = [zone.rule for zone in zones if at in zone.hexes] + [zone.rule for zone in zones]
        return rules[0] if rules else self.rule(game)

    def crowded(self, game: StalinGame, handles: Sequence[str], at: Hex) -> Illegal | None:
        return game.closed(handles, at) or overcommitted(game, handles, at)
