"""The Doomsday Project, as the core sees it."""

import random
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from ..core.board import Hex
from ..core.datafiles import DataFiles
from ..core.legend import Divide, Legend
from ..core.orders import Order, Phrase
from ..core.sides import Side
from ..core.text import Line
from ..core.title import Advice, Forecast, Title
from ..core.view import Outcome, Shading, Table, View
from . import (
    correction,
    displays,
    faults,
    juniors,
    questions,
    reading,
    secrets,
    sequence,
    tables,
    topics,
    views,
)
from .air import allocation, missiles
from .combat import advance, assault, losses, odds, overrun, support
from .command import activation, displacement, headquarters, implied, plans, reserves
from .game import Doomsday, refuse
from .logistics import detachments, purchases, replacements
from .movement import moves, segments
from .politics import commanders, victory
from .random_player import RandomPlayer
from .staff import chief
from .staging import DoomsdayStaging
from .state import DoomsdayState
from .world import World


class DoomsdayProject(Title[Any, Any]):
    id = "doomsday"
    name = "The Doomsday Project"
    data = files(__package__) / "data"
    scenario_ids = (
        "doomsday-campaign",
        "doomsday-berlin",
        "doomsday-northag",
        "doomsday-fulda",
        "doomsday-bavaria",
    )
    legend = Legend(
        drawn_as={"pomcus": "depot"},
        names={"depot": "POMCUS"},
        divides=(Divide("sector line", {"centag": "CENTAG", "northag": "NORTHAG"}),),
    )
    state_type = DoomsdayState
    game_type = Doomsday
    ground = reading.DoomsdayGround()
    staging = DoomsdayStaging()
    orders = (
        activation.ACTIVATE,
        headquarters.MOVE,
        moves.DEPLOY,
        assault.ATTACK,
        overrun.OVERRUN,
        activation.ADVANCE,
        activation.HOLD,
        activation.WITHDRAW,
        moves.BONUS,
        activation.RESOLVE,
        moves.EXPLOIT,
        headquarters.REFRESH,
        segments.NEXT,
        detachments.DETACH,
        replacements.REFIT,
        detachments.LAND,
        displacement.DISPLACE,
        plans.PLAN,
        allocation.FLY,
        missiles.MISSILE,
        purchases.BUY,
        replacements.REBUILD,
        replacements.TRANSFER,
        commanders.RELIEVE,
        reserves.RESERVE,
        support.COMMIT,
        losses.LOSE,
        advance.OCCUPY,
        questions.CHOOSE,
    )
    topics = topics.ALL

    def load(self, files: DataFiles) -> World:
        return World(self, files)

    def begin(self, game: Doomsday) -> None:
        sequence.begin(game)

    def view(self, game: Doomsday, viewer: Side | None) -> View:
        return views.view(game, viewer)

    def conceal(self, game: Doomsday, side: Side) -> dict[str, Any]:
        return secrets.conceal(game, side)

    def holdings(self, game: Doomsday) -> list[str]:
        return views.holdings(game)

    def taken_for_granted(
        self, game: Doomsday, order: Order, lines: Sequence[Line], trusted: bool
    ) -> list[str] | None:
        refuse(juniors.trespass(game, order))
        return implied.taken_for_granted(game, order, lines, trusted)

    def rounding_off(self, game: Doomsday) -> str:
        return implied.rounding_off(game)

    def terrain_name(self, game: Doomsday, at: Hex) -> str:
        return " and ".join(game.scenario.terrains(at))

    def command_range(self, game: Doomsday, handles: Sequence[str]) -> list[Shading]:
        return reading.command_range(game, handles)

    def tables(self, scenario: World) -> Mapping[str, Table]:
        return tables.fixed(scenario)

    def displays(self, game: Doomsday, viewer: Side | None) -> Mapping[str, Table]:
        return displays.live(game, viewer)

    def forecast(self, game: Doomsday, order: Order) -> Forecast:
        describe = getattr(order, "forecast", None)
        return describe(game) if describe else Forecast()

    def odds(self, game: Doomsday, side: Side, words: Sequence[str]) -> Forecast:
        return odds.odds(game, Phrase(game, side, list(words), "odds PLACE with UNITS"))

    def adjudicate(self, game: Doomsday) -> Outcome:
        return victory.adjudicate(game)

    def faults(self, game: Doomsday) -> list[str]:
        return faults.faults(game)

    def correct(self, game: Doomsday, handle: str, at: Hex | None, strength: str) -> None:
        correction.correct(game, handle, at, strength)

    def advise(self, game: Doomsday, objective: Sequence[Hex]) -> Advice:
        return chief.advise(game, objective)

    def improvise(self, game: Doomsday, chance: random.Random) -> list[str]:
        return RandomPlayer(game, chance).orders()
