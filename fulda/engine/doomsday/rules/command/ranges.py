"""Command ranges, as tints for a map."""

from collections.abc import Sequence
from typing import Literal

from fulda.engine.core.board import Hex
from fulda.engine.core.view import Shading

from ...game import Game
from . import lines, readiness

_RANGES: dict[Literal["good", "fair", "bad"], str] = {
    "bad": "In range of one cut off",
    "fair": "In range, for contact only",
    "good": "A Fresh HQ can activate here",
}


def shaded(game: Game, handles: Sequence[str]) -> list[Shading]:
    """Where these HQs can activate, and where they and these Cadres keep units in contact."""
    leaders = [h for h in game.alive(handles) if game.counters[h].range]
    if not leaders:
        leaders = [s for h in game.alive(handles) for s in lines.superiors(game, h, game.at(h))]
    tones: dict[str, set[Hex]] = {"good": set(), "fair": set(), "bad": set()}
    for handle in dict.fromkeys(leaders):
        counter, at = game.counters[handle], game.at(handle)
        ready = counter.is_hq and not readiness.unready(game, handle)
        tones["good"] |= lines.area(game, counter.side, [at], readiness.RANGE) if ready else set()
        tones["fair" if lines.linked(game, handle) else "bad"] |= lines.area(
            game, counter.side, [at], counter.range
        )
    # Each is drawn as its edge, so one that adds no ground to a better one is left out.
    tones["bad"] = set() if tones["bad"] <= tones["fair"] else tones["bad"]
    tones["fair"] = set() if tones["fair"] <= tones["good"] else tones["fair"]
    shadings = [
        Shading(label=label, tone=tone, hexes=sorted(tones[tone]), outlined=True)
        for tone, label in _RANGES.items()
    ]
    return [shading for shading in shadings if shading.hexes]
