"""Which posts a conversation has been sent, since Slack takes no key that would drop a repeat."""

import asyncio
import time
from collections.abc import Callable

from pydantic import BaseModel, Field

from fulda.play.people import Channel
from fulda.play.refusals import TryLater
from fulda.store.base import Store
from fulda.store.documents import Document
from fulda.store.transaction import Transaction, transact

KEPT = 100
"""Enough that a worker which has lost its lease, and is late, still finds its post."""


class Attempt(BaseModel):
    """Written before a post is sent, and there until it is known what came of it."""

    tag: str
    time: float
    files: list[str] = Field(default_factory=list)
    ended: bool = False
    """Its sender has had an error, so it is no longer on its way."""


class Sent(Document):
    tags: list[str] = Field(default_factory=list)
    attempt: Attempt | None = None


class Receipts:
    """Kept in memory, for a reply: nothing would send that again after a crash."""

    def __init__(self) -> None:
        self._sent = Sent()

    async def read(self) -> Sent:
        return self._sent

    async def _change(self, change: Callable[[Sent], None]) -> None:
        change(self._sent)

    async def begin(self, attempt: Attempt, after: Attempt | None) -> None:
        """`after` is the last attempt that the caller knows of."""

        def change(sent: Sent) -> None:
            if attempt.tag in sent.tags or sent.attempt != after:
                raise TryLater("Another worker is posting there.")
            sent.attempt = attempt

        await self._change(change)

    async def fail(self, attempt: Attempt, for_certain: bool) -> None:
        def change(sent: Sent) -> None:
            if sent.attempt == attempt:
                sent.attempt = None if for_certain else attempt.model_copy(update={"ended": True})

        await self._change(change)

    async def succeed(self, tag: str) -> None:
        def change(sent: Sent) -> None:
            sent.tags = [*sent.tags, tag][-KEPT:]
            if sent.attempt and sent.attempt.tag == tag:
                sent.attempt = None

        await self._change(change)


class StoredReceipts(Receipts):
    def __init__(self, store: Store, channel: Channel, unrecorded: set[str]) -> None:
        """`unrecorded` is the process's, and holds what it sent while the store was away."""
        self._store, self._key, self._unrecorded = store, f"sent:{channel.key}", unrecorded

    async def read(self) -> Sent:
        found = await asyncio.to_thread(Transaction(self._store, 0).peek, Sent, self._key)
        if found and found.attempt and found.attempt.tag in self._unrecorded:
            await self.succeed(found.attempt.tag)
            return await self.read()
        return found or Sent()

    async def succeed(self, tag: str) -> None:
        self._unrecorded.add(tag)
        await super().succeed(tag)
        self._unrecorded.discard(tag)

    async def _change(self, change: Callable[[Sent], None]) -> None:
        def work(tx: Transaction) -> None:
            sent = tx.load(Sent, self._key) or Sent()
            change(sent)
            tx.save(self._key, sent)

        await asyncio.to_thread(transact, self._store, time.time, work)
