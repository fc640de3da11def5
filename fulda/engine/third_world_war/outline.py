"""`scenario.toml` and `sequence.csv`."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from ..core.datafiles import Record, WordList
from ..core.scenario import Outline
from ..core.sides import Side
from .charts import Source

PhaseKind = Literal[
    "neutral-activation",
    "maintenance",
    "weather",
    "air-superiority",
    "deep-strike",
    "supply",
    "critical-losses",
    "strike",
    "movement",
    "combat",
    "regroup",
    "surrender",
    "landing",
    "recovery",
    "end-of-turn",
]


class Stage(Record):
    """A row of `sequence.csv`: one phase of the game turn (2.1)."""

    key: str
    name: str
    phase: PhaseKind
    side: Side
    """Whose part of the turn it falls in. The other side's standing orders answer for it."""
    flags: WordList = ()
    """`impulse` opens one; `arrivals` receives new units; `unengaged` is only for units that
    begin clear of enemy zones; `reserve` has no transport; `outbreak` has 20.5.3.1.1."""
    source: Source


class Theatre(Record):
    key: str
    name: str
    main: bool = False


class Sea(Record):
    """A naval zone (13.1)."""

    name: str
    groups: dict[Side, str]
    needs: tuple[str, ...] = ()
    """Places that a side must hold to use it freely (13.4.1)."""
    home: tuple[str, ...] = ()
    """Countries whose ports are joined by it even without those places."""


class Appearance(Record):
    """Where reinforcements with one kind of entry may appear (19.2.1)."""

    within: Literal["cities", "ports"] = Field(alias="in")
    countries: tuple[str, ...] = ()
    sea: str = ""


class Chit(Record):
    """A neutral reaction chit (16.3): the turn, or the invasion, that brings a country in."""

    name: str
    turn: int | None = None
    invaded: str = ""


class Level(Record):
    """A level of victory, by the Pact's gain as a share of the points that NATO starts with."""

    name: str
    winner: Side | Literal["draw"]
    percent: int | None = None


class WarOutline(Outline):
    forces: tuple[str, ...]
    """The files that hold the counters."""
    air_transport: dict[Side, int] = Field(min_length=2)
    shaken: Fraction
    demoralized: Fraction
    levels: tuple[Level, ...] = Field(min_length=1)
    edges: dict[Side, str] = Field(min_length=2)
    forward_movement: str = ""
    variants: dict[str, str] = Field(default_factory=dict)
    theatres: tuple[Theatre, ...] = Field(min_length=1)
    appearing: dict[str, Appearance] = Field(default_factory=dict)
    seas: dict[str, Sea] = Field(default_factory=dict)
    chits: dict[str, tuple[Chit, ...]] = Field(default_factory=dict)
