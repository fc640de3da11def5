"""The three titles, as the core sees them. The Grand Campaign is a scenario of Sandown's."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import TypeVar

from fulda.engine.core import intent
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.legend import Legend
from fulda.engine.core.orders import Verb
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Topic
from fulda.engine.core.view import View
from fulda.engine.wargame.title import Title

from .game import Game
from .referee import brezhnev, stalin
from .referee.brezhnev import BrezhnevStaging
from .referee.correction import correct
from .referee.forecast import attack_odds, odds_of
from .referee.ground import Ground
from .referee.invariants import faults
from .referee.lookout import Lookout
from .referee.runner import Runner
from .referee.stalin import StalinStaging
from .referee.touches import BrezhnevTouches, StalinTouches
from .referee.view import view
from .rules import air, place_orders, placement, sequence
from .rules.brezhnev import arrivals, electronic, momentum
from .rules.brezhnev import paradrops as brezhnev_drops
from .rules.brezhnev import sequence as brezhnev_sequence
from .rules.brezhnev import victory as brezhnev_victory
from .rules.brezhnev.game import BrezhnevGame
from .rules.brezhnev.rules import BrezhnevRules
from .rules.combat import advance, attacks, losses, retreat, taking
from .rules.movement import moves
from .rules.stalin import bloodbath, dikes, rebuilding, sea, setup
from .rules.stalin import sequence as stalin_sequence
from .rules.stalin import victory as stalin_victory
from .rules.stalin.arrivals import paradrops, reserves, second_formations
from .rules.stalin.atomic import interrupts, strikes, triggers
from .rules.stalin.game import StalinGame
from .rules.stalin.rules import StalinRules
from .scenario import Scenario
from .setup import joining
from .setup.brezhnev import BrezhnevOutline, BrezhnevScenario
from .setup.stalin import StalinOutline, StalinScenario
from .staff.brezhnev import strategy as brezhnev_strategy
from .staff.brezhnev.chief import BrezhnevStaff
from .staff.brezhnev.random_player import BrezhnevRandomPlayer
from .staff.stalin import strategy as stalin_strategy
from .staff.stalin.chief import StalinStaff
from .staff.stalin.random_player import StalinRandomPlayer
from .state import BrezhnevState, StalinState

G = TypeVar("G", bound=Game)
S = TypeVar("S", bound=Scenario)

_MOVE = intent.or_next_to(moves.MOVE)

VERBS: Sequence[Verb[Game]] = (
    _MOVE,
    advance.ADVANCE,
    intent.HOLD,
    intent.WITHDRAW,
    moves.CONTINUE,
    attacks.ATTACK,
    taking.TAKE,
    attacks.PROBE,
    advance.STAY,
    sequence.PHASES,
    place_orders.PLACE,
    air.PLACE_AIR,
    air.GIVE_AIRLIFT,
    retreat.RETREAT_TO,
    losses.LOSE,
)

TOPICS: Sequence[Topic] = (retreat.RETREAT, losses.LOSSES, advance.ADVANCING, air.AIR, air.AIRLIFT)


class Family(Title[G, S]):
    data = files(__package__) / "data"
    ground = Ground()
    runner = Runner
    odds = staticmethod(attack_odds)
    odds_of = staticmethod(odds_of)
    correct = staticmethod(correct)
    broken_rules = staticmethod(faults)


class Brezhnev(Family[BrezhnevGame, BrezhnevScenario]):
    id = "brezhnev"
    name = "Brezhnev's War"
    scenario_ids = ("brezhnev", "brezhnev-blitz", "fulda-gap")
    legend = Legend(drawn_as={"ruhr": "industry"})
    state_type = BrezhnevState
    game_type = BrezhnevRules
    staff = BrezhnevStaff
    strategy = brezhnev_strategy.STRATEGY
    random_player = BrezhnevRandomPlayer
    touches = BrezhnevTouches()
    lookout = Lookout(brezhnev_victory.check, brezhnev_sequence.GameTurn())
    staging = BrezhnevStaging()
    orders = (*VERBS, attacks.BOMBARD, momentum.FOLLOW_UP, brezhnev_drops.DROP, *electronic.VERBS)
    topics = (
        *TOPICS,
        electronic.EW,
        arrivals.TERRITORIALS,
        placement.ARRIVALS,
        momentum.MOMENTUM,
    )

    def load(self, files: DataFiles) -> BrezhnevScenario:
        return BrezhnevScenario(self, files, files.toml("scenario.toml", BrezhnevOutline))

    begin = staticmethod(brezhnev_sequence.begin)
    adjudicate = staticmethod(brezhnev_victory.adjudicate)
    holdings = staticmethod(brezhnev.holdings)
    tables = staticmethod(brezhnev.tables)

    def view(self, game: BrezhnevGame, viewer: Side | None) -> View:
        return view(game, viewer, brezhnev.markers(game))


_PLAIN_MOVE = intent.or_next_to(
    replace(moves.MOVE, meaning="Move by the cheapest path, or by way of the hexes after `via`")
)


class Stalin(Family[StalinGame, StalinScenario]):
    state_type = StalinState
    game_type = StalinRules
    staff = StalinStaff
    strategy = stalin_strategy.STRATEGY
    random_player = StalinRandomPlayer
    touches = StalinTouches()
    lookout = Lookout(stalin_victory.check, stalin_sequence.GameTurn())
    orders = (
        *(_PLAIN_MOVE if verb is _MOVE else verb for verb in VERBS),
        *bloodbath.VERBS,
        *setup.VERBS,
        paradrops.DROP,
        reserves.ENTER,
        second_formations.MOBILIZE,
        sea.SAIL,
        rebuilding.REBUILD,
        dikes.FLOOD,
        strikes.STRIKE,
        interrupts.WAIVE,
    )
    topics = (
        *TOPICS,
        placement.ARRIVALS,
        bloodbath.ESCALATION,
        bloodbath.BLOODBATH,
        *triggers.TOPICS,
    )

    def files(self, scenario_id: str) -> DataFiles:
        own = super().files(scenario_id)
        outline = own.toml("scenario.toml", StalinOutline)
        if not outline.joins:
            return own
        return joining.joined(own, outline, {part: self.files(part) for part in outline.joins})

    def load(self, files: DataFiles) -> StalinScenario:
        return StalinScenario(self, files, files.toml("scenario.toml", StalinOutline))

    def orders_in(self, scenario: StalinScenario) -> Sequence[Verb[StalinGame]]:
        useful = {
            "swap": any(counter.arrival == "mix" for counter in scenario.counters.values()),
            "rebuild": any(book.rebuilds for book in scenario.books),
            "flood": bool(scenario.polders),
        }
        return [verb for verb in self.orders if useful.get(verb.words[0], True)]

    def topics_in(self, scenario: StalinScenario) -> Sequence[Topic]:
        return [topic for topic in self.topics if scenario.polders or topic is not triggers.DIKES]

    begin = staticmethod(stalin_sequence.begin)
    adjudicate = staticmethod(stalin_victory.adjudicate)
    holdings = staticmethod(stalin.holdings)
    tables = staticmethod(stalin.tables)
    displays = staticmethod(stalin.displays)
    terrain_name = staticmethod(stalin.terrain_name)

    def view(self, game: StalinGame, viewer: Side | None) -> View:
        return view(game, viewer, stalin.markers(game))


class Pincher(Stalin):
    id = "pincher"
    name = "Stalin's World War III: Pincher"
    scenario_ids = ("pincher",)
    staging = StalinStaging("pincher", 60, east="EG", west="WG")


class Sandown(Stalin):
    id = "sandown"
    name = "Stalin's World War III: Sandown"
    scenario_ids = ("sandown", "stalin-campaign")
    staging = StalinStaging("sandown", 65, east="SU", west="TR")
