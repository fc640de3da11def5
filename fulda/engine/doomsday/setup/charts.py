"""The charts, chits, cups and tracks, as their files give them."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from fulda.engine.core.datafiles import DataFiles, InPacks, WordList, refuse
from fulda.engine.core.errors import DataError, Flaw, quoted
from fulda.engine.core.sides import SIDES, Side

from .counters import Aircraft, Slot, Sourced

Kind = Literal["meeting", "hasty", "prepared", "deliberate"]
KINDS: tuple[Kind, ...] = ("meeting", "hasty", "prepared", "deliberate")
SET_PIECES: tuple[Kind, ...] = ("prepared", "deliberate")
ASSETS = ("artillery", "helicopters", "engineers", "transport", "missiles", "nuclear")
SNAFUS = ("fuel", "ammo", "leader", "radio", "casualty")
LOSS_MARKS = ("", "-1", "-2", "Half", "No")
GONE = len(LOSS_MARKS) - 1
MOST_DELIVERED = 50

ByLoss = Annotated[
    tuple[int, int, int, int], BeforeValidator(lambda v: v.split() if isinstance(v, str) else v)
]
"""A modifier when whole, at -1, at -2 and at Half."""

_FACE = re.compile(r"D?(6|10)([+-][0-9])? ([A-D])([0-9])(?:/([A-C]))?")


class Terrain(Sourced):
    terrain: str
    deploy: int = Field(ge=0)
    """The MP that it costs to Deploy in it."""
    defence: int
    tank_primary: ByLoss
    """This and the next three give four modifiers: whole, at -1, at -2 and at Half."""
    tank_secondary: ByLoss
    apc_primary: ByLoss
    apc_secondary: ByLoss
    artillery: int = 0
    """Added to what the attacker's artillery gives."""
    loss: int = Field(default=0, ge=0)
    """The equipment steps that an attacker loses after the combat (7.8)."""

    def modifier(self, kind: str, slot: Slot, losses: int) -> int:
        cells: ByLoss = getattr(self, f"{kind}_{slot}")
        return cells[losses] if losses < GONE else 0


class Crossing(Sourced):
    kind: str
    cost: int = Field(ge=0)
    """The extra MP to cross it."""
    engineered: int = Field(ge=0)
    """The extra MP once engineers have passed their roll."""
    attack: int
    """Added to the die of a unit that declares across it."""


class Ratio(Sourced):
    removable = True

    attacker: int = Field(ge=1)
    defender: int = Field(ge=1)
    modifier: int

    def __str__(self) -> str:
        return f"{self.attacker}:{self.defender}"


class Chit(Sourced):
    """One face of a combat chit. A number is one chit of its cup, on both faces."""

    removable = True

    kind: Kind = "hasty"
    number: int = 0
    die: Annotated[Literal[6, 10], BeforeValidator(int)]
    modifier: int = 0
    support: Literal["A", "B", "C", "D"]
    advance: int = Field(ge=0)
    event: Literal["", "A", "B", "C"] = ""

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        event = f", event {self.event}" if self.event else ""
        return f"D{self.die}{modifier}, support {self.support}, Adv {self.advance}{event}"

    @classmethod
    def written(cls, face: str) -> "Chit":
        """As a rule case gives it: `6+1 A2/B` is the die, support and Adv, and the event."""
        if not (match := _FACE.fullmatch(face)):
            raise DataError(f"write a chit like `6+1 A2` or `10 C0/B`, not {quoted(face)}")
        fields = zip(
            ("die", "modifier", "support", "advance", "event"), match.groups(), strict=True
        )
        return cls.model_validate({name: value for name, value in fields if value})


class RandomEvent(Sourced):
    removable = True

    table: str
    up_to: int
    """The highest D10 that gives this event."""
    event: Literal["reporters", "defender", "attacker", "night"]


class CupRow(Sourced):
    removable = True

    cup: Literal["snafu", "objectives"]
    marker: str = Field(pattern=rf"^([1-9]|(east|west) ({'|'.join(SNAFUS)}))$")
    count: int = Field(ge=0, le=100)


class Equipment(Sourced):
    removable = True

    nation: str
    equipment: Annotated[str, InPacks.FREE]
    kind: Literal["tank", "apc"]
    value: int = Field(ge=0)


class Nation(Sourced):
    nation: str
    artillery: int = Field(ge=0)
    helicopters: int = Field(ge=0)
    engineers: int = Field(ge=0)
    transport: int = Field(ge=0)
    missiles: int = Field(ge=0)
    nuclear: int = Field(ge=0)
    repair: int = Field(ge=0)


class AirfieldBox(Sourced):
    box: str
    name: str
    side: Side
    full: int = Field(ge=0)
    """Its airfields when the scenario's `air` is `full`."""
    half: int = Field(ge=0)
    """The same, for `half`."""
    users: WordList
    repairers: WordList


class SamFire(Sourced):
    mission: str
    modifier: int
    """Taken from the SAM value when it fires at this mission (10.5)."""


class Defection(Sourced):
    """A row of the politics table: who may leave while `leader` has so many points."""

    removable = True

    leader: Side
    from_points: int
    nation: str
    leaves_on: int | None = None
    """With none, it leaves with no roll."""
    most_paid: int = 0
    """The VPs that its side may spend, each adding 1 to the die."""
    after: WordList = ()
    """Each of these that has left takes 1 from the die."""


class Opening(Sourced):
    """A row of `tracks.csv`."""

    side: Side
    infrastructure: int = Field(ge=2, le=15)
    replacements: int = Field(ge=0, le=15)
    awacs: int = Field(ge=0)
    sams: int = Field(ge=0)
    source_range: int = Field(ge=0)
    unit_range: int = Field(default=0, ge=0)
    """3.6.3: how far a corps or army HQ, and a unit, may trace straight to a source."""


class Delivery(Sourced):
    """A row of `schedule.csv`."""

    removable = True

    turn: int
    side: Side
    replacements: int = Field(default=0, ge=0)
    infrastructure: int = Field(default=0, ge=0)
    aces: int = Field(default=0, ge=0, le=MOST_DELIVERED)
    artillery: int = Field(default=0, ge=0, le=MOST_DELIVERED)
    equipment: int = Field(default=0, ge=0, le=MOST_DELIVERED)
    """These two count steps, which undo losses (13.2.1, 13.2.3)."""


class Charts:
    chit, loss_marks = Chit, LOSS_MARKS
    """For the sentences in `events.toml`."""

    def __init__(self, files: DataFiles) -> None:
        self.terrain = {row.terrain: row for row in files.rows("terrain.csv", Terrain)}
        self.crossings = {row.kind: row for row in files.rows("crossings.csv", Crossing)}
        ratios = files.rows("ratios.csv", Ratio)
        self.ratios = sorted(ratios, key=lambda row: Fraction(row.attacker, row.defender))
        self.ratio = lru_cache(1024)(self._ratio)
        chits = files.rows("chits.csv", Chit)
        self.chits = {kind: [chit for chit in chits if chit.kind == kind] for kind in KINDS}
        self.events = sorted(files.rows("events.csv", RandomEvent), key=lambda row: row.up_to)
        self.cups = files.rows("cups.csv", CupRow)
        rows = files.rows("equipment.csv", Equipment)
        self.equipment = {(row.nation, row.equipment): row for row in rows}
        self.nations = {row.nation: row for row in files.rows("nations.csv", Nation)}
        self.aircraft = {row.handle: row for row in files.rows("aircraft.csv", Aircraft)}
        self.airfields = {row.box: row for row in files.rows("airfields.csv", AirfieldBox)}
        self.sam_fire = {row.mission: row.modifier for row in files.rows("sam-fire.csv", SamFire)}
        self.politics = files.rows("politics.csv", Defection)
        self.openings = {row.side: row for row in files.rows("tracks.csv", Opening)}
        self.schedule = files.rows("schedule.csv", Delivery)
        lacks = {
            Flaw("the row for clear is missing", "terrain.csv"): "clear" not in self.terrain,
            Flaw("there are no rows", "ratios.csv"): not self.ratios,
            Flaw("all four kinds of chit are needed", "chits.csv"): not all(self.chits.values()),
            Flaw("each side needs a row", "tracks.csv"): set(self.openings) != set(SIDES),
            Flaw("tables A, B and C must go up to 10", "events.csv"): not {"A", "B", "C"}
            <= {row.table for row in self.events if row.up_to >= 10},
            Flaw("a marker is in the wrong cup", "cups.csv"): any(
                row.marker.isdecimal() != (row.cup == "objectives") for row in self.cups
            ),
        }
        refuse(lack for lack, missing in lacks.items() if missing)

    def _ratio(self, attack: int, defence: int) -> Ratio | None:
        """The best row that the exact ratio reaches; none if a side has no size."""
        reached = [row for row in self.ratios if attack * row.defender >= defence * row.attacker]
        return (reached or self.ratios[:1])[-1] if attack and defence else None

    def cup(self, name: str) -> list[str]:
        return [row.marker for row in self.cups if row.cup == name for _ in range(row.count)]
