"""What changes in a game of The Doomsday Project."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.wargame import state

from .setup.charts import GONE, Chit, Kind
from .setup.counters import Slot

Mode = Literal["", "column", "country"]
Posture = Literal["aggressive", "defensive"]
Command = Literal["pact", "northag", "centag"]
Chemical = Literal["", "chemical", "persistent"]
Shortage = Literal["", "low", "no"]
LegKind = Literal["initial", "reserve", "bonus", "exploitation", "hq"]
Mission = Literal[
    "superiority",
    "bounce",
    "support",
    "interdiction",
    "recon",
    "infrastructure",
    "airfields",
    "sams",
    "nuclear",
    "reforger",
]
AirBox = Mission | Literal["available", "resting", "flown", "damaged", "lost"]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Frozen(Strict):
    """Copies of a position share it."""

    model_config = ConfigDict(frozen=True)


class Unit(state.Unit):
    """A unit, Cadre or HQ with its markers. `eliminated` means gone for good."""

    box: Literal["", "due", "pool", "airfield", "reforger", "replacements", "displaced"] = ""
    due: int = 0
    """The turn in which a piece that was held up comes."""
    spent: bool = False
    mode: Mode = ""
    terrain: str = "clear"
    """What it is Deployed in."""
    size_losses: int = Field(default=0, ge=0, le=2)
    primary: int = Field(default=0, ge=0, le=GONE)
    secondary: int = Field(default=0, ge=0, le=GONE)
    artillery: int = Field(default=0, ge=0, le=GONE)
    """These three count losses: -1, -2, Half, No."""
    morale: Literal["", "disrupted", "routed"] = ""
    low_morale: bool = False
    quality: Literal["", "elite", "poor"] = ""
    fuel: Shortage = ""
    ammo: Shortage = ""
    radio_out: bool = False
    leader: Literal["", "great", "poor"] = ""
    out_of_contact: bool = False
    interdicted: int = 0
    """The turn in which an HQ was interdicted, while it has the marker."""

    @property
    def snafus(self) -> list[str]:
        """The kinds of SNAFU marker that it holds."""
        held = {
            "fuel": self.fuel,
            "ammo": self.ammo,
            "leader": self.leader,
            "radio": self.radio_out,
        }
        return [kind for kind, has in held.items() if has]

    def losses(self, slot: Slot) -> int:
        return self.primary if slot == "primary" else self.secondary


class Plane(Frozen):
    box: AirBox = "available"
    reduced: bool = False
    ace: bool = False
    fired: bool = False
    target: str = ""


class Airfields(Strict):
    count: int = 0
    damaged: int = 0
    chemical: Chemical = ""
    fallout: int = 0


class Stores(Strict):
    """A side's tracks."""

    victory: int = Field(default=0, ge=0)
    infrastructure: int = 2
    supply: int = 0
    replacements: int = 0
    awacs: int = 0
    sams: int = 0
    suppressed: int = 0
    improved: bool = False
    calls: int = 0
    """How often the side has been woken this turn."""
    sorties: dict[str, int] = Field(default_factory=dict)
    """This turn's interdictions, by the action that drew them."""
    warheads: list[str] = Field(default_factory=list)
    """Released nuclear weapons, each a nation and `air` or `missile`."""


class Commander(Frozen):
    posture: Posture
    replacement: bool = False


class Leg(Strict):
    """One spell of movement. Costs are in sixths of a movement point."""

    kind: LegKind
    side: Side
    units: list[str]
    allowance: int
    used: dict[str, int] = Field(default_factory=dict)
    finished: list[str] = Field(default_factory=list)
    mover: str = ""
    frontier: int | None = None
    """The column that reserves may not pass (7.5.4)."""
    unbridged: list[tuple[str, Hex, Hex]] = Field(default_factory=list)
    """Each unit whose engineers have had their one try at a hexside, with it (16.4.2)."""


class Activation(Strict):
    hq: str = ""
    """Empty when one Out of Contact unit acts alone."""
    units: list[str] = Field(default_factory=list)
    settled: list[str] = Field(default_factory=list)
    """Those that have Deployed, rallied or refitted, and so move no more."""
    resting: list[str] = Field(default_factory=list)
    """Those that have rallied or refitted, and so neither join a combat nor advance."""
    engaged: list[str] = Field(default_factory=list)
    """Those that declared, or were in a Meeting Engagement, and so have no bonus move."""
    crowded: list[Hex] = Field(default_factory=list)
    """Hexes that the player has overstacked on purpose."""
    reserves: list[str] = Field(default_factory=list)
    lost_cadres: list[str] = Field(default_factory=list)
    goal: list[Hex] = Field(default_factory=list)


class Wishes(Strict):
    """A side's choices for one combat. What is `None` is left to its standing orders."""

    lead: str | None = None
    joining: list[str] = Field(default_factory=list)
    only: bool = False
    equipment: str | None = None
    artillery: str | None = None
    air: int | None = None
    helicopters: bool | None = None
    engineers: bool | None = None
    press: int | None = None
    stay: bool = False
    toward: list[Hex] = Field(default_factory=list)


class Attack(Strict):
    target: Hex
    declarer: str
    kind: Kind
    column: bool = False
    chit: Chit | None = None
    wishes: Wishes = Field(default_factory=Wishes)

    @property
    def mode(self) -> Mode:
        return "column" if self.column else "country"


class Force(Strict):
    """One side of a combat."""

    lead: str = ""
    """The unit that declared, or the Defending Unit."""
    units: list[str] = Field(default_factory=list)
    slot: Slot | None = None
    artillery: str = ""
    """The HQ whose guns were declared."""
    planes: list[str] = Field(default_factory=list)
    helicopters: str = ""
    engineers: str = ""
    """These two name a nation."""
    interdicted: bool = False
    """Its artillery, aircraft and helicopters were declared, but do not come."""
    passed: list[str] = Field(default_factory=list)
    """The support rolls that came off."""
    air: int = 0
    die: int = 6
    roll: int = 0
    terms: list[tuple[str, str, int]] = Field(default_factory=list)
    """Each modifier's name, rule and value, fixed as the dice are rolled."""

    @property
    def total(self) -> int:
        return self.roll + sum(value for _, _, value in self.terms)


class Fight(Strict):
    attack: Attack
    attacker: Side
    forces: dict[Side, Force] = Field(default_factory=lambda: {s: Force() for s in SIDES})
    origin: Hex | None = None
    """Where the declarer stood as it began."""
    overrun: bool = False
    terrain: str = "clear"
    night: bool = False
    sizes: tuple[int, int] = (0, 0)
    shelled: str = ""
    """The unit from which the defender's artillery took a size."""
    winner: Side | None = None
    owed: int = 0
    replacements: Literal["open", "barred"] = "open"


class ReservePlan(Frozen):
    watch: list[Hex]
    within: int | None = None
    """It runs when the enemy comes this near; with none, when a watched hex is attacked."""
    hq: str
    units: list[str]
    to: Hex


class State(state.State):
    units: Mapping[str, Unit]
    stores: dict[Side, Stores] = Field(default_factory=lambda: {s: Stores() for s in SIDES})
    support: dict[str, dict[str, int]] = Field(default_factory=dict)
    """By nation, then by asset; `air` is the Ground Support value."""
    rain: bool = False
    advantage: Side = "west"
    aircraft: dict[str, Plane] = Field(default_factory=dict)
    airfields: dict[str, Airfields] = Field(default_factory=dict)
    sacked: list[Hex] = Field(default_factory=list)
    """Airfield and POMCUS hexes that the Pact has entered."""
    invaded: list[str] = Field(default_factory=list)
    works: dict[Hex, Literal["dug-in", "entrenched"]] = Field(default_factory=dict)
    chemicals: dict[Hex, Chemical] = Field(default_factory=dict)
    fallout: list[Hex] = Field(default_factory=list)
    objectives: dict[Hex, list[int]] = Field(default_factory=dict)
    """A face-down marker is 0: it is drawn only when turned over, so no value can leak."""
    objective_cup: list[int] = Field(default_factory=list)
    snafu: list[str] = Field(default_factory=list)
    stacked: list[str] = Field(default_factory=list)
    """Chits that a rule case puts on top of the cup."""
    night: str = ""
    reconnoitred: list[Hex] = Field(default_factory=list)
    refugees: int = 0
    refugees_made: int = 0
    warheads_released: int = 0
    commanders: dict[Command, Commander] = Field(default_factory=dict)
    departed: list[str] = Field(default_factory=list)
    france: int | None = None
    """The turn in which France went to war."""
    activation: Activation | None = None
    legs: list[Leg] = Field(default_factory=list)
    attacks: list[Attack] = Field(default_factory=list)
    fight: Fight | None = None
    blocked: list[str] = Field(default_factory=list)
    """Those whose present action has just been interdicted."""
    struck: list[str] = Field(default_factory=list)
    """The targets of the side that is firing its missiles."""
    plans: dict[Side, list[ReservePlan]] = Field(default_factory=dict)
    filed: dict[Side, list[str]] = Field(default_factory=dict)
    """Sealed `missile` and `buy` orders, waiting for their phases."""
