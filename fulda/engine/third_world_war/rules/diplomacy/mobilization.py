"""20.4.4.8 and 20.5.1: answering a general mobilization, the early attack, and the penalty."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked
from fulda.engine.wargame.questions.base import Decision
from fulda.engine.wargame.questions.orders import YesOrNo, yes_or_no

from ...game import Game, Order, Phrase, Question, Step, Verb
from ...state import Choice
from ..questions import senior_only
from . import deck

MOBILIZE = Topic(
    "mobilize",
    "When the enemy orders general mobilization, and you have sealed another card",
    {
        "match": Option("you mobilize too, and the other card is spoiled"),
        "never": Option("your card stands"),
    },
)
PENALTY = 5
CAUSE = "late mobilization"


def answers() -> list[Step]:
    """The Pact says whether it attacks early as soon as its own card is on the table."""
    return [Substitute(side="east"), EarlyAttack(side="east"), Substitute(side="west")]


def mobilizing(game: Game, side: Side) -> bool:
    choice = game.state.diplomacy.shown.get(side)
    return bool(choice and deck.is_mobilization(game, side, choice))


def has_europe(game: Game) -> bool:
    return bool(game.scenario.europe)


class Substitute(Decision[Game]):
    name = "tww-substitute"
    takes = frozenset({"mobilize"})
    topic = MOBILIZE
    senior = True
    cites = "20.4.4.8"
    answers = (Offer("Mobilize too", "mobilize yes"), Offer("Keep my card", "mobilize no"))

    def forced(self, game: Game) -> list[str] | None:
        card = deck.charts(game).card(self.side, "mobilization")
        outrun = mobilizing(game, enemy_of(self.side)) and not mobilizing(game, self.side)
        able = card in deck.hand(game, self.side) and not deck.cannot_play(game, card)
        return None if outrun and able else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [str(Mobilize(standing.option == "match"))]

    def prompt(self, game: Game) -> Prompt:
        card = deck.card_of(game, self.side, game.state.diplomacy.shown[self.side])
        text = f"The enemy mobilizes. You may too, in place of {card}, which then has no effect."
        if self.side == "east" or not has_europe(game):
            text += f" Each turn's delay costs you {PENALTY} victory points."
        return Prompt(text, "mobilize yes")


class Mobilize(YesOrNo[Game]):
    kind = "mobilize"

    def apply(self, game: Game) -> None:
        side, state = asked(game, Substitute).side, game.state.diplomacy
        senior_only(game, "chooses the card")
        game.answered()
        if self.wanted:
            card = deck.charts(game).card(side, "mobilization")
            other = deck.card_of(game, side, state.shown[side])
            state.shown[side] = Choice(card.number, True)
            if other != card:
                state.spoiled[side] = other.number
            game.report(
                "card.substitute",
                "20.4.4.8",
                side,
                card=card.number,
                spoiled=state.spoiled.get(side) if other != card else None,
            )


class EarlyAttack(Question):
    name = "tww-early-attack"
    takes = frozenset({"early"})
    senior = True
    cites = "20.5.1"
    answers = (Offer("Attack now", "early attack yes"), Offer("Wait a turn", "early attack no"))

    def forced(self, game: Game) -> list[str] | None:
        return None if mobilizing(game, "east") and has_europe(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [str(Early(False))]

    def left_open(self, game: Game) -> str:
        return "you will not attack early"

    def prompt(self, game: Game) -> Prompt:
        text = (
            "Attack in Europe at once? Only Soviet forces would take part this turn, and NATO "
            "would lose its forward movement."
        )
        return Prompt(text, str(Early(False)))


@dataclass
class Early(Order):
    kind = "early"
    wanted: bool

    def __str__(self) -> str:
        return f"early attack {'yes' if self.wanted else 'no'}"

    def apply(self, game: Game) -> None:
        senior_only(game, "decides on an early attack")
        game.answered()
        game.state.early_attack = self.wanted
        game.reveals += 1
        game.report(
            "card.early", "20.5.1.2" if self.wanted else "20.5.1.1", "east", early=self.wanted
        )


def assess_penalty(game: Game) -> None:
    """20.4.4.8.1: where Europe is played, being late costs NATO enough by itself."""
    late = [side for side in SIDES if game.clock(side) is None]
    if len(late) == 1 and (late == ["east"] or not has_europe(game)):
        bonus = game.state.bonus
        bonus[CAUSE] = bonus.get(CAUSE, 0) + (-PENALTY if late == ["east"] else PENALTY)
        game.report("penalty", "20.4.4.8.1", late[0], count=PENALTY)


def _mobilize(phrase: Phrase) -> Order:
    if not isinstance(phrase.game.question, Substitute):
        hint = "To mobilize by yourself, seal the card with `card`."
        raise Illegal("`mobilize` only answers the enemy's mobilization", "20.4.4.8", hint)
    return Mobilize(yes_or_no(phrase))


def _early(phrase: Phrase) -> Order:
    phrase.flag("attack")
    return Early(yes_or_no(phrase))


VERBS = (
    Verb(
        ("mobilize", "mobilise"),
        "mobilize yes",
        "Match the enemy's general mobilization, or `no`, when asked",
        _mobilize,
    ),
    Verb(("early",), "early attack yes", "Attack in Europe as you mobilize, or `no`", _early),
)
