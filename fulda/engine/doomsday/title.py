"""The Doomsday Project, as the core sees it."""

from collections.abc import Sequence
from importlib.resources import files

from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import refuse
from fulda.engine.core.legend import Divide, Legend
from fulda.engine.core.sides import Side
from fulda.engine.core.text import Line
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Shading
from fulda.engine.wargame.title import Title

from .game import Game, Order, Phrase
from .referee import correction, displays, ground, invariants, juniors, secrets, tables, view
from .referee.staging import Staging
from .referee.touches import DoomsdayTouches
from .rules import questions, sequence, topics
from .rules.air import allocation, missiles
from .rules.combat import advance, assault, losses, odds, overrun, support
from .rules.command import activation, displacement, headquarters, implied, plans, reserves
from .rules.logistics import detachments, purchases, replacements
from .rules.movement import moves, segments
from .rules.politics import commanders, victory
from .scenario import Scenario
from .staff.chief import Staff
from .staff.random_player import RandomPlayer
from .state import State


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
    touches = DoomsdayTouches()
    staging = Staging()
    staff = Staff
    random_player = RandomPlayer
    begin = staticmethod(sequence.begin)
    conceal = staticmethod(secrets.conceal)
    holdings = staticmethod(view.holdings)
    tables = staticmethod(tables.fixed)
    displays = staticmethod(displays.live)
    adjudicate = staticmethod(victory.adjudicate)
    faults = staticmethod(invariants.faults)
    correct = staticmethod(correction.correct)
    view = staticmethod(view.view)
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

    def load(self, files: DataFiles) -> Scenario:
        return Scenario(self, files)

    def taken_for_granted(
        self, game: Game, order: Order, lines: Sequence[Line], trusted: bool
    ) -> list[str] | None:
        refuse(juniors.trespass(game, order))
        return implied.taken_for_granted(game, order, lines, trusted)

    def rounding_off(self, game: Game) -> str:
        return implied.rounding_off(game)

    def terrain_name(self, game: Game, at: Hex) -> str:
        return " and ".join(game.scenario.terrains(at))

    def command_range(self, game: Game, handles: Sequence[str]) -> list[Shading]:
        return ground.command_range(game, handles)

    def odds(self, game: Game, side: Side, words: Sequence[str]) -> Forecast:
        return odds.odds(game, Phrase(game, side, list(words), "odds PLACE with UNITS"))
