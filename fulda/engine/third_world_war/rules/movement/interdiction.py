"""9.5.3.2: a strike marker attacks the units under it, and each that enters its hex."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex

from ...game import Game
from ...state import StrikeMarker
from .. import advantage

UNDER_MARKER = "under a strike marker"
HIT_FROM = 5


def marked(game: Game, at: Hex) -> bool:
    return any(marker.hex == at for marker in game.state.strikes)


def warning(game: Game, *hexes: Hex) -> str:
    """For the end of a button or forecast that would take units into these hexes."""
    return f", {UNDER_MARKER}" if any(marked(game, at) for at in hexes) else ""


def strike(game: Game, marker: StrikeMarker, handle: str) -> int:
    """Returns the hits that cost movement points."""
    if marker.nuclear:  # 23.3.2.3
        game.disrupt([handle], advantage.die(game, "strike"), "23.3.2.3", marker.hex)
        return 0
    dice = [advantage.die(game, "strike") for _ in range(marker.rating)]
    hits = sum(die >= HIT_FROM for die in dice)
    if hits:
        game.disrupt([handle], hits, "9.5.3.2", marker.hex, dice)
    else:
        game.report(
            "interdiction",
            "9.5.3.2",
            game.side_of(handle),
            units=[handle],
            at=marker.hex,
            dice=dice,
        )
    return hits


def on_entering(game: Game, handle: str, at: Hex) -> int:
    return sum(
        strike(game, marker, handle)
        for marker in game.state.strikes
        if marker.hex == at and not game.units[handle].eliminated
    )


def pass_through(game: Game, handles: Sequence[str], path: Sequence[Hex]) -> None:
    """Take units along a path that costs no movement points: a retreat, advance or landing."""
    for handle in handles:
        for at in path:
            if not game.units[handle].eliminated:
                game.enter([handle], [at])
                on_entering(game, handle, at)
