"""20.4.2, 20.4.3 and 20.6: the cards that a side holds, and those that it may play."""

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES, Side, enemy_of

from ...game import Game, Step
from ...setup.cards import (
    ADJECTIVES,
    CAPITALS,
    GOVERNMENT,
    IRAQ,
    KURDS,
    LAST_BOX,
    MILITARY,
    Card,
    DiplomacyCharts,
    Effect,
    by_marker,
)
from ...state import Choice

UNCERTAINTY, RANDOM, UNSETTLED, PEACE = "uncertainty", "random-cards", "unsettled", "peace"
"""The options."""


def charts(game: Game) -> DiplomacyCharts:
    assert game.scenario.diplomacy
    return game.scenario.diplomacy


def card_of(game: Game, side: Side, choice: Choice) -> Card:
    return charts(game).decks[side][choice.card]


def has_played(game: Game, side: Side, effect: Effect) -> bool:
    deck = charts(game).decks[side]
    return any(deck[n].effect == effect for n in game.state.diplomacy.played.get(side, ()))


def box(game: Game, marker: str) -> int:
    return game.state.diplomacy.influence.get(marker, charts(game).markers[marker].start or 0)


def settled(game: Game, marker: str) -> bool:
    """Whether cards can no longer move it: Iraq's chance passes as the war opens (16.3.5)."""
    state = game.state
    invaded = marker in state.invaded
    too_late = marker == IRAQ and game.at_war and game.war_turn > (0 if state.early_attack else 1)
    return marker in state.diplomacy.committed or invaded or too_late


def shifts(game: Game, card: Card) -> dict[str, int]:
    """What the card would move now (20.4.2.1, 20.4.2.2)."""
    committed = game.state.diplomacy.committed
    starred = card.instead if committed.get(GOVERNMENT) == enemy_of(card.side) else ()
    return {
        code: n for code, n in by_marker(card.shifts + starred).items() if not settled(game, code)
    }


def unseen(game: Game, side: Side) -> list[Card]:
    """The side's cards that the enemy has yet to see go. The blank needs an option (1.4)."""
    state = game.state.diplomacy
    gone = {*state.played.get(side, ()), *state.discarded.get(side, ())}
    return [
        card
        for card in charts(game).decks[side].values()
        if card.number not in gone and (card.effect != "blank" or UNCERTAINTY in game.state.options)
    ]


def hand(game: Game, side: Side) -> list[Card]:
    aside = game.state.diplomacy.aside.get(side)
    return [card for card in unseen(game, side) if card.number != aside]


def hand_size(game: Game, side: Side) -> int:
    """Both sides know this."""
    return len(unseen(game, side)) - (1 if UNCERTAINTY in game.state.options else 0)


def ordinary(game: Game, side: Side) -> list[Card]:
    return [card for card in hand(game, side) if card.effect not in MILITARY]


def war_is_due(game: Game, card: Card) -> bool:
    """The Pact's last card starts the war, unless the option leaves room for peace (20.1)."""
    last = card.side == "east" and card.effect == "mobilization" and hand_size(game, "east") == 1
    return last and PEACE not in game.state.options


def _in_conflict(game: Game, card: Card) -> bool:
    state, enemy = game.state.diplomacy, enemy_of(card.side)
    answering = enemy in state.shown and is_mobilization(game, enemy, state.shown[enemy])
    at_war = answering or has_played(game, enemy, "mobilization")
    return state.conflict or at_war or war_is_due(game, card)


def is_mobilization(game: Game, side: Side, choice: Choice) -> bool:
    return choice.played and card_of(game, side, choice).effect == "mobilization"


def cannot_play(game: Game, card: Card) -> Illegal | None:
    state, side = game.state.diplomacy, card.side
    if state.spoiled.get(side) == card.number:
        return Illegal("Mobilization has overtaken it", "20.4.4.8")
    if card.needs == "kurds" and KURDS in state.committed:
        return Illegal("The Kurds have taken a side", "20.4.4.1")
    if card.needs == "crisis" and set(state.committed.values()) != set(SIDES):
        return Illegal("Needs a commitment to each side", "20.4.3.2")
    if card.needs == "alert" and not has_played(game, side, "alert"):
        number = charts(game).card(side, "alert").number
        rule = "20.4.3.4" if side == "east" else "20.4.3.3"
        return Illegal(f"Needs your card {number} played first", rule)
    if card.needs == "conflict" and not _in_conflict(game, card):
        return Illegal("Needs US-Soviet conflict", "20.4.3.5")
    marker = charts(game).markers.get(card.needs)
    if marker and state.committed.get(marker.marker) != side:
        return Illegal(f"Needs {marker.name} committed to {CAPITALS[side]}", "20.4.3.1")
    return None


def cannot_discard(game: Game, card: Card) -> Illegal | None:
    if card.side == "east" and card.effect == "mobilization" and PEACE not in game.state.options:
        return Illegal(f"Without the option `{PEACE}`, the Pact must mobilize in the end", "20.1")
    return None


def choices(game: Game, side: Side) -> list[Choice]:
    """Every play, then every discard."""
    cards = hand(game, side)
    return [
        *(Choice(card.number, True) for card in cards if not cannot_play(game, card)),
        *(Choice(card.number, False) for card in cards if not cannot_discard(game, card)),
    ]


def _draw(game: Game, cards: list[Card]) -> Card:
    by_name = {str(card): card for card in cards}
    return by_name[game.draw(list(by_name), 1)[0]]


def top_card(game: Game, side: Side) -> Choice:
    """20.6.2: a card drawn blind, and played if it can be. The military ones come last."""
    if pool := ordinary(game, side):
        card = _draw(game, pool)
        # The die is an index into the hand, so it would give away the card that is set aside.
        game.report("draw", "20.6.2", side, secret=True, card=card.number)
        return Choice(card.number, not cannot_play(game, card))
    return min(choices(game, side), key=lambda choice: (choice.card, not choice.played))


class Deal(Step):
    name = "tww-deal"

    def run(self, game: Game) -> None:
        state = game.state.diplomacy
        for side in SIDES if UNCERTAINTY in game.state.options else ():
            card = _draw(game, ordinary(game, side))
            state.aside[side] = card.number
            game.report("draw.aside", "20.6.1", side, secret=True, card=card.number)
        for code, row in charts(game).markers.items() if UNSETTLED in game.state.options else ():
            if row.start is not None:
                die = game.roll()
                moved = max(-LAST_BOX, min(row.start + (die - 1) // 2 - 1, LAST_BOX))
                state.influence[code] = moved
                game.report("influence.start", "20.6.3", None, marker=code, die=die, box=moved)


def pull(game: Game, card: Card) -> str:
    """What the card would do to the track as it stands."""
    markers, moves, parts = charts(game).markers, shifts(game, card), []
    for side, sign in zip(SIDES, (-1, 1), strict=True):
        moved = [f"{markers[code].name} {abs(n)}" for code, n in moves.items() if n * sign > 0]
        if moved:
            parts.append(f"To {ADJECTIVES[side]}: {', '.join(moved)}.")
    return " ".join(parts) or "No marker moves."
