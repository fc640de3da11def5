"""What a battle is worth."""

from collections.abc import Mapping, Sequence
from copy import copy
from statistics import fmean

from fulda.engine.core.board import Hex

from ..game import Game
from ..rules.combat import odds
from ..rules.combat.retreat import retreat_hexes
from ..state import Attack
from . import weights
from .doctrine import Doctrine


def strength(game: Game, handles: Sequence[str]) -> float:
    return sum([attack + defence for attack, defence, _ in map(game.factors, handles)]) / 2


def step_value(game: Game, handle: str) -> float:
    """What the unit's next loss would cost."""
    if game.steps(handle) == 1:
        return strength(game, [handle]) + weights.LAST_STEP
    return strength(game, [handle]) - sum(game.counters[handle].factors(True)[:2]) / 2


class Stakes:
    """What a side stands to win or lose by attacking."""

    def __init__(self, doctrine: Doctrine, prizes: Mapping[Hex, float]) -> None:
        self.game, self.doctrine, self.prizes = doctrine.game, doctrine, prizes
        self.temper, self._blood = doctrine.temper, doctrine.blood

    def value(self, attack: Attack, assessed: odds.Odds | None = None) -> float:
        game = self.game
        chances = odds.chances(game, attack, assessed or odds.assess(game, attack))
        outcomes = self.outcomes(attack)
        expected = sum(chance * outcomes.get(result, 0.0) for result, chance in chances.items())
        return expected - sum(map(self.doctrine.attack_cost, attack.units))

    def on(self, game: Game) -> "Stakes":
        """The same stakes, in another position."""
        stakes = copy(self)
        stakes.game = game
        return stakes

    def escalation(self, attack: Attack) -> int:
        """The further steps that are worth paying to fight an exchange out to the end."""
        if self._pressed(attack) <= 0:
            return 0
        return sum(map(self.game.steps, self.game.stack(attack.target))) - 1

    def _pressed(self, attack: Attack) -> float:
        """What fighting on would gain, once each side has lost its first step."""
        game, defenders = self.game, self.game.stack(attack.target)
        steps = sum(map(game.steps, defenders))
        if not game.escalates or not 1 < steps < sum(map(game.steps, attack.units)):
            return 0.0
        theirs = strength(game, defenders) + weights.LAST_STEP * len(defenders)
        ours = fmean(step_value(game, handle) for handle in attack.units) * self.temper.own_losses
        ground = self.temper.ground + self.prizes.get(attack.target, 0.0)
        worn = 0 if self.doctrine.closing else weights.WORN_DOWN
        return max((theirs / steps - ours) * (steps - 1) + ground * (1 - worn / steps), 0.0)

    def outcomes(self, attack: Attack) -> dict[str, float]:
        game, defenders = self.game, self.game.stack(attack.target)
        prize, steps = self.prizes.get(attack.target, 0.0), sum(map(game.steps, defenders))
        cleared = self.temper.ground * self._blood + (prize if odds.adjacent(game, attack) else 0.0)

        def ground(lost: int) -> float:
            worn = 0 if self.doctrine.closing else weights.WORN_DOWN
            return cleared if lost >= steps else cleared * worn * lost / steps

        theirs = [step_value(game, handle) * self._blood for handle in defenders]
        ours = min(step_value(game, handle) for handle in attack.units) * self.temper.own_losses
        ours *= self._blood
        beaten, chipped = sum(theirs) + ground(len(defenders)), min(theirs) + ground(1)
        retreats = retreat_hexes(game, defenders)
        zones = game.enemy_zones(game.side_of(defenders[0]))
        harried = all(at in zones and not game.stack(at) for at in retreats)
        return {
            "DE": beaten,
            "DR": cleared + (min(theirs) if harried else 0.0) if retreats else beaten,
            "DL1": chipped,
            game.exchange: chipped - ours + self._pressed(attack),
            "AL1": -ours,
        }
