"""6.5: what the attacker pays for an exchange."""

from collections.abc import Sequence

from pydantic import Field

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.orders import OnUnits

from ...game import Game, Verb
from ..questions import Interruption
from . import chemical

LOSSES = Topic(
    "losses",
    "Which attackers are lost in an exchange",
    {
        "cheapest": Option("the least attack strength that pays for it"),
        "weakest": Option("the units with the lowest proficiency left"),
    },
    scoped=True,
)
_OFFERED = 12


def _printed(game: Game, handles: Sequence[str]) -> int:
    return sum(game.counters[handle].attack for handle in handles)


class Exchange(Interruption):
    name = "tww-exchange"
    price: int
    gassed: list[Side] = Field(default_factory=list)

    takes = frozenset({"lose"})
    topic = LOSSES
    cites = "6.5"

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.battle.units, game.battle.target)

    def payments(self, game: Game) -> list[list[str]]:
        """For each total that is just enough, the least proficient units that make it up."""
        by_total: dict[int, list[str]] = {0: []}
        for handle in sorted(game.battle.units, key=game.fitness):
            for total, handles in list(by_total.items()):
                if total < self.price:
                    by_total.setdefault(total + game.counters[handle].attack, [*handles, handle])
        return [by_total[total] for total in sorted(by_total) if total >= self.price]

    def _first_enough(self, game: Game, order: Sequence[str]) -> list[str]:
        paid: list[str] = []
        for handle in dict.fromkeys(order):
            if _printed(game, paid) < self.price:
                paid.append(handle)
        return paid

    def forced(self, game: Game) -> list[str] | None:
        attack = game.battle
        if attack.losses:
            rest = sorted(attack.units, key=lambda handle: game.counters[handle].attack)
            return [str(Lose(self._first_enough(game, [*attack.losses, *rest])))]
        if not self.price:
            return ["lose none"]
        spare = _printed(game, attack.units) - self.price
        if all(game.counters[handle].attack > spare for handle in attack.units):
            return [str(Lose(attack.units))]
        return None

    def default(self, game: Game, standing: Ruling) -> list[str]:
        if standing.option == "weakest":
            order = sorted(game.battle.units, key=game.fitness)
            return [str(Lose(self._first_enough(game, order)))]
        return [str(Lose(self.payments(game)[0]))]

    def prompt(self, game: Game) -> Prompt:
        units = listed([f"{h} ({game.counters[h].attack})" for h in game.battle.units], limit=20)
        text = f"Exchange: lose at least {self.price} points of printed attack from {units}."
        return Prompt(text, self.answer(game), game.battle.target)

    def buttons(self, game: Game) -> list[Offer]:
        alone = [[h] for h in game.battle.units if _printed(game, [h]) >= self.price]
        lines = {str(Lose(paid)): paid for paid in (*self.payments(game)[:_OFFERED], *alone)}
        return [
            Offer(f"{listed(paid)}: {_printed(game, paid)}", line) for line, paid in lines.items()
        ]


class Lose(OnUnits[Game]):
    kind = "lose"
    nobody = "none"

    def apply(self, game: Game) -> None:
        question, attack = asked(game, Exchange), game.battle
        price = question.price
        for handle in self.units:
            if handle not in attack.units:
                raise Illegal(f"{handle} is not in this attack", "6.5")
        survivors = [handle for handle in attack.units if handle not in self.units]
        if survivors and (paid := _printed(game, self.units)) < price:
            raise Illegal(f"That is {paid} points of attack, and {price} must be lost", "6.5")
        game.answered()
        game.destroy(self.units, "6.5", "exchange")
        chemical.Exposure(game, question.gassed).disrupt(survivors, 1, "6.5")


LOSE = Verb(("lose",), "lose UNITS", "Pay for an exchange, when asked", Lose.read)
