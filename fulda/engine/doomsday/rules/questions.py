"""What the system's questions have in common, and the `choose` order that answers most."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import ClassVar

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, Refusal, quoted
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Ruling, Topic
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import fold, listed

from ..game import Game, Order, Phrase, Question, Verb
from . import topics

NONE = "none"
CALLS_A_TURN = 2
_ANSWERS = frozenset({"choose", "commit", "lose", "occupy", "reserve"})


def amounts(arguments: Sequence[str]) -> dict[str, int]:
    """`support 2 hq` as a budget; a word with no number has 1."""
    found: dict[str, int] = {}
    for word in arguments:
        if not word.isdecimal():
            found[word] = 1
        elif found:
            found[next(reversed(found))] = int(word)
    return found


def wakes(game: Game, side: Side, at: Hex) -> bool:
    """Spend one of the side's calls on a crisis here, if it has one left and wants it."""
    option, arguments = game.ruling(side, topics.WAKE)
    calls = CALLS_A_TURN if game.state.standing[side].in_force.preset == "standard" else 0
    if option == "calls":
        calls = int(arguments[0])
    elif option == "near":
        calls = (
            CALLS_A_TURN if any(game.board.distance(at, other) <= 2 for other in arguments) else 0
        )
    if option == "never" or side == game.state.phasing or game.stores[side].calls >= calls:
        return False
    game.stores[side].calls += 1
    return True


class Interruption(Question):
    """A choice inside a larger action. A standing order makes it, unless told to ask."""

    woken: bool = False

    routine = True
    optional = True
    also: ClassVar[Sequence[Topic]] = ()
    """Other topics that it settles, any of which may say to ask."""

    def concerns(self, game: Game) -> Sequence[str]:
        """The pieces that head its scopes. With none, it concerns the whole side."""
        return list(takewhile(game.counters.__contains__, self.scopes(game)))

    def insists(self, game: Game) -> bool:
        wanted = (game.wants_asking(self.side, topic, self.scopes(game)) for topic in self.also)
        return self.woken or any(wanted)

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind not in _ANSWERS or self.side == game.state.phasing

    def worth_a_pause(self, game: Game) -> bool:
        """It is put only to a player who has asked for it."""
        return True


class Choice(Interruption):
    """One answer from a list."""

    takes = frozenset({"choose"})

    @abstractmethod
    def asks(self, game: Game) -> str: ...

    @abstractmethod
    def options(self, game: Game) -> Mapping[str, str]:
        """Each answer with its label. With none, there is nothing to do."""

    def pick(self, game: Game, options: Sequence[str]) -> str:
        """The standing order's answer."""
        return options[0]

    @abstractmethod
    def take(self, game: Game, answer: str) -> None: ...

    def focus(self, game: Game) -> Hex | None:
        """The hex among its scopes, or else that of the combat."""
        hexes = (scope for scope in self.scopes(game) if scope in game.board.cells)
        return next(hexes, game.state.fight.attack.target if game.state.fight else None)

    def forced(self, game: Game) -> list[str] | None:
        options = self.options(game)
        return [f"choose {answer}" for answer in options] if len(options) < 2 else None

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [f"choose {self.pick(game, list(self.options(game)))}"]

    def prompt(self, game: Game) -> Prompt:
        answers = listed([f"`{answer}`" for answer in self.options(game)], "or")
        text = f"{self.asks(game)} Choose {answers}."
        return Prompt(text, game.defaults(self)[0], self.focus(game))

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        offers = [Offer(label, f"choose {answer}") for answer, label in self.options(game).items()]
        return Offers(self.asks(game), offers, self.focus(game))


@dataclass
class Choose(Order):
    kind = "choose"
    words: list[str]

    def __str__(self) -> str:
        return f"choose {' '.join(self.words)}"

    def _answer(self, game: Game, question: Choice) -> str:
        """The answer typed, the first that it begins, or one that it names another way."""
        options, keys = list(question.options(game)), [fold(word) for word in self.words]
        if (typed := " ".join(self.words)) in options:
            return typed
        for answer in options:
            if [fold(word) for word in answer.split()][: len(keys)] == keys:
                return answer
        with suppress(Refusal):
            names = game.scenario.names.read(self.words, question.side)
            if meant := [m for each in names[:1] for m in each.members if m in options]:
                return meant[0]
        choices = listed([f"`{answer}`" for answer in options], "or")
        raise Illegal(f"{quoted(typed)} is not a choice here", question.cites, f"Choose {choices}.")

    def apply(self, game: Game) -> None:
        question = game.question
        assert isinstance(question, Choice)
        answer = self._answer(game, question)
        game.answered()
        question.take(game, answer)


def _choose(phrase: Phrase) -> Order:
    if not phrase.words:
        raise phrase.malformed("Say which")
    return Choose(phrase.words)


CHOOSE = Verb(("choose",), "choose ANSWER", "Answer a question that lists its choices", _choose)
