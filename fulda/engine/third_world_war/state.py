"""All that changes in a game of The Third World War."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.wargame import state

Box = Literal["", "available", "superiority", "flying", "flown", "grounded", "shot-down"]
MissionKind = Literal["logistics", "runways", "strike", "ground-attack", "airlift", "drop"]
DEEP_STRIKES = ("logistics", "runways")
TRANSPORTS = ("airlift", "drop")


Tallies = dict[Side, dict[str, int]]
"""Damage from deep strikes, by victim and theatre."""


def tally(tallies: Tallies, victim: Side, theatre: str, count: int) -> None:
    own = tallies.setdefault(victim, {})
    own[theatre] = own.get(theatre, 0) + count


class Voyage(BaseModel, frozen=True):
    """A unit that is off the map until a moment: on the Pact's net, or at sea (5.8, 13.2.1.3)."""

    due: int
    port: Hex | None = None
    sheet: str = ""
    """The map section that it left, if it is crossing Turkey (5.9)."""


class Unit(state.Unit):
    side: Side | None = None
    """Its side where that is not its nation's. It is then in the war even if its nation is not."""
    replaced: bool = False
    """Its regiments, or its mountain division, are in play instead (15.5, 15.6)."""
    early: bool = False
    """It has mobilized a turn early (15.10.4)."""
    disruptions: int = 0
    unsupplied: bool = False
    donor: bool = False
    """It gave up its supply, so cannot be given it back (11.2)."""
    lifted_until: int = 0
    """The moment until which transport keeps it from being isolated (12.1, 13.2)."""
    voyage: Voyage | None = None
    entry: str = ""
    """The map edge by which it may enter in this phase (19.2.2)."""
    sallied: bool = False
    """It is of the Berlin garrison, and has left the city (8.2.1)."""
    busy: bool = False
    """It has moved or attacked in this impulse (7.1)."""

    # These last for a movement phase and the combat phase after it.
    engaged: bool = False
    """It began in an enemy zone, where only the unengaged may act (5.1, 6.1)."""
    spent: int = 0
    stormbound: bool = False
    halted: str = ""
    """The rule that has ended its move."""
    disarmed: str = ""
    """The rule that forbids it to attack."""
    landing: Hex | None = None
    """The hex of its opposed landing. Its place in the port is kept for it (13.3.1)."""
    fought: bool = False
    retreated: bool = False
    reorganized: bool = False

    # Air units have no hex, and use only these.
    box: Box = ""
    base: str = ""
    patrol: str = ""
    """The theatre whose air superiority box it is in."""
    flew: bool = False


class Pick(BaseModel):
    """Air units as a player names them: a handle, a type, `fighters` or `bombers`, or any."""

    name: str = ""
    count: int = 1
    """0 for all."""

    def __str__(self) -> str:
        number = {0: "all", 1: ""}.get(self.count, str(self.count))
        return f"{number} {self.name or 'aircraft'}".strip()


class Request(BaseModel):
    """One line of an air plan. It becomes particular units only as it is flown."""

    kind: Literal["superiority", "logistics", "runways", "strike", "transfer"]
    where: str = ""
    """A hex for a strike, otherwise a theatre."""
    units: list[Pick] = Field(default_factory=list)
    escorts: list[Pick] = Field(default_factory=list)
    bombs: int | None = None
    """Nuclear bombs for each unit (23.3.2)."""
    missiles: int = 0
    """In place of air units (23.3.3)."""
    aims: list[str] = Field(default_factory=list)
    """The enemy units that the warheads hit first."""


class Mission(BaseModel):
    """Everything in the air over one target (9.5, 12.4)."""

    kind: MissionKind
    side: Side
    theatre: str
    hex: Hex | None = None
    raiders: dict[Side, list[str]] = Field(default_factory=dict)
    """Strike or ground attack units, or the ground units being carried."""
    fighters: dict[Side, list[str]] = Field(default_factory=dict)
    battle: list[str] = Field(default_factory=list)
    """The ground units whose battle it is."""
    points: int = 0
    bombs: int = 0
    aims: list[str] = Field(default_factory=list)
    targets: dict[Side, str] = Field(default_factory=dict)
    """At whom each side fires in this round."""
    hits: dict[str, list[str]] = Field(default_factory=dict)

    def suffered(self, handle: str, *results: str) -> int:
        return sum(result in results for result in self.hits.get(handle, ()))


class StrikeMarker(BaseModel, frozen=True):
    hex: Hex
    side: Side
    rating: int
    segment: Side
    """Whose strike phase removes it (9.5.3.2)."""
    nuclear: bool = False


class Watch(BaseModel):
    """The roll on which a side means to use the tactical advantage (27.2)."""

    roll: str
    totals: list[int]


class Attack(BaseModel):
    """A declared attack, with what the attacker has said of its course. None leaves it open."""

    target: Hex
    units: list[str]
    support: list[Pick] | None = None
    cover: list[Pick] | None = None
    losses: list[str] = Field(default_factory=list)
    advancers: list[str] | None = None
    shells: int | None = None


class Choice(NamedTuple):
    card: int
    played: bool
    """Face up, for its effect; otherwise it is discarded (20.4.2)."""


class Diplomacy(BaseModel):
    influence: dict[str, int] = Field(default_factory=dict)
    """Boxes from the middle, toward the US. A marker that is not here is where it started."""
    committed: dict[str, Side] = Field(default_factory=dict)

    aside: dict[Side, int] = Field(default_factory=dict)
    """The card that only its owner knows to be out of the game (20.6.1)."""
    sealed: dict[Side, Choice] = Field(default_factory=dict)
    shown: dict[Side, Choice] = Field(default_factory=dict)
    """Turned over, and not yet resolved."""
    played: dict[Side, list[int]] = Field(default_factory=dict)
    discarded: dict[Side, list[int]] = Field(default_factory=dict)
    spoiled: dict[Side, int] = Field(default_factory=dict)
    """The card that gave way to general mobilization, and can only be discarded (20.4.4.8)."""

    first: Side | None = None
    """Who went into Iran first, during the turn in which both do (20.4.4.7)."""
    us_in_iran: int | None = None
    """The turn on which a US unit first entered it (20.3.8)."""
    conflict: bool = False
    reacted: bool = False
    """NATO has had its moves before the war (20.5.1.1, 20.5.5.1)."""
    rebellions: int = 0
    provoked: dict[str, Side] = Field(default_factory=dict)
    """Factions that have been hit in this phase, and the side that each will join (20.3.3.4)."""


Weapon = Literal["artillery", "air", "missile"]


class Salvo(BaseModel):
    """Missiles that have been given a target in this phase (23.3.3)."""

    side: Side
    kind: Literal["logistics", "runways", "strike"]
    where: str
    count: int
    aims: list[str] = Field(default_factory=list)


class Nuclear(BaseModel):
    level: int = Field(default=0, ge=0, le=5)
    peak: int = Field(default=0, ge=0, le=5)
    past: list[int] = Field(default_factory=list)
    """The level during each war turn that is over."""
    restraining: list[Side] = Field(default_factory=list)
    halved: list[Side] = Field(default_factory=list)
    """Those that announced restraint last turn (23.2.1)."""
    used: dict[Side, dict[Weapon, int]] = Field(default_factory=dict)
    fired: list[Side] = Field(default_factory=list)
    """Those that have used any weapon in this war."""
    salvoes: list[Salvo] = Field(default_factory=list)
    devastated: dict[Hex, int] = Field(default_factory=dict)
    """With the turn at whose end each was hit."""

    # Each side knows only its own entry in these.
    sealed: dict[Side, dict[str, bool]] = Field(default_factory=dict)
    """Whether it will `restrain`, or `escalate`, at its next chance."""
    shells: dict[Side, dict[str, int]] = Field(default_factory=dict)
    cities: dict[Side, list[Hex]] = Field(default_factory=dict)


class State(state.State):
    units: Mapping[str, Unit]
    stage: int = 0
    """The row of the sequence of play."""

    newly_taken: dict[Hex, Side] = Field(default_factory=dict)
    """Who held, as this impulse began, each hex that has changed hands in it."""
    last_through: dict[Hex, Side] = Field(default_factory=dict)
    """In a country that may yet change sides, the hexes that a foreign unit was last in (8.2)."""
    opening_points: int = 0
    bonus: dict[str, int] = Field(default_factory=dict)
    """The Pact's victory points that are not for ground held, by cause."""

    clocks: dict[str, int] = Field(default_factory=dict)
    """The game turn on which each event happened: `war`, a side's mobilization, `alert`,
    `southern-districts`, or a nation's entry (20.5.4)."""
    early_attack: bool = False
    reacting: bool = False
    """NATO is making its moves before the war (15.9, 15.10)."""
    reserve: str = ""
    """The theatre to which the strategic reserve is committed (15.7)."""
    sortie: int | None = None
    """The war turn on which the Black Sea Fleet came out (13.4.2.2)."""
    norwegian_sea: Side | Literal["disputed"] = "west"

    weather: dict[str, str] = Field(default_factory=dict)
    superiority: dict[str, Side] = Field(default_factory=dict)
    craters: Tallies = Field(default_factory=dict)
    runway_kills: Tallies = Field(default_factory=dict)
    shortages: Tallies = Field(default_factory=dict)
    """Stacking points still to be put out of supply."""
    missions: list[Mission] = Field(default_factory=list)
    """Declared and not yet over. The first is the one being flown."""
    strikes: list[StrikeMarker] = Field(default_factory=list)
    plans: dict[Side, list[Request]] = Field(default_factory=dict)

    attacks: list[Attack] = Field(default_factory=list)
    battle: Attack | None = None

    lift_used: int = 0
    lift_lost: dict[Side, int] = Field(default_factory=dict)
    flown_to: list[Hex] = Field(default_factory=list)
    landing_craft: dict[str, int] = Field(default_factory=dict)
    """The Pact's amphibious capability used in this impulse, by naval zone group."""
    rearguards: list[Hex] = Field(default_factory=list)
    """Ports in which a unit must stay for the rest of the phase (13.2)."""

    chits: dict[str, int] = Field(default_factory=dict)
    joined: dict[str, int] = Field(default_factory=dict)
    """The turn on which each neutral entered the war."""
    sides: dict[str, Side] = Field(default_factory=dict)
    """The nations that are on another side than `nations.csv` gives."""
    contested: list[Hex] = Field(default_factory=list)
    """Hexes that hold both sides, until one has left (17.5.1, 20.3.3.5)."""
    revealed: list[str] = Field(default_factory=list)
    """The nations whose chits are face up though they have not joined the war."""
    invaded: list[str] = Field(default_factory=list)
    passage: list[str] = Field(default_factory=list)
    """The countries of which the Pact may use only the Arctic (16.2.1.1)."""
    aloof: list[str] = Field(default_factory=list)
    """The countries that defend themselves alone (16.3.3, 16.3.7)."""
    hosts: list[str] = Field(default_factory=list)
    """The neutrals that admit US units (16.3.6)."""
    invader: Side | None = None
    """The side that invaded Iran."""
    owes_attack: list[str] = Field(default_factory=list)
    partisans: dict[str, Side] = Field(default_factory=dict)
    """Whom they oppose in a region, such as `kurdistan` or `IR-kurdistan` (15.2.3)."""
    unnerved: dict[str, int] = Field(default_factory=dict)
    """By how much a nation's critical loss levels are lowered (20.3.7)."""
    morale: dict[str, Literal["shaken", "demoralized"]] = Field(default_factory=dict)
    surrendered: list[str] = Field(default_factory=list)

    diplomacy: Diplomacy = Field(default_factory=Diplomacy)
    nuclear: Nuclear = Field(default_factory=Nuclear)
    advantage_used: int = 0
    """The last turn on which the tactical advantage was."""
    watches: dict[Side, Watch] = Field(default_factory=dict)
