"""The threads that draw, and whose picture goes first. No picture that is asked for is dropped."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from fulda import render
from fulda.engine.core.board import Board
from fulda.play.refusals import TryLater
from fulda.render.specs import FullMapSpec

from ..chat.messages import Drawn, Message

THREADS = 2
BEHIND = 4
"""With so many replies to draw, the next one's text does not wait for its pictures."""
MOST_WAITING = 200
"""Replies to draw. Each holds a view, so beyond this it is new commands that wait."""
GIVE_WAY_SECONDS = 5
"""The longest that a post or a computer move is held back for people's replies."""


def _is_full_map(message: Message) -> bool:
    return any(isinstance(spec, FullMapSpec) for spec in message.pictures)


class Drawing:
    def __init__(self, board_of: Callable[[str], Board]) -> None:
        self._board_of = board_of
        self._replying = ThreadPoolExecutor(THREADS, "draw")
        # Apart from replies, so that nobody waits behind another game's maps or replay.
        self._posting = ThreadPoolExecutor(1, "post")
        # A full map takes seconds, and much memory: one at a time, and in no other reply's way.
        self._mapping = ThreadPoolExecutor(1, "full-map")
        self._awaiting_full_maps: set[str] = set()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._replies = self._commands = 0
        self._door, self._eased, self._lull = asyncio.Lock(), asyncio.Event(), asyncio.Event()
        self._lull.set()

    def behind(self, message: Message) -> bool:
        if _is_full_map(message):
            return bool(self._awaiting_full_maps)
        return self._replies >= BEHIND

    @asynccontextmanager
    async def room(self) -> AsyncIterator[None]:
        """Held while a command runs, since its reply may join the queue."""
        async with self._door:
            while self._waiting and self._waiting + self._commands >= MOST_WAITING:
                self._eased.clear()
                await self._eased.wait()
            self._commands += 1
        try:
            yield
        finally:
            self._commands -= 1
            self._eased.set()

    @property
    def _waiting(self) -> int:
        return self._replies + len(self._awaiting_full_maps)

    async def reply(self, message: Message) -> Drawn:
        if not message.pictures:
            return Drawn(message)
        if _is_full_map(message):
            return await self._full_map(message)
        self._replies += 1
        self._lull.clear()
        try:
            # One at a time for each person, so that nobody can fill the threads that all share.
            async with self._turns.setdefault(message.asker, asyncio.Lock()):
                return await self._draw(message, self._replying)
        finally:
            self._replies -= 1
            self._eased.set()
            if not self._replies:
                self._lull.set()

    async def _full_map(self, message: Message) -> Drawn:
        if message.asker in self._awaiting_full_maps:
            raise TryLater("The map that you asked for before is still being drawn.")
        self._awaiting_full_maps.add(message.asker)
        try:
            return await self._draw(message, self._mapping)
        finally:
            self._awaiting_full_maps.remove(message.asker)
            self._eased.set()

    async def give_way(self) -> None:
        """Threads share one interpreter, so work that nobody is watching slows every reply."""
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_SECONDS):
                await self._lull.wait()

    async def post(self, message: Message) -> Drawn:
        if not message.pictures:
            return Drawn(message)
        await self.give_way()
        return await self._draw(message, self._posting)

    async def _draw(self, message: Message, threads: ThreadPoolExecutor) -> Drawn:
        def drawn() -> Drawn:
            each = (render.draw(spec, self._board_of) for spec in message.pictures)
            return Drawn(message, [picture for pictures in each for picture in pictures])

        return await asyncio.get_running_loop().run_in_executor(threads, drawn)

    def close(self) -> None:
        for threads in (self._replying, self._posting, self._mapping):
            threads.shutdown(wait=False, cancel_futures=True)
