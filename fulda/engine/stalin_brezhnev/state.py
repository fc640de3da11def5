"""What changes in play."""

from typing import Literal, Protocol

from pydantic import BaseModel, Field

from ..core import forces
from ..core.board import Hex
from ..core.sides import Side
from ..core.state import State
from ..core.steps import StoredStep


class March(BaseModel):
    """A unit's move in this phase, kept so that a split stack can go on."""

    origin: Hex
    """Empty once its stack has been left and come back to."""
    spent: int
    supplied: bool
    paces: list[str]
    """The kinds of movement that its path so far allows; none once its move has ended."""


class Unit(forces.Unit):
    reduced: bool = False
    march: March | None = None
    mixed: bool = False
    """Began this movement phase stacked with another nation."""
    attacked: bool = False
    defended: bool = False
    dropped: bool = False
    """Landed by parachute this turn."""


class Attack(BaseModel):
    """A declared attack or probe, with the choices that its order made in advance."""

    side: Side
    target: Hex
    units: list[str]
    support: list[str] = Field(default_factory=list)
    losses: list[str] = Field(default_factory=list)
    advance: Literal["open", "yes", "no"] = "open"
    advancers: list[str] = Field(default_factory=list)
    then: Hex | None = None
    stop: bool = False
    momentum: bool = False
    escalate: int | None = None
    """How many more steps it will pay to press a bloodbath; none leaves that open."""
    hollow: list[Side] = Field(default_factory=list)
    """Sides whose untried units proved to have no strength."""


class Sky(Protocol):
    """Who has the air over one map."""

    air_superiority: Side | None
    airlifts_left: int


class WarState(State):
    units: dict[str, Unit]
    captured: dict[Hex, Side] = Field(default_factory=dict)
    """Hexes whose control differs from the start."""
    fight_first: bool = False
    marching: Hex | None = None
    """Where the stack now moving began the phase."""
    halted: list[str] = Field(default_factory=list)
    """Its units that have moved, while the enemy's chance to react waits for the move to end."""
    air_superiority: Side | None = None
    air_markers: list[Hex] = Field(default_factory=list)
    airlifts: list[Hex] = Field(default_factory=list)
    airlifts_left: int = 0
    rearrangeable: list[StoredStep] = Field(default_factory=list)
    """Placements that a standing order made, which their owner may still change."""
