"""What happened, and under which rule."""

from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from .board import Hex
from .dice import Roll
from .sides import Side
from .view import Mark, View


class Modifier(NamedTuple):
    """One named term in a battle's sum."""

    name: str
    rule: str
    shift: int = 0
    """Columns to the right; 0 for a term that changed a strength instead."""

    def __str__(self) -> str:
        columns = f" {abs(self.shift)}{'R' if self.shift > 0 else 'L'}" if self.shift else ""
        return f"{self.name}{columns} ({self.rule})"


class Battle(BaseModel):
    sum: str
    """The whole working, from strengths to result."""
    result: str
    strengths: tuple[str, str] | None = None
    """The attack's and the defence's, in the game's own figures, such as `3½`."""
    odds: str | None = None
    """After every shift, where the strengths have a ratio."""
    modifiers: list[Modifier] = Field(default_factory=list)
    chances: dict[str, float] = Field(default_factory=dict)
    """What the last die could have given, to set luck against."""
    column: int | None = None
    row: int | None = None
    """The cell of the `combat` table, where one was read."""


class Event(BaseModel):
    """The facts of one thing that happened. `wording.tell` puts them into words."""

    model_config = ConfigDict(frozen=True)

    kind: str
    rule: str
    what: str = ""
    """Its name in the title's `events.toml`: the kind, and perhaps a dot and which sort."""
    text: str = ""
    """Its sentence, if it came with one or has been told."""
    turn: int
    phase: str
    side: Side | None = None
    units: list[str] = Field(default_factory=list)
    lost: list[str] = Field(default_factory=list)
    """The units that it eliminated."""
    at: Hex | None = None
    origin: Hex | None = None
    nation: str = ""
    count: int | None = None
    """Of the steps, points or hits that it is about."""
    details: dict[str, Any] = Field(default_factory=dict)
    """Further numbers, names and flags, as JSON. Never a phrase."""
    mark: Mark | None = None
    battle: Battle | None = None
    rolls: list[Roll] = Field(default_factory=list)
    secret: bool = False
    """Only `side` may see it until the game is over."""

    @property
    def rules(self) -> list[str]:
        terms = self.battle.modifiers if self.battle else []
        return [rule for rule in (self.rule, *(term.rule for term in terms)) if rule]


class PhaseReport(NamedTuple):
    """The public events of a phase that has ended, and the position that it left."""

    events: list[Event]
    view: View
