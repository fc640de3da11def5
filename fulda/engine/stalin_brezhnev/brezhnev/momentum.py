"""13.26: units that advance may attack or probe once more, at once."""

from collections.abc import Sequence

from ...core.board import Hex
from ...core.errors import Illegal
from ...core.orders import Order, Phrase, Verb
from ...core.sides import Side
from ...core.standing import ASK, Option, StandingOrder, Topic
from ...core.steps import Offer, Offers, Prompt, Step
from ...core.text import listed
from .. import combat_offers, odds, supply
from ..advance import Advance
from ..attacks import Assault, AttackOrder, Probe, parse_attack
from ..losses import unit_scopes
from ..theatre import odds_label
from ..war import War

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

    def run(self, game: War) -> None:
        units = [handle for handle in self.units if supply.supplied(game, handle)]
        question = Momentum(side=self.side, units=units, then=self.then)
        if units and question.options(game):
            game.push(question)


class Momentum(Assault):
    name = "momentum"
    units: list[str]
    then: Hex | None = None

    topic = MOMENTUM
    momentum = True

    def rule(self, game: War) -> str:
        return "13.26"

    def scopes(self, game: War) -> list[str]:
        return unit_scopes(game, self.units)

    def spent(self, game: War, handle: str) -> Illegal | None:
        if handle in self.units:
            return None
        return Illegal(f"Only {listed(self.units)} can follow up this advance", "13.26")

    def unable(self, game: War, handle: str, target: Hex) -> Illegal | None:
        if target not in game.board.neighbours[game.at(handle)]:
            return Illegal(f"{handle} is not next to {target}", "13.26")
        return super().unable(game, handle, target)

    def _around(self, game: War) -> list[Hex]:
        return sorted(game.scenario.overland[game.at(self.units[0])])

    def targets(self, game: War) -> list[Hex]:
        return [a for a in self._around(game) if not self.shielded(game, a) and self.able(game, a)]

    def probes(self, game: War) -> list[Hex]:
        around = self._around(game)
        return [at for at in around if not self.no_probe(game, at) and self.probers(game, at)]

    def options(self, game: War) -> list[Hex]:
        return self.targets(game) + self.probes(game)

    def accepts(self, game: War, order: Order) -> bool:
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

    def minor(self, game: War) -> bool:
        return True

    def precious(self, game: War) -> bool:
        standing = game.standing_order(self)
        if standing and standing.option in (ASK, "never"):
            return standing.option == ASK
        attacks = combat_offers.by_odds(game, self)
        return bool(attacks) and odds.assess(game, attacks[0]).column >= _WORTH_A_PAUSE

    def forced(self, game: War) -> list[str] | None:
        return [f"momentum {self.then}"] if self.then in self.options(game) else None

    def default(self, game: War, standing: StandingOrder | None) -> list[str]:
        return ["stay"]

    def left_open(self, game: War) -> str:
        return f"{listed(self.units)} will make no momentum attack"

    def prompt(self, game: War) -> Prompt:
        attacks = combat_offers.by_odds(game, self)
        open_to = [f"{a.target} at {odds_label(odds.assess(game, a).column)}" for a in attacks]
        open_to += [f"{at} by a probe" for at in self.probes(game)]
        text = (
            f"{listed(self.units)} may follow up at once against {listed(open_to, 'or')}. "
            "`stay`, or any other order, lets the chance go."
        )
        first = attacks[0].target if attacks else self.probes(game)[0]
        return Prompt(text, f"momentum {first}", game.at(self.units[0]))

    def offers(self, game: War, picks: Sequence[str]) -> Offers:
        found = combat_offers.offers(game, self, picks)
        text = found.text if picks else self.prompt(game).text
        return Offers(text, [Offer("Stay", "stay"), *found.offers], game.at(self.units[0]))


def _parse(phrase: Phrase) -> Order:
    phrase.flag("attack", "probe")
    order = parse_attack(phrase)
    game = phrase.game
    assert isinstance(game, War)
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
