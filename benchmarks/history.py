"""What a game's past costs: in the speed of its last turn, and in Redis once it is over."""

from fulda.play.games.record import game_key

from . import marches, orders
from .figure import Figure, Trial, medians
from .rig import Sitting, rigged


def _kilobytes(sitting: Sitting) -> float:
    """By Redis's own count, so with its overhead for each key."""
    client, key = sitting.rig.server.client, game_key(sitting.match.record.id)
    sizes = [client.memory_usage(name, samples=0) for name in client.scan_iter(f"*{key}*")]
    return sum(size for size in sizes if isinstance(size, int)) / 1000


async def whole_game(scenario: str = orders.REFERENCE, rounds: int = 5) -> list[Figure]:
    """Both sides run the staff's suggestions, as sheets, to the end."""
    async with rigged() as rig:
        sitting = await rig.sit_down(scenario)
        at_first = _kilobytes(sitting)
        turns: dict[int, Trial] = {}
        while (match := sitting.match).running:
            side, turn = sitting.waiting, match.game.state.turn
            first_sight = side == "east" and turn and turn not in turns
            if first_sight and (lines := marches.moves(match.game, orders.LONG_SHEET)):
                turns[turn] = orders.mean_of(sitting, lines)
            await sitting.say("suggest", side)
            await sitting.say("run", side)
            await rig.worker.drain()
        at_last, played = _kilobytes(sitting), match.game.state.turn
        first, last = min(turns), max(turns)
        late, early = await medians([turns[last], turns[first]], rounds)
    stored = f"{scenario}: Redis for a finished game of {played} turns"
    return [
        Figure(f"{scenario}: a move in Turn {last}", late, "ms", early, f"Turn {first}", None, 1.5),
        Figure(stored, at_last, "kB", at_first, "its start", limit=500),
    ]
