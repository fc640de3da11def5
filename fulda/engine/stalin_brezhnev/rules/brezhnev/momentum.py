"""13.26: units that advance may attack or probe once more, at once."""

from collections.abc import Sequence
from typing import ClassVar

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import listed

from ...game import Game, Order, Phrase, Step, Verb
from ...setup.charts import odds_label
from .. import supply
from ..air import no_airlift
from ..combat import combat_offers, odds
from ..combat.advance import Advance
from ..combat.attacks import Assault, AttackOrder, Probe, parse_attack

MOMENTUM = Topic(
    "momentum",
    "Whether a sheet pauses for a momentum attack that its order did not foresee",
    {
        "pause": Option("pause if one is open at 2:1 or better"),
        "never": Option("run on, and let the chance go"),
    },
    scoped=True,
)
_WORTH_A_PAUSE = 1


class MomentumChance(Step):
    name = "momentum-chance"
    side: Side
    units: list[str]
    then: Hex | None = None

    def run(self, game: Game) -> None:
        question = Momentum(side=self.side, units=self.units, then=self.then)
        if question.options(question.airlifted(game)):
            game.push(question)


class Momentum(Assault):
    name = "momentum"
    units: list[str]
    then: Hex | None = None

    topic = MOMENTUM
    momentum: ClassVar[bool] = True
    cites = "13.26"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.alive(self.units))

    def spent(self, game: Game, handle: str) -> Illegal | None:
        if handle not in self.units:
            return Illegal(f"Only {listed(self.units)} can follow up this advance", "13.26")
        if not supply.supplied(game, handle):
            reason = f"{handle} has advanced out of supply, and cannot follow up"
            return Illegal(reason, "13.26", self._airlift_hint(game))
        return None

    def airlifted(self, game: Game) -> Game:
        """10.18: the position once they have aerial supply, if they need it and can have it."""
        at = game.at(self.units[0])
        if no_airlift(game, self.side, at) or all(supply.supplied(game, h) for h in self.units):
            return game
        return game.supposing(airlifts=[*game.state.airlifts, at])

    def _airlift_hint(self, game: Game) -> str:
        lifted = self.airlifted(game)
        helps = any(supply.supplied(lifted, h) > supply.supplied(game, h) for h in self.units)
        return f"`airlift {game.at(self.units[0])}` would supply them all." if helps else ""

    def unable(self, game: Game, handle: str, target: Hex) -> Illegal | None:
        if target not in game.board.neighbours[game.at(handle)]:
            return Illegal(f"{handle} is not next to {target}", "13.26")
        return super().unable(game, handle, target)

    def _around(self, game: Game) -> list[Hex]:
        return sorted(game.scenario.overland[game.at(self.units[0])])

    def targets(self, game: Game) -> list[Hex]:
        return [a for a in self._around(game) if not self.shielded(game, a) and self.able(game, a)]

    def probes(self, game: Game) -> list[Hex]:
        around = self._around(game)
        return [at for at in around if not self.no_probe(game, at) and self.probers(game, at)]

    def options(self, game: Game) -> list[Hex]:
        return self.targets(game) + self.probes(game)

    def accepts(self, game: Game, order: Order) -> bool:
        """A plain `attack` is the follow-up when it could be nothing else."""
        if not isinstance(order, AttackOrder | Probe):
            return order.kind == "stay"
        attack = order.attack
        if attack.units or attack.momentum:
            return attack.momentum or any(handle in self.units for handle in attack.units)
        ordinary = Assault(side=self.side)
        fresh = ordinary.able(game, attack.target)
        if isinstance(order, AttackOrder) and ordinary.shielded(game, attack.target):
            fresh = []
        return attack.target in self.options(game) and not fresh

    def minor(self, game: Game) -> bool:
        return True

    def worth_a_pause(self, game: Game) -> bool:
        if self.told_to_ask(game):
            return True
        if self.policy(game).option == "never":
            return False
        game = self.airlifted(game)
        if self.then in self.options(game):
            return True
        attacks = combat_offers.by_odds(game, self)
        return bool(attacks) and odds.assess(game, attacks[0]).column >= _WORTH_A_PAUSE

    def forced(self, game: Game) -> list[str] | None:
        if self.then in self.options(game):
            return [f"momentum {self.then}"]
        # The one airlift may have gone elsewhere.
        return None if self.options(self.airlifted(game)) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return ["stay"]

    def left_open(self, game: Game) -> str:
        return f"{listed(self.units)} will make no momentum attack"

    def prompt(self, game: Game) -> Prompt:
        at = game.at(self.units[0])
        if not self.options(game):
            text = (
                f"{listed(self.units)} advanced out of supply, and may follow up only with aerial "
                "supply. `stay`, or any other order, lets the chance go."
            )
            return Prompt(text, f"airlift {at}", at)
        attacks = combat_offers.by_odds(game, self)
        able = [handle for handle in self.units if not self.unready(game, handle)]
        open_to = [f"{a.target} at {odds_label(odds.assess(game, a).column)}" for a in attacks]
        open_to += [f"{at} by a probe" for at in self.probes(game)]
        text = (
            f"{listed(able)} may follow up at once against {listed(open_to, 'or')}. "
            "`stay`, or any other order, lets the chance go."
        )
        first = attacks[0].target if attacks else self.probes(game)[0]
        return Prompt(text, f"momentum {first}", at)

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        found = combat_offers.offers(game, self, picks)
        text = found.text if picks else self.prompt(game).text
        at = game.at(self.units[0])
        lift = [Offer("Supply them by air", f"airlift {at}")] if self._airlift_hint(game) else []
        return Offers(text, [Offer("Stay", "stay"), *lift, *found.offers], at)


def _parse(phrase: Phrase) -> Order:
    phrase.flag("attack", "probe")
    order = parse_attack(phrase)
    game = phrase.game
    # An open advance is taken by default on the way to this order.
    if not isinstance(game.question, Momentum | Advance):
        raise Illegal("No advance has just opened a momentum attack", "13.26")
    order.attack.momentum = True
    return order if game.stack(order.attack.target) else Probe(order.attack)


FOLLOW_UP = Verb(
    ("momentum",),
    "momentum HEX",
    "Attack or probe again with the units that just advanced; or end an attack with `then HEX` "
    "or `stop`",
    _parse,
    subject="with",
)
