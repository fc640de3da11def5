"""Tells open boards that their game has changed, whichever process changed it.

One question to the store covers every open board, so a board at rest costs nearly nothing.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from fulda.play.refusals import TryLater
from fulda.store.base import Unavailable
from fulda.store.transaction import Clock

from .doors import Doors
from .protection import busy
from .sessions import Holder, Sessions

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
REST_SECONDS = 0.05
QUIET_SECONDS = 20
"""Heroku's router ends a connection that is silent for 55."""
MAX_STREAMS, MAX_WATCHERS_STREAMS, MAX_FOR_ONE = 500, 300, 25
"""In one process; of those, watchers'; and one person's, or one lane of watchers'."""
ENDED = "ended"
"""The last stamp for a cookie that has died. The page then asks, and is told why."""


@dataclass(eq=False)
class _Listener:
    holder: Holder
    request: web.Request
    stamp: str
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def gone(self) -> bool:
        return self.request.transport is None


class Streams:
    def __init__(self, doors: Doors, sessions: Sessions, clock: Clock) -> None:
        self._doors, self._sessions, self._clock = doors, sessions, clock
        self._listeners: set[_Listener] = set()
        self._woken = asyncio.Event()
        self._polling: asyncio.Task[None] | None = None
        self._closed = False

    def wake(self) -> None:
        """This process has committed something."""
        self._woken.set()

    async def close(self) -> None:
        self._closed = True
        for listener in self._listeners:
            listener.stirred.set()
        if self._polling:
            self._polling.cancel()
            await asyncio.wait([self._polling])

    async def serve(self, request: web.Request) -> web.StreamResponse:
        holder = await self._sessions.holder(request)
        self._check_room(holder)
        listener = _Listener(holder, request, holder.door.stamps[holder.player])
        headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        response = web.StreamResponse(headers=headers)
        self._listeners.add(listener)
        if not self._polling or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                await self._tell(listener, response)
        finally:
            self._listeners.discard(listener)
        return response

    def _check_room(self, holder: Holder) -> None:
        others = [each.holder for each in self._listeners if not each.gone]
        who = holder.door.signer.game, holder.claim[:2]
        own = sum((each.door.signer.game, each.claim[:2]) == who for each in others)
        most = MAX_WATCHERS_STREAMS if holder.claim.watcher else MAX_STREAMS
        if own >= MAX_FOR_ONE or len(others) >= most:
            raise busy("Too many boards are open to follow this one live. Try again shortly.")

    async def _tell(self, listener: _Listener, response: web.StreamResponse) -> None:
        told = ""
        while not (self._closed or listener.gone or told == ENDED):
            listener.stirred.clear()
            line = ":" if listener.stamp == told else f"data: {listener.stamp}"
            told = listener.stamp
            await response.write(f"{line}\n\n".encode())
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if told == ENDED else QUIET_SECONDS):
                    await listener.stirred.wait()

    async def _poll(self) -> None:
        while self._listeners:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()
            self._woken.clear()
            try:
                await self._look()
            except (Unavailable, TryLater):
                pass  # The worker reports it, and the next look catches up.
            except Exception:
                log.exception("Open boards could not be brought up to date")
            await asyncio.sleep(REST_SECONDS)

    async def _look(self) -> None:
        listeners = list(self._listeners)
        doors = await self._doors.of({each.holder.door.signer.game for each in listeners})
        for listener in listeners:
            holder, stamp = listener.holder, ENDED
            door = doors.get(holder.door.signer.game)
            if door and door.signer.genuine(holder.token):
                stamp = ENDED if holder.claim.expired(self._clock()) else door.stamps[holder.player]
            if stamp != listener.stamp or listener.gone:
                listener.stamp = stamp
                listener.stirred.set()
