"""The Third World War, as the core sees it."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.resources import files
from typing import Any

import tomli_w

from ..core import intent
from ..core.board import Hex
from ..core.datafiles import DataFiles
from ..core.legend import Divide, Legend
from ..core.orders import Order, Phrase, Verb
from ..core.sides import Side
from ..core.standing import Topic
from ..core.title import Advice, Forecast, Title
from ..core.view import Outcome, Table, View
from . import (
    advantage,
    correction,
    displays,
    faults,
    joining,
    sequence,
    shortfall,
    supply,
    tables,
    views,
)
from .air import dogfight, interception, plans, strikes, superiority, support, transfers
from .combat import advance, attackers, declaring, exchange, retreat
from .diplomacy import choosing, mobilization
from .ground import movement, off_map, regrouping, reorganizing
from .nations import arrivals, expeditions, invasions, oman, reserve, victory
from .nuclear import arsenal, artillery, escalation, missiles, strategic
from .random_player import RandomPlayer
from .reading import WarGround
from .staff import chief
from .staging import WarStaging
from .state import WarState
from .transport import by_air, by_sea
from .war import War
from .world import World


def _unused(world: World) -> set[str]:
    """The verbs and topics of rules that the scenario does not have."""
    effects = {chit.effect for chits in world.outline.chits.values() for chit in chits}
    entries = {unit.entry for unit in world.ground.values()}
    nuclear = arsenal.OPTION in world.options
    needs = {
        "commit": world.outline.reserve == "choice",
        "send expedition": "expedition" in effects,
        "reveal oman": "bases" in effects,
        "split rebuild": "breakdown" in entries,
        "mountain": "alternate" in entries,
        "card discard mobilize": bool(world.diplomacy),
        "early": bool(world.diplomacy and world.europe),
        "shell missile artillery regroup": nuclear,
        "restrain escalate restraint escalation": nuclear and world.nuclear.announcements,
        "devastate": nuclear and bool(world.nuclear.cities),
        "reroll advantage": advantage.OPTION in world.options,
    }
    return {word for words, used in needs.items() if not used for word in words.split()}


def _grouped(group: str, *topics: Topic) -> list[Topic]:
    return [replace(topic, group=group) for topic in topics]


_THEATRES = {
    f"theatre-{key}": key.replace("-", " ").upper()
    for key in ("balkan", "northern", "persian-gulf", "southwestern", "western", "western-asia")
}


class ThirdWorldWar(Title[Any, Any]):
    id = "tww"
    name = "The Third World War"
    data = files(__package__) / "data"
    scenario_ids = (
        "tww-germany",
        "tww-south",
        "tww-balkan",
        "tww-arctic",
        "tww-germany-south",
        "tww-germany-arctic",
        "tww-europe",
        "tww-gulf",
        "tww-combined",
    )
    legend = Legend(
        divides=(
            Divide("theatre boundary", _THEATRES),
            Divide("Arctic line", {"arctic": "ARCTIC"}, natural=True),
        )
    )
    state_type = WarState
    game_type = War
    ground = WarGround()
    staging = WarStaging()
    orders = (
        *choosing.VERBS,
        *mobilization.VERBS,
        invasions.INVADE,
        reserve.COMMIT,
        expeditions.SEND,
        oman.REVEAL,
        shortfall.GROUND,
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
        *reorganizing.VERBS,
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
        *escalation.VERBS,
        artillery.SHELL,
        missiles.MISSILE,
        strategic.DEVASTATE,
        advantage.REROLL,
    )
    topics = (
        *_grouped(
            "air",
            superiority.SUPERIORITY,
            strikes.DEEP,
            strikes.STRIKES,
            interception.INTERCEPT,
            dogfight.TARGET,
            transfers.TRANSFERS,
        ),
        *_grouped("supply", supply.UNSUPPLY, supply.EMERGENCY, shortfall.GROUNDING),
        *_grouped(
            "battles",
            support.SUPPORT,
            support.DEFENCE,
            support.COVER,
            exchange.LOSSES,
            retreat.CITIES,
            retreat.RETREAT,
            advance.ADVANCING,
            advantage.ADVANTAGE,
        ),
        *_grouped(
            "forces",
            arrivals.ARRIVALS,
            sequence.RESERVE,
            expeditions.EXPEDITION,
            oman.OMAN,
            mobilization.MOBILIZE,
        ),
        *_grouped(
            "nuclear",
            escalation.RESTRAINT,
            escalation.ESCALATION,
            artillery.ARTILLERY,
            strategic.CITIES,
            regrouping.REGROUP,
        ),
    )

    @cached_property
    def _folders(self) -> dict[str, DataFiles]:
        names = (*map(joining.folder_of, ("germany", "south", "arctic", "gulf")), joining.LINKS)
        return {name: Title.files(self, name) for name in names}

    def _own_outline(self, folder: str) -> str:
        return (self.data / folder / "scenario.toml").read_text("utf-8")

    def outline_text(self, scenario_id: str) -> str:
        if scenario_id == joining.BASE:
            return self._own_outline(scenario_id)
        return tomli_w.dumps(joining.outline(scenario_id, self._own_outline))

    def files(self, scenario_id: str) -> DataFiles:
        if scenario_id == joining.BASE:
            return super().files(scenario_id)
        return joining.files(joining.outline(scenario_id, self._own_outline), self._folders)

    def grid_files(self) -> DataFiles:
        return self._grid_files

    @cached_property
    def _grid_files(self) -> DataFiles:
        colours = {"sides.toml": joining.liveries(self._folders)}
        return DataFiles(self._folders[joining.BASE].texts | colours)

    def load(self, files: DataFiles) -> World:
        return World(self, files)

    def orders_in(self, scenario: World) -> Sequence[Verb]:
        unused = _unused(scenario)
        return [verb for verb in self.orders if verb.words[0] not in unused]

    def topics_in(self, scenario: World) -> Sequence[Topic]:
        unused = _unused(scenario)
        return [topic for topic in self.topics if topic.name not in unused]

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
