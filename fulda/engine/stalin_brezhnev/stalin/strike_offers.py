"""Atomic strikes and the dikes as choices for buttons. Each takes a second press to confirm."""

from collections.abc import Sequence

from ...core.sides import Side, enemy_of
from ...core.steps import Offer, Offers
from ...core.text import counted
from . import atomic, dikes
from .state import StalinWar


def opening(game: StalinWar, side: Side) -> list[Offer]:
    offers = [Offer("Atomic strike…", pick="strike")] * (not atomic.cannot_strike(game, side))
    return offers + [Offer("Blow the dikes…", pick="flood")] * (not dikes.cannot_flood(game, side))


def following(game: StalinWar, side: Side, picks: Sequence[str]) -> Offers | None:
    if picks[0] == "flood" and not dikes.cannot_flood(game, side):
        text = "Every polder hex will cost both sides 3 MP for the rest of the game."
        return Offers(text, [Offer("Flood the polders", "flood")], min(game.scenario.polders))
    if picks[0] != "strike" or atomic.cannot_strike(game, side):
        return None
    if len(picks) > 1 and (at := picks[1]) in game.board.cells:
        confirm = Offer("Confirm the strike", f"strike {at} confirm")
        return Offers(f"{atomic.consequences(game, side, at)}.", [confirm], at)
    stacks = game.stacks[enemy_of(side)]
    steps = {at: game.total_steps(stack) for at, stack in stacks.items() if game.in_play(at)}
    hexes = sorted(steps, key=lambda at: (at in game.neutral_hexes, -steps[at], at))
    offers = [Offer(f"{game.board.locate(a)}, {counted(steps[a], 'step')}", pick=a) for a in hexes]
    return Offers("Strike where? A typed order can name any hex.", offers, next(iter(hexes), None))
