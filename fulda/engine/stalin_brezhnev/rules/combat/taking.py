"""The system's part in `take`."""

from collections.abc import Sequence
from dataclasses import replace

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.wargame.attacks import taking

from ...game import Game, Order, Phrase
from ...setup.charts import odds_label
from ..air import could_airlift
from ..sequence import CombatPhase, MovementPhase
from . import attacks, odds
from .attacks import Assault, AttackOrder

_CLAUSES = frozenset(
    {"at", "if", "only", "no", "stay", "stop", "then", "escalate", "losing", "lose"}
    | {"advance", "advancing"}
)


class Tactics(taking.Tactics[Game]):
    def __init__(self, order: AttackOrder) -> None:
        self.attack = attack = order.attack
        self.side, self.target, self.goal = attack.side, attack.target, order.least
        self.kept, self.assault = [*attack.losses, *attack.advancers], Assault(side=attack.side)

    def prepare(self, game: Game) -> None:
        """An attack that follows moves is not a prepared one."""
        refuse(self.assault.shielded(game, self.target), game.missing_support(self.attack))
        state, side = game.state, self.side
        state.turn, state.fight_first = max(state.turn, 1), False
        state.phasing, state.sitting, state.steps = side, side, [MovementPhase(side=side)]

    def rough(self, game: Game) -> Game:
        return super().rough(game.at_war(self.target))

    def brace(self, game: Game) -> bool:
        if lifted := could_airlift(game, self.target):
            game.state.airlifts.append(self.target)
        return game.reinforce(self.target) or lifted

    def top(self, game: Game) -> int:
        return odds.past_the_table(game)

    def label(self, level: int) -> str:
        return odds_label(level)

    def strength(self, game: Game, handle: str) -> float | None:
        if self.assault.unable(game, handle, self.target):
            return None
        return odds.attack_strength(game, self.attack.model_copy(update={"units": [handle]}), [])

    def printed(self, game: Game, handle: str) -> int:
        return game.factors(handle).attack

    def room(self, game: Game, handles: Sequence[str], at: Hex) -> bool:
        return not game.closed(handles, at)

    def level(self, game: Game, units: list[str]) -> int | None:
        around = game.board.neighbours[self.target]
        close = any(game.at(handle) in around for handle in units)  # Guns alone take no hex.
        return attacks.rating(game, self.attack, units) if close else None

    def line(self, units: list[str], floor: int) -> str:
        order = AttackOrder(self.attack.model_copy(update={"units": units}))
        return f"{order} at {odds_label(floor)} or better"


def read(phrase: Phrase) -> Order:
    """In a combat phase it can only attack, with those already in place."""
    game, rest = phrase.game, replace(phrase, words=list(phrase.words))
    pool = taking.read_pool(rest, _CLAUSES.union(game.support))
    order = attacks.parse_attack(rest)
    if order.attack.advance == "open":
        order.attack.advance = "yes"
    if CombatPhase(side=phrase.side) in game.state.steps:
        return replace(order, sparing=True, pool=pool)
    if game.state.fight_first and MovementPhase(side=phrase.side) in game.state.steps:
        reason = "You fought first in this turn, so no attack can follow these moves"
        raise Illegal(reason, game.cites.phase_order, "`move UNITS next to PLACE` closes up.")
    return taking.Take(Tactics(order), pool)


TAKE = taking.verb(read)
