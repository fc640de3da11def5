"""Section 13: where Brezhnev's War has its own rules of combat."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Modifier
from fulda.engine.core.text import listed

from ...setup.brezhnev import PACT_COUNTRIES
from ...state import Attack
from .. import supply
from ..combat import odds
from ..differences import Adjustment
from .arrivals import territorial_caveats
from .game import BrezhnevGame
from .momentum import MomentumChance


class Combat(BrezhnevGame):
    exchange = "EX"
    support = ("spetsnaz",)
    concentric_shifts = MappingProxyType({0: 1 / 6, 1: 2 / 6, 2: 2 / 6, 3: 1 / 6})

    def cannot_attack(self, handle: str) -> Illegal | None:
        if self.has(handle, "static"):
            return Illegal(f"{handle} is a territorial unit, and never attacks", "11.11")
        if self.units[handle].dropped:
            return Illegal(f"{handle} cannot attack in the turn of its drop", "11.4")
        if self.has(handle, "artillery") and not supply.supplied(self, handle):
            return Illegal(f"{handle} is artillery out of supply, and cannot attack", "10.9")
        return None

    def out_of_range(self, handle: str, target: Hex) -> Illegal | None:
        at, overland = self.at(handle), self.scenario.overland
        if not (self.has(handle, "artillery") and self.side_of(handle) == "east"):
            return super().out_of_range(handle, target)
        if self.board.distance(at, target) != 2:
            return Illegal(f"{handle} is more than two hexes from {target}", "13.20")
        if at in self.enemy_zones("east"):
            return Illegal(f"{handle} cannot fire at range from an enemy zone of control", "13.20")
        if not any(target in overland[between] for between in overland[at]):
            return Illegal(f"The sea lies between {handle} and {target}", "12.14")
        return None

    def halved_by_river(self, handle: str) -> bool:
        return not self.has(handle, "heliborne")  # 13.15

    def halved_out_of_supply(self, handle: str) -> bool:
        return not self.has(handle, "artillery")  # 10.9

    def adjustments(self, attack: Attack) -> list[Adjustment]:
        jammed, found = self.state.jammed, []
        if points := max(jammed.get(handle, 0) for handle in self.stack(attack.target)):
            found.append(Adjustment(points, 0, Modifier(f"jamming adds {points}", "7.5")))
        if any(handle in jammed for handle in attack.units):
            found.append(Adjustment(0, 1, Modifier("jamming adds 1 to the defence", "7.5")))
        return found

    def shifts(self, attack: Attack) -> list[Modifier]:
        toward_soviets = 1 if attack.side == "east" else -1
        nato = attack.units if attack.side == "west" else self.stack(attack.target)
        guards = sum(self.has(handle, "8ga") for handle in attack.units)
        applies = {
            Modifier("Turn 1", "5.5", toward_soviets): self.state.turn == 1,
            Modifier("8th Guards Army", "5.7", 1): self.guards_apart and guards == 4,
            Modifier("Spetsnaz", "13.19", 1): "spetsnaz" in attack.support,
            Modifier("mixed nations", "13.28", toward_soviets): len(self.nations(nato)) > 1,
        }
        return [shift for shift, holds in applies.items() if holds]

    def concentric_shift(self) -> int:
        return self.roll() // 2  # 13.21

    def missing_support(self, attack: Attack) -> Illegal | None:
        if "spetsnaz" in attack.support and (attack.side != "east" or not self.state.spetsnaz):
            return Illegal("You have no Spetsnaz marker", "13.19")
        return None

    def _doubtful(self, attack: Attack) -> list[str]:
        involved = self.in_order([*attack.units, *self.stack(attack.target)])
        return [handle for handle in involved if self.nation(handle) in PACT_COUNTRIES]

    def caveats(self, attack: Attack) -> list[str]:
        doubtful = self._doubtful(attack)
        loyalty = [f"that is if {listed(doubtful)} stay loyal (13.18)"] if doubtful else []
        return loyalty + territorial_caveats(self, attack.target)

    def reinforce(self, target: Hex) -> bool:
        """11.11."""
        brigades = self.pool("territorials") if self.state.turn == 1 else []
        city = any(target in each.hexes for each in self.scenario.german_cities)
        if coming := bool(brigades and city and self.control(target) == "west"):
            self.put(max(brigades, key=lambda handle: self.factors(handle).defence), target)
        return coming

    def open_battle(self, attack: Attack) -> None:
        if "spetsnaz" in attack.support:
            self.state.spetsnaz -= 1
            self.report("support", "13.19", "east", at=attack.target, left=self.state.spetsnaz)
        if attack.momentum:
            self.report("momentum", "13.26", attack.side, units=attack.units, at=attack.target)
        loyalty = self.scenario.outline.loyalty
        for handle in self._doubtful(attack):
            die = self.roll()
            modified = die + loyalty.modifiers.get(self.nation(handle), 0)
            at = self.at(handle)
            if modified < loyalty.disband_from:
                self.report("check", "13.18", "east", units=[handle], at=at, die=die)
            else:
                self.report(
                    "disband", "13.18", "east", units=[handle], lost=[handle], at=at, die=die
                )
                self.eliminate(handle)

    def converted(self, attack: Attack, result: str) -> Modifier | None:
        """13.20: a bombardment moves nobody and costs the guns nothing."""
        softened = {"DR": "NE", "AL1": "NE", "EX": "DL1"}
        if result in softened and not odds.adjacent(self, attack):
            return Modifier(softened[result], "13.20")
        return None

    def after_advance(self, attack: Attack, handles: Sequence[str]) -> list[steps.Step[Any]]:
        if attack.momentum or attack.stop:
            return []
        return [MomentumChance(side=attack.side, units=list(handles), then=attack.then)]
