"""20.4.2.1 to 20.4.4: what the cards do, once both are on the table."""

from collections import Counter

from fulda.engine.core.sides import SIDES, Side, enemy_of

from ...game import Game, Step
from ...setup.cards import GOVERNMENT, KURDS, LAST_BOX, TURKEY, Card
from .. import advantage
from ..nations import allegiance
from . import contests, deck, factions

SOVIETS_FIRST_UP_TO = 3
TURKISH_CONCERN = 5
_ALERTS: dict[Side, tuple[str, str]] = {
    "east": ("southern-districts", "20.4.4.5"),
    "west": ("alert", "20.4.4.6"),
}
_INTERVENTIONS = {"JO": "20.4.4.2", "SY": "20.4.4.3", "IL": "20.4.4.4"}
"""The cards that end their neutrality (20.3.5, 20.3.6, 20.3.9)."""


class Resolve(Step):
    name = "tww-resolve-cards"

    def run(self, game: Game) -> None:
        state, cards = game.state.diplomacy, list[Card]()
        for side in (side for side in SIDES if side in state.shown):
            choice = state.shown.pop(side)
            pile = state.played if choice.played else state.discarded
            pile.setdefault(side, []).append(choice.card)
            if choice.played:
                cards.append(deck.card_of(game, side, choice))
        _influence(game, cards)
        _kurdistan(game, [card.side for card in cards if card.effect == "kurdistan"])
        _invasion(game, [card.side for card in cards if card.effect == "invasion"])
        for card in cards:
            _call_up(game, card)
        factions.take_sides(game)
        game.push(*contests.steps())


def _influence(game: Game, cards: list[Card]) -> None:
    """Both cards are read before any marker moves."""
    net: Counter[str] = Counter()
    for card in cards:
        net.update(deck.shifts(game, card))
    markers, moved, off = deck.charts(game).markers, {}, {}
    for code in (code for code in markers if net[code]):
        at = deck.box(game, code) + net[code]
        game.state.diplomacy.influence[code] = max(-LAST_BOX, min(at, LAST_BOX))
        if abs(at) > LAST_BOX:
            off[code] = at
        else:
            moved[code] = at
    if moved:
        game.report("influence", "20.4.2.1", None, boxes=list(moved.items()))
    for code, at in off.items():
        factions.commit(game, code, "east" if at < 0 else "west", "20.4.2.2")


def _kurdistan(game: Game, sides: list[Side]) -> None:
    """20.3.7."""
    if not sides:
        return
    state, both = game.state, len(sides) > 1
    factions.commit(game, KURDS, sides[0], "20.4.4.1")
    opposed = enemy_of(sides[0])
    regions = ["kurdistan"] if both else ["IR-kurdistan", "IQ-kurdistan"]
    state.partisans.update(dict.fromkeys(regions, opposed))
    if concern := TURKISH_CONCERN if sides == ["west"] else 0:
        state.unnerved[TURKEY] = concern
    game.report("partisans", "20.3.7", sides[0], opposed=opposed, everywhere=both, count=concern)


def _invasion(game: Game, sides: list[Side]) -> None:
    """20.4.4.7: whoever comes uninvited is the invader, and counts as first."""
    if not sides:
        return
    state, die = game.state.diplomacy, None
    if host := state.committed.get(GOVERNMENT):
        first = enemy_of(host)
    elif len(sides) > 1:
        die = advantage.die(game, "iran")
        first = "east" if die <= SOVIETS_FIRST_UP_TO else "west"
    else:
        first = sides[0]
    if len(sides) > 1:
        state.first = first
    game.report("invasion", "20.4.4.7", None, sides=sides, first=first, die=die)
    if first in sides:
        game.state.invader = first
        if not host:
            factions.commit(game, GOVERNMENT, enemy_of(first), "20.3.3")


def _call_up(game: Game, card: Card) -> None:
    state, side = game.state, card.side
    if card.effect == "intervention" and game.neutral(card.needs):
        allegiance.enlist(game, card.needs, side)
        game.report(
            "intervention", _INTERVENTIONS.get(card.needs, "20.4.4"), side, nation=card.needs
        )
    elif card.effect == "alert":
        clock, rule = _ALERTS[side]
        state.clocks[clock] = state.turn
        game.report("alert", rule, side)
    elif card.effect == "mobilization":
        state.clocks.update(dict.fromkeys([side, *(["war"] if side == "east" else [])], state.turn))
        game.report("mobilization", "20.4.4.8", side, last_turn=game.last_turn)


class Awakening(Step):
    """20.3.10."""

    name = "tww-turkey"

    def run(self, game: Game) -> None:
        if game.neutral(TURKEY) and (game.at_war or game.clock("west")):
            allegiance.enlist(game, TURKEY, "west")
            game.report("neutral.turkey", "20.3.10", "west", nation=TURKEY)
