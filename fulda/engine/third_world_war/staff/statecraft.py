"""The staff's hand in the diplomacy game: which card to seal, and when to go to war."""

import math
from collections.abc import Sequence
from statistics import fmean

from ...core.sides import Side, enemy_of
from ...core.title import Advice
from ..diplomacy import choosing, deck, mobilization
from ..diplomacy.charts import GOVERNMENT, LAST_BOX, MILITARY, Card
from ..diplomacy.state import Choice
from ..war import War

WORTH = {"government": 12, "nation": 5, "army": 4, "client": 2, "faction": 1.5, "centrists": 1.5}
"""Of winning a marker of each kind."""
CRISIS = 3.0
"""For a commitment that one side still lacks, without which no troops can be called up."""
FORCES = {"kurdistan": 3.0, "intervention": 4.0}
ALERT, INVASION, MOBILIZATION = 9.0, 8.0, 7.0
WARINESS = 0.5
"""The weight of the enemy's best card, against the average of those that he may hold."""
_END = LAST_BOX + 1


class Track:
    """The influence track as a pair of cards would leave it. Positive is NATO's way."""

    def __init__(self, game: War) -> None:
        self.game, self.markers = game, deck.charts(game).markers
        self._won = set(game.state.diplomacy.committed.values())

    def _government(self, cards: Sequence[Card], at: int) -> float:
        """20.4.4.7: the Pact must invade in the end, so Tehran is NATO's unless cards win it."""
        game = self.game
        if abs(at) >= _END:
            return _standing(at)
        if invaders := [card.side for card in cards if card.effect == "invasion"]:
            return sum(1 if side == "east" else -1 for side in invaders) / len(invaders)

        def pull(side: Side, way: int) -> int:
            left = (card for card in deck.unseen(game, side) if card not in cards)
            return sum(max(way * deck.shifts(game, card).get(GOVERNMENT, 0), 0) for card in left)

        short = _END + at - pull("east", -1)
        return (
            0.9 if short > 1 else 0.7 if short > 0 else 0.2 if short + pull("west", 1) > 0 else -0.7
        )

    def after(self, side: Side, cards: Sequence[Card]) -> float:
        """What it is worth to the side. The two cards' shifts are netted (20.4.2.1)."""
        game, total, sign = self.game, 0.0, 1 if side == "west" else -1
        shifts = [deck.shifts(game, card) for card in cards]
        for code, marker in self.markers.items():
            if not deck.settled(game, code):
                at = deck.box(game, code) + sum(each.get(code, 0) for each in shifts)
                share = self._government(cards, at) if code == GOVERNMENT else _standing(at)
                total += sign * WORTH[marker.kind] * share
                if abs(at) >= _END and ("west" if at > 0 else "east") not in self._won:
                    total += CRISIS
        return total


def _standing(at: int) -> float:
    """A box counts for more the nearer it is to an end of the track."""
    share = max(-1.0, min(at / _END, 1.0))
    return share if abs(share) == 1 else share * (1 + abs(share)) / 3


def _urgency(game: War, card: Card) -> float:
    side, enemy = card.side, enemy_of(card.side)
    if card.effect == "mobilization":
        # Each turn before the war is one more in which the Pact can take Iran.
        following = game.clock(enemy) is not None
        return 2 * MOBILIZATION if following else MOBILIZATION * (side == "west")
    return (FORCES | {"alert": ALERT, "invasion": INVASION}).get(card.effect, 0.0)


def _worth(track: Track, side: Side, choice: Choice) -> tuple[float, float]:
    """Against every card that the enemy may hold. Of discards, the least useful goes first."""
    game = track.game
    card = deck.card_of(game, side, choice)
    theirs = (
        each for each in deck.unseen(game, enemy_of(side)) if not deck.cannot_play(game, each)
    )
    replies = [[], *([each] for each in theirs)]

    def outlook(own: list[Card]) -> float:
        values = [track.after(side, own + reply) for reply in replies]
        return WARINESS * min(values) + (1 - WARINESS) * fmean(values)

    value = outlook([card]) + _urgency(game, card)
    if choice.played:
        return value, 0.0
    spoiled = game.state.diplomacy.spoiled.get(side) == card.number
    return outlook([]) - 4 * ALERT * (card.effect in MILITARY), math.inf if spoiled else -value


def _card(game: War, side: Side) -> Advice:
    track = Track(game)
    choice = max(deck.choices(game, side), key=lambda each: _worth(track, side, each))
    card = deck.card_of(game, side, choice)
    plan = f"Play {card}." if choice.played else f"No card would help, so discard {card}."
    return Advice(plan, [choosing.line(choice)])


def advise(game: War) -> Advice | None:
    match question := game.question:
        case choosing.ChooseCard() | mobilization.Substitute() | mobilization.EarlyAttack() if (
            game.commanded is not None
        ):
            return Advice("The cards are for your senior commander.", [])
        case choosing.ChooseCard():
            return _card(game, question.side)
        case mobilization.Substitute():
            return Advice("Match the enemy's mobilization.", [str(mobilization.Mobilize(True))])
        case mobilization.EarlyAttack() if game.clock("west") is None:
            return Advice("Attack before NATO moves forward.", [str(mobilization.Early(True))])
        case mobilization.EarlyAttack():
            plan = "NATO has already moved forward, so wait for the allies."
            return Advice(plan, [str(mobilization.Early(False))])
    return None
