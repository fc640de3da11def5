"""One thing at a time for each person, so that nobody can fill the threads that all share."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .refusals import TryLater

MAX_WAITING = 20


class PersonQueues:
    def __init__(self) -> None:
        self._locks: dict[str, asyncio.Lock] = {}
        self._waiting: Counter[str] = Counter()

    @asynccontextmanager
    async def of(self, person: str) -> AsyncIterator[None]:
        if self._waiting[person] >= MAX_WAITING:
            raise TryLater(f"You have {MAX_WAITING} commands waiting. Let them finish first.")
        self._waiting[person] += 1
        try:
            async with self._locks.setdefault(person, asyncio.Lock()):
                yield
        finally:
            self._waiting[person] -= 1
            if not self._waiting[person]:
                del self._waiting[person], self._locks[person]
