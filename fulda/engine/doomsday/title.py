"""The Doomsday Project, as the core sees it."""

from collections.abc import Sequence
from importlib.resources import files
from types import MappingProxyType

from fulda.engine.core import intent
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.legend import Divide, Legend
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Forecast, Overlay
from fulda.engine.wargame.title import Title

from .game import Game, Phrase
from .referee import correction, displays, ground, invariants, secrets, tables, view
from .referee.lookout import Lookout
from .referee.runner import Runner
from .referee.staging import Staging
from .referee.touches import DoomsdayTouches
from .rules import questions, sequence, topics
from .rules.air import allocation, missiles
from .rules.combat import advance, assault, losses, odds, overrun, support
from .rules.command import activation, displacement, headquarters, plans, ranges, reserves
from .rules.logistics import detachments, purchases, replacements
from .rules.movement import moves, segments
from .rules.politics import commanders, victory
from .scenario import Scenario
from .staff.chief import Staff
from .staff.random_player import RandomPlayer
from .staff.strategy import Strategy
from .state import State

_COMMAND = Overlay(
    "Command range",
    ranges.shaded,
    otherwise="There is no headquarters with a range to show.",
    across=40,  # A range runs far along the roads.
)


class DoomsdayProject(Title[Game, Scenario]):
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
    state_type = State
    game_type = Game
    ground = ground.Ground()
    lookout = Lookout()
    touches = DoomsdayTouches()
    staging = Staging()
    runner = Runner
    overlays = MappingProxyType({"command": _COMMAND})
    staff = Staff
    strategy = Strategy()
    random_player = RandomPlayer
    begin = staticmethod(sequence.begin)
    conceal = staticmethod(secrets.conceal)
    holdings = staticmethod(view.holdings)
    tables = staticmethod(tables.fixed)
    displays = staticmethod(displays.live)
    adjudicate = staticmethod(victory.adjudicate)
    broken_rules = staticmethod(invariants.faults)
    correct = staticmethod(correction.correct)
    view = staticmethod(view.view)
    odds_of = staticmethod(odds.of_sizes)
    orders = (
        activation.ACTIVATE,
        intent.or_next_to(headquarters.MOVE),
        moves.DEPLOY,
        assault.ATTACK,
        assault.TAKE,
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

    def load(self, files: DataFiles) -> Scenario:
        return Scenario(self, files)

    def terrain_name(self, game: Game, at: Hex) -> str:
        return " and ".join(game.scenario.terrains(at))

    def odds(self, game: Game, side: Side, words: Sequence[str]) -> Forecast:
        return odds.odds(game, Phrase(game, side, list(words), "odds PLACE with UNITS"))
