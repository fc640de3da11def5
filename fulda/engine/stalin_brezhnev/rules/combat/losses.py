"""Choosing which unit loses a step."""

from collections import Counter
from dataclasses import dataclass

from pydantic import Field

from fulda.engine.core.errors import Illegal
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.base import Decision

from ...game import Game, Order, Phrase, Verb

LOSSES = Topic(
    "losses",
    "Which unit loses a step",
    {
        "flip": Option("flip a two-step unit before eliminating any, losing the least defence"),
        "weakest": Option("the weakest unit pays first"),
        "protect": Option("spare the named units for as long as another can pay", "units"),
        "nation": Option("other nations pay first, so that one nation is left"),
    },
    scoped=True,
)


class Loss(Decision[Game]):
    name = "step-loss"
    units: list[str]
    named: list[str] = Field(default_factory=list)
    """The order's own choice, best first."""
    cause: str = ""
    """The rule that takes the step, where it is not a battle's."""

    takes = frozenset({"lose"})
    topic = LOSSES
    routine = True

    def rule(self, game: Game) -> str:
        return self.cause or game.cites.losses

    def scopes(self, game: Game) -> list[str]:
        return game.scopes(game.alive(self.units))

    def minor(self, game: Game) -> bool:
        return self.side == game.state.phasing

    def worth_a_pause(self, game: Game) -> bool:
        return True

    def forced(self, game: Game) -> list[str] | None:
        alive = game.alive(self.units)
        if chosen := [handle for handle in self.named if handle in alive]:
            return [f"lose {chosen[0]}"]
        return [f"lose {handle}" for handle in alive] if len(alive) <= 1 else None

    def default(self, game: Game, standing: Ruling) -> list[str]:
        alive, option = game.alive(self.units), standing.option
        nations: Counter[str] = Counter()
        for handle in alive:
            nations[game.nation(handle)] += game.factors(handle).defence

        def rank(handle: str) -> tuple[int, bool, int, str]:
            defence, flips = game.factors(handle).defence, game.steps(handle) == 2
            first = {
                "weakest": defence,
                "protect": handle in standing.arguments,
                "nation": nations[game.nation(handle)],
            }.get(option, 0)
            left = game.counters[handle].factors(True).defence if flips else 0
            return first, not flips, defence - left, handle

        return [f"lose {min(alive, key=rank)}"]

    def prompt(self, game: Game) -> Prompt:
        alive = game.alive(self.units)
        text = f"Choose which unit loses a step: {listed(alive, 'or')}."
        return Prompt(text, self.answer(game), game.at(alive[0]))

    def buttons(self, game: Game) -> list[Offer]:
        return [
            Offer(f"{'Flip' if game.steps(h) == 2 else 'Lose'} {h} {game.shown(h)}", f"lose {h}")
            for h in game.alive(self.units)
        ]


@dataclass
class Lose(Order):
    kind = "lose"
    unit: str

    def __str__(self) -> str:
        return f"lose {self.unit}"

    def apply(self, game: Game) -> None:
        question = asked(game, Loss)
        if self.unit not in (alive := game.alive(question.units)):
            hint = f"Choose {listed(alive, 'or')}."
            raise Illegal(f"{self.unit} cannot take this loss", question.rule(game), hint)
        game.answered()
        game.lose_steps([self.unit], question.rule(game))


def _parse(phrase: Phrase) -> Order:
    units = phrase.units()
    if len(units) != 1:
        raise phrase.malformed("Name one unit")
    return Lose(units[0])


LOSE = Verb(("lose", "flip", "reduce"), "lose UNIT", "Take a step loss, when asked", _parse)
