"""The staff's hand in the diplomacy game: which card to seal, and when to go to war."""

from ...core.sides import Side, enemy_of
from ...core.title import Advice
from ..diplomacy import choosing, deck, mobilization
from ..diplomacy.charts import GOVERNMENT, LAST_BOX, MILITARY, Card
from ..diplomacy.state import Choice
from ..war import War

WORTH = {"government": 10, "nation": 5, "army": 4, "client": 2, "faction": 1.5, "centrists": 1.5}
"""Of winning a marker of each kind."""
CRISIS = 3.0
"""For a commitment that one side still lacks, without which no troops can be called up."""
FORCES = {"kurdistan": 3.0, "intervention": 4.0}
ALERT, INVASION, MOBILIZATION = 9.0, 8.0, 7.0


def _pull(game: War, card: Card) -> float:
    """A box counts for more the nearer it is to an end of the track."""
    markers, side = deck.charts(game).markers, card.side
    won = set(game.state.diplomacy.committed.values())

    def standing(at: int) -> float:
        share = max(-1.0, min(at / (LAST_BOX + 1), 1.0)) * (1 if side == "west" else -1)
        return share if abs(share) == 1 else share * (1 + abs(share)) / 3

    total = 0.0
    for code, shift in deck.shifts(game, card).items():
        before, after = standing(deck.box(game, code)), standing(deck.box(game, code) + shift)
        total += WORTH[markers[code].kind] * (after - before)
        total += CRISIS * (abs(after) == 1 and (side if after > 0 else enemy_of(side)) not in won)
    return total


def _urgency(game: War, card: Card) -> float:
    side, enemy = card.side, enemy_of(card.side)
    if card.effect == "alert":
        return ALERT
    if card.effect == "invasion":
        # The US would drive an undecided Iran to Moscow, and has too few troops to conquer it.
        undecided = GOVERNMENT not in game.state.diplomacy.committed
        return -INVASION if side == "west" and undecided else INVASION
    if card.effect == "mobilization":
        # Each turn before the war is one more in which the Pact can take Iran.
        return (
            2 * MOBILIZATION if game.clock(enemy) is not None else MOBILIZATION * (side == "west")
        )
    return FORCES.get(card.effect, 0.0)


def _worth(game: War, side: Side, choice: Choice) -> tuple[float, float]:
    """Of discards, the card that promises least goes first."""
    card = deck.card_of(game, side, choice)
    value = _pull(game, card) + _urgency(game, card)
    if choice.played:
        return value, 0.0
    spoiled = game.state.diplomacy.spoiled.get(side) == card.number
    return -2 * ALERT * (card.effect in MILITARY), ALERT if spoiled else -value


def _card(game: War, side: Side) -> Advice:
    choice = max(deck.choices(game, side), key=lambda each: _worth(game, side, each))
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
