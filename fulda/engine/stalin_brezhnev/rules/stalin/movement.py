"""Sections 7 and 11: stacking and movement, as both books have them."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal

from ...setup.stalin import STACK_STEPS
from ..movement.pace import Pace
from . import neutrals, paces
from .game import StalinGame


class Movement(StalinGame):
    def overstack(self, handles: Sequence[str]) -> Illegal | None:
        """Nations may mix: Sandown 7.7."""
        if self.total_steps(handles) > STACK_STEPS:
            return Illegal("A hex holds ten steps at most", "7.3")
        return None

    def forbidden(self, handles: Sequence[str], at: Hex) -> Illegal | None:
        for handle in handles:
            if self.has(handle, "static") and self.units[handle].hex not in (at, None):
                return self._static(handle)
            if reason := neutrals.out_of_bounds(self, handle, at):
                return reason
        return None

    def _static(self, handle: str) -> Illegal:
        """Pincher 11.20; Sandown 2.10."""
        return Illegal(
            f"{handle} is static, and never moves", self.book(self.at(handle)).static_rule
        )

    def immobile(self, handle: str) -> Illegal | None:
        if self.has(handle, "static"):
            return self._static(handle)
        if self.units[handle].dropped:
            return Illegal(f"{handle} cannot move in the turn of its drop", "10.2")
        return self.out_of_action(handle)

    def paces(self, supplied: Mapping[str, bool]) -> list[Pace]:
        return paces.open_to(self, supplied)

    def delay(self, handle: str) -> int:
        return self.state.tolls.get(handle, 0)  # 10.3

    def no_pace(self, handles: Sequence[str], name: str) -> Illegal:
        if name != "column":
            return super().no_pace(handles, name)
        if not self.book(self.at(handles[0])).column_movement:
            return Illegal("This map has road movement in place of column movement", "11.16")
        reason = "Column movement is for units supplied overland, outside enemy zones and air"
        return Illegal(reason, "11.16")
