"""Adds the stored games that are missing: `python -m tests.stored.make`."""

import asyncio
import tempfile
from pathlib import Path

from fulda.engine import registry
from fulda.store.backup import backup
from fulda.store.sqlite import SqliteStore
from tests.bot.party import Party

FOLDER = Path(__file__).parent
CHANNELS = ("between-turns", "mid-battle")
"""Each backup holds a game in each."""


def mid_battle(game):
    """A battle has been rolled, and its defender has a choice to make."""
    fought = any(event.battle for event in game.state.phase_events)
    return fought and game.waiting != game.state.phasing


async def play(party, scenario, preset, reached):
    said = await party.start(preset, scenario)
    while not reached(party.game):
        said = await party.ok(f"@{said.waiting[0]} auto")
        if said.over:  # A short game may end without such a moment.
            said = await party.start(preset, scenario)
    await party.ok(f"@{said.waiting[0]} draft add done")


async def make(scenario, path):
    with tempfile.TemporaryDirectory() as folder:
        party = Party(SqliteStore(Path(folder) / "store"))
        await party.ok(f"#{CHANNELS[0]}")
        await play(party, scenario, "fast", lambda game: game.state.turn == 2)
        await party.ok(f"#{CHANNELS[1]}")
        await play(party, scenario, "live", mid_battle)
        backup(party.store, path)
        await party.table.dispatcher.close()
        party.store.close()


if __name__ == "__main__":
    for name in registry.outlines():
        if not (FOLDER / f"{name}.zip").exists():
            asyncio.run(make(name, FOLDER / f"{name}.zip"))
            print(f"Stored {name}.")
