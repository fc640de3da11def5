"""What changes in a nuclear war."""

from typing import Literal

from pydantic import BaseModel, Field

from ...core.board import Hex
from ...core.sides import Side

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
