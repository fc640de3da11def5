"""Takes chat's requests and due jobs through the gate, and draws what comes back."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from fulda.engine.core.board import Board
from fulda.engine.core.text import MAX_SHEET_CHARACTERS
from fulda.play import directory, tasks
from fulda.play.games import jobs as game_jobs
from fulda.play.games import library
from fulda.play.games.record import Record, game_key
from fulda.play.gate import Failure, Gate, sender_key
from fulda.play.people import Channel, Workspace
from fulda.play.refusals import Declined, TryLater
from fulda.play.services import Limits, Services
from fulda.play.staff import ChildStaff, Staff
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
from .drawing import Drawing
from .rooms import LoopRooms

T = TypeVar("T")

JOB_THREADS = 4
MAX_LONG_THOUGHTS = 6
"""In hand at once. The rest wait in the store, where they take no other job's place."""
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
        self._drawing = Drawing(self._board_of)
        # Computer moves queue here, so that a player's `suggest` waits behind one at most.
        self._thinking, self._pondering = asyncio.Semaphore(), asyncio.Semaphore()
        self._long_thoughts = 0
        self._lanes: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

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
            async with self._drawing.room():
                once = f"{platform}:{request.id}"
                reply = await self.gate.write(_sender(request), once, work, name)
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

    def _board_of(self, digest: str) -> Board:
        return library.scenario(Transaction(self.gate.store, self.gate.clock()), digest).board

    def behind(self, message: Message) -> bool:
        return self._drawing.behind(message)

    async def draw(self, message: Message) -> Drawn:
        return await self._drawing.reply(message)

    async def draw_post(self, message: Message) -> Drawn:
        return await self._drawing.post(message)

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
                await self._drawing.give_way()
                yield
        elif lane := tournament_jobs.lane(task):
            async with self._lanes.setdefault(lane, asyncio.Lock()):
                yield
        else:
            yield

    async def close(self) -> None:
        self.gate.close()
        self._working.shutdown(wait=False, cancel_futures=True)
        self._drawing.close()


def _sender(request: Request) -> str:
    return sender_key(request.channel.workspace.platform, request.person)
