"""Stacking, supply, movement and combat, as both books of Stalin's World War III have them."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Modifier
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed
from fulda.engine.core.view import Track

from ...setup.stalin import STACK_STEPS
from ...state import Attack
from .. import supply
from ..air import airlift_offers
from ..cites import Cites
from ..combat import odds
from ..differences import Action, Adjustment
from ..movement.pace import Pace
from . import bloodbath, neutrals, paces, phase_offers, untried, victory
from .arrivals import second_formations
from .atomic import interrupts, strike_offers
from .game import StalinGame


class StalinRules(StalinGame):
    cites = Cites(
        control="3.10",
        phase_order="5.3",
        prepared="5.6",
        air_placement="6.2",
        air_combat="6.6",
        oos_combat="9.8",
        aerial_supply="9.18",
        arrivals="10.1",
        movement="11.1",
        one_move="11.2",
        full_cost="11.3",
        split_stack="11.5",
        river_movement="11.12",
        sea="11.13",
        adjacency="12.1",
        one_attack="12.4",
        odds_limits="12.9",
        river_combat="12.15",
        city_combat="12.16",
        concentric="12.18",
        resolution="12.19",
        results="12.20",
        losses="12.21",
        advance="12.22",
        probe="12.23",
    )
    air_range = 1
    exchange = "BB"
    escalates = True
    interruptible = True
    concentric_shifts = MappingProxyType({1: 1.0})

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

    def at_war(self, target: Hex) -> Self:
        if target not in self.neutral_hexes:
            return self
        return self.supposing(invaded=[*self.state.invaded, self.country(target)])

    def supply_exception(self, handle: str, at: Hex) -> bool | None:
        counter = self.counters[handle]
        always = (
            self.state.turn <= 1  # 5.5
            or self.country(at) == counter.nation  # 9.14
            or at in self.book(at).coasts[counter.side]  # Pincher 9.20, Sandown 9.18, 9.19
            or "berlin" in counter.traits  # Pincher 9.19
            or self.units[handle].dropped  # 10.2
        )
        return always or None

    def sources(self, handle: str) -> frozenset[Hex]:
        return self.sources_at(handle, self.units[handle].hex or min(self.scenario.overland))

    def sources_at(self, handle: str, at: Hex) -> frozenset[Hex]:
        """Stalin 9.15; Pincher 9.17; Sandown 9.16."""
        book = self.book(at)
        return (
            book.soviet_sources
            if self.side_of(handle) == "east"
            else book.western_sources(self, at)
        )

    def holds_source(self, side: Side, at: Hex) -> bool:
        return self.book(at).holds_source(self, side, at)

    def on_capture(self, at: Hex, side: Side) -> None:
        if side == "east":
            neutrals.violate(self, [at])
        if at in self.scenario.cities:
            self.state.fallen.append(at)
            # The staff plans a whole phase in a rehearsal, which must therefore stay open.
            if not self.rehearsing and (outcome := self.book(at).sudden_win(self)):
                victory.finish(self, outcome)

    def _out_of_action(self, handle: str) -> Illegal | None:
        if handle in self.state.disrupted:
            return Illegal(f"{handle} is disrupted until the turn ends", "13.6")
        if not self.in_play(self.at(handle)):
            return Illegal("Play has stopped on that map", "4.9")
        return None

    def immobile(self, handle: str) -> Illegal | None:
        if self.has(handle, "static"):
            return self._static(handle)
        if self.units[handle].dropped:
            return Illegal(f"{handle} cannot move in the turn of its drop", "10.2")
        return self._out_of_action(handle)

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

    def cannot_attack(self, handle: str) -> Illegal | None:
        if handle in self.state.sailed:
            return Illegal(f"{handle} has moved by sea in this turn", "11.19")
        if self.has(handle, "artillery") and not supply.supplied(self, handle):
            return Illegal(f"{handle} is artillery out of supply, and cannot attack", "9.8")
        return self._out_of_action(handle)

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
        return 1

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

    def before_movement(self, side: Side) -> list[steps.Step[Any]]:
        return second_formations.chance(self) if side == "east" else []

    def after_action(self, side: Side, action: Action, *hexes: Hex) -> list[steps.Step[Any]]:
        return interrupts.lull(self, side, action, *hexes)

    def movement_offers(self, side: Side) -> list[Offer]:
        return phase_offers.opening(self, side)

    def combat_offers(self, side: Side) -> list[Offer]:
        return [*airlift_offers(self, side), *strike_offers.opening(self, side)]

    def more_offers(self, side: Side, picks: Sequence[str]) -> Offers | None:
        return phase_offers.following(self, side, picks)

    def badges(self, handle: str) -> list[str]:
        return ["DIS"] if handle in self.state.disrupted else []

    def lead(self) -> int:
        """Points beyond those needed, on the Soviets' better map."""
        return max(book.score(self) - book.needed(self) for book in self.scenario.books)

    def tracks(self) -> list[Track]:
        return victory.tracks(self)
