"""The Third World War, as the core sees it."""

import random
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from ..core import intent
from ..core.board import Hex
from ..core.datafiles import DataFiles
from ..core.orders import Order, Phrase
from ..core.sides import Side
from ..core.title import Advice, Forecast, Title
from ..core.view import Outcome, Table, View
from . import correction, displays, faults, sequence, supply, tables, views
from .air import dogfight, interception, plans, strikes, superiority, support, transfers
from .combat import advance, attackers, declaring, exchange, retreat
from .ground import movement, off_map
from .nations import arrivals, neutrals, victory
from .random_player import RandomPlayer
from .reading import WarGround
from .staff import chief
from .staging import WarStaging
from .state import WarState
from .transport import by_air, by_sea
from .war import War
from .world import World


class ThirdWorldWar(Title):
    id = "tww"
    name = "The Third World War"
    data = files(__package__) / "data"
    scenario_ids = ("tww-germany",)
    state_type = WarState
    game_type = War
    ground = WarGround()
    staging = WarStaging()
    orders = (
        neutrals.INVADE,
        superiority.AIR,
        strikes.LOGISTICS,
        strikes.RUNWAYS,
        *supply.VERBS,
        strikes.STRIKE,
        interception.INTERCEPT_WITH,
        dogfight.AIM,
        plans.PLAN,
        arrivals.PLACE,
        movement.MOVE,
        movement.SWAP,
        intent.HOLD,
        intent.WITHDRAW,
        off_map.EXIT,
        *by_air.VERBS,
        *by_sea.VERBS,
        declaring.ATTACK,
        declaring.RESOLVE,
        support.SUPPORT_WITH,
        support.COVER_WITH,
        exchange.LOSE,
        *retreat.VERBS,
        *advance.VERBS,
        transfers.TRANSFER,
    )
    topics = (
        superiority.SUPERIORITY,
        strikes.DEEP,
        supply.UNSUPPLY,
        supply.EMERGENCY,
        strikes.STRIKES,
        interception.INTERCEPT,
        dogfight.TARGET,
        arrivals.ARRIVALS,
        support.SUPPORT,
        support.DEFENCE,
        support.COVER,
        exchange.LOSSES,
        retreat.CITIES,
        retreat.RETREAT,
        advance.ADVANCING,
        sequence.RESERVE,
        transfers.TRANSFERS,
    )

    def load(self, files: DataFiles) -> World:
        return World(self, files)

    def begin(self, game: War) -> None:
        sequence.begin(game)

    def view(self, game: War, viewer: Side | None) -> View:
        return views.view(game, viewer)

    def conceal(self, game: War, side: Side) -> dict[str, Any]:
        return views.conceal(game, side)

    def holdings(self, game: War) -> list[str]:
        return views.holdings(game)

    def tables(self, scenario: World) -> Mapping[str, Table]:
        return tables.fixed(scenario)

    def displays(self, game: War, viewer: Side | None) -> Mapping[str, Table]:
        return displays.live(game, viewer)

    def forecast(self, game: War, order: Order) -> Forecast:
        describe = getattr(order, "forecast", None)
        return describe(game) if describe else Forecast()

    def odds(self, game: War, side: Side, words: Sequence[str]) -> Forecast:
        order = declaring.parse_attack(Phrase(game, side, list(words), "odds PLACE with UNITS"))
        declared = attackers.declared(game, order.attack.target)
        attack = declared if declared and not order.attack.units else order.joined(game)
        forecast = declaring.forecast(game, attack)
        who = f"{' '.join(attack.units)} against {game.board.describe(attack.target)}"
        return forecast._replace(text=f"{who}: {forecast.text}.")

    def adjudicate(self, game: War) -> Outcome:
        return victory.adjudicate(game)

    def faults(self, game: War) -> list[str]:
        return faults.faults(game)

    def correct(self, game: War, handle: str, at: Hex | None, strength: str) -> None:
        correction.correct(game, handle, at, strength)

    def advise(self, game: War, objective: Sequence[Hex]) -> Advice:
        return chief.advise(game, objective)

    def improvise(self, game: War, chance: random.Random) -> list[str]:
        return RandomPlayer(game, chance).orders()
