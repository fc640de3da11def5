"""Stalin's World War III, assembled: its chapters, its rule numbers, and what it adds to a turn."""

from collections.abc import Sequence
from typing import Any

from fulda.engine.core import steps
from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.view import Track

from ..air import airlift_offers
from ..cites import Cites
from ..differences import Action
from . import neutrals, phase_offers, victory
from .arrivals import second_formations
from .atomic import interrupts, strike_offers
from .combat import Combat
from .movement import Movement
from .supply import Supply


class StalinRules(Supply, Movement, Combat):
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
    interruptible = True

    def on_capture(self, at: Hex, side: Side) -> None:
        if side == "east":
            neutrals.violate(self, [at])
        if at in self.scenario.cities:
            self.state.fallen.append(at)
            # The staff plans a whole phase in a rehearsal, which must therefore stay open.
            if not self.rehearsing and (outcome := self.book(at).sudden_win(self)):
                victory.finish(self, outcome)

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

    def badges(self, handle: str) -> dict[str, str]:
        return {"DIS": "disrupted"} if handle in self.state.disrupted else {}

    def lead(self) -> int:
        """Points beyond those needed, on the Soviets' better map."""
        return max(book.score(self) - book.needed(self) for book in self.scenario.books)

    def tracks(self) -> list[Track]:
        return victory.tracks(self)
