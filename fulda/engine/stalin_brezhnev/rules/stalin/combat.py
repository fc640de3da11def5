"""Section 12: combat, as both books have it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any, Self

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Modifier
from fulda.engine.core.text import listed

from ...state import Attack
from .. import supply
from ..combat import odds
from ..differences import Adjustment
from . import bloodbath, neutrals, untried
from .game import StalinGame


class Combat(StalinGame):
    exchange = "BB"
    escalates = True
    concentric_shifts = MappingProxyType({1: 1.0})

    def at_war(self, target: Hex) -> Self:
        if target not in self.neutral_hexes:
            return self
        return self.supposing(invaded=[*self.state.invaded, self.country(target)])

    def cannot_attack(self, handle: str) -> Illegal | None:
        if handle in self.state.sailed:
            return Illegal(f"{handle} has moved by sea in this turn", "11.19")
        if self.has(handle, "artillery") and not supply.supplied(self, handle):
            return Illegal(f"{handle} is artillery out of supply, and cannot attack", "9.8")
        return self.out_of_action(handle)

    def off_limits(self, handle: str, target: Hex) -> Illegal | None:
        return neutrals.out_of_bounds(self, handle, target)

    def cannot_lead(self, handles: Sequence[str]) -> Illegal | None:
        if all(self.has(handle, "artillery") for handle in handles):
            return Illegal("Artillery never attacks alone", "12.25")
        if not any(self.factors(handle).attack for handle in handles):
            return Illegal("Those units have no attack strength", "12.1")
        return None

    def cannot_probe(self, handle: str) -> Illegal | None:
        enemy, around = (
            self.enemy_hexes(self.side_of(handle)),
            self.board.neighbours[self.at(handle)],
        )
        if not any(at in enemy and at not in self.neutral_hexes for at in around):
            return Illegal(f"{handle} must be next to an enemy unit to probe", "12.23")
        return None

    def cannot_retreat(self, handle: str) -> bool:
        return self.has(handle, "static") or handle in self.state.disrupted

    def adjustments(self, attack: Attack) -> list[Adjustment]:
        """12.25: the guns add no more than the other attackers, after all halving."""
        others = [handle for handle in attack.units if not self.has(handle, "artillery")]
        if len(others) == len(attack.units):
            return []
        escort = odds.attack_strength(self, attack.model_copy(update={"units": others}), [])
        excess = odds.attack_strength(self, attack, []) - 2 * escort
        reason = Modifier(f"{excess} artillery factors unused", "12.25")
        return [Adjustment(-excess, 0, reason)] if excess > 0 else []

    def shifts(self, attack: Attack) -> list[Modifier]:
        mixed = attack.side == "west" and len(self.nations(attack.units)) > 1
        disrupted = any(handle in self.state.disrupted for handle in self.stack(attack.target))
        applies = {
            Modifier("mixed nations", "12.24", -1): mixed,
            Modifier("disrupted", "13.6", 1): disrupted,
        }
        return [shift for shift, holds in applies.items() if holds] + untried.shifts(self, attack)

    def concentric_shift(self) -> int:
        return 1  # 12.18

    def caveats(self, attack: Attack) -> list[str]:
        unknown = list(filter(self.untried, [*attack.units, *self.stack(attack.target)]))
        found = [f"that takes the untried {listed(unknown)} to be average"] if unknown else []
        if attack.target in self.neutral_hexes:
            found.append(neutrals.INVASION)
        return found

    def _note_fighting(self, attack: Attack) -> None:
        """11.19: the phase forgets who attacked, and a sea move must not."""
        if attack.side == "west":
            self.state.fought = self.in_order({*self.state.fought, *attack.units})

    def open_battle(self, attack: Attack) -> None:
        self._note_fighting(attack)
        neutrals.violate(self, [attack.target])
        untried.reveal(self, attack)

    def after_advance(self, attack: Attack, handles: Sequence[str]) -> list[steps.Step[Any]]:
        self._note_fighting(attack)
        return []

    def after_exchange(self, attack: Attack) -> list[steps.Step[Any]]:
        return bloodbath.chance(attack)
