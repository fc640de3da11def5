"""Stacking, supply, movement and combat, as both books of Stalin's World War III have them."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from ...core.board import Hex
from ...core.errors import Illegal
from ...core.events import Modifier
from ...core.sides import Side
from ...core.steps import Offer, Offers, Step
from ...core.text import listed
from .. import odds, supply
from ..air import airlift_offers
from ..routes import Pace
from ..rules import Action, Adjustment, Cites, Rules
from ..state import Attack
from . import (
    bloodbath,
    interrupts,
    neutrals,
    paces,
    phase_offers,
    second_formations,
    strike_offers,
    untried,
    victory,
)
from .state import StalinWar
from .theatre import STACK_STEPS


class StalinRules(Rules):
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

    def overstack(self, game: StalinWar, handles: Sequence[str]) -> Illegal | None:
        if game.total_steps(handles) > STACK_STEPS:
            return Illegal("A hex holds ten steps at most", "7.3")
        return None

    def forbidden(self, game: StalinWar, handles: Sequence[str], at: Hex) -> Illegal | None:
        for handle in handles:
            if game.has(handle, "static") and game.units[handle].hex not in (at, None):
                return self._static(game, handle)
            if reason := neutrals.out_of_bounds(game, handle, at):
                return reason
        return None

    def _static(self, game: StalinWar, handle: str) -> Illegal:
        return Illegal(
            f"{handle} is static, and never moves", game.book(game.at(handle)).static_rule
        )

    def neutral_ground(self, game: StalinWar) -> Collection[Hex]:
        return game.neutral_hexes

    def at_war(self, game: StalinWar, target: Hex) -> StalinWar:
        if target not in game.neutral_hexes:
            return game
        return game.supposing(invaded=[*game.state.invaded, game.country(target)])

    def supply_exception(self, game: StalinWar, handle: str, at: Hex) -> bool | None:
        counter = game.counters[handle]
        always = (
            game.state.turn <= 1  # 5.5
            or game.country(at) == counter.nation  # 9.14
            or at in game.book(at).coasts[counter.side]  # Pincher 9.20, Sandown 9.18, 9.19
            or "berlin" in counter.traits  # Pincher 9.19
            or game.units[handle].dropped  # 10.2
        )
        return always or None

    def sources(self, game: StalinWar, handle: str) -> frozenset[Hex]:
        return self.sources_at(game, handle, game.units[handle].hex or min(game.scenario.overland))

    def sources_at(self, game: StalinWar, handle: str, at: Hex) -> frozenset[Hex]:
        book = game.book(at)
        return (
            book.soviet_sources
            if game.side_of(handle) == "east"
            else book.western_sources(game, at)
        )

    def holds_source(self, game: StalinWar, side: Side, at: Hex) -> bool:
        return game.book(at).holds_source(game, side, at)

    def on_capture(self, game: StalinWar, at: Hex, side: Side) -> None:
        if side == "east":
            neutrals.violate(game, [at])
        if at in game.scenario.cities:
            game.state.fallen.append(at)
            # The staff plans a whole phase in a rehearsal, which must therefore stay open.
            if not game.rehearsing and (outcome := game.book(at).sudden_win(game)):
                victory.finish(game, outcome)

    def _out_of_action(self, game: StalinWar, handle: str) -> Illegal | None:
        if handle in game.state.disrupted:
            return Illegal(f"{handle} is disrupted until the turn ends", "13.6")
        if not game.in_play(game.at(handle)):
            return Illegal("Play has stopped on that map", "4.9")
        return None

    def immobile(self, game: StalinWar, handle: str) -> Illegal | None:
        if game.has(handle, "static"):
            return self._static(game, handle)
        if game.units[handle].dropped:
            return Illegal(f"{handle} cannot move in the turn of its drop", "10.2")
        return self._out_of_action(game, handle)

    def paces(self, game: StalinWar, supplied: Mapping[str, bool]) -> list[Pace]:
        return paces.open_to(game, supplied)

    def no_pace(self, game: StalinWar, handles: Sequence[str], name: str) -> Illegal:
        if name != "column":
            return super().no_pace(game, handles, name)
        if not game.book(game.at(handles[0])).column_movement:
            return Illegal("This map has road movement in place of column movement", "11.16")
        reason = "Column movement is for units supplied overland, outside enemy zones and air"
        return Illegal(reason, "11.16")

    def cannot_attack(self, game: StalinWar, handle: str) -> Illegal | None:
        if handle in game.state.sailed:
            return Illegal(f"{handle} has moved by sea in this turn", "11.19")
        if game.has(handle, "artillery") and not supply.supplied(game, handle):
            return Illegal(f"{handle} is artillery out of supply, and cannot attack", "9.8")
        return self._out_of_action(game, handle)

    def off_limits(self, game: StalinWar, handle: str, target: Hex) -> Illegal | None:
        return neutrals.out_of_bounds(game, handle, target)

    def cannot_lead(self, game: StalinWar, handles: Sequence[str]) -> Illegal | None:
        if all(game.has(handle, "artillery") for handle in handles):
            return Illegal("Artillery never attacks alone", "12.25")
        if not any(game.factors(handle).attack for handle in handles):
            return Illegal("Those units have no attack strength", "12.1")
        return None

    def cannot_probe(self, game: StalinWar, handle: str) -> Illegal | None:
        enemy, around = (
            game.enemy_hexes(game.side_of(handle)),
            game.board.neighbours[game.at(handle)],
        )
        if not any(at in enemy and at not in game.neutral_hexes for at in around):
            return Illegal(f"{handle} must be next to an enemy unit to probe", "12.23")
        return None

    def cannot_retreat(self, game: StalinWar, handle: str) -> bool:
        return game.has(handle, "static") or handle in game.state.disrupted

    def adjustments(self, game: StalinWar, attack: Attack) -> list[Adjustment]:
        """12.25: the guns add no more than the other attackers, after all halving."""
        others = [handle for handle in attack.units if not game.has(handle, "artillery")]
        if len(others) == len(attack.units):
            return []
        escort = odds.attack_strength(game, attack.model_copy(update={"units": others}), [])
        excess = odds.attack_strength(game, attack, []) - 2 * escort
        reason = Modifier(f"{excess} artillery factors unused", "12.25")
        return [Adjustment(-excess, 0, reason)] if excess > 0 else []

    def shifts(self, game: StalinWar, attack: Attack) -> list[Modifier]:
        mixed = attack.side == "west" and len(game.nations(attack.units)) > 1
        disrupted = any(handle in game.state.disrupted for handle in game.stack(attack.target))
        applies = {
            Modifier("mixed nations", "12.24", -1): mixed,
            Modifier("disrupted", "13.6", 1): disrupted,
        }
        return [shift for shift, holds in applies.items() if holds] + untried.shifts(game, attack)

    def concentric_shift(self, game: StalinWar) -> int:
        return 1

    def caveats(self, game: StalinWar, attack: Attack) -> list[str]:
        unknown = list(filter(game.untried, [*attack.units, *game.stack(attack.target)]))
        found = [f"that takes the untried {listed(unknown)} to be average"] if unknown else []
        return found + ["this invades a neutral country (3.2)"] * (
            attack.target in game.neutral_hexes
        )

    def _note_fighting(self, game: StalinWar, attack: Attack) -> None:
        """11.19: the phase forgets who attacked, and a sea move must not."""
        if attack.side == "west":
            game.state.fought = game.in_order({*game.state.fought, *attack.units})

    def open_battle(self, game: StalinWar, attack: Attack) -> None:
        self._note_fighting(game, attack)
        neutrals.violate(game, [attack.target])
        untried.reveal(game, attack)

    def after_advance(self, game: StalinWar, attack: Attack, handles: Sequence[str]) -> list[Step]:
        self._note_fighting(game, attack)
        return []

    def after_exchange(self, game: StalinWar, attack: Attack) -> list[Step]:
        return bloodbath.chance(attack)

    def before_movement(self, game: StalinWar, side: Side) -> list[Step]:
        return second_formations.chance(game) if side == "east" else []

    def after_action(self, game: StalinWar, side: Side, action: Action, *hexes: Hex) -> list[Step]:
        return interrupts.lull(game, side, action, *hexes)

    def movement_offers(self, game: StalinWar, side: Side) -> list[Offer]:
        return phase_offers.opening(game, side)

    def combat_offers(self, game: StalinWar, side: Side) -> list[Offer]:
        return [*airlift_offers(game, side), *strike_offers.opening(game, side)]

    def more_offers(self, game: StalinWar, side: Side, picks: Sequence[str]) -> Offers | None:
        return phase_offers.following(game, side, picks)

    def badges(self, game: StalinWar, handle: str) -> list[str]:
        return ["DIS"] * (handle in game.state.disrupted)
