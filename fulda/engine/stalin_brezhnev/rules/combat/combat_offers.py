"""Attacks and probes as choices for buttons and menus."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed

from ...game import Game
from ...state import Attack
from . import odds
from .attacks import Assault


def by_odds(game: Game, question: Assault) -> list[Attack]:
    """The fullest attack on each hex that can be attacked, the best odds first."""
    attacks = [
        Attack(side=question.side, target=at, units=question.full_force(game, at))
        for at in question.targets(game)
    ]
    return sorted(attacks, key=lambda attack: -odds.assess(game, attack).column)


def _label(game: Game, attack: Attack) -> str:
    return odds.short_label(game, odds.assess(game, attack).column)


def _named(game: Game, at: Hex) -> str:
    return f"neutral {game.board.locate(at)}" if at in game.neutral_hexes else game.board.locate(at)


def offers(game: Game, question: Assault, picks: Sequence[str]) -> Offers:
    attacks = by_odds(game, question)
    verb = "momentum" if question.momentum else "attack"
    if picked := next((attack for attack in attacks if picks and attack.target == picks[0]), None):
        return _ways(game, question, picked, verb)
    choices = [
        Offer(f"{label} on {_named(game, at)}", pick=at, tag=label)
        for at, label in ((attack.target, _label(game, attack)) for attack in attacks)
    ]
    probing = "momentum" if question.momentum else "probe"
    choices += [
        Offer(f"Probe {_named(game, at)}", f"{probing} {at}") for at in question.probes(game)
    ]
    text = "Pick a hex to attack." if attacks else "No attack is left to make."
    return Offers(text, choices, attacks[0].target if attacks else None)


def _ways(game: Game, question: Assault, full: Attack, verb: str) -> Offers:
    """All together, with each support marker, or from one hex alone."""
    target = full.target
    variants = [("Attack", full, "")]
    variants += [
        (f"With {marker}", full.model_copy(update={"support": [marker]}), f" {marker}")
        for marker in game.support
    ]
    able = question.able(game, target)
    for origin in dict.fromkeys(game.at(handle) for handle in able):
        stack = [handle for handle in able if game.at(handle) == origin]
        if stack != full.units:
            alone = full.model_copy(update={"units": stack})
            variants.append((f"Only {' '.join(stack)}", alone, f" with {origin}"))
    choices = []
    for label, attack, clause in variants:
        try:
            question.check(game, attack)
        except Illegal:
            continue
        choices.append(Offer(f"{label} at {_label(game, attack)}", f"{verb} {target}{clause}"))
    text = (
        f"{listed(full.units)} can attack {listed(game.stack(target))} in "
        f"{game.board.describe(target)}.\n{odds.forecast(game, full).text}."
    )
    return Offers(text, choices, target)
