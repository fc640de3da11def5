"""Stacking, supply, movement and combat, where Brezhnev's War has its own rules."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Modifier
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed
from fulda.engine.core.view import Track
from fulda.engine.wargame.derived import derived

from ...setup.brezhnev import PACT_COUNTRIES, WEST_GERMANY
from ...setup.charts import MP
from ...state import Attack
from .. import supply
from ..air import airlift_offers
from ..cites import Cites
from ..combat import odds
from ..differences import Adjustment
from ..movement.pace import Pace
from ..movement.routes import crowds
from ..paradrops import PICK
from . import paradrops, victory
from .arrivals import TerritorialsArrive, territorial_caveats
from .game import BrezhnevGame, halved_up
from .momentum import MomentumChance

STACK_HALVES = 8
HELIBORNE_LIMIT = 15
GERMAN_SOURCE_HEXES = 3
_GUARDS_COMPANY = frozenset({"8ga", "8ga-artillery", "gaa"})
_AMERICAN = ("US", "CA")


class BrezhnevRules(BrezhnevGame):
    cites = Cites(
        control="3.5",
        phase_order="5.3",
        prepared="5.6",
        air_placement="6.2",
        air_combat="6.5",
        oos_combat="10.9",
        aerial_supply="10.18",
        arrivals="11.1",
        movement="12.1",
        one_move="12.2",
        full_cost="12.3",
        split_stack="12.5",
        river_movement="12.13",
        sea="12.14",
        adjacency="13.1",
        one_attack="13.4",
        odds_limits="13.9",
        river_combat="13.15",
        city_combat="13.16",
        concentric="13.21",
        resolution="13.22",
        results="13.23",
        losses="13.24",
        advance="13.25",
        probe="13.27",
    )
    air_range = 2
    exchange = "EX"
    dictation = "7.7"
    support = ("spetsnaz",)
    concentric_shifts = MappingProxyType({0: 1 / 6, 1: 2 / 6, 2: 2 / 6, 3: 1 / 6})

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

    def supply_exception(self, handle: str, at: Hex) -> bool | None:
        nation = self.nation(handle)
        if self.state.turn <= 1:  # 5.5
            return True
        if nation in _AMERICAN and self.frankfurt_interim:  # 10.13
            return False
        always = (
            self.board.cells[at].country == nation  # 10.12
            or self.has(handle, "heliborne")  # 10.5
            or self.units[handle].dropped  # 11.4
            or (self.guards_apart and self.has(handle, "8ga"))  # 5.7
        )
        return always or None

    def sources(self, handle: str) -> frozenset[Hex]:
        """Each nation has only its own: 10.16."""
        nation, scenario = self.nation(handle), self.scenario
        if nation == WEST_GERMANY:  # 10.14
            return self._german_sources()
        frankfurt = scenario.outline.frankfurt
        standing = frankfurt in scenario.overland and self.state.frankfurt_out_until is None
        if nation in _AMERICAN and standing:  # 10.13
            return frozenset([frankfurt])
        return scenario.sources[nation]

    @derived
    def _german_sources(self) -> frozenset[Hex]:
        ours = self.cities("west")
        held = (ours.intersection(city.hexes) for city in self.scenario.german_cities)
        return frozenset[Hex]().union(*(city for city in held if len(city) >= GERMAN_SOURCE_HEXES))

    def on_capture(self, at: Hex, side: Side) -> None:
        state = self.state
        falls = at == self.scenario.outline.frankfurt and side == "east"
        if falls and state.frankfurt_out_until is None:
            die = self.roll()
            state.frankfurt_out_until = state.turn + halved_up(die)
            self.report(
                "frankfurt", "10.13", "west", at=at, die=die, until=state.frankfurt_out_until
            )

    def on_arrival(self, at: Hex) -> None:
        """7.5: jamming spreads through a new stack."""
        jammed, stack = self.state.jammed, self.stack(at)
        if points := max(jammed.get(handle, 0) for handle in stack):
            jammed.update(dict.fromkeys(stack, points))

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
        return self.roll() // 2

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

    def after_movement(self, side: Side) -> list[steps.Step[Any]]:
        return [TerritorialsArrive()] if side == "east" and self.state.turn == 1 else []

    def dictated_order(self, side: Side) -> bool | None:
        return self.state.dictated.get(side)

    def movement_offers(self, side: Side) -> list[Offer]:
        return [*paradrops.army_offer(self, side), *airlift_offers(self, side)]

    def more_offers(self, side: Side, picks: Sequence[str]) -> Offers | None:
        return paradrops.army_zones(self, side) if picks[0] == PICK else None

    def badges(self, handle: str) -> list[str]:
        return [f"EW{points}"] if (points := self.state.jammed.get(handle)) else []

    def tracks(self) -> list[Track]:
        return victory.tracks(self)

    def lead(self) -> int:
        return victory.city_hexes(self)
