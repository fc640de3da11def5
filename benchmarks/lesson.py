"""How often a newcomer wins the teaching game by doing just what each hint says.

python -m benchmarks.lesson FIRST_SEED GAMES
"""

import asyncio
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from fulda.bot.platforms.terminal.table import Table
from fulda.store.sqlite import SqliteStore

_MOST_HINTS = 100


def instructions(hint: str) -> list[str]:
    """What it says to type, or else the commands behind the buttons that it says to press."""
    pressed = ["suggest", "run"] if "Suggest, then Run" in hint else []
    return re.findall(r"`/war ([^`]+)`", hint) or pressed


async def follow(table: Table) -> list[str]:
    """Plays `learn` to its end, and gives the lines typed."""
    typed, lines = [], ["learn"]
    for _ in range(_MOST_HINTS):
        for line in [*lines, "status"]:
            if not (outcome := await table.enter(line)).ok:
                raise RuntimeError(f"`{line}` was refused: {outcome.messages[0].text}")
        typed += lines
        if outcome.over:
            return typed
        lines = instructions(re.findall(r"Hint:(.*)", outcome.messages[0].text)[0])
    raise RuntimeError("The hints go round in a circle.")


async def won(seed: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder, "s"))) as store:
        table = Table(store, None, seed)
        await follow(table)
        record = table.record_in(table.channel)
        await table.close()
    assert record and record.result
    return record.result.winner not in (*record.computer, "draw")


if __name__ == "__main__":
    first, games = map(int, sys.argv[1:])
    wins = 0
    for played, seed in enumerate(range(first, first + games), 1):
        wins += asyncio.run(won(seed))
        print(f"{wins} of {played} won", flush=True)
