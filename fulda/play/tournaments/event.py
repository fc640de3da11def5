"""The stored tournament."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from fulda.store.documents import Document, Extended
from fulda.store.transaction import Transaction

from ..games.record import Motion, Terms, index_among
from ..people import Channel, Person, Workspace
from . import knockout, round_robin, standings, swiss
from .pairings import Pairing, Played

Format = Literal["swiss", "round-robin", "knockout"]
MAX_ENTRANTS: dict[Format, int] = {"swiss": 128, "round-robin": 32, "knockout": 128}
_USUAL_ROUNDS = {
    "swiss": swiss.usual_rounds,
    "round-robin": round_robin.usual_rounds,
    "knockout": knockout.usual_rounds,
}


class Entrant(BaseModel):
    members: list[int]
    """Indexes into `Event.people`, the captain first."""
    others: list[int] = Field(default_factory=list)
    """Members who have left, and substitutes. They keep their stake."""
    team: str = ""
    status: Literal["in", "absent", "withdrawn", "removed"] = "in"
    checked_in: bool = False


class Leg(BaseModel):
    """One game of a meeting. In the second, the meeting's second player is east."""

    channel: Channel | None = None
    game: str = ""
    opened: float = 0
    held: bool = False
    """It could not be opened when last tried."""
    replayed: bool = False
    warned: bool = False
    claim_until: float = 0
    """When a winner by forfeit who has not been seen loses the game too."""
    played: Played | None = None


class Meeting(Pairing):
    legs: list[Leg] = Field(default_factory=list)
    here: list[int] = Field(default_factory=list)
    """Entrants who have said that they are present."""

    def seated(self, leg: int) -> list[int]:
        """East, then west."""
        return self.players[::-1] if leg else self.players


class Round(BaseModel):
    meetings: list[Meeting]
    posted: bool = False
    extension: int = 0
    """Seconds added to its deadline."""


class Slot(NamedTuple):
    """Where a game is in the event, counting from 0."""

    round: int
    table: int
    leg: int = 0

    @property
    def label(self) -> str:
        return f"{self.round + 1}.{self.table + 1}"


class Note(BaseModel):
    time: float
    text: str
    """`{p0}` is the first of the event's people, and `{e0}` its first entrant."""


class Event(Extended):
    id: str
    name: str
    channel: Channel
    format: Format
    terms: Terms
    round_seconds: int
    """From a game's opening to its adjudication."""
    mirrored: bool = False
    team_size: int = 1
    swiss_rounds: int = 0
    """0 until the start, unless the organiser chose."""
    stage: Literal["sign-up", "check-in", "running", "finished", "cancelled"] = "sign-up"
    people: list[Person] = Field(default_factory=list)
    """Everyone whom the event has named. All else holds indexes, so a name can be erased."""
    organisers: list[int] = Field(default_factory=list)
    named_by: dict[int, list[int]] = Field(default_factory=dict)
    """To whom each organiser owes the office, at first hand or not."""
    judges: list[int] = Field(default_factory=list)
    """Who has ruled alone since the start, and so cannot enter."""
    forgotten: dict[str, int] = Field(default_factory=dict)
    """Until the event ends, the `mark` of each erased person, so that their stake lasts."""
    motion: Motion | None = None
    entrants: list[Entrant] = Field(default_factory=list)
    """In order of seed, from the start."""
    starters: int = 0
    rounds: list[Round] = Field(default_factory=list)
    log: list[Note] = Field(default_factory=list)

    @property
    def begun(self) -> bool:
        return bool(self.starters)

    @property
    def over(self) -> bool:
        return self.stage in ("finished", "cancelled")

    @property
    def pairings(self) -> list[list[Meeting]]:
        return [each.meetings for each in self.rounds]

    @property
    def active(self) -> list[int]:
        return [number for number, each in enumerate(self.entrants) if each.status == "in"]

    @property
    def organiser_ids(self) -> list[str]:
        return [self.people[index].id for index in self.organisers]

    def rounds_for(self, entrants: int) -> int:
        return self.swiss_rounds or _USUAL_ROUNDS[self.format](entrants)

    @property
    def planned_rounds(self) -> int:
        return max(self.rounds_for(len(self.entrants)), len(self.rounds))

    def members(self, entrant: int) -> list[Person]:
        return [self.people[index] for index in self.entrants[entrant].members]

    def name_of(self, entrant: int) -> str:
        return self.entrants[entrant].team or self.members(entrant)[0].name

    def entrant_of(self, person: str) -> int | None:
        numbers = range(len(self.entrants))
        return next((n for n in numbers if any(p.id == person for p in self.members(n))), None)

    def index_of(self, person: str) -> int | None:
        return index_among(self.people, self.forgotten, self.id, person)

    def seated_in(self, game: str) -> list[int]:
        """The entrants on its east and west sides."""
        return next(
            meeting.seated(number)
            for meetings in self.pairings[::-1]
            for meeting in meetings
            for number, leg in enumerate(meeting.legs)
            if leg.game == game
        )

    def close(self, stage: Literal["finished", "cancelled"]) -> None:
        self.stage, self.motion, self.forgotten = stage, None, {}

    def meeting(self, slot: Slot) -> Meeting:
        return self.rounds[slot.round].meetings[slot.table]

    def undecided(self) -> Iterator[tuple[Slot, Meeting]]:
        """Only the latest round can have any."""
        for table, meeting in enumerate(self.rounds[-1].meetings if self.rounds else ()):
            if meeting.points is None and not self.over:
                yield Slot(len(self.rounds) - 1, table), meeting

    def awaited(self) -> Iterator[tuple[Slot, Leg]]:
        """The games whose results are still wanted."""
        for slot, meeting in self.undecided():
            for number, leg in enumerate(meeting.legs):
                if not leg.played:
                    yield slot._replace(leg=number), leg

    def table(self) -> list[standings.Standing]:
        rows = standings.rank(len(self.entrants), self.pairings, self.format == "swiss")
        if self.format == "knockout":
            # Whoever went further stands higher, even by way of a draw.
            wins = Counter(knockout.winner(tie) for ties in self.pairings for tie in ties)
            rows.sort(key=lambda row: -wins[row.entrant])
        return rows

    @property
    def champion(self) -> int | None:
        if self.stage != "finished" or not self.rounds:
            return None
        if self.format == "knockout":
            return knockout.winner(self.rounds[-1].meetings[0])
        active = self.active
        return next((row.entrant for row in self.table() if row.entrant in active), None)


class Venue(Document):
    event: str
    """The channel's event, or its last one."""


class Entries(Document):
    events: list[str] = Field(default_factory=list)
    """Those of one server that hold a person's name, so that it can be erased."""


def event_key(event: str) -> str:
    return f"event:{event}"


def venue_key(channel: Channel) -> str:
    return f"venue:{channel.key}"


def entries_key(workspace: Workspace, person: str) -> str:
    return f"entries:{workspace.key}:{person}"


def organisers(tx: Transaction, terms: Terms) -> list[str]:
    """The ids of those who run the event that a game belongs to, if it belongs to one."""
    event = tx.peek(Event, event_key(terms.event)) if terms.event else None
    return event.organiser_ids if event else []
