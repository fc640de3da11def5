"""20.4.2: each side seals a card, and both are turned over together."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, Malformed, quoted, refuse
from fulda.engine.core.sides import SIDES
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import counted, fold, listed
from fulda.engine.core.title import Forecast

from ...game import Game, Order, Phrase, Question, Step, Verb
from ...setup.cards import MILITARY, Card
from ...state import Choice
from ..questions import senior_only
from . import deck, mobilization
from .resolution import Resolve

_DISCARDS = "discard"


def line(choice: Choice) -> str:
    return f"{'card' if choice.played else 'discard'} {choice.card}"


def open_phase(game: Game) -> None:
    """Whoever is at the table chooses first, which saves a hand-off."""
    mobilization.assess_penalty(game)
    sides = SIDES if game.state.sitting == "east" else SIDES[::-1]
    if holding := [side for side in sides if deck.hand_size(game, side)]:
        game.push(*(ChooseCard(side=side) for side in holding), Reveal())


class ChooseCard(Question):
    name = "tww-card"
    takes = frozenset({"card"})
    senior = True
    charts = ("hand", "influence")
    cites = "20.4.2"

    def forced(self, game: Game) -> list[str] | None:
        if deck.RANDOM in game.state.options and deck.ordinary(game, self.side):
            return []
        # A lone choice is made unasked only if the enemy could have worked it out.
        known = deck.UNCERTAINTY not in game.state.options
        return [] if known and len(deck.choices(game, self.side)) == 1 else None

    def left_open(self, game: Game) -> str:
        if deck.ordinary(game, self.side):
            return "a card will be drawn blind from your hand, and played if it can be"
        return f"it will order `{line(deck.top_card(game, self.side))}`"

    def prompt(self, game: Game) -> Prompt:
        """It is posted in the channel, so it says only what both sides know."""
        held = counted(deck.hand_size(game, self.side), "card")
        text = (
            f"Seal one diplomacy card (you hold {held}): `card` plays it, and `discard` throws it "
            "away. `chart hand` shows yours, and `chart influence` the track."
        )
        unseen, spoiled = deck.unseen(game, self.side), game.state.diplomacy.spoiled.get(self.side)
        sure = [
            card
            for card in unseen
            if deck.UNCERTAINTY not in game.state.options
            or card.effect in MILITARY
            or card.number == spoiled
        ]
        playable = (card for card in sure if not deck.cannot_play(game, card))
        return Prompt(text, next((f"card {card.number}" for card in playable), "done"))

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        discarding, choices = _DISCARDS in picks, deck.choices(game, self.side)
        offers = [
            Offer(str(deck.card_of(game, self.side, choice)), line(choice))
            for choice in choices
            if choice.played != discarding
        ]
        if discarding:
            return Offers("Discard which card?", offers)
        more = [Offer("Discard a card", pick=_DISCARDS)] if len(offers) < len(choices) else []
        return self.menu(game, offers + more)


@dataclass
class Seal(Order):
    kind = "card"
    card: Card
    played: bool

    def __str__(self) -> str:
        return line(Choice(self.card.number, self.played))

    def public(self) -> str:
        return "card (sealed)"

    def forecast(self, game: Game) -> Forecast:
        effect = deck.pull(game, self.card) if self.played else "discarded"
        return Forecast(f"{self.card.name}, sealed until both have chosen: {effect}")

    def apply(self, game: Game) -> None:
        card, side = self.card, self.card.side
        senior_only(game, "chooses the card")
        if card not in deck.hand(game, side):
            raise Illegal(f"{card} is not in your hand", "20.4.2", "`chart hand` shows it.")
        if self.played and (unmet := deck.cannot_play(game, card)):
            raise Illegal(f"{card} cannot be played. {unmet.reason}", unmet.rule)
        refuse(None if self.played else deck.cannot_discard(game, card))
        game.answered()
        game.state.diplomacy.sealed[side] = Choice(card.number, self.played)
        game.report(
            "card.sealed", "20.4.2", side, secret=True, card=card.number, played=self.played
        )


class Reveal(Step):
    name = "tww-reveal-cards"

    def unforeseeable(self, game: Game) -> bool:
        return True

    def run(self, game: Game) -> None:
        state = game.state.diplomacy
        game.reveals += 1
        for side in SIDES:
            if deck.hand_size(game, side):
                state.shown[side] = state.sealed.get(side) or deck.top_card(game, side)
        state.sealed = {}
        for side, choice in state.shown.items():
            game.report("card", "20.4.2", side, card=choice.card, played=choice.played)
        game.push(*mobilization.answers(), Resolve())


def _named(phrase: Phrase) -> Card:
    game = phrase.game
    if not game.scenario.diplomacy:
        raise Illegal("This scenario has no diplomacy cards", "20.4")
    cards = deck.charts(game).decks[phrase.side]
    phrase.flag("card")
    if (number := phrase.number()) is not None:
        if number not in cards:
            raise phrase.malformed(f"You have no card numbered {number}")
        if not phrase.words:
            return cards[number]
    key = fold("".join(phrase.words))
    if not key:
        raise phrase.malformed("Name the card, or give its number")
    fitting = [c for c in cards.values() if key in fold(c.name) and number in (None, c.number)]
    if len(fitting) == 1:
        return fitting[0]
    names = {fold(card.name): card for card in cards.values()}
    near = fitting or [names[name] for name in difflib.get_close_matches(key, names, n=2)]
    hint = f"Did you mean {listed([*map(str, near)], 'or')}?" if near else "Try `chart hand`."
    raise Malformed(f"{quoted(' '.join(phrase.words))} is not one card of yours", hint=hint)


def _play(phrase: Phrase) -> Order:
    played = not phrase.flag("discard")
    return Seal(_named(phrase), played)


VERBS = (
    Verb(("card", "play"), "card NUMBER", "Seal a diplomacy card, by its number or name", _play),
    Verb(
        ("discard",),
        "discard NUMBER",
        "Seal a diplomacy card face down, for no effect",
        lambda phrase: Seal(_named(phrase), False),
    ),
)
