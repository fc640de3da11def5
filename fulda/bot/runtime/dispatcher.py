"""Takes chat's requests and due jobs through the gate, and draws what comes back."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

from fulda import render
from fulda.engine.core.board import Board
from fulda.engine.core.text import MAX_SHEET_CHARACTERS
from fulda.play import directory, tasks
from fulda.play.games import jobs as game_jobs
from fulda.play.games import library
from fulda.play.games.record import Record, game_key
from fulda.play.gate import Failure, Gate, sender_key
from fulda.play.people import Channel, Workspace
from fulda.play.queues import PersonQueues
from fulda.play.refusals import Declined, TryLater
from fulda.play.services import Limits, Services
from fulda.play.staff import ChildStaff, Staff
from fulda.render.specs import FullMapSpec
from fulda.store.base import Lease, Store
from fulda.store.documents import NewerFormat, decode
from fulda.store.transaction import Clock, Transaction

from ..chat import followers, markup, posts, trials
from ..chat.controls import DeclinedWithButtons
from ..chat.messages import (
    MAX_OPTIONS,
    Address,
    CommandInfo,
    Drawn,
    Message,
    Platform,
    Reply,
    Request,
    Undeliverable,
)
from ..chat.services import ChatServices
from ..commands import table
from ..commands.call import Call, WhichGame, say
from ..commands.turn import playing
from ..tournaments import jobs as tournament_jobs
from . import annex_jobs, metrics
from .rooms import LoopRooms

T = TypeVar("T")

JOB_THREADS, DRAWING_THREADS = 4, 2
MAX_REPLIES_WAITING = 12
"""Past this many, a reply goes at once without its pictures, so that the queue cannot grow."""
GIVE_WAY_SECONDS = 5
"""The longest that a post or a computer move is held back for people's replies."""
MAX_LONG_THOUGHTS = 6
"""In hand at once. The rest wait in the store, where they take no other job's place."""
_TOO_BUSY = "The bot is too busy to draw just now. Ask again in a moment."
HANDLERS = {
    **game_jobs.JOBS,
    **followers.JOBS,
    **trials.JOBS,
    **tournament_jobs.JOBS,
    **annex_jobs.JOBS,
}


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
        self.board_address: Address | None = None
        services = Services(staff or ChildStaff(), limits or Limits(), seed)
        self.gate = Gate(store, clock, services, posts.hear, lambda: self.on_commit())
        self._working = ThreadPoolExecutor(JOB_THREADS, "job")
        self._drawing = ThreadPoolExecutor(DRAWING_THREADS, "draw")
        self._drawings = PersonQueues()
        self._replies_waiting = 0
        self._lull = asyncio.Event()
        self._lull.set()
        # Apart from replies, so that nobody waits behind another game's maps or replay.
        self._posting = ThreadPoolExecutor(1, "post")
        # A full map takes seconds, and much memory: one at a time, and in no other reply's way.
        self._mapping = ThreadPoolExecutor(1, "full-map")
        self._awaiting_full_maps: set[str] = set()
        # Computer moves queue here, so that a player's `suggest` waits behind one at most.
        self._thinking, self._pondering = asyncio.Semaphore(), asyncio.Semaphore()
        self._long_thoughts = 0

    def _services(self) -> ChatServices:
        rooms, shared = LoopRooms(self.platforms, self.board_address, self.draw), self.gate.services
        return ChatServices(shared.staff, shared.limits, shared.seed, rooms)

    def opens_form(self, text: str) -> bool:
        try:
            command, rest = table.find(text)
        except Declined:
            return False
        return bool(command.form and command.form.fullmatch(rest))

    async def handle(self, request: Request) -> Reply:
        platform, name, started = request.channel.workspace.platform, "unknown", time.monotonic()
        with suppress(Declined):
            name = table.find(request.text[:200])[0].info.name
        work = partial(self._answer, request, self._services())
        try:
            reply = await self.gate.write(_sender(request), f"{platform}:{request.id}", work, name)
            outcome = "ok" if reply.ok else "refused"
        except Failure as failure:
            cause, stands = failure.__cause__, failure.outcome == "unreported"
            rows = cause.rows if isinstance(cause, DeclinedWithButtons) else []
            reply = say(failure.words(markup.name), rows, ok=stands)
            outcome = "ok" if stands else failure.outcome
        metrics.COMMANDS.labels(platform, name, outcome).inc()
        metrics.COMMAND_SECONDS.labels(platform, name).observe(time.monotonic() - started)
        reply.message.asker = _sender(request)
        return reply

    def _answer(self, request: Request, services: ChatServices, tx: Transaction) -> Reply:
        if len(request.text) > MAX_SHEET_CHARACTERS + 100:
            raise Declined(f"That is over the limit of {MAX_SHEET_CHARACTERS:,} characters.")
        command, text = table.find(request.text)
        call = Call(tx, services, request, text)
        try:
            return playing.stale(call) if call.stale else command.handler(call)
        except WhichGame:
            return call.ask_which_game(self.opens_form(request.text))
        except Undeliverable as error:
            raise Declined(str(error)) from error

    async def complete(self, request: Request) -> list[str]:
        def suggestions(services: ChatServices, tx: Transaction) -> list[str]:
            command, text = table.find(request.text[:200])
            text += " " if text and request.text.endswith(" ") else ""
            return command.complete(Call(tx, services, request, text)) if command.complete else []

        try:
            found = await self.gate.read(_sender(request), partial(suggestions, self._services()))
        except Failure:
            return []
        return found[:MAX_OPTIONS]

    async def has_game(self, channel: Channel) -> bool:
        return await self._peek(lambda tx: directory.has_game(tx, channel))

    async def game_channels(self, workspace: Workspace) -> list[Channel]:
        def channels(tx: Transaction) -> list[Channel]:
            games = directory.server(tx, workspace).games
            return [found.channel for game in games if (found := tx.peek(Record, game_key(game)))]

        return await self._peek(channels)

    async def _peek(self, look: Callable[[Transaction], T]) -> T:
        return await asyncio.to_thread(look, Transaction(self.gate.store, self.gate.clock()))

    async def draw(self, message: Message) -> Drawn:
        if not (message.pictures and message.asker):
            return await self._draw_reply(message)
        if any(isinstance(spec, FullMapSpec) for spec in message.pictures):
            return await self._draw_full_map(message)
        async with self._drawings.of(message.asker):
            return await self._draw_reply(message)

    async def _draw_full_map(self, message: Message) -> Drawn:
        if message.asker in self._awaiting_full_maps:
            raise TryLater("The map that you asked for before is still being drawn.")
        if len(self._awaiting_full_maps) >= MAX_REPLIES_WAITING:
            raise TryLater(_TOO_BUSY)
        self._awaiting_full_maps.add(message.asker)
        try:
            return await self._draw(message, self._mapping)
        finally:
            self._awaiting_full_maps.remove(message.asker)

    async def _draw_reply(self, message: Message) -> Drawn:
        if message.pictures and self._replies_waiting >= MAX_REPLIES_WAITING:
            raise TryLater(_TOO_BUSY)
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
            return library.scenario(Transaction(self.gate.store, self.gate.clock()), digest).board

        def drawn() -> Drawn:
            return Drawn(
                message, [p for spec in message.pictures for p in render.draw(spec, board_of)]
            )

        if not message.pictures:
            return Drawn(message)
        return await asyncio.get_running_loop().run_in_executor(threads, drawn)

    async def run_job(self, lease: Lease) -> None:
        task, services = decode(tasks.Task, lease.data), self._services()
        if task.kind not in HANDLERS:
            raise NewerFormat(f"This version of Fulda has no job called {task.kind}.")

        def work(tx: Transaction) -> None:
            HANDLERS[task.kind](tx, services, task)

        async with self._turn_of(task):
            await asyncio.get_running_loop().run_in_executor(
                self._working, self.gate.transact, f"job:{lease.id}", work
            )
        self.on_commit()

    @asynccontextmanager
    async def _turn_of(self, task: tasks.Task) -> AsyncIterator[None]:
        """Long thoughts queue apart, so that they hold up nothing but each other."""
        if task.detail == tasks.SLOW:
            if self._long_thoughts >= MAX_LONG_THOUGHTS:
                raise TryLater("The staff is busy with other games.")
            self._long_thoughts += 1
            try:
                async with self._pondering:
                    yield
            finally:
                self._long_thoughts -= 1
        elif task.kind == "staff":
            async with self._thinking:
                await self._give_way()
                yield
        else:
            yield

    async def close(self) -> None:
        self.gate.close()
        for threads in (self._working, self._drawing, self._posting, self._mapping):
            threads.shutdown(wait=False, cancel_futures=True)


def _sender(request: Request) -> str:
    return sender_key(request.channel.workspace.platform, request.person)
