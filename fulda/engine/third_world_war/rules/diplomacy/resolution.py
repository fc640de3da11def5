"""20.4.2.1 to 20.4.4: what the cards do, once both are on the table."""

from collections import Counter

from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.text import listed

from ...game import Game, Step
from ...setup.cards import CAPITALS, GOVERNMENT, KURDS, LAST_BOX, TURKEY, Card
from .. import advantage
from ..nations import allegiance
from . import contests, deck, factions

SOVIETS_FIRST_UP_TO = 3
TURKISH_CONCERN = 5
_ALERTS: dict[Side, tuple[str, str, str]] = {
    "east": ("southern-districts", "20.4.4.5", "The Soviet southern districts mobilize."),
    "west": ("alert", "20.4.4.6", "The US Rapid Deployment Force is alerted."),
}
_INTERVENTIONS = {"JO": "20.4.4.2", "SY": "20.4.4.3", "IL": "20.4.4.4"}


class Resolve(Step):
    name = "tww-resolve-cards"

    def run(self, game: Game) -> None:
        state, cards = game.state.diplomacy, list[Card]()
        for side in (side for side in SIDES if side in state.shown):
            choice = state.shown.pop(side)
            pile = state.played if choice.played else state.discarded
            pile.setdefault(side, []).append(choice.card)
            cards += [deck.card_of(game, side, choice)] * choice.played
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
    markers, moved, off = deck.charts(game).markers, [], {}
    for code in (code for code in markers if net[code]):
        at = deck.box(game, code) + net[code]
        game.state.diplomacy.influence[code] = max(-LAST_BOX, min(at, LAST_BOX))
        if abs(at) > LAST_BOX:
            off[code] = at
        else:
            moved.append(f"{markers[code].name} {deck.leaning(at)}")
    if moved:
        game.record("influence", "20.4.2.1", f"Now: {'; '.join(moved)}.", None)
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
    where = "all Kurdistan" if both else "Iranian and Iraqi Kurdistan"
    text = f"Partisans rise against {game.side_name(opposed)} in {where}."
    if sides == ["west"]:
        state.unnerved[TURKEY] = TURKISH_CONCERN
        text += f" Turkey's critical losses are {TURKISH_CONCERN} lower."
    game.record("partisans", "20.3.7", text, sides[0])


def _invasion(game: Game, sides: list[Side]) -> None:
    """20.4.4.7: whoever comes uninvited is the invader, and counts as first."""
    if not sides:
        return
    state, told = game.state.diplomacy, ""
    if host := state.committed.get(GOVERNMENT):
        first = enemy_of(host)
    elif len(sides) > 1:
        die = advantage.die(game, "iran")
        first = "east" if die <= SOVIETS_FIRST_UP_TO else "west"
        told = f"Both cross the border; die {die}. "
    else:
        first = sides[0]
    deeds = [
        f"{CAPITALS[side]} {'invades Iran' if side == first else 'is invited into Iran'}"
        for side in sorted(sides, key=lambda side: side != first)
    ]
    text = listed(deeds)
    text = f"{told}{text[0].upper()}{text[1:]}."
    if len(sides) > 1:
        state.first = first
        text += " The two first impulses open this turn."
    game.record("invasion", "20.4.4.7", text, None)
    if first in sides:
        game.state.invader = first
        if not host:
            factions.commit(game, GOVERNMENT, enemy_of(first), "20.3.3")


def _call_up(game: Game, card: Card) -> None:
    state, side = game.state, card.side
    if card.effect == "intervention" and game.neutral(card.needs):
        allegiance.enlist(game, card.needs, side)
        text = f"{game.scenario.nation_name(card.needs)} joins {game.side_name(side)}."
        game.record("intervention", _INTERVENTIONS.get(card.needs, "20.4.4"), text, side)
    elif card.effect == "alert":
        clock, rule, text = _ALERTS[side]
        state.clocks[clock] = state.turn
        game.record("alert", rule, text, side)
    elif card.effect == "mobilization":
        state.clocks.update(dict.fromkeys([side, *["war"] * (side == "east")], state.turn))
        text = f"{game.side_name(side)} orders general mobilization."
        text += f" This is War Turn 0; the game ends with Turn {game.last_turn}." * (side == "east")
        game.record("mobilization", "20.4.4.8", text, side)


class Awakening(Step):
    """20.3.10."""

    name = "tww-turkey"

    def run(self, game: Game) -> None:
        if game.neutral(TURKEY) and (game.at_war or game.clock("west")):
            allegiance.enlist(game, TURKEY, "west")
            game.record("neutral", "20.3.10", "Turkey's forces are now NATO's to use.", "west")
