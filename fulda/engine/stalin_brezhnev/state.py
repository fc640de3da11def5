"""What changes in play."""

from collections.abc import Mapping
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import StoredStep
from fulda.engine.wargame import state as wargame


class March(BaseModel):
    """A unit's move in this phase, kept so that a split stack can go on."""

    model_config = ConfigDict(frozen=True)

    origin: Hex
    """Empty once its stack has been left and come back to."""
    spent: int
    supplied: bool
    paces: list[str]
    """The kinds of movement that its path so far allows; none once its move has ended."""


ENDED = March(origin="", spent=0, supplied=True, paces=[])
"""For a unit that has used its move in some other way."""


class Unit(wargame.Unit):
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


class State(wargame.State):
    units: Mapping[str, Unit]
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


class BrezhnevState(State):
    spetsnaz: int = 0
    jammed: dict[str, int] = Field(default_factory=dict)
    """Enemy electronic warfare points on each unit."""
    dictated: dict[Side, bool] = Field(default_factory=dict)
    """A side whose phase order the enemy chose, and whether it must fight first."""
    frankfurt_out_until: int | None = None
    """The last turn without US and Canadian supply, once Frankfurt has fallen."""


class FurtherSky(BaseModel):
    air_superiority: Side | None = None
    airlifts_left: int = 0


class StalinState(State):
    skies: dict[str, FurtherSky] = Field(default_factory=dict)
    """The air over each map but the first, which uses the shared fields."""
    navy: bool = False
    invaded: list[str] = Field(default_factory=list)
    """Neutral countries that have joined the war."""
    flooded: bool = False
    decided: list[str] = Field(default_factory=list)
    """Maps where the west has won, and play has stopped."""

    reserve: list[str] = Field(default_factory=list)
    """Soviet divisions held off the map at set-up."""
    swaps: int = 0
    mobilized: dict[str, int] = Field(default_factory=dict)
    """Second formations entered on each map."""
    dealt: dict[str, str] = Field(default_factory=dict)
    """For each untried unit that has fought, the counter whose strength it was dealt."""

    prestige: int = 0
    blasts: list[Hex] = Field(default_factory=list)
    bombs: dict[Side, int] = Field(default_factory=dict)
    """Atomic strikes in the whole game."""
    interrupting: bool = False
    """The west has struck since the last Soviet move or battle."""
    waived: bool = False
    """The waiting side has declined its live windows for the rest of this phase."""
    fallen: list[Hex] = Field(default_factory=list)
    """Cities taken in the action now being completed."""

    # The rest last for one game turn.
    strikes: dict[Side, int] = Field(default_factory=dict)
    disrupted: list[str] = Field(default_factory=list)
    tolls: dict[str, int] = Field(default_factory=dict)
    """What each unit paid to come onto the map, in half movement points."""
    drop_zones: list[Hex] = Field(default_factory=list)
    sailed: list[str] = Field(default_factory=list)
    convoys: list[str] = Field(default_factory=list)
    """Maps whose one sea move has been made."""
    fought: list[str] = Field(default_factory=list)
