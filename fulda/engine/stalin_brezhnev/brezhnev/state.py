"""What changes in Brezhnev's War beyond the shared system."""

from pydantic import Field

from ...core.sides import Side
from ..state import WarState
from ..war import War
from .theatre import BrezhnevTheatre


class BrezhnevState(WarState):
    spetsnaz: int = 0
    jammed: dict[str, int] = Field(default_factory=dict)
    """Enemy electronic warfare points on each unit."""
    dictated: dict[Side, bool] = Field(default_factory=dict)
    """A side whose phase order the enemy chose, and whether it must fight first."""
    frankfurt_out_until: int | None = None
    """The last turn without US and Canadian supply, once Frankfurt has fallen."""


class Front(War):
    """The game, as this title's steps and orders see it."""

    scenario: BrezhnevTheatre
    state: BrezhnevState

    @property
    def frankfurt_interim(self) -> bool:
        """10.13."""
        until = self.state.frankfurt_out_until
        return until is not None and self.state.turn <= until

    @property
    def guards_apart(self) -> bool:
        """5.7 holds through Turn 3."""
        return self.state.turn <= 3


def halved_up(die: int) -> int:
    return (die + 1) // 2
