"""The service on a private Redis, with a platform that throws its posts away."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from itertools import count

from fulda.bot.chat.messages import Drawn, Message, Reply, Request
from fulda.bot.runtime.dispatcher import CommandDispatcher
from fulda.bot.runtime.worker import Worker
from fulda.engine.core.game import Game
from fulda.engine.core.sides import SIDES, Side
from fulda.play.games import flow, seating
from fulda.play.games.match import Match
from fulda.play.games.record import game_key
from fulda.play.people import Channel, Person, Workspace
from fulda.play.services import Limits
from fulda.play.staff import Staff
from fulda.store.base import Commit
from fulda.store.redis import RedisStore
from fulda.store.transaction import Transaction

from .figure import CannotMeasure, Trial
from .server import RedisServer

WORKSPACE = Workspace(platform="bench", id="club")
Bookmark = dict[str, bytes | None]


class Rig:
    name = WORKSPACE.platform

    def __init__(self, server: RedisServer, staff: Staff, seed: int = 1) -> None:
        self.server, self.store = server, RedisStore(server.url)
        limits = Limits(commands_per_minute=10**9, games_per_server=10**9, games_per_person=10**9)
        self.dispatcher = dispatcher = CommandDispatcher(
            self.store, limits=limits, seed=seed, staff=staff
        )
        dispatcher.platforms[self.name] = self
        self.worker = Worker(self.store, dispatcher.platforms, _undrawn, dispatcher.run_job)
        """Clears posts and jobs between trials, and draws nothing."""
        self.numbers = count(1)

    def _drawing_worker(self) -> Worker:
        return Worker(
            self.store,
            self.dispatcher.platforms,
            self.dispatcher.draw_post,
            self.dispatcher.run_job,
        )

    async def post_everything(self) -> None:
        await self._drawing_worker().drain()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """A worker runs meanwhile as it does on a server, pictures and all."""
        worker, stop = self._drawing_worker(), asyncio.Event()
        self.dispatcher.on_commit = worker.wake
        working = asyncio.create_task(worker.run(stop, grace=0))
        try:
            yield
        finally:
            stop.set()
            await working

    async def ask(self, channel: Channel, who: Person, text: str, moderator: bool = False) -> Reply:
        request = Request(str(next(self.numbers)), channel, who, text, moderator=moderator)
        reply = await self.dispatcher.handle(request)
        if not reply.ok:
            raise CannotMeasure(f"`{text[:40]}` was refused: {reply.message.text[:300]}")
        return reply

    async def sit_down(self, scenario: str, computer: Side | None = None) -> "Sitting":
        sitting = Sitting(self, Channel(workspace=WORKSPACE, id=f"table-{next(self.numbers)}"))
        people = [side for side in SIDES if side != computer]
        await sitting.say(f"new {scenario} fast", people[0])
        for side in people:
            await sitting.say(f"join {side}", side)
        if computer:
            await sitting.say(f"computer {computer}", people[0])
        return sitting

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None:
        pass

    async def whisper(self, workspace: Workspace, person: str, drawn: Drawn, nonce: str) -> None:
        pass

    async def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        return Channel(workspace=WORKSPACE, id=name)

    async def problems(self, channel: Channel, opening: bool) -> list[str]:
        return []


async def _undrawn(message: Message) -> Drawn:
    return Drawn(message)


@asynccontextmanager
async def rigged(staff: Staff | None = None, seed: int = 1) -> AsyncIterator[Rig]:
    with closing(RedisServer()) as server:
        rig = Rig(server, staff or Staff(), seed)
        with closing(rig.store):
            try:
                yield rig
            finally:
                await rig.dispatcher.close()


class Sitting:
    """One channel's game, with a player of its own on each side."""

    def __init__(self, rig: Rig, channel: Channel) -> None:
        self.rig, self.channel = rig, channel

    def open(self, tx: Transaction) -> Match:
        match = seating.game_in(tx, self.channel)
        assert match
        return match

    @property
    def match(self) -> Match:
        return self.open(Transaction(self.rig.store, time.time()))

    @property
    def waiting(self) -> Side:
        return self.match.record.waiting or "east"

    def player(self, side: Side) -> Person:
        return Person(id=f"{self.channel.id}-{side}", name=side)

    async def say(self, text: str, side: Side) -> Reply:
        return await self.rig.ask(self.channel, self.player(side), text)

    def plant(self, game: Game) -> None:
        """Put the game at this position, as if it had been played there."""

        def work(tx: Transaction) -> None:
            match = self.open(tx)
            match.replace_game(match.scenario.title.open(match.scenario, game.state.dump()))
            match.record.turn, match.record.sitting = game.state.turn, -1
            flow.moved(match)

        self.rig.dispatcher.gate.transact(f"plant:{next(self.rig.numbers)}", work)

    def bookmark(self) -> Bookmark:
        """What a sheet changes. Later parts of the log are written afresh when play gets there."""
        record = self.match.record
        keys = game_key(record.id), game_key(record.id, f"log:{record.log.segments}")
        return {key: stored.data for key in keys if (stored := self.rig.store.get(key))}

    def trial(
        self,
        text: str,
        start: Bookmark | None = None,
        drawn: bool = False,
        clock: Callable[[], float] = time.perf_counter,
    ) -> Trial:
        """Times a command, each time from the same position: `start`, or the present one."""
        documents = start or self.bookmark()

        async def once() -> float:
            self.rig.store.commit(Commit(documents=documents), time.time())
            side, began = self.waiting, clock()
            reply = await self.say(text, side)
            if drawn:
                await self.rig.dispatcher.draw(reply.message)
            taken = clock() - began
            await self.rig.worker.drain()
            return 1000 * taken

        return once
