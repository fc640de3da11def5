"""Lets `close` end an adapter's `run`, even while that is still connecting."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def until_closed(work: Coroutine[Any, Any, None], closed: asyncio.Event) -> None:
    """Runs `work` until it ends or `closed` is set, and raises what it raised before then."""
    working = asyncio.create_task(work)
    closing = asyncio.create_task(closed.wait())
    try:
        await asyncio.wait([working, closing], return_when=asyncio.FIRST_COMPLETED)
        if not closed.is_set():
            working.result()
    finally:
        working.cancel()
        closing.cancel()
        await asyncio.gather(working, closing, return_exceptions=True)
