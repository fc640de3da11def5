"""The table with nobody at its keyboard: only the board is served."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress

from fulda.play.staff import ChildStaff
from fulda.store import uptime
from fulda.store.base import Store

from ...runtime.signals import stop_on_signals
from .table import Table


class CannotListen(Exception):
    """The text names the port and the cause."""


def serve(store: Store, seed: int | None, port: int, tell: Callable[[str], None]) -> None:
    """Until SIGTERM or Ctrl-C. `tell` is given the start page's link."""
    # In a thread, the computer's thinking would hold up the page.
    table = Table(store, None, seed, staff=ChildStaff())
    table.on_posts = lambda posts: None  # There is no channel; the board's log has it all.
    asyncio.run(_serve(table, port, tell))


async def _serve(table: Table, port: int, tell: Callable[[str], None]) -> None:
    stop = asyncio.Event()
    stop_on_signals(stop)
    table.attend()
    try:
        try:
            site = await table.serve(port)
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise CannotListen(f"Cannot listen on port {port} ({cause}).") from error
        tell(site.start_link)
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), uptime.BEAT_SECONDS)
            await asyncio.to_thread(table.attend)
    finally:
        await table.close()
