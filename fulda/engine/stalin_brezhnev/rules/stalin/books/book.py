"""Where Pincher and Sandown differ. Each map has one `Book`, and a hex obeys its own map's."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Outcome

from ....scenario import Scenario
from ....setup.counters import Counter
from ....state import StalinState


class Zone(NamedTuple):
    """Where a unit may be put on the map."""

    hexes: frozenset[Hex]
    name: str
    rule: str


class Holdings(Protocol):
    """As much of the game as a book reads."""

    state: StalinState

    @property
    def neutral_hexes(self) -> frozenset[Hex]: ...

    def control(self, at: Hex) -> Side | None: ...

    def enemy_hexes(self, side: Side) -> Collection[Hex]: ...

    def is_city(self, at: Hex) -> bool: ...


class Book(ABC):
    aerial_rule: str
    opening_air: int
    """5.5: what the Soviets add to their Turn 1 air roll."""
    most_markers: int | None = None
    airlifts: Mapping[Side, int]
    neutrals: Sequence[str] = ()
    limits: Mapping[str, Sequence[str]]
    """Nations that keep within a hex of these countries."""
    limits_rule: str
    column_movement: bool = False
    city_bridges: bool = False
    """A river costs nothing to cross at an un-nuked city."""
    rebuilds: bool = False
    most_divisions: int | None = None
    """The Soviet force that the map can support."""
    pools: Sequence[str]
    """The western arrivals that are rolled for while the map is in play."""
    western_drop_rule: str
    static_rule: str
    control_rule: str
    reserves_rule: str
    second_formations_rule: str
    second_formations_march: bool = False
    """They pay to enter, as reserves do."""
    soviet_edge: str
    surcharges: str
    """13.9 in words, for the chart."""
    terrain_notes: Sequence[tuple[str, list[str]]]

    def __init__(self, scenario: Scenario, sheet: str, points: int) -> None:
        self.scenario, self.sheet, self.points = scenario, sheet, points
        self.board = scenario.board
        self.name = self.board.info.sheets[sheet].name
        self.land = frozenset(a for a in scenario.overland if self.board.cells[a].sheet == sheet)
        self.cities = self.land & scenario.cities
        self.capitals = self.marked("capital")
        # The plain grid of a rule case has only `edge-east` and `edge-west`.
        self.soviet_sources = self.marked(self.soviet_edge) or self.marked("edge-east")
        self._spared = lru_cache(4)(self._sources_after)

    def marked(self, *features: str) -> frozenset[Hex]:
        return self.land & frozenset().union(*map(self.board.with_feature, features))

    def countries(self, *codes: str) -> frozenset[Hex]:
        return self.land & self.scenario.countries(*codes)

    def place(self, *names: str) -> frozenset[Hex]:
        """The centres of the places that the rules name, where the map has them."""
        named = (p for p in self.board.places if not {p.name, *p.aliases}.isdisjoint(names))
        return self.land & {place.hexes[0] for place in named}

    def around(self, hexes: Iterable[Hex]) -> frozenset[Hex]:
        """The hexes, and the land next to them."""
        return self.land & {n for at in hexes for n in (at, *self.board.neighbours[at])}

    def within(self, codes: Sequence[str], rule: str) -> Zone:
        names = " or ".join(self.board.info.countries.get(code, code) for code in codes)
        return Zone(self.countries(*codes), f"in {names}", rule)

    @cached_property
    def areas(self) -> Mapping[str, frozenset[Hex]]:
        return {n: self.around(self.countries(*codes)) for n, codes in self.limits.items()}

    @cached_property
    def fences(self) -> Mapping[str, frozenset[Hex]]:
        """The ring of hexes just outside each nation's area."""
        return {nation: self.around(area) - area for nation, area in self.areas.items()}

    @cached_property
    def coasts(self) -> Mapping[Side, frozenset[Hex]]:
        """Where each side is always in supply."""
        inland = self.marked("black-sea", "caspian")
        return {"east": inland, "west": self.marked("coast") - inland}

    @cached_property
    def _ports(self) -> frozenset[Hex]:
        return self.marked("port") - self.coasts["east"]

    def ports(self, game: Holdings) -> frozenset[Hex]:
        """9.15, 11.19: those that can serve the west, whoever holds them."""
        return self._ports.difference(game.state.blasts)

    @cached_property
    def lasting_sources(self) -> frozenset[Hex]:
        """Western sources that no bomb destroys."""
        return self.marked("road-entry-south", "edge-west")

    def western_sources(self, game: Holdings, at: Hex) -> frozenset[Hex]:
        return self._spared(tuple(game.state.blasts))

    def _sources_after(self, blasts: tuple[Hex, ...]) -> frozenset[Hex]:
        return self._ports.difference(blasts) | self.lasting_sources

    def holds_source(self, game: Holdings, side: Side, at: Hex) -> bool:
        return game.control(at) == side

    def score(self, game: Holdings) -> int:
        return sum(self.worth(at) for at in self.cities if game.control(at) == "east")

    def needed(self, game: Holdings) -> int:
        """4.3, Sandown 14.10: the fewest points that win."""
        return self.points + 1 + game.state.mobilized.get(self.sheet, 0)

    def proviso(self, game: Holdings) -> str:
        """What the Soviets lack for a win on points, beside the points."""
        return ""

    def sudden_win(self, game: Holdings) -> Outcome | None:
        """A win that does not wait for the victory check."""
        return None

    def western_win(self, game: Holdings) -> Outcome | None:
        return None

    @abstractmethod
    def soviet_win(self, game: Holdings, last_turn: bool) -> Outcome | None: ...

    @abstractmethod
    def worth(self, at: Hex) -> int:
        """A city's victory points."""

    @abstractmethod
    def surcharge(self, at: Hex) -> int:
        """13.9: the extra prestige lost for the first bomb on a city."""

    @abstractmethod
    def air_dice(self, game: Holdings, side: Side) -> int: ...

    @abstractmethod
    def set_up_zone(self, counter: Counter) -> Zone | None:
        """None for a unit that cannot start on this map."""

    @abstractmethod
    def arrival_zone(self, game: Holdings, counter: Counter) -> Zone | None:
        """None for a unit that cannot arrive on this map."""


def held(game: Holdings, side: Side, hexes: Iterable[Hex]) -> frozenset[Hex]:
    return frozenset(at for at in hexes if game.control(at) == side)


def holds_all(game: Holdings, side: Side, hexes: frozenset[Hex]) -> bool:
    return bool(hexes) and held(game, side, hexes) == hexes


def soviet(reason: str, rule: str) -> Outcome:
    return Outcome(winner="east", reason=f"The Soviets hold {reason}.", rule=rule)
