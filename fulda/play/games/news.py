"""What a change to a game gives others to hear of.

Each piece goes to the transaction's listener as it happens, so whatever the listener posts shows
that moment, and is committed with the change or not at all.
"""

from collections.abc import Sequence
from typing import NamedTuple

from fulda.engine.core.sides import Side
from fulda.engine.core.view import View

from ..debrief.findings import Debrief
from ..people import Person
from .log import Notice
from .match import Match
from .record import Result


class Began(NamedTuple):
    match: Match
    view: View
    commitment: str
    """The log's sentence about the dice secret."""


class DispatchDue(NamedTuple):
    """What `story.desk` holds must be told now. A call to the table takes it along unasked."""

    match: Match


class TurnEnded(NamedTuple):
    match: Match


class HandedOff(NamedTuple):
    match: Match
    side: Side
    people: Sequence[Person]


class TeammatesCalled(NamedTuple):
    match: Match
    people: Sequence[Person]


class TeammatesFinished(NamedTuple):
    match: Match
    side: Side


class Reminder(NamedTuple):
    match: Match
    person: Person


class TimeUp(NamedTuple):
    """The other side may claim a remedy."""

    match: Match
    side: Side
    text: str


class SeatOpened(NamedTuple):
    match: Match
    claimable: bool


class Ended(NamedTuple):
    match: Match
    result: Result
    view: View


class Debriefed(NamedTuple):
    match: Match
    debrief: Debrief


News = (
    Notice
    | Began
    | DispatchDue
    | TurnEnded
    | HandedOff
    | TeammatesCalled
    | TeammatesFinished
    | Reminder
    | TimeUp
    | SeatOpened
    | Ended
    | Debriefed
)
