"""Where requests and due jobs come in. Each becomes one transaction, off the event loop."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any, TypeVar

from fulda import render
from fulda.engine.core import budget
from fulda.engine.core.board import Board
from fulda.engine.core.errors import DataError, Refusal
from fulda.engine.core.text import MAX_SHEET_CHARACTERS
from fulda.play import tasks
from fulda.play.games import library
from fulda.play.people import Channel
from fulda.play.queues import PersonQueues
from fulda.play.refusals import Declined, TryLater
from fulda.play.services import Limits, Services
from fulda.play.staff import ChildStaff, Staff
from fulda.store.base import Conflict, Lease, Repeated, Store, Unavailable, Unsafe
from fulda.store.documents import NewerFormat, decode
from fulda.store.transaction import Clock, InDoubt, Transaction, transact

from ..chat.messages import (
    MAX_OPTIONS,
    CommandInfo,
    Drawn,
    Message,
    Platform,
    Reply,
    Request,
    Undeliverable,
)
from ..commands import table
from ..commands.call import Call, WhichGame, say
from ..commands.turn import playing
from . import metrics

log = logging.getLogger(__name__)
T = TypeVar("T")

COMMAND_THREADS, JOB_THREADS, DRAWING_THREADS = 12, 4, 2
MAX_REPLIES_WAITING = 12
"""Past this many, a reply goes at once without its pictures, so that the queue cannot grow."""
GIVE_WAY_SECONDS = 5
"""The longest that a post or a computer move is held back for people's replies."""
PLATFORM_SECONDS = 30
_ANSWERED = {
    Unsafe: "The store could lose orders, so it takes none until the bot's operator has mended it.",
    Repeated: "That has already been done.",
    Conflict: "The game is very busy, and nothing was changed. Please try again.",
    InDoubt: "The store did not confirm that. Look at `status` before you send it again.",
    Unavailable: "The store cannot be reached, so nothing was changed. Please try again shortly.",
    NewerFormat: "A newer version of Fulda has saved this, and this one will not touch it.",
}


class _Rooms:
    """Lets a command's thread wait for the event loop's platforms."""

    def __init__(self, platforms: dict[str, Platform], loop: asyncio.AbstractEventLoop) -> None:
        self._platforms, self._loop = platforms, loop
        self._opened: dict[tuple[Channel, str], Channel] = {}

    def _wait(self, call: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(call, self._loop).result(PLATFORM_SECONDS)

    def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        if (parent, name) not in self._opened:
            platform = self._platforms[parent.workspace.platform]
            self._opened[parent, name] = self._wait(platform.open_channel(parent, name, invite))
        return self._opened[parent, name]

    def problems(self, channel: Channel, opening: bool) -> list[str]:
        return self._wait(self._platforms[channel.workspace.platform].problems(channel, opening))


class CommandDispatcher:
    def __init__(
        self,
        store: Store,
        *,
        clock: Clock = time.time,
        limits: Limits | None = None,
        seed: int | None = None,
        staff: Staff | None = None,
    ) -> None:
        self.commands: Sequence[CommandInfo] = [c.info for c in table.COMMANDS.values() if c.listed]
        self.groups = table.GROUPS
        self.platforms: dict[str, Platform] = {}
        self.on_commit: Callable[[], None] = lambda: None
        self._store, self._clock, self._seed = store, clock, seed
        self._limits = limits or Limits()
        self._staff = staff or ChildStaff()
        self._commanding = ThreadPoolExecutor(COMMAND_THREADS, "command")
        self._working = ThreadPoolExecutor(JOB_THREADS, "job")
        self._drawing = ThreadPoolExecutor(DRAWING_THREADS, "draw")
        self._commands, self._completions, self._drawings = (
            PersonQueues(),
            PersonQueues(),
            PersonQueues(),
        )
        self._replies_waiting = 0
        self._lull = asyncio.Event()
        self._lull.set()
        # Apart from replies, so that nobody waits behind another game's maps or replay.
        self._posting = ThreadPoolExecutor(1, "post")
        # Computer moves queue here, so that a player's `suggest` waits behind one at most.
        self._thinking = asyncio.Semaphore()

    def _services(self) -> Services:
        rooms = _Rooms(self.platforms, asyncio.get_running_loop())
        return Services(rooms, self._staff, self._limits, self._seed)

    def opens_form(self, text: str) -> bool:
        try:
            command, rest = table.find(text)
        except Declined:
            return False
        return bool(command.form and command.form.fullmatch(rest))

    async def handle(self, request: Request) -> Reply:
        loop, services = asyncio.get_running_loop(), self._services()
        try:
            async with self._commands.of(_sender(request)):
                reply = await loop.run_in_executor(
                    self._commanding, self._answer, request, services
                )
        except TryLater as busy:
            return say(str(busy), ok=False)
        reply.message.asker = _sender(request)
        self.on_commit()
        return reply

    def _answer(self, request: Request, services: Services) -> Reply:
        platform, name, started = request.channel.workspace.platform, "unknown", time.monotonic()
        try:
            self._ration(request)
            command, text = table.find(request.text)
            name = command.info.name

            def work(tx: Transaction) -> Reply:
                tx.seeded = services.seed is not None
                call = Call(tx, services, request, text)
                try:
                    with budget.allowing(budget.COMMAND):
                        return playing.stale(call) if call.stale else command.handler(call)
                except WhichGame:
                    return call.ask_which_game(self.opens_form(request.text))
                except Exception as error:
                    if not tx.binding or isinstance(error, Conflict):
                        raise
                    return say(
                        "Your orders were carried out, but their report failed. `log` and `status`"
                        f" show what happened. Error id: `{_logged(error, name)}`."
                    )

            reply = transact(self._store, self._clock, work, f"{platform}:{request.id}")
            outcome = "ok" if reply.ok else "refused"
        except Exception as error:
            reply, outcome = _excuse(error, name)
        metrics.COMMANDS.labels(platform, name, outcome).inc()
        metrics.COMMAND_SECONDS.labels(platform, name).observe(time.monotonic() - started)
        return reply

    def _ration(self, request: Request) -> None:
        if len(request.text) > MAX_SHEET_CHARACTERS + 100:
            raise Declined(f"That is over the limit of {MAX_SHEET_CHARACTERS:,} characters.")
        limit = self._limits.commands_per_minute
        if self._store.count(_sender(request), self._clock(), 60) > limit:
            raise Declined(f"You are over the limit of {limit} commands a minute. Wait a moment.")

    async def complete(self, request: Request) -> list[str]:
        def suggestions(services: Services) -> list[str]:
            try:
                command, text = table.find(request.text[:200])
                text += " " * (bool(text) and request.text.endswith(" "))
                call = Call(Transaction(self._store, self._clock()), services, request, text)
                return command.complete(call)[:MAX_OPTIONS] if command.complete else []
            except (Declined, WhichGame, Unavailable):
                return []

        loop = asyncio.get_running_loop()
        try:
            async with self._completions.of(_sender(request)):
                return await loop.run_in_executor(self._commanding, suggestions, self._services())
        except TryLater:
            return []

    async def draw(self, message: Message) -> Drawn:
        if not (message.pictures and message.asker):
            return await self._draw_reply(message)
        async with self._drawings.of(message.asker):
            return await self._draw_reply(message)

    async def _draw_reply(self, message: Message) -> Drawn:
        if message.pictures and self._replies_waiting >= MAX_REPLIES_WAITING:
            raise TryLater("The bot is too busy to draw just now. Ask again in a moment.")
        self._replies_waiting += 1
        self._lull.clear()
        try:
            return await self._draw(message, self._drawing)
        finally:
            self._replies_waiting -= 1
            if not self._replies_waiting:
                self._lull.set()

    async def _give_way(self) -> None:
        """Threads share one interpreter, so work that nobody is watching slows every reply."""
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_SECONDS):
                await self._lull.wait()

    async def draw_post(self, message: Message) -> Drawn:
        if message.pictures:
            await self._give_way()
        return await self._draw(message, self._posting)

    async def _draw(self, message: Message, threads: ThreadPoolExecutor) -> Drawn:
        def board_of(digest: str) -> Board:
            return library.scenario(Transaction(self._store, self._clock()), digest).board

        def drawn() -> Drawn:
            return Drawn(
                message, [p for spec in message.pictures for p in render.draw(spec, board_of)]
            )

        if not message.pictures:
            return Drawn(message)
        return await asyncio.get_running_loop().run_in_executor(threads, drawn)

    async def run_job(self, lease: Lease) -> None:
        task, services = decode(tasks.Task, lease.data), self._services()
        if task.kind not in tasks.HANDLERS:
            raise NewerFormat(f"This version of Fulda has no job called {task.kind}.")

        def work(tx: Transaction) -> None:
            tx.seeded = services.seed is not None
            tasks.HANDLERS[task.kind](tx, services, task)

        turn: AbstractAsyncContextManager[None] = (
            self._thinking if task.kind == "staff" else nullcontext()
        )
        async with turn:
            if task.kind == "staff":
                await self._give_way()
            await asyncio.get_running_loop().run_in_executor(
                self._working, transact, self._store, self._clock, work, f"job:{lease.id}"
            )
        self.on_commit()

    async def close(self) -> None:
        self._staff.close()
        for threads in (self._commanding, self._working, self._drawing, self._posting):
            threads.shutdown(wait=False, cancel_futures=True)


def _sender(request: Request) -> str:
    return f"{request.channel.workspace.platform}:{request.person.id}"


def _logged(error: Exception, command: str) -> str:
    """Gives the id by which the operator can find it."""
    fault = secrets.token_hex(4)
    log.error("Command %s failed: error %s", command, fault, exc_info=error)
    return fault


def _excuse(error: Exception, command: str) -> tuple[Reply, str]:
    """What to tell the sender of a command that stored nothing, and its outcome for the metrics."""
    if isinstance(error, Declined):
        return say(str(error), error.rows, ok=False), "refused"
    if isinstance(error, Refusal | DataError | Undeliverable | TryLater):
        return say(str(error), ok=False), "refused"
    if isinstance(error, budget.Overworked):
        text = "That is more work than one command may take, so nothing was done. Send it in parts."
        return say(text, ok=False), "refused"
    if isinstance(error, Unsafe):
        log.error("%s", error)
    for kind, text in _ANSWERED.items():
        if isinstance(error, kind):
            return say(text, ok=False), "repeated" if kind is Repeated else "delayed"
    fault = _logged(error, command)
    text = f"Something went wrong on our side, and the game is as it was. Error id: `{fault}`."
    return say(text, ok=False), "failed"
