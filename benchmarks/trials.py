"""What it costs to try a move: a copy of the position, and the move on that copy. CPU times."""

import time
from statistics import median

from fulda.engine.core.game import Game
from fulda.engine.core.orders import parse_line
from fulda.engine.core.sides import Side

from . import marches
from .figure import Figure

MOVES = 20


async def trial(scenario: str, rounds: int = 7) -> list[Figure]:
    """As in a look-ahead, many trials start from one position. Each figure is a median."""
    game = marches.busiest(scenario)
    assert game.waiting
    lines = marches.singles(game, marches.moves(game, 100), MOVES)
    times = [_timed(game, game.waiting, line) for _ in range(rounds) for line in lines]
    copying, moving = (1000 * median(column) for column in zip(*times, strict=True))
    return [
        Figure(f"{scenario}: a sandbox", copying, "ms"),
        Figure(f"{scenario}: one move on it", moving, "ms"),
    ]


def _timed(game: Game, side: Side, line: str) -> tuple[float, float]:
    (order,) = parse_line(game, side, line).expand(game)
    began = time.process_time()
    sandbox = game.sandbox(side)
    copied = time.process_time()
    order.apply(sandbox)
    return copied - began, time.process_time() - copied
