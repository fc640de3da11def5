"""Section 12: where Brezhnev's War has its own rules of movement."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import enemy_of

from ...setup.charts import MP
from ..movement.pace import Pace
from ..movement.routes import crowds
from .game import BrezhnevGame, halved_up

HELIBORNE_LIMIT = 15


class Movement(BrezhnevGame):
    def immobile(self, handle: str) -> Illegal | None:
        if self.has(handle, "static"):
            return Illegal(f"{handle} is a territorial unit, and never moves", "11.11")
        if self.units[handle].dropped:
            return Illegal(f"{handle} cannot move in the turn of its drop", "11.4")
        return None

    def paces(self, supplied: Mapping[str, bool]) -> list[Pace]:
        handles = list(supplied)
        side, start = self.side_of(handles[0]), self.at(handles[0])
        zones, air = self.enemy_zones(side), self.under_air(enemy_of(side))
        heliborne = [handle for handle in handles if self.has(handle, "heliborne")]
        legs = self.scenario.ground_legs(all(self.has(handle, "mountain") for handle in handles))
        barred, friends = frozenset(self.enemy_hexes(side)), crowds(self, handles)
        allowance = self.allowance(supplied)
        paces = [Pace("regular", "12.1", allowance, legs, barred, zones, air, crowds=friends)]
        if start in air:  # 6.4
            return paces
        if heliborne == handles:
            limit = min(allowance, HELIBORNE_LIMIT * MP)
            return [
                Pace("heliborne", "12.19", limit, self.scenario.air_legs, air, flies=True),
                *paces,
            ]
        if all(supplied.values()) and not heliborne and start not in zones:
            barred = barred.union(zones, air, self.cities(enemy_of(side)))
            doubled = self.allowance(supplied, 2)
            paces.append(Pace("column", "12.21", doubled, legs, barred, crowds=friends))
        return paces

    def no_pace(self, handles: Sequence[str], name: str) -> Illegal:
        if name != "regular" and self.at(handles[0]) in self.under_air(
            enemy_of(self.side_of(handles[0]))
        ):
            return Illegal(f"There is no {name} movement under enemy air", "6.4")
        if name == "column":
            reason = "Column movement is for supplied units, not heliborne, outside enemy zones"
            return Illegal(reason, "12.21")
        return Illegal("Only heliborne units fly, and never as part of a move by ground", "12.19")

    def delay(self, handle: str) -> int:
        return MP * self.state.jammed.get(handle, 0)  # 7.5

    def river_cost(self) -> int:
        return halved_up(self.roll())

    def on_arrival(self, at: Hex) -> None:
        """7.5: jamming spreads through a new stack."""
        jammed, stack = self.state.jammed, self.stack(at)
        if points := max(jammed.get(handle, 0) for handle in stack):
            jammed.update(dict.fromkeys(stack, points))
