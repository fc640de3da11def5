"""The stored game."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from fulda.engine.core.sheets.undo import Trail
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.standing import OrderBook, Preset
from fulda.engine.core.title import Level
from fulda.store.documents import Extended

from ..durations import DAY, HOUR
from ..people import Channel, Person

Remedy = Literal["win", "seat", "computer"]
"""What can be done about a side whose time has run out."""
Stop = Literal["agreed", "moderator", "dispute", "open seat"]
"""Why a clock is not running."""


class ClockRules(BaseModel):
    kind: Literal["sitting", "bank", "none"] = "sitting"
    seconds: int = 72 * HOUR
    """The time for each sitting, or in each bank at the start."""
    increment: int = 0
    cap: int = 0
    on_expiry: Remedy | None = None
    """Applied with nobody claiming it."""
    vacation: int = 14 * DAY


class Terms(BaseModel):
    """What is fixed when a game is opened."""

    scenario: str
    data: str
    """The digest of its files."""
    pack: str = ""
    """The name that the files had in the server, if they are not the built-in ones."""
    options: list[str] = Field(default_factory=list)
    preset: Preset = "standard"
    clock: ClockRules = Field(default_factory=ClockRules)
    staff_allowed: bool = True
    event: str = ""
    """The tournament that it belongs to."""


class Timing(BaseModel):
    side: Side | None = None
    """Whose clock is running."""
    since: float = 0
    left: float = 0
    """As of `since`."""
    banks: dict[Side, float] = Field(default_factory=dict)
    away_until: dict[Side, float] = Field(default_factory=dict)
    vacation_used: dict[Side, float] = Field(default_factory=dict)
    stops: list[Stop] = Field(default_factory=list)
    reminded: float | None = None
    """How long before the deadline the last reminder was for."""
    expired: bool = False
    dispute_until: float = 0
    """When the open dispute stops holding the clock."""
    dispute_side: Side | None = None
    dispute_used: dict[Side, float] = Field(default_factory=dict)
    excused: list[Side] = Field(default_factory=list)
    """Sides whose seat a moderator has opened, so that it cannot be claimed."""


class Seat(BaseModel):
    player: int
    """An index into `Record.players`."""
    formations: list[str] = Field(default_factory=list)
    fronts: list[str] = Field(default_factory=list)
    theatre: str = ""
    """A sheet of the map, or `north HEX` or `south HEX`."""
    taken: bool = True
    """False until someone whom a moderator has seated acts in it. Until then they are not rated."""
    standing: OrderBook | None = None
    """Filed in the lobby, and kept here until the game starts."""


class Departure(BaseModel):
    """A seat given up or lost once the game had begun."""

    player: int
    side: Side
    liable: bool
    """They had taken the seat, and the side had played, so its defeat is theirs too."""


def _empty_seats() -> dict[Side, list[Seat]]:
    return {side: [] for side in SIDES}


class Plan(BaseModel):
    """One of the staff's suggestions."""

    reason: str
    summary: str
    text: str
    """Its sheet."""


class Draft(BaseModel):
    text: str = ""
    shelved: str = ""
    """The draft that this one displaced."""
    left_from: int | None = None
    """The turn of the sheet that this is the rest of. It lapses with that turn."""
    left_in: str = ""
    """The phase in which that sheet stopped."""
    plans: list[Plan] = Field(default_factory=list)
    planned_at: int = 0
    """The `Record.moment` for which the plans were made."""


class Proposal(BaseModel):
    kind: Literal["draw", "pause", "rollback", "rematch"]
    by: Side
    point: int = 0
    replaces: bool = False
    """It has displaced another, so an answer must name it."""


class Motion(BaseModel):
    """A ruling that waits for agreement, because its judge has a stake. People are indexes."""

    by: int
    manager: bool
    command: str
    what: str
    asked: list[int]
    agreed: list[int] = Field(default_factory=list)
    replaces: bool = False


class Point(BaseModel):
    """A stored earlier state that the game can be rolled back to."""

    number: int
    label: str
    opens_sitting: bool


class LogHead(BaseModel):
    entries: int = 0
    hash: str = ""
    segments: int = 0


class Result(BaseModel):
    winner: Side | Literal["draw"] | None
    how: Literal["played", "resigned", "agreed", "forfeit", "adjudicated", "aborted"]
    reason: str
    margin: int = 0
    turn: int = 0


class Record(Extended):
    id: str
    channel: Channel
    terms: Terms
    secret: str
    """The dice secret that a seed gives, until the game starts and its state holds one."""
    epoch: str = ""
    """The store's, when the secret in force was drawn."""
    players: list[Person] = Field(default_factory=list)
    """Everyone whom the game has named. The log holds only indexes, so a name can be erased."""
    seats: dict[Side, list[Seat]] = Field(default_factory=_empty_seats)
    """The senior commander first."""
    invited: dict[Side, list[Seat]] = Field(default_factory=_empty_seats)
    departures: list[Departure] = Field(default_factory=list)
    owner: int = 0
    """Whoever opened the lobby, or was left in it."""
    opened: float = 0
    judges: list[int] = Field(default_factory=list)
    """Who has ruled on the game alone, and so cannot take a seat in it."""
    forgotten: dict[str, int] = Field(default_factory=dict)
    """Until the game ends, the `mark` of each erased player, so that their stake lasts."""
    computer: list[Side] = Field(default_factory=list)
    computer_played: bool = False
    levels: dict[Side, Level] = Field(default_factory=dict)
    """Of the computer, or of the staff that is finishing a side's sitting."""
    state: str = ""
    """The engine's dumped state; empty in the lobby."""
    moment: int = 0
    """Counts public changes of state, so that a stale button is known."""
    trail: Trail = Field(default_factory=Trail)
    drafts: dict[str, Draft] = Field(default_factory=dict)
    """By side and player index."""
    turn: int = 0
    place: str = "Set-up"
    """The turn and phase, in words."""
    sitting: int = 0
    waiting: Side | None = None
    acted: bool = False
    """Whether this sitting has had an order yet."""
    spare_dones: list[int] = Field(default_factory=list)
    """A player for each `done` that was said for them since a person last gave an order."""
    auto: bool = False
    """The staff is finishing this sitting."""
    called: dict[int, str] = Field(default_factory=dict)
    """The last phase to which each player has been called."""
    finished: dict[int, str] = Field(default_factory=dict)
    """The last phase in which each teammate has said `done`."""
    attending: dict[int, str] = Field(default_factory=dict)
    """The front to which each player has narrowed their buttons."""
    timing: Timing = Field(default_factory=Timing)
    proposal: Proposal | None = None
    motion: Motion | None = None
    disputer: int | None = None
    points: list[Point] = Field(default_factory=list)
    frames: int = 0
    log: LogHead = Field(default_factory=LogHead)
    briefed: list[str] = Field(default_factory=list)
    """Who has seen their standing orders, by side and player index."""
    explained: list[str] = Field(default_factory=list)
    """Terms that a teaching game has explained."""
    result: Result | None = None
    debrief: Literal["", "asked", "ready"] = ""

    def people(self, side: Side) -> list[Person]:
        return [self.players[seat.player] for seat in self.seats[side]]

    def seat(self, side: Side, person: str) -> Seat | None:
        return next((s for s in self.seats[side] if self.players[s.player].id == person), None)

    def sides_of(self, person: str) -> list[Side]:
        return [side for side in SIDES if self.seat(side, person)]

    def acting_side(self, person: str) -> Side | None:
        """Someone on both sides acts for the side to move."""
        sides = self.sides_of(person)
        return self.waiting if self.waiting in sides else next(iter(sides), None)

    def index_of(self, person: str) -> int | None:
        return index_among(self.players, self.forgotten, self.id, person)

    def has_left(self, side: Side, player: int | None) -> bool:
        return any((each.side, each.player) == (side, player) for each in self.departures)

    def sides_ever(self, person: str) -> list[Side]:
        """In a game stored before departures were kept, a briefing shows who once sat where."""
        index = self.index_of(person)
        return [
            side
            for side in SIDES
            if self.seat(side, person)
            or self.has_left(side, index)
            or f"{side}:{index}" in self.briefed
        ]

    @property
    def lobby_owner(self) -> Person | None:
        lobby = self.players and not (self.state or self.result or self.terms.event)
        return self.players[self.owner] if lobby else None

    def played_on(self, side: Side) -> None:
        """To give an order is to turn down whatever waits for the side's answer."""
        if self.proposal and self.proposal.by != side:
            self.proposal = None
        if self.motion and any(seat.player in self.motion.asked for seat in self.seats[side]):
            self.motion = None

    @property
    def solitary(self) -> bool:
        """Against the computer or oneself, so that nobody is kept waiting."""
        return bool(self.computer) or self.seats["east"] == self.seats["west"]

    def level(self, side: Side) -> Level:
        """A game begun before there were levels keeps the opponent that it had."""
        return self.levels.get(side, "easy")

    def manned(self, side: Side) -> bool:
        return bool(self.seats[side]) or side in self.computer


def mark(contest: str, person: str) -> str:
    """Knows an erased person again in one game or event, without holding their id."""
    return hashlib.sha256(f"{contest} {person}".encode()).hexdigest()[:16]


def index_among(
    people: Sequence[Person], forgotten: dict[str, int], contest: str, person: str
) -> int | None:
    if (before := forgotten.get(mark(contest, person))) is not None:
        return before
    return next((index for index, known in enumerate(people) if known.id == person), None)


def game_key(game: str, part: str = "") -> str:
    return f"game:{game}:{part}" if part else f"game:{game}"
