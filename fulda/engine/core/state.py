"""All that a game is, as plain data. The stored snapshot is the truth."""

from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict, Field

from .dice import Dice
from .events import Event
from .forces import Unit
from .sides import SIDES, Side
from .standing import Standing
from .steps import StoredStep
from .view import Mark, Outcome, Series


class State(BaseModel):
    model_config = ConfigDict(extra="forbid")

    dice: Dice
    options: list[str] = Field(default_factory=list)
    units: Mapping[str, Unit]
    steps: list[StoredStep] = Field(default_factory=list)
    """The last is the next to run."""
    turn: int = 0
    phase: str = "Set-up"
    phasing: Side | None = None
    """The side whose turn it is. Its questions are put to it, not to its standing orders."""
    sitting: Side | None = None
    """The side at the table."""
    sittings: int = 0
    standing: dict[Side, Standing] = Field(default_factory=lambda: {s: Standing() for s in SIDES})
    phase_events: list[Event] = Field(default_factory=list)
    """The public events of the phase so far."""
    recap: list[Mark] = Field(default_factory=list)
    """What happened between the last sitting of the side at the table and this one."""
    sitting_marks: list[Mark] = Field(default_factory=list)
    history: list[Series] = Field(default_factory=list)
    outcome: Outcome | None = None

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)
