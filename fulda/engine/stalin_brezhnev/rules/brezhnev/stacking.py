"""Section 8: who may share a hex, or an attack."""

from collections.abc import Sequence

from fulda.engine.core.errors import Illegal
from fulda.engine.core.text import listed

from ...setup.brezhnev import PACT_COUNTRIES
from .game import BrezhnevGame

STACK_HALVES = 8
_GUARDS_COMPANY = frozenset({"8ga", "8ga-artillery", "gaa"})


class Stacking(BrezhnevGame):
    def overstack(self, handles: Sequence[str]) -> Illegal | None:
        if sum(2 if self.counters[handle].size == "XX" else 1 for handle in handles) > STACK_HALVES:
            return Illegal("A hex holds four divisions at most, smaller units counting half", "8.3")
        return self._kept_apart(handles, "stack")

    def cannot_join(self, handles: Sequence[str]) -> Illegal | None:
        return self._kept_apart(handles, "attack")

    def _kept_apart(self, handles: Sequence[str], act: str) -> Illegal | None:
        if len(handles) < 2:
            return None
        if self.nations(handles).issuperset(PACT_COUNTRIES):
            return Illegal(f"East German and Czechoslovak units never {act} together", "8.9")
        if self.guards_apart and any(self.has(handle, "8ga") for handle in handles):
            others = [h for h in handles if _GUARDS_COMPANY.isdisjoint(self.counters[h].traits)]
            if others:
                reason = f"8th Guards Army may not {act} with {listed(others)} before Turn 4"
                return Illegal(reason, "5.7")
        return None
