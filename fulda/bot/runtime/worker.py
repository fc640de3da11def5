"""Takes posts and due jobs from the store, and sees each through."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from prometheus_client import Counter

from fulda.play.refusals import TryLater
from fulda.store import uptime
from fulda.store.base import Conflict, Lease, Repeated, Store, Unavailable, platform_of
from fulda.store.documents import NewerFormat
from fulda.store.transaction import RESEND_PAUSES, Clock, transact

from ..chat.messages import Platform, Selective
from . import metrics
from .delivery import Draw, PostSender

log = logging.getLogger(__name__)

LEASE_SECONDS = 30.0
POLL_SECONDS = 1.0
GRACE_SECONDS = 10.0
SLOTS = 32
"""Posts in hand at once, and as many jobs."""
WORK_SECONDS = 600
MAX_BACK_OFF = 300


def back_off(attempts: int) -> float:
    return min(MAX_BACK_OFF, 2.0 ** min(attempts, 20))


@dataclass
class _Lane:
    """Posts or jobs. Each has its own slots, so that neither starves the other."""

    name: str
    lease: Callable[[Sequence[str], float, float, int], list[Lease]]
    finish: Callable[[Lease], None]
    delay: Callable[[Lease, float], None]
    work: Callable[[Lease], Awaitable[str]]
    outcomes: Counter
    held: dict[str, Lease] = field(default_factory=dict)


class Worker:
    def __init__(
        self,
        store: Store,
        platforms: Mapping[str, Platform],
        draw: Draw,
        run_job: Callable[[Lease], Awaitable[None]],
        clock: Clock = time.time,
        *,
        connected: Callable[[str], bool] = lambda platform: True,
        lease_seconds: float = LEASE_SECONDS,
        slots: int = SLOTS,
    ) -> None:
        self._store = store
        self._platforms = platforms
        self._run_job = run_job
        self._clock = clock
        self._connected = connected
        self._lease_seconds = lease_seconds
        self._slots = slots
        deliver = PostSender(store, platforms, draw, clock).deliver
        self._jobs = _Lane(
            "Job", store.lease_jobs, store.finish_job, store.delay_job, self._job, metrics.JOBS
        )
        self._posts = _Lane(
            "Post", self._lease_posts, store.finish_post, store.delay_post, deliver, metrics.POSTS
        )
        self._tasks: set[asyncio.Task[None]] = set()
        self._woken = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None
        self.store_up = True

    def wake(self) -> None:
        """Poll now. Safe from any thread."""
        if loop := self._loop:
            with suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(self._woken.set)

    async def tick(self) -> bool:
        """Do what is due now, and say whether there was anything."""
        started = await self._start(self._jobs, self._posts)
        await asyncio.gather(*started)
        return bool(started)

    async def drain(self) -> None:
        """Work until nothing is due."""
        await self._drain(self._jobs, self._posts)

    async def run(self, stop: asyncio.Event, grace: float = GRACE_SECONDS) -> None:
        """Work until `stop`, then spend up to `grace` seconds on posts and on jobs in hand.

        Only this keeps the heartbeat: time that passes between ticks is not downtime.
        """
        self._loop = asyncio.get_running_loop()
        stopping = asyncio.create_task(stop.wait())
        stopping.add_done_callback(lambda _: self._woken.set())
        beats: dict[str, float] = {}
        try:
            while not stop.is_set():
                self._woken.clear()
                await self._beat(beats)
                await self._start(self._jobs, self._posts)
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await (self._woken if self.store_up else stop).wait()
            with suppress(TimeoutError):
                async with asyncio.timeout(grace):
                    await self._drain(self._posts)
        finally:
            self._loop = None
            for task in (stopping, *self._tasks):
                task.cancel()
            await asyncio.gather(stopping, *self._tasks, return_exceptions=True)

    async def _drain(self, *lanes: _Lane) -> None:
        while True:
            # Work that ends during a poll may leave more behind it, so look once more.
            busy = bool(self._tasks)
            if not await self._start(*lanes) and not busy:
                return
            if self._tasks:
                first = asyncio.FIRST_COMPLETED
                await asyncio.wait(self._tasks, timeout=POLL_SECONDS, return_when=first)

    def _serving(self) -> list[str]:
        return [name for name in self._platforms if self._connected(name)]

    def _lease_posts(
        self, names: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        """Only those that this process can deliver."""
        served = []
        for name in names:
            platform = self._platforms[name]
            if isinstance(platform, Selective):
                served += [each.key for each in platform.workspaces()]
            else:
                served.append(name)
        return self._store.lease_posts(served, now, seconds, limit)

    async def _beat(self, beats: dict[str, float]) -> None:
        for name in self._serving():
            if name in beats and abs(self._clock() - beats[name]) < uptime.BEAT_SECONDS:
                continue
            try:
                work = partial(uptime.beat, platform=name)
                await asyncio.to_thread(transact, self._store, self._clock, work)
            except Unavailable:
                return  # The poll that follows reports it.
            except Exception:
                log.exception("Heartbeat failed", extra={"platform": name})
            beats[name] = self._clock()

    async def _start(self, *lanes: _Lane) -> list[asyncio.Task[None]]:
        started = []
        try:
            for lane in lanes:
                free = self._slots - len(lane.held)
                for lease in await asyncio.to_thread(
                    lane.lease, self._serving(), self._clock(), self._lease_seconds, free
                ):
                    # Still in hand if its lease lapsed while the store was away.
                    if lease.id not in lane.held:
                        started.append(self._spawn(lane, lease))
                    lane.held[lease.id] = lease
        except Unavailable as error:
            if self.store_up:
                log.error("The store is away: %s", error)
            self.store_up = False
        else:
            if not self.store_up:
                log.info("The store is back")
            self.store_up = True
        metrics.STORE_UP.set(self.store_up)
        return started

    def _spawn(self, lane: _Lane, lease: Lease) -> asyncio.Task[None]:
        def ended(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            del lane.held[lease.id]
            self._woken.set()

        task = asyncio.create_task(self._see_through(lane, lease))
        self._tasks.add(task)
        task.add_done_callback(ended)
        return task

    async def _see_through(self, lane: _Lane, lease: Lease) -> None:
        attempt = asyncio.create_task(self._attempt(lane, lease))
        try:
            while not (await asyncio.wait([attempt], timeout=self._lease_seconds / 3))[0]:
                await self._hold(lane, lease.id, self._lease_seconds)
            if (pause := attempt.result()) is None:
                await self._finish(lane, lease.id)
            else:
                await self._hold(lane, lease.id, pause)
        except asyncio.CancelledError:
            attempt.cancel()
            await asyncio.wait([attempt])
            await self._hold(lane, lease.id, 0)  # The next worker need not wait out the lease.
            raise

    async def _attempt(self, lane: _Lane, lease: Lease) -> float | None:
        """Seconds until the next attempt, or None if there need be none."""
        about = {"key": lease.key, "attempts": lease.attempts}
        pause: float | None = back_off(lease.attempts)
        try:
            async with asyncio.timeout(WORK_SECONDS):
                outcome, pause = await lane.work(lease), None
        except (TryLater, Unavailable, NewerFormat, Conflict) as error:
            # A conflict outlasts its reruns while a killed process holds the game.
            log.warning("%s delayed: %s", lane.name, error, extra=about)
            outcome = "delayed"
            if isinstance(error, TryLater):
                pause = max(error.seconds, back_off(lease.attempts))
        except Exception:
            log.exception("%s failed", lane.name, extra=about)
            outcome = "failed"
        lane.outcomes.labels(platform_of(lease.key), outcome).inc()
        return pause

    async def _job(self, lease: Lease) -> str:
        with suppress(Repeated):
            await self._run_job(lease)
        return "done"

    async def _hold(self, lane: _Lane, identity: str, seconds: float) -> None:
        with suppress(Unavailable):
            await asyncio.to_thread(lane.delay, lane.held[identity], self._clock() + seconds)

    async def _finish(self, lane: _Lane, identity: str) -> None:
        # Worth some patience: a post that stays in the outbox is sent again.
        for pause in RESEND_PAUSES:
            with suppress(Unavailable):
                return await asyncio.to_thread(lane.finish, lane.held[identity])
            await asyncio.sleep(pause)
        log.warning("%s done but not recorded", lane.name, extra={"key": lane.held[identity].key})
        return None
