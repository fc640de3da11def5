"""What section 4's ways of winning make each hex worth to the staff."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from ...rules.stalin.books.book import Book, held
from ...rules.stalin.game import StalinGame
from ..doctrine import Doctrine, Reachers
from . import atomic, roads

POINT = 4.0
"""What a victory point is worth on Turn 1."""
LATE = 1.5
"""How much more everything is worth by the last turn."""
BELGRADE = 20.0
"""On Turn 1. Points win nothing without it, so it grows faster than they do."""
APPROACH = 5.0
"""Each hex round Belgrade, for the Soviets: a bomb can kill its garrison, but not a ring."""
SET_FALLING = 20.0
"""On top, for each hex of a set that wins outright, as the last of it is about to fall."""
DECISIVE = 60.0
"""A hex on which the game turns now."""
PRESTIGE = 2.0
"""What a point of it buys in bombs, on Turn 1."""
ROAD_ENTRY = 10.0
ROAD_GUARD = 25.0
"""The same for Soviets who look ahead: one bomb and one march can take both."""
AIR_BASE = 6.0
CANAL_TURNS = 2
"""The canal counts only at the last check, so it is fought for in this many turns."""
CANAL = 15.0
CANAL_AT_THE_CHECK = 400.0
"""One hex of it then wins the game, so even a slim chance of it outweighs any city."""
CANAL_GUARD = 20.0
"""For a city on the canal in those turns, while Soviet paratroops wait."""
DROP_RISK = 0.3
"""The chance that paratroops take an empty prize. It doubles in the last turn."""
EXPOSED = {"east": 0.55, "west": 0.25}
"""The share of what a bomb would take from a stack, beyond one division, that counts against it."""


class StalinDoctrine(Doctrine):
    game: StalinGame

    @property
    def turns_left(self) -> int:
        """This one included."""
        return self.game.scenario.outline.turns + 1 - self.game.state.turn

    @property
    def on_the_brink(self) -> bool:
        """4.2: the west moves last, so what it loses in Turn 10 has to be won back at once."""
        return self.turns_left <= (2 if self.side == "west" else 1)

    def rear(self, side: Side) -> frozenset[Hex]:
        game = self.game
        return frozenset[Hex]().union(
            *(
                book.soviet_sources if side == "east" else book.ports(game) | book.lasting_sources
                for book in game.scenario.books
            )
        )

    def main_goal(self) -> frozenset[Hex]:
        """On each map, what the west still holds of the oil, or else of the capitals."""
        game = self.game
        goals = (book.marked("oil") or book.capitals for book in game.open_books())
        standing = held(game, "west", frozenset[Hex]().union(*goals)) - game.neutral_hexes
        return standing or self.rear("west")

    def spared(self) -> Collection[Hex]:
        return self.game.neutral_hexes

    def distances(self, goal: frozenset[Hex]) -> Mapping[Hex, float]:
        return roads.distances(self.game.scenario, goal, self.game.neutral_hexes)

    def prizes(self, reachers: Reachers) -> Mapping[Hex, float]:
        game, worth = self.game, defaultdict[Hex, float](float)
        late = 1 + LATE * (game.state.turn / game.scenario.outline.turns) ** 2
        for book in game.open_books():
            for at in filter(book.worth, book.cities):
                worth[at] += POINT * late * book.worth(at)
            for at, value in self._conditions(book, late):
                worth[at] += value
        shut = game.neutral_hexes if self.side == "east" else ()
        return {at: value for at, value in worth.items() if at not in shut}

    def standing(self) -> tuple[float, float]:
        game, points, margins = self.game, 0.0, []
        for book in game.scenario.books:
            lead = book.score(game) - book.needed(game)
            points += POINT * lead
            if belgrade := book.place("Belgrade", "Beograd"):  # P 4.4
                taken = bool(held(game, "east", belgrade))
                points, lead = points + 2 * BELGRADE * taken, lead if taken else min(lead, -3)
            margins.append((lead + 0.5) / 3)
            sets = book.capitals - game.neutral_hexes, book.marked("oil")
            for hexes in filter(None, (*sets, book.place("Jerusalem", "Tel Aviv"))):
                share = len(held(game, "east", hexes)) / len(hexes)
                points += DECISIVE * share**4
            if self.turns_left == 1 and held(game, "east", book.marked("canal-west", "canal-east")):
                margins.append(2)
            points -= ROAD_ENTRY * len(held(game, "west", book.marked("road-entry-soviet"))) ** 2
        points -= (
            PRESTIGE * game.state.prestige * (self.turns_left - 1) / game.scenario.outline.turns
        )
        return points, max(margins)

    def points(self, at: Hex) -> float:
        return POINT * self.game.book(at).worth(at) if self.game.is_city(at) else 0.0

    def tally(self, at: Hex) -> float:
        return self.points(at) / POINT / 3

    def _conditions(self, book: Book, late: float) -> list[tuple[Hex, float]]:
        game = self.game
        roads = book.marked("road-entry-soviet")
        found = [
            *((at, BELGRADE * late**2) for at in book.place("Belgrade", "Beograd")),  # P 4.4
            *((at, AIR_BASE) for at in book.place("Famagusta", "Suez")),  # S 6.4
            *((at, ROAD_GUARD if self._wary else ROAD_ENTRY) for at in roads),
            *self._outright(roads, "west"),  # S 4.9
            *self._outright(book.capitals - game.neutral_hexes, "east"),  # 4.5
            *self._outright(book.marked("oil"), "east"),  # S 4.5
            *self._outright(book.place("Jerusalem", "Tel Aviv"), "east"),  # S 4.7
        ]
        found += [(at, APPROACH * late) for at in self._approaches & book.land]
        if self.turns_left <= CANAL_TURNS:  # S 4.8
            banks = book.marked("canal-west", "canal-east")
            taken = held(game, "east", banks)
            value = CANAL_AT_THE_CHECK if self.turns_left == 1 else CANAL
            hexes = banks if self.side == "east" and not taken else taken
            found += [(at, value) for at in hexes]
            if self.side == "west" and self._paratroops:
                found += [(at, CANAL_GUARD) for at in banks & book.cities]
        return found

    @property
    def _wary(self) -> bool:
        return self.side == "east" and self.temper.foresees

    @cached_property
    def _approaches(self) -> frozenset[Hex]:
        if self.side == "west":
            return frozenset()
        books = self.game.open_books()
        return frozenset(at for b in books for at in b.around(b.place("Belgrade", "Beograd")))

    def _outright(self, hexes: frozenset[Hex], winner: Side) -> list[tuple[Hex, float]]:
        """Hexes that win the game when one side holds them all."""
        missing = held(self.game, enemy_of(winner), hexes)
        if len(hexes) < 2 or missing == hexes:
            return []
        value = SET_FALLING * (1 - len(missing) / len(hexes)) ** 2
        decisive = (missing or hexes) if len(missing) <= 1 else ()
        return [(at, value + DECISIVE if at in decisive else value) for at in hexes]

    @cached_property
    def _paratroops(self) -> bool:
        return any(self.game.has(handle, "paradrop") for handle in self.game.reserves())

    def open_to_drop(self, at: Hex) -> float:
        if self.side == "east":
            # No division could get back in time, so these are never left open.
            road = "road-entry-soviet" in self.game.board.cells[at].features
            return float(road or at in self._approaches)
        if self.last_word or not self._paratroops or at in self.game.neutral_hexes:
            return 0.0
        return 2 * DROP_RISK if self.on_the_brink else DROP_RISK

    @property
    def dispersed(self) -> bool:
        return atomic.armed(self.game, enemy_of(self.side)) and not self.last_word

    def exposure(self, handles: Sequence[str], at: Hex) -> float:
        if len(handles) < 2 or not self.dispersed:
            return 0.0
        return EXPOSED[self.side] * self.temper.dispersal * atomic.crowding(self.game, handles, at)
