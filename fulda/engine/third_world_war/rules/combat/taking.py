"""The system's part in `take`."""

from collections.abc import Sequence
from dataclasses import replace

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import refuse
from fulda.engine.core.sides import Side
from fulda.engine.wargame.attacks import taking

from ...game import Game, Order, Phrase
from ...setup.charts import HIGHEST, odds_label
from .. import stacking
from ..diplomacy import timing
from . import attackers, declaring, odds
from .declaring import CombatPhase, Declare

_CLAUSES = frozenset(
    {"at", "if", "only", "air", "support", "cover", "losses", "lose", "advance", "shells"}
)


def as_fought(game: Game, side: Side) -> Game:
    """20.5.3.1.1: zones that the war's first movement ignores are back for its combat."""
    if "outbreak" not in game.stage.flags or game.state.phasing != side:
        return game
    later = game.sandbox(side)
    later.state.stage = timing.next_stage(game, game.state.stage) or 0
    return later


class Tactics(taking.Tactics[Game]):
    def __init__(self, order: Declare) -> None:
        self.attack = attack = order.attack
        self.side, self.target, self.goal = order.side, attack.target, order.least
        self.kept = [*attack.losses, *(attack.advancers or ())]

    def prepare(self, game: Game) -> None:
        refuse(attackers.no_target(game, self.side, self.target))

    def rough(self, game: Game) -> Game:
        return super().rough(as_fought(game, self.side))

    def top(self, game: Game) -> int:
        return HIGHEST

    def label(self, level: int) -> str:
        return odds_label(level)

    def strength(self, game: Game, handle: str) -> float | None:
        if attackers.unable(game, handle, self.target):
            return None
        return float(odds.strength(game, handle, self.target))

    def printed(self, game: Game, handle: str) -> int:
        return game.counters[handle].attack

    def room(self, game: Game, handles: Sequence[str], at: Hex) -> bool:
        """4.2 for the hex itself, and 6.2.5 for an attack from it."""
        return stacking.has_room(game, handles, at) and stacking.fits(game, handles, self.target)

    def level(self, game: Game, units: list[str]) -> int | None:
        return attackers.rating(game, self.target, units)

    def line(self, units: list[str], floor: int) -> str:
        order = Declare(self.side, self.attack.model_copy(update={"units": units}))
        return f"{order} if {odds_label(floor)}"


def read(phrase: Phrase) -> Order:
    """In a combat phase it can only attack, with those already in place."""
    game, rest = phrase.game, replace(phrase, words=list(phrase.words))
    pool = taking.read_pool(rest, _CLAUSES)
    order = declaring.parse_attack(rest)
    if order.attack.advancers is None:
        order.attack.advancers = []
    if any(isinstance(s, CombatPhase) and s.side == phrase.side for s in game.state.steps):
        return replace(order, sparing=True, pool=pool)
    return taking.Take(Tactics(order), pool)


TAKE = taking.verb(read)
