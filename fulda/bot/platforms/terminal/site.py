"""The table's board, served on loopback."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from aiohttp import web

from fulda.web import start
from fulda.web.app import add_board

from ...runtime.worker import POLL_SECONDS
from .shelf import TableShelf

if TYPE_CHECKING:
    from .table import Table

HOST = "127.0.0.1"


class Site:
    def __init__(self, table: "Table") -> None:
        app = web.Application()
        self._table = table
        self._wake_boards = add_board(app, table.dispatcher.gate)
        self._start = start.add_routes(app, TableShelf(table))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        self._committed = asyncio.Event()
        self._working: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, table: "Table", port: int) -> "Site":
        """On any free port, if given 0."""
        site = cls(table)
        await site._runner.setup()
        try:
            await web.TCPSite(site._runner, HOST, port).start()
        except OSError:
            await site.close()
            raise
        table.dispatcher.on_commit = site._on_commit
        site._working = asyncio.create_task(site._work())
        return site

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self._runner.addresses[0][1]}"

    @property
    def start_link(self) -> str:
        return self.address + self._start

    async def close(self) -> None:
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])
        await self._runner.cleanup()

    def _on_commit(self) -> None:
        self._wake_boards()
        self._committed.set()

    async def _work(self) -> None:
        """The computer must answer an order from the board, with no line typed."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._committed.wait()
            self._committed.clear()
            await self._table.catch_up()
