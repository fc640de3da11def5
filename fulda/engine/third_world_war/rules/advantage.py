"""Section 27: the tactical advantage. Every die that it can touch is rolled through here."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from fulda.engine.core import steps
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.core.text import fold, listed
from fulda.engine.core.title import Forecast
from fulda.engine.wargame.questions.orders import YesOrNo, yes_or_no

from ..game import Game, Order, Phrase, Verb
from ..state import Watch
from .questions import Interruption, senior_only

OPTION = "advantage"
ADVANTAGE = Topic(
    "advantage",
    "When you have a battle's die rolled again, in a turn when the advantage is yours",
    {
        "losses": Option("the first result that eliminates a division of yours"),
        "hexes": Option("the same, but only in battles for the named hexes", "hexes"),
        "never": Option("never, unless a `reroll` order says so"),
    },
)
ROLLS = (
    "battle",
    "escalation",
    "weather",
    "maintenance",
    "repair",
    "dogfight",
    "flak",
    "stealth",
    "strike",
    "logistics",
    "runways",
    "shortage",
    "transport",
    "fleet",
    "reserves",
    "iran",
    "chemical",
)
"""The kinds of roll that a side can lie in wait for."""
_MOST_NUMBERS = 40


def holder(game: Game) -> Side | None:
    """Who may use it now. Used or not, it changes hands once a turn (27.1, 27.2)."""
    turn, state = game.war_turn, game.state
    if OPTION not in state.options or turn < 1 or state.advantage_used == state.turn:
        return None
    return "east" if turn % 2 else "west"


def _again(game: Game, side: Side, roll: str, first: Sequence[int]) -> list[int]:
    game.state.advantage_used = game.state.turn
    game.state.watches.pop(side, None)
    second = [game.roll() for _ in first]

    game.report("advantage", "27.2", side, roll=roll, first=first, second=second)
    return second


def dice(game: Game, roll: str, count: int) -> list[int]:
    """Dice that are read as one total, and so are rolled again together."""
    thrown = [game.roll() for _ in range(count)]
    if game.state.watches and (side := holder(game)):
        watch = game.state.watches.get(side)
        if watch and watch.roll == roll and sum(thrown) in watch.totals:
            return _again(game, side, roll, thrown)
    return thrown


def die(game: Game, roll: str) -> int:
    return dice(game, roll, 1)[0]


class Rolled(steps.Step[Game]):
    """What follows from a die that is weighty enough to stop the game for."""

    die: int = 0

    roll: ClassVar[str]

    @abstractmethod
    def outlook(self, game: Game) -> str: ...

    @abstractmethod
    def announce(self, game: Game) -> None:
        """Report the die, before anyone may have it rolled again."""

    def ruinous(self, game: Game, side: Side) -> bool:
        return False


def roll_for(game: Game, step: Rolled) -> None:
    step.die = die(game, step.roll)
    game.push(step)
    if side := holder(game):
        step.announce(game)
        game.push(SecondChance(side=side))


class SecondChance(Interruption):
    name = "tww-advantage"
    takes = frozenset({"reroll"})
    topic = ADVANTAGE
    senior = True
    routine = True
    cites = "27.2"
    answers = (Offer("Roll again", "reroll yes"), Offer("Let it stand", "reroll no"))

    def pending(self, game: Game) -> Rolled:
        return next(step for step in reversed(game.state.steps) if isinstance(step, Rolled))

    def default(self, game: Game, standing: Ruling) -> list[str]:
        (option, hexes), battle = standing, game.state.battle
        guarded = option == "losses" or bool(battle and battle.target in hexes)
        return [str(Reroll(guarded and self.pending(game).ruinous(game, self.side)))]

    def prompt(self, game: Game) -> Prompt:
        battle = game.state.battle
        text = f"You have the tactical advantage, and {self.pending(game).outlook(game)}."
        return Prompt(f"{text} Roll again?", "reroll no", battle.target if battle else None)


class Reroll(YesOrNo[Game]):
    kind = "reroll"

    def apply(self, game: Game) -> None:
        question = asked(game, SecondChance)
        game.answered()
        if self.wanted:
            step = question.pending(game)
            (step.die,) = _again(game, question.side, step.roll, [step.die])


@dataclass
class LieInWait(Order):
    kind = "plan"
    anytime = True
    side: Side
    watch: Watch | None

    def __str__(self) -> str:
        if not self.watch:
            return "reroll clear"
        return f"reroll {self.watch.roll} on {' '.join(map(str, self.watch.totals))}"

    def public(self) -> str:
        return "reroll (sealed)"

    def forecast(self, game: Game) -> Forecast:
        return Forecast("sealed until such a roll comes in your turn" if self.watch else "")

    def apply(self, game: Game) -> None:
        senior_only(game, "holds the tactical advantage")
        game.state.watches.pop(self.side, None)
        if self.watch:
            game.state.watches[self.side] = self.watch


def _parse(phrase: Phrase) -> Order:
    if OPTION not in phrase.game.state.options:
        raise Illegal(f"This game is played without the option `{OPTION}`", "27.1")
    if phrase.flag("clear"):
        phrase.nothing_more()
        return LieInWait(phrase.side, None)
    words = [fold(word) for word in phrase.words if fold(word) not in ("on", "a", "or", "and")]
    if not any(word.isdecimal() for word in words) and not set(words) & set(ROLLS):
        return Reroll(yes_or_no(phrase))
    if words[0] not in ROLLS:
        kinds = listed([f"`{roll}`" for roll in ROLLS], "or", limit=len(ROLLS))
        raise phrase.malformed(f"Name the roll first: {kinds}")
    numbers = words[1:]
    if not 0 < len(numbers) <= _MOST_NUMBERS or not all(
        word.isdecimal() and len(word) < 3 for word in numbers
    ):
        raise phrase.malformed("List each number that you want rolled again")
    return LieInWait(phrase.side, Watch(roll=words[0], totals=sorted(set(map(int, numbers)))))


REROLL = Verb(
    ("reroll",),
    "reroll weather on 5 6",
    "Seal the roll on which you use the tactical advantage, or `clear`; when asked, `yes` or `no`",
    _parse,
)
