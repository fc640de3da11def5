"""What changes in every hex wargame: its units, and who holds each hex."""

from collections.abc import Mapping

from pydantic import ConfigDict, Field

from ..core import forces, state
from ..core.board import Hex
from ..core.sides import Side


class Unit(forces.Unit):
    """Frozen, so that copies of a position can share it. `Position.change` replaces it."""

    model_config = ConfigDict(frozen=True)


class State(state.State):
    """Only the `Position` changes these two."""

    units: Mapping[str, Unit]
    captured: Mapping[Hex, Side] = Field(default_factory=dict)
    """Hexes held by another side than their owner."""
