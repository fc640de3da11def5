"""`scenario.toml` and `sequence.csv`."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from fulda.engine.core import scenario
from fulda.engine.core.datafiles import InPacks, Record, WordList
from fulda.engine.core.sides import Side

from .charts import Source

PhaseKind = Literal[
    "diplomacy",
    "neutral-activation",
    "maintenance",
    "weather",
    "restraint",
    "air-superiority",
    "deep-strike",
    "supply",
    "critical-losses",
    "sortie",
    "norwegian-sea",
    "strike",
    "movement",
    "combat",
    "regroup",
    "surrender",
    "landing",
    "recovery",
    "overland",
    "escalation",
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
    begin clear of enemy zones; `reserve` has no transport; `outbreak` has 20.5.3.1.1;
    `limited` is open to limited armies (15.3); `romanian` is for Romanians alone (25.3)."""
    part: str = ""
    """The impulse, or the piece of a segment, with which it may change places (20.4.4.7)."""
    needs: str = ""
    """The phase is played only with this map feature, option or special rule."""
    source: Source


class Theatre(Record):
    key: str
    name: str
    main: bool = False
    command: str = ""
    """Its theatre of operations, if it shares one (22.1)."""
    fair: bool = False
    """Poor weather is only ever overcast (14.2)."""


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

    within: Literal["cities", "ports", "hex"] = Field(alias="in")
    countries: tuple[str, ...] = ()
    sea: WordList = ()


class Chit(Record):
    """A neutral reaction chit (16.3): the turn, or the invasion, that brings a country in."""

    name: str
    turn: int | None = None
    invaded: str = ""
    follows: str = ""
    """It joins the war if this country is in it."""
    attacks: str = ""
    """The country that it must attack as it joins (16.3.1)."""
    effect: Literal[
        "", "local-defence", "passage", "expedition", "bases", "surrender", "defect"
    ] = ""


class Extension(Record):
    """The extended game: its length, and what it adds to each level of victory."""

    turns: int = Field(ge=1)
    percent: int = 0


class Level(Record):
    """A level of victory, by the Pact's gain as a share of the points that NATO starts with."""

    name: str
    winner: Side | Literal["draw"]
    percent: int | None = None
    """The least gain that reaches it. The first level has none."""


class Alternative(Record):
    """What an option adds to the scenario's own keys, to redraw its alliances (16.3.4)."""

    special: tuple[str, ...] = ()
    belligerents: dict[str, Side] = Field(default_factory=dict)
    chits: dict[str, tuple[Chit, ...]] = Field(default_factory=dict)

    def applied(self, outline: "Outline") -> "Outline":
        """Its belligerents draw no chits, and its own chits need no other option."""
        chits, sworn = outline.chits | self.chits, self.belligerents
        won_over = (code for code in sworn if code in chits and code not in outline.unreliable)
        optional = outline.optional_chits
        changes = {
            "special": (*outline.special, *self.special),
            "belligerents": outline.belligerents | sworn,
            "neutrals": (*outline.neutrals, *won_over),
            "unreliable": tuple(code for code in outline.unreliable if code not in sworn),
            "chits": {code: each for code, each in chits.items() if code not in sworn},
            "optional_chits": {code: optional[code] for code in optional if code not in self.chits},
        }
        return outline.model_copy(update=changes)


class Outline(scenario.Outline):
    forces: Annotated[tuple[str, ...], InPacks.FIXED]
    """The files that hold the counters."""
    air_transport: dict[Side, int] = Field(min_length=2)
    shaken: Fraction
    """The share of its forces that a vulnerable nation loses before it is shaken (17.1)."""
    demoralized: Fraction
    levels: tuple[Level, ...] = Field(min_length=1)
    edges: dict[Side, str] = Field(min_length=2)
    """The feature that marks each side's own map edge (8.2)."""
    sources: dict[Side, WordList] = Field(default_factory=dict)
    """Other map edges that are sources (8.2)."""
    fronts: Annotated[tuple[str, ...], InPacks.FIXED] = ()
    special: tuple[str, ...] = ()
    """Rules that only this scenario has."""
    clocks: dict[str, int] = Field(default={"war": 0, "east": 0, "west": 0})
    """The game turn of each event that is past as the game opens."""
    neutrals: tuple[str, ...] = ()
    """The nations and factions that begin out of the war, besides those with chits."""
    unreliable: tuple[str, ...] = ()
    """The nations that have chits but are not neutral (17.5)."""
    belligerents: dict[str, Side] = Field(default_factory=dict)
    """Those that join a side as the game opens."""
    invader: Side | None = None
    """The side that invaded Iran, in a game that opens after that (16.3.5)."""
    optional_chits: dict[str, str] = Field(default_factory=dict)
    """The option without which a nation's chits are left out (16.3.1.1)."""
    reserve: Literal["", "dice", "choice"] = ""
    """How the strategic reserve is committed (15.7)."""
    reserve_percent: int = 0
    """What the reserve adds to each level of victory, when dice commit it (15.7.1)."""
    iran_percent: int = 0
    """The share of Iran's points by which each level rises if its government joins the Pact."""
    whole_armies: tuple[str, ...] = ()
    """The armies that must each deploy to one theatre of operations (22.3.1)."""
    norwegian_sea: tuple[int, int] = (9, 12)
    """The least rolls for a disputed sea, and for Pact control (13.4.3.1)."""
    extended: Extension | None = None
    early_reaction: str = ""
    """The nation that may react before the war (15.10)."""
    forward_movement: str = ""
    """The country in which NATO's rear units may move before the war (15.9)."""
    variants: dict[str, str] = Field(default_factory=dict)
    alternatives: Annotated[dict[str, Alternative], InPacks.FIXED] = Field(default_factory=dict)
    theatres: tuple[Theatre, ...] = Field(min_length=1)
    appearing: dict[str, Appearance] = Field(default_factory=dict)
    seas: dict[str, Sea] = Field(default_factory=dict)
    chits: dict[str, tuple[Chit, ...]] = Field(default_factory=dict)
