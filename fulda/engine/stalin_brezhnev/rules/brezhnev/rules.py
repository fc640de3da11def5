"""Brezhnev's War, assembled: its chapters, its rule numbers, and what it adds to a turn."""

from collections.abc import Sequence
from typing import Any

from fulda.engine.core import steps
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.view import Track

from ..air import airlift_offers
from ..cites import Cites
from ..paradrops import PICK
from . import paradrops, victory
from .arrivals import TerritorialsArrive
from .combat import Combat
from .movement import Movement
from .stacking import Stacking
from .supply import Supply


class BrezhnevRules(Stacking, Supply, Movement, Combat):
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
    dictation = "7.7"

    def after_movement(self, side: Side) -> list[steps.Step[Any]]:
        return [TerritorialsArrive()] if side == "east" and self.state.turn == 1 else []

    def dictated_order(self, side: Side) -> bool | None:
        return self.state.dictated.get(side)

    def movement_offers(self, side: Side) -> list[Offer]:
        return [*paradrops.army_offer(self, side), *airlift_offers(self, side)]

    def more_offers(self, side: Side, picks: Sequence[str]) -> Offers | None:
        return paradrops.army_zones(self, side) if picks[0] == PICK else None

    def badges(self, handle: str) -> dict[str, str]:
        points = self.state.jammed.get(handle)
        return {f"EW{points}": f"jammed by {points} EW"} if points else {}

    def tracks(self) -> list[Track]:
        return victory.tracks(self)

    def lead(self) -> int:
        return victory.city_hexes(self)
