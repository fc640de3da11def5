"""What one side, or the public, may know of a game. Pictures are drawn from these alone."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from .board import Hex
from .sides import Side

Winner = Side | Literal["draw"]


class Livery(BaseModel):
    """The colours of a nation's counters, as `#rrggbb`."""

    name: str
    side: Side
    fill: str
    ink: str


class Face(BaseModel):
    """A counter on the map."""

    handle: str
    """What players type, and the counter shows; at most 6 characters."""
    name: str
    side: Side
    livery: str
    symbol: str
    """armour, mechanized, infantry, cavalry, artillery, airborne, air-landing, heliborne,
    mountain, marine, special-forces, territorial, headquarters or unknown."""
    size: str
    """The echelon mark: III, X, XX, XXX or XXXX."""
    factors: str
    """As shown on the counter, such as `10-7-10`."""
    attack: int
    defence: int
    hex: Hex
    formation: str = ""
    reduced: bool = False
    acted: bool = False
    neutral: bool = False
    """Not yet in the war; `side` is then only the one that it would be likelier to join."""
    badges: list[str] = Field(default_factory=list)
    """States worth a flag, a few letters each, such as `OOS`."""
    one_figure: bool = False
    """Attack and defence are one figure, so a stack's total is too."""
    cover: int = 0
    """The defence that it has from the terrain in which it has taken position."""
    quality: int = 0
    """Above 0 for elite troops, and below for poor."""
    kit: list[tuple[str, str]] = Field(default_factory=list)
    """Up to two kinds of equipment and their losses, which a lone card shows after one factor."""
    details: list[str] = Field(default_factory=list)
    """What a list says of it, and the counter has no room for."""


class Marker(BaseModel):
    """Something on the map that is not a unit."""

    kind: Literal[
        "air",
        "strike",
        "attack",
        "supply",
        "blast",
        "flood",
        "objective",
        "works",
        "trenches",
        "chemicals",
    ]
    hex: Hex
    side: Side | None = None
    radius: int = 0
    label: str = ""


class Mark(BaseModel):
    """Something that happened, or is planned, drawn over the map."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["move", "flight", "retreat", "advance", "arrival", "drop", "battle", "strike"]
    side: Side
    path: list[Hex]
    """Start to end for arrows; the one hex for the rest."""
    sources: list[Hex] = Field(default_factory=list)
    """Where a battle's attackers stand."""
    label: str = ""
    doubtful: bool = False
    """A planned move that dice may cut short."""


class Shading(BaseModel):
    """One tinted set of hexes in an overlay, with its line in the key."""

    label: str
    tone: Literal["good", "fair", "bad"]
    hexes: list[Hex]
    outlined: bool = False
    """A wide area, of which the edge is what matters. It may hold later ones."""
    figures: dict[Hex, str] = Field(default_factory=dict)
    """To write in its hexes, such as what each costs to reach."""


class Track(BaseModel):
    """A number that decides the game, with the values that matter on its scale."""

    name: str
    value: int
    low: int = 0
    high: int
    thresholds: dict[int, str] = Field(default_factory=dict)
    side: Side | None = None
    """Whom a rise helps."""
    winners: dict[int, Winner] = Field(default_factory=dict)
    """To whom each threshold gives the game."""
    pace: int | None = None
    """What an even pace to `side`'s lowest winning threshold asks for by the end of this turn."""
    series: str = ""
    """The name of its line in the history, if that is not its own."""
    note: str = ""
    """A sentence on what else counts, where the number alone would mislead."""

    @property
    def goal(self) -> int | None:
        return min((value for value, to in self.winners.items() if to == self.side), default=None)


class Series(BaseModel):
    """One line of a chart over time: a value at the start and after each game turn."""

    chart: str
    name: str
    side: Side | None = None
    values: list[int] = Field(default_factory=list)


class Token(BaseModel):
    """A counter that is off the map."""

    livery: Livery
    figures: str
    reduced: bool = False
    starred: bool = False


class Table(BaseModel):
    """A chart of rows and columns. The first column labels the rows."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""
    """Says which figures are printed in the rulebook and which are reconstructed."""
    picked_column: int | None = None
    picked_row: int | None = None
    swatches: list[str] = Field(default_factory=list)
    """A terrain or hexside kind to draw beside each row; empty for none."""
    tones: dict[str, Literal["good", "fair", "bad"]] = Field(default_factory=dict)
    """Cell texts to tint."""
    layout: Literal["grid", "opposed-tracks", "cards", "boxes", "gauges"] = "grid"
    """In `opposed-tracks`, each row has one marked cell between the east's box and the west's.
    In `cards`, each row is a card: its number, name, state and any number of paragraphs.
    `boxes` and `gauges` have a cell for the east and one for the west: handles of `tokens` parted
    by spaces, or a reading such as `8 of 15`."""
    tokens: dict[str, Token] = Field(default_factory=dict)

    @field_validator("layout", mode="before")
    @classmethod
    def _renamed(cls, value: object) -> object:
        """Unsent posts and replay frames of 0.1.0 hold the layout under its old name."""
        return "opposed-tracks" if value == "tug" else value


class Outcome(BaseModel):
    winner: Winner
    reason: str
    rule: str = ""


class View(BaseModel):
    scenario: str
    """The scenario's name."""
    data: str
    """The digest of the scenario's data, by which its board is found."""
    viewer: Side | None
    side_names: dict[Side, str]
    turn: int
    """0 during set-up."""
    turns: int
    turn_name: str = ""
    """In place of `Turn 3 of 8`, in a game whose length is not known from the start."""
    phase: str
    to_move: Side | None
    liveries: dict[str, Livery]
    faces: list[Face]
    factors: str = "attack-defence-movement"
    """What the faces' factors are."""
    badges: dict[str, str] = Field(default_factory=dict)
    """What the faces' badges mean, for a map's key."""
    acted: str = "has acted"
    """The game's words for a face that has `acted`, shown as they are."""
    markers: list[Marker] = Field(default_factory=list)
    homelands: dict[str, Side] = Field(default_factory=dict)
    """The side that held each country at the start."""
    captured: dict[Hex, Side] = Field(default_factory=dict)
    """Hexes now held by another side than at the start."""
    tracks: list[Track] = Field(default_factory=list)
    history: list[Series] = Field(default_factory=list)
    charts: list[Table] = Field(default_factory=list)
    """Public charts that show what this phase changes, and go with its report."""
    margin: int = 0
    """How well the east has done; higher is better for it. Tournaments compare these."""
    ahead: Winner | None = None
    """In a phase's report: who was on course to win."""
    outcome: Outcome | None = None
