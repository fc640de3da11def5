"""What a change to a game gives others to hear of.

Each piece goes to the transaction's listener as it happens, so whatever the listener posts shows
that moment, and is committed with the change or not at all.
"""

from collections.abc import Sequence
from typing import NamedTuple

from fulda.engine.core.events import PhaseReport
from fulda.engine.core.sides import Side
from fulda.engine.core.view import View

from ..people import Person
from .log import Notice
from .match import Match
from .record import Result


class Began(NamedTuple):
    match: Match
    view: View
    commitment: str
    """The log's sentence about the dice secret."""


class TurnBegan(NamedTuple):
    match: Match
    view: View


class PhasesEnded(NamedTuple):
    match: Match
    phases: Sequence[PhaseReport]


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


News = (
    Notice
    | Began
    | TurnBegan
    | PhasesEnded
    | HandedOff
    | TeammatesCalled
    | TeammatesFinished
    | Reminder
    | TimeUp
    | SeatOpened
    | Ended
)
