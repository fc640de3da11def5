"""The staff's hand in the diplomacy game: which card to seal, and when to go to war."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.title import Advice

from ..game import Game
from ..rules.diplomacy import choosing, deck, mobilization
from ..setup.cards import GOVERNMENT, LAST_BOX, MILITARY, Card
from ..state import Choice

WORTH = {"government": 24, "nation": 5, "army": 4, "client": 2, "faction": 1.5, "centrists": 1.5}
"""Of winning a marker of each kind."""
CRISIS = 3.0
"""For a commitment that one side still lacks, without which no troops can be called up."""
FORCES = {"kurdistan": 3.0, "intervention": 4.0}
ALERT, INVASION, MOBILIZATION = 9.0, 8.0, 7.0
ROUNDS = 200
"""Of move and answer, in working out which card is best against an enemy who does the same."""
_END = LAST_BOX + 1

Option = tuple[Card, ...]
"""The card played, or none for a discard."""


class Track:
    """The influence track as a pair of cards would leave it. Positive is NATO's way."""

    def __init__(self, game: Game) -> None:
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


def _urgency(game: Game, card: Card) -> float:
    side, enemy = card.side, enemy_of(card.side)
    if card.effect == "mobilization":
        # Each turn before the war is one more in which the Pact can take Iran.
        following = game.clock(enemy) is not None
        if following:
            return 2 * MOBILIZATION
        return MOBILIZATION if side == "west" else 0.0
    return (FORCES | {"alert": ALERT, "invasion": INVASION}).get(card.effect, 0.0)


def _options(game: Game, side: Side, cards: Iterable[Card]) -> list[Option]:
    return [(), *((card,) for card in cards if not deck.cannot_play(game, card))]


def _mix(payoffs: Sequence[Sequence[float]]) -> list[int]:
    """How often to choose each row of a sealed contest, each side answering the other's record."""
    rows, columns = range(len(payoffs)), range(len(payoffs[0]))
    won, lost, chosen = [fmean(row) for row in payoffs], [0.0] * len(columns), [0] * len(rows)
    for _ in range(ROUNDS):
        row = max(rows, key=won.__getitem__)
        lost = [total + each for total, each in zip(lost, payoffs[row], strict=True)]
        column = min(columns, key=lost.__getitem__)
        won = [total + each[column] for total, each in zip(won, payoffs, strict=True)]
        chosen[row] += 1
    return chosen


def _discard(track: Track, side: Side, spare: Sequence[Card]) -> Card:
    """The card that would do least, now or once its condition is met."""
    game = track.game

    def use(card: Card) -> tuple[bool, bool, float]:
        void = game.state.diplomacy.spoiled.get(side) == card.number or (
            card.needs in game.state.diplomacy.committed and bool(deck.cannot_play(game, card))
        )
        return not void, card.effect in MILITARY, track.after(side, [card]) + _urgency(game, card)

    return min(spare, key=use)


def _choose(game: Game, side: Side) -> Choice:
    """Weighed against every card that the enemy may hold, and most against his best."""
    track, enemy, hand = Track(game), enemy_of(side), deck.hand(game, side)
    own, theirs = _options(game, side, hand), _options(game, enemy, deck.unseen(game, enemy))
    spare = [card for card in hand if not deck.cannot_discard(game, card)]
    discard = _discard(track, side, spare) if spare else None
    if not discard or (discard.effect in MILITARY and own[1:]):
        own = own[1:]

    def payoff(cards: Option, reply: Option) -> float:
        haste = sum(_urgency(game, card) * (1 if card in cards else -1) for card in cards + reply)
        return track.after(side, cards + reply) + haste

    mix = _mix([[payoff(cards, reply) for reply in theirs] for cards in own])
    best = own[mix.index(max(mix))]
    card = best[0] if best else discard
    assert card
    return Choice(card.number, bool(best))


def _card(game: Game, side: Side) -> Advice:
    choice = _choose(game, side)
    card = deck.card_of(game, side, choice)
    plan = f"Play {card}." if choice.played else f"No card would help, so discard {card}."
    return Advice(plan, [choosing.line(choice)])


def advise(game: Game) -> Advice | None:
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
