"""Brezhnev's War's own data, and the parts of its map that rules name."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from fulda.engine.core.board import Hex, Place
from fulda.engine.core.datafiles import InPacks, Record
from fulda.engine.core.errors import Flaw
from fulda.engine.wargame.flaws import unit_flaw
from fulda.engine.wargame.memo import per_scenario

from ..rules.movement.pace import Leg, Legs
from ..scenario import Outline, Scenario
from .charts import MP, Terrain

WEST_GERMANY = "WG"
PACT_COUNTRIES = ("EG", "CZ")
_SIDES = {
    **dict.fromkeys(("airborne", "pool soviet", "pool artillery"), "east"),
    **dict.fromkeys(("territorials", "pool us", "pool uk"), "west"),
}
"""The arrivals that only one side has."""


class Objectives(Record):
    """Our short scenarios' own condition: the Soviets hold enough of these cities."""

    places: tuple[str, ...]
    needed: int = Field(ge=1)
    when: Literal["any turn", "last turn"] = "last turn"


class Victory(Record):
    """A condition that is left out does not apply."""

    ruhr: int | None = Field(default=None, ge=1, le=999)
    cities: int | None = Field(default=None, ge=1, le=999)
    collapse: int | None = Field(default=None, ge=1, le=999)
    bridgehead: int | None = Field(default=None, ge=1, le=999)
    last_turn_cities: int | None = Field(default=None, ge=1, le=999)
    objectives: Objectives | None = None


class Loyalty(Record):
    disband_from: int = 6
    modifiers: dict[str, int] = Field(default_factory=dict)
    """By nation. The book's modifiers are on its map, which we lack."""


class UnderWay(Record):
    """A lesson's start: in the Soviet turn, with no set-up, air or electronic warfare before it."""

    turn: int = Field(ge=1)
    beaten: str
    """A unit that must first retreat."""


class BrezhnevOutline(Outline):
    victory: Victory
    frankfurt: Hex
    spetsnaz: int = Field(ge=0)
    loyalty: Loyalty = Loyalty()
    free_setup: bool = True
    """False where the scenario fixes the Soviet set-up too."""
    under_way: Annotated[UnderWay | None, InPacks.FIXED] = None


class BrezhnevScenario(Scenario):
    outline: BrezhnevOutline
    results = ("DE", "DR", "EX", "AL1")

    def _flaws(self) -> Iterator[Flaw]:
        yield from super()._flaws()
        if objectives := self.outline.victory.objectives:
            known = {place.name for place in self.board.places}
            for name in sorted(set(objectives.places) - known):
                cause = f"{name}, in victory.objectives.places, is not a place in play"
                yield Flaw(cause, "scenario.toml", "victory.objectives.places", value=name)
            if objectives.needed > len(objectives.places):
                cause = "victory.objectives.needed is more than there are places"
                yield Flaw(cause, "scenario.toml", "victory.objectives.needed")
        for counter in self.counters.values():
            side = _SIDES.get(counter.arrival, counter.side)
            if counter.side != side:
                fault = f"has an arrival that is the {side}'s alone"
                yield unit_flaw(counter.handle, "arrival", fault)
            if counter.nation not in self.entries:
                fault = "is of a nation that these rules do not know"
                yield unit_flaw(counter.handle, "nation", fault)

    def terrain_at(self, at: Hex) -> Terrain:
        return self._passes.get(at) or super().terrain_at(at)

    @cached_property
    def _passes(self) -> Mapping[Hex, Terrain]:
        """12.17, 13.13: a pass hex counts as mountain, whatever ground it is on, but a city."""
        if "mountain" not in self.terrain:
            return {}
        sides = (side for side in self.board.hexsides if side.kind == "pass")
        hexes = {at for side in sides for at in (side.hex, side.neighbour)} - self.cities
        return dict.fromkeys(hexes, self.terrain["mountain"].model_copy(update={"terrain": "pass"}))

    @cached_property
    def objectives(self) -> list[Hex]:
        """The centre of each objective."""
        objectives = self.outline.victory.objectives
        centres = {place.name: place.hexes[0] for place in self.board.places}
        return [centres[name] for name in objectives.places] if objectives else []

    @cached_property
    def german_cities(self) -> list[Place]:
        return [
            place.model_copy(update={"hexes": tuple(hexes)})
            for place in self.board.places
            if place.kind in ("capital", "city")
            and (
                hexes := sorted(
                    self.in_countries(self.cities.intersection(place.hexes), WEST_GERMANY)
                )
            )
        ]

    @cached_property
    def border(self) -> frozenset[Hex]:
        """3.3: Pact hexes along the border with West Germany."""
        return frozenset(
            at
            for at in self.in_countries(self.overland, *PACT_COUNTRIES)
            if self.in_countries(self.board.neighbours[at], WEST_GERMANY)
        )

    @cached_property
    def sources(self) -> Mapping[str, frozenset[Hex]]:
        """10.14, by nation; the US and Canadian ones are those after Frankfurt's fall."""
        east, west = self.edge("edge-east"), self.edge("edge-west")
        north = west & self.board.with_feature("north-of-moselle")
        france = self.in_countries(west, "FR")
        # A scenario on part of the map may lack a nation's own stretch of edge.
        return {
            "SU": east,
            "EG": self.in_countries(east, "EG") or east,
            "CZ": self.in_countries(east, "CZ") or east,
            "US": france or west,
            "CA": france or west,
            "FR": france or west,
            "BE": north or west,
            "UK": north or west,
            "NL": self.in_countries(west, "NL") or west,
        }

    @cached_property
    def entries(self) -> Mapping[str, frozenset[Hex]]:
        """11.3 and 11.7-11.9, by nation."""
        east, west = self.edge("edge-east"), self.edge("edge-west")
        germany = self.in_countries(
            west & self.board.with_feature("north-of-moselle"), WEST_GERMANY
        )
        return {
            **self.sources,
            "SU": self.in_countries(east, *PACT_COUNTRIES),
            "UK": (self.in_countries(west, "NL") | germany) or west,
            "BE": self.in_countries(west, "BE") or west,
            "WG": west,
        }

    @per_scenario(2)
    def ground_legs(self, mountain: bool) -> Legs:
        """12.9-12.18, by whether the stack is all mountain infantry."""
        return Legs(lambda at: {to: self._leg(at, to, mountain) for to in self.overland[at]})

    def _leg(self, origin: Hex, to: Hex, mountain: bool) -> Leg:
        terrain, side = self.terrain_at(to), self.board.between(origin, to)
        cost = 1 if "pass" in side else terrain.mountain_cost if mountain else terrain.cost
        river = "river" in side
        bridged = origin in self.cities or to in self.cities
        return Leg(MP * (cost + 1 if river else cost), river, river and not bridged)

    @cached_property
    def air_legs(self) -> Legs:
        """12.19."""
        return Legs(lambda at: dict.fromkeys(self.board.neighbours[at], Leg(MP)))
