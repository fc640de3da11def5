"""Imported once, by the process that `forks` copies: it loads what a worker would, and draws."""

import asyncio
import gc
import tempfile
from contextlib import closing
from pathlib import Path

import fulda.bot.platforms.discord
import fulda.bot.platforms.slack
import fulda.bot.runtime.serve
import fulda.cli
import fulda.web.app  # noqa: F401
from fulda.store.sqlite import SqliteStore
from tests.bot.party import Party

from . import wires  # noqa: F401  # Each fork imports the main module again, and so this.
from .tables import SCENARIO


async def _play(folder):
    with closing(SqliteStore(folder / "store.sqlite3")) as store:
        party = Party(store, folder)
        await party.start(scenario=SCENARIO)
        await party.ok("@ann map", "@bob auto easy", "@ann auto easy")
        await party.table.close()


with tempfile.TemporaryDirectory() as _folder:
    asyncio.run(_play(Path(_folder)))
gc.freeze()
