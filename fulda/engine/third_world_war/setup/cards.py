"""The cards and the influence track, read from their files."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from fulda.engine.core.datafiles import DataFiles, InPacks, Record, WordList, refuse
from fulda.engine.core.errors import DataError, Flaw
from fulda.engine.core.sides import SIDES, Side

from .charts import Source

LAST_BOX = 3
"""From the middle of the influence track. A marker that goes past it commits (20.4.2.2)."""
GOVERNMENT, ARMY, CENTRISTS, KURDS = "RG", "IR", "CE", "KU"
IRAN, IRAQ, SAUDI_ARABIA, TURKEY = "IR", "IQ", "SA", "TR"
SUPERPOWERS: dict[Side, str] = {"east": "SU", "west": "US"}
ADJECTIVES: dict[Side, str] = {"east": "Soviet", "west": "US"}
CAPITALS: dict[Side, str] = {"east": "the Soviet Union", "west": "the US"}

Effect = Literal["", "blank", "kurdistan", "intervention", "alert", "invasion", "mobilization"]
MILITARY: tuple[Effect, ...] = ("alert", "invasion", "mobilization")
"""Cards 9, 10 and 11."""

_SHIFT = re.compile(r"[A-Z]+[+-][0-9]")
_CONDITIONS = ("", "kurds", "crisis", "alert", "conflict")


def _checked(shifts: tuple[str, ...]) -> tuple[str, ...]:
    if not all(map(_SHIFT.fullmatch, shifts)):
        raise ValueError("write each shift like IQ-2 or IQ+1")
    return shifts


def by_marker(shifts: tuple[str, ...]) -> dict[str, int]:
    return {shift[:-2]: int(shift[-2:]) for shift in shifts}


Shifts = Annotated[WordList, InPacks.FREE, AfterValidator(_checked)]


class Card(Record):
    """A row of `cards.csv`."""

    side: Side
    number: int = Field(ge=1, le=99)
    name: str
    needs: str = ""
    """Its prerequisite: a condition, or a marker that must be committed to the side (20.4.3)."""
    effect: Effect = ""
    shifts: Shifts = ()
    """Boxes toward the US."""
    instead: Shifts = ()
    """The shifts with an asterisk, used if Iran's government is the enemy's (20.4.2.1)."""
    text: str
    source: Source
    printed: WordList = ()

    def __str__(self) -> str:
        return f"{self.name} ({self.number})"


class Marker(Record):
    """A row of `influence.csv`."""

    marker: str
    name: str
    kind: Literal["government", "army", "centrists", "faction", "nation", "client"]
    """A `nation` joins the side that it commits to; a `client` waits for its card (20.4.3.1)."""
    start: int | None = Field(default=None, ge=-LAST_BOX, le=LAST_BOX)
    """None for one that is not on the track."""
    source: Source
    printed: WordList = ()


class InvasionSequence(Record):
    """A row of `invasion-sequence.csv`: the parts of a turn in which both sides enter Iran."""

    first: Side
    parts: WordList
    source: Source


class DiplomacyCharts:
    def __init__(self, files: DataFiles) -> None:
        self.markers = {row.marker: row for row in files.rows("influence.csv", Marker)}
        cards = files.rows("cards.csv", Card)
        self.decks = {side: {c.number: c for c in cards if c.side == side} for side in SIDES}
        self.sequences = {
            row.first: row.parts for row in files.rows("invasion-sequence.csv", InvasionSequence)
        }
        self.factions = frozenset(c for c, row in self.markers.items() if row.kind == "faction")
        if sum(map(len, self.decks.values())) < len(cards):
            cause = "two cards of one side have the same number"
            raise DataError(Flaw(cause, "cards.csv", column="number"))
        if missing := {GOVERNMENT, ARMY, CENTRISTS, KURDS} - set(self.markers):
            cause = f"the row for {min(missing)} is missing"
            raise DataError(Flaw(cause, "influence.csv", min(missing)))
        for side in SIDES:
            if side not in self.sequences:
                cause = f"the row for {side} is missing"
                raise DataError(Flaw(cause, "invasion-sequence.csv", side))
            if absent := set(MILITARY) - {card.effect for card in self.decks[side].values()}:
                cause = f"{side} has no card with the effect {min(absent)}"
                raise DataError(Flaw(cause, "cards.csv", column="effect"))
        refuse(flaw for card in cards for flaw in self._flaws(card))

    def _flaws(self, card: Card) -> Iterator[Flaw]:
        for code in by_marker(card.shifts + card.instead):
            if code not in self.markers or self.markers[code].start is None:
                cause = f"{card} shifts {code}, which is not on the track"
                yield Flaw(cause, "cards.csv", str(card.number), "shifts")
        conditions = () if card.effect == "intervention" else _CONDITIONS
        if card.needs not in (*conditions, *self.markers):
            cause = f"{card} has the unknown prerequisite `{card.needs}`"
            yield Flaw(cause, "cards.csv", str(card.number), "needs", card.needs)

    @staticmethod
    def leaning(boxes: int) -> str:
        side: Side = "east" if boxes < 0 else "west"
        return f"{abs(boxes)} toward {CAPITALS[side]}" if boxes else "in the middle"

    def card(self, side: Side, effect: Effect) -> Card:
        return next(card for card in self.decks[side].values() if card.effect == effect)
