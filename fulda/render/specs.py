"""What to draw. A spec is plain data, so the outbox can hold it in place of pixels."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import Face, Livery, Mark, Shading, Table, Track, View, Winner

WORKING_WIDTH = 10
MOST_FRAMES = 40


class Picture(NamedTuple):
    filename: str
    alt: str
    data: bytes


class Footing(BaseModel):
    """As much of an earlier position as says where the front then ran."""

    stands: dict[Side, list[Hex]]
    captured: dict[Hex, Side]

    @classmethod
    def of(cls, view: View) -> "Footing":
        stands = {
            side: sorted({f.hex for f in view.faces if f.side == side and not f.neutral})
            for side in SIDES
        }
        return cls(stands=stands, captured=view.captured)


class Fight(BaseModel):
    """A battle or strike that may have an inset."""

    hex: Hex
    weight: float = 0
    """The weightiest have the insets."""
    title: str = ""
    """Such as `Kassel falls`; the nearest settlement's name if empty."""
    caption: str = ""
    """Such as `3:1, defender retreats`."""


class MapSpec(BaseModel):
    """The map around `centre`, or the whole theatre without one: a picture for each sheet.

    A map around a centre is 1600 by 1200, and taller only for a long overlay or key.
    """

    kind: Literal["map"] = "map"
    view: View
    caption: str
    centre: Hex | None = None
    across: int = WORKING_WIDTH
    region: list[Hex] = Field(default_factory=list)
    """With no centre: show only enough to hold these hexes, such as one front."""
    marks: list[Mark] = Field(default_factory=list)
    overlay: list[Shading] = Field(default_factory=list)
    picked: list[Hex] = Field(default_factory=list)
    """Hexes to outline."""
    before: Footing | None = None
    """The ground gained since then is tinted."""
    afar: bool = False
    """For watchers: formations on a quiet ground, even where counters would fit."""


class FullMapSpec(BaseModel):
    """Every sheet in one large picture, in which each counter can be read."""

    kind: Literal["full-map"] = "full-map"
    view: View
    caption: str


class ChangesSpec(BaseModel):
    """One page: the front as a whole, and numbered insets of up to `limit` fights."""

    kind: Literal["changes"] = "changes"
    view: View
    caption: str
    marks: list[Mark]
    limit: int = 4
    picked: list[Hex] = Field(default_factory=list)
    """Hexes to outline, which are shown like marks."""
    fights: list[Fight] = Field(default_factory=list)
    """With none, the marks' battles are weighed by the strength around them."""
    before: Footing | None = None
    """The position at the turn's start. The ground gained since then is tinted."""
    region: list[Hex] = Field(default_factory=list)
    """The part of the map to show, such as one front of a linked game."""
    afar: bool = False
    """Formations even where counters would fit, which a watcher's phone could not read."""
    close_ups: bool = False
    """In place of the page, up to `limit` maps that between them show every mark."""


class CounterChange(BaseModel):
    before: Face | None
    after: Face | None
    text: str


class CountersSpec(BaseModel):
    """Counters as they were and as they are."""

    kind: Literal["counters"] = "counters"
    title: str
    subtitle: str = ""
    changes: list[CounterChange]
    liveries: dict[str, Livery]
    note: str = ""


class TableSpec(BaseModel):
    kind: Literal["table"] = "table"
    table: Table


class TracksSpec(BaseModel):
    """The turn track and the view's victory tracks."""

    kind: Literal["tracks"] = "tracks"
    view: View


class HistorySpec(BaseModel):
    """The view's series over time, one panel for each chart that they name."""

    kind: Literal["history"] = "history"
    view: View


class Lane(BaseModel):
    track: Track
    values: list[int] = Field(min_length=1)
    """Turn by turn, ending with the track's own."""


class RaceSpec(BaseModel):
    """The race to victory as a turn ended."""

    kind: Literal["race"] = "race"
    subtitle: str
    verdict: str
    ahead: Winner | None
    turn: int
    turns: int
    lanes: list[Lane]


class ChanceSpec(BaseModel):
    """The east's chance of winning through a game."""

    kind: Literal["chance"] = "chance"
    subtitle: str
    names: dict[Side, str]
    turns: int = Field(ge=1)
    points: list[tuple[float, float]] = Field(min_length=1)
    """Turns gone by, and the chance then."""
    description: str


class Bar(BaseModel):
    label: str
    actual: float
    expected: float


class BarsSpec(BaseModel):
    """Results set against expectation, one panel for each group."""

    kind: Literal["bars"] = "bars"
    title: str
    groups: dict[str, list[Bar]]
    note: str = ""


class Tie(BaseModel):
    """A pairing in a bracket. An empty name is a bye, or a place not yet decided."""

    names: tuple[str, str]
    winner: int | None = None


class BracketSpec(BaseModel):
    """A knockout: each round has half the ties of the one before."""

    kind: Literal["bracket"] = "bracket"
    title: str
    rounds: list[list[Tie]]


class ReplaySpec(BaseModel):
    """An animation of the whole theatre."""

    kind: Literal["replay"] = "replay"
    views: list[View]

    @staticmethod
    def shown(count: int) -> list[int]:
        """Which of so many views get a frame: evenly spaced, with the first and the last."""
        if count <= MOST_FRAMES:
            return list(range(count))
        return [round(i * (count - 1) / (MOST_FRAMES - 1)) for i in range(MOST_FRAMES)]


Spec = Annotated[
    MapSpec
    | FullMapSpec
    | ChangesSpec
    | CountersSpec
    | TableSpec
    | TracksSpec
    | HistorySpec
    | RaceSpec
    | ChanceSpec
    | BarsSpec
    | BracketSpec
    | ReplaySpec,
    Field(discriminator="kind"),
]
