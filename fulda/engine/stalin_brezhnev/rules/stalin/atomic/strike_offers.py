"""Atomic strikes and the dikes as choices for buttons. Each takes a second press to confirm."""

from collections import Counter
from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import counted

from .. import dikes
from ..game import StalinGame
from . import bombs

_EMPTY = "empty"
_FIRST = 5
"""The stacks that are listed above the empty hexes."""


def opening(game: StalinGame, side: Side) -> list[Offer]:
    offers = [] if bombs.cannot_strike(game, side) else [Offer("Atomic strike…", pick="strike")]
    if not dikes.cannot_flood(game, side):
        offers.append(Offer("Blow the dikes…", pick="flood"))
    return offers


def following(game: StalinGame, side: Side, picks: Sequence[str]) -> Offers | None:
    if picks[0] == "flood" and not dikes.cannot_flood(game, side):
        text = "Every polder hex will cost both sides 3 MP for the rest of the game."
        return Offers(text, [Offer("Flood the polders", "flood")], min(game.scenario.polders))
    if picks[0] != "strike" or bombs.cannot_strike(game, side):
        return None
    if (at := picks[-1]) in game.board.cells:
        confirm = Offer("Confirm the strike", f"strike {at} confirm")
        return Offers(f"{bombs.consequences(game, side, at)}.", [confirm], at)
    stacks = game.stacks[enemy_of(side)]
    steps = {at: game.total_steps(stack) for at, stack in stacks.items() if game.in_play(at)}
    if _EMPTY in picks:
        return _empty(game, steps)
    hexes = sorted(steps, key=lambda at: (at in game.neutral_hexes, -steps[at], at))
    offers = [Offer(f"{game.board.locate(a)}, {counted(steps[a], 'step')}", pick=a) for a in hexes]
    offers.insert(min(len(offers), _FIRST), Offer("An empty hex…", pick=_EMPTY))
    return Offers("Strike where?", offers, next(iter(hexes), None))


def _empty(game: StalinGame, steps: Mapping[Hex, int]) -> Offers:
    """The ground beside the enemy, where the most steps stand first."""
    beside: Counter[Hex] = Counter()
    for at, count in steps.items():
        for each in game.board.neighbours[at]:
            if each in game.scenario.overland and game.in_play(each) and not game.stack(each):
                beside[each] += count
    hexes = sorted(beside, key=lambda at: (at in game.neutral_hexes, -beside[at], at))
    offers = [
        Offer(f"{game.board.locate(at)}, beside {counted(beside[at], 'step')}", pick=at)
        for at in hexes
    ]
    text = "Strike which empty hex? A typed order can name any."
    return Offers(text, offers, next(iter(hexes), None))
