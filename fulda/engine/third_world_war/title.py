"""The Third World War, as the core sees it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib.resources import files

import tomli_w

from fulda.engine.core import intent
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.legend import Divide, Legend
from fulda.engine.core.standing import Topic
from fulda.engine.wargame.title import Title

from .game import Game, Verb
from .referee import correction, displays, invariants, tables, view
from .referee.forecast import attack_odds, odds_of
from .referee.ground import Ground
from .referee.lookout import Lookout
from .referee.staging import Staging
from .referee.touches import TwwTouches
from .rules import advantage, arrivals, regrouping, sequence, shortfall, supply, victory
from .rules.air import dogfight, interception, plans, strikes, superiority, support, transfers
from .rules.combat import advance, declaring, losses, retreat, taking
from .rules.diplomacy import choosing, mobilization
from .rules.movement import moves, off_map, reorganizing
from .rules.nations import expeditions, invasions, oman, reserve
from .rules.nuclear import arsenal, artillery, escalation, missiles, strategic
from .rules.transport import by_air, by_sea
from .scenario import Scenario
from .setup import joining
from .staff.chief import Staff
from .staff.random_player import RandomPlayer
from .staff.strategy import Strategy
from .state import State


def _unused(scenario: Scenario) -> set[str]:
    """The verbs and topics of rules that the scenario does not have."""
    effects = {chit.effect for chits in scenario.outline.chits.values() for chit in chits}
    entries = {unit.entry for unit in scenario.ground.values()}
    nuclear = arsenal.OPTION in scenario.options
    needs = {
        "commit": scenario.outline.reserve == "choice",
        "send expedition": "expedition" in effects,
        "reveal oman": "bases" in effects,
        "split rebuild": "breakdown" in entries,
        "mountain": "alternate" in entries,
        "card discard mobilize": bool(scenario.diplomacy),
        "early": bool(scenario.diplomacy and scenario.europe),
        "shell missile artillery regroup": nuclear,
        "restrain escalate restraint escalation": nuclear and scenario.nuclear.announcements,
        "devastate": nuclear and bool(scenario.nuclear.cities),
        "reroll advantage": advantage.OPTION in scenario.options,
    }
    return {word for words, used in needs.items() if not used for word in words.split()}


def _grouped(group: str, *topics: Topic) -> list[Topic]:
    return [replace(topic, group=group) for topic in topics]


_THEATRES = {
    f"theatre-{key}": key.replace("-", " ").upper()
    for key in ("balkan", "northern", "persian-gulf", "southwestern", "western", "western-asia")
}


class ThirdWorldWar(Title[Game, Scenario]):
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
    state_type = State
    game_type = Game
    ground = Ground()
    lookout = Lookout()
    touches = TwwTouches()
    staging = Staging()
    staff = Staff
    strategy = Strategy()
    random_player = RandomPlayer
    begin = staticmethod(sequence.begin)
    conceal = staticmethod(view.conceal)
    holdings = staticmethod(view.holdings)
    tables = staticmethod(tables.fixed)
    displays = staticmethod(displays.live)
    odds = staticmethod(attack_odds)
    odds_of = staticmethod(odds_of)
    ahead = staticmethod(victory.ahead)
    adjudicate = staticmethod(victory.adjudicate)
    broken_rules = staticmethod(invariants.faults)
    correct = staticmethod(correction.correct)
    view = staticmethod(view.view)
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
        intent.or_next_to(moves.MOVE),
        moves.SWAP,
        intent.HOLD,
        intent.WITHDRAW,
        off_map.EXIT,
        *reorganizing.VERBS,
        *by_air.VERBS,
        *by_sea.VERBS,
        declaring.ATTACK,
        taking.TAKE,
        declaring.RESOLVE,
        support.SUPPORT_WITH,
        support.COVER_WITH,
        losses.LOSE,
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
            losses.LOSSES,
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

    def outline_text(self, scenario_id: str) -> str:
        if scenario_id == joining.BASE:
            return super().outline_text(scenario_id)
        return tomli_w.dumps(joining.outline(scenario_id, super().outline_text))

    def files(self, scenario_id: str) -> DataFiles:
        if scenario_id == joining.BASE:
            return super().files(scenario_id)
        return joining.files(joining.outline(scenario_id, super().outline_text), self._folders)

    def load(self, files: DataFiles) -> Scenario:
        return Scenario(self, files)

    def orders_in(self, scenario: Scenario) -> Sequence[Verb]:
        unused = _unused(scenario)
        return [verb for verb in self.orders if verb.words[0] not in unused]

    def topics_in(self, scenario: Scenario) -> Sequence[Topic]:
        unused = _unused(scenario)
        return [topic for topic in self.topics if topic.name not in unused]
