"""A table at which everyone shares one keyboard: `@ann status` is Ann typing `/war status`."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from fulda.engine.core.text import tidy
from fulda.play.directory import Room, room_key
from fulda.play.games.record import Record, game_key
from fulda.play.people import Channel, Person, Workspace
from fulda.play.services import Limits
from fulda.play.staff import Staff
from fulda.store import uptime
from fulda.store.base import Store
from fulda.store.transaction import Clock, Transaction, transact

from ...chat import markup
from ...chat.messages import Action, Drawn, Menu, Message, Request, Upload
from ...runtime.dispatcher import CommandDispatcher
from ...runtime.worker import Worker
from ..spans import bare

if TYPE_CHECKING:
    from .site import Site

WORKSPACE = Workspace(platform="terminal", id="table")
MODERATOR = "mod"
DIRECT = "dm"
FIRST_SPEAKER = Person(id="you", name="Player")
"""Posts speak of players in the third person, where "you takes" would not do."""
UNRATIONED = Limits(commands_per_minute=10**9, games_per_server=10**9, games_per_person=10**9)

PATIENCE = 1.0
"""Seconds for which a reply may wait for the work that it has caused."""

_PREFIX = re.compile(r"\s*([@#])([^\s:,]{1,80})[:,]?(?=\s|$)")
_MENTION = re.compile(r"(?<!\S)@([^\s,;]{1,80})")
_ATTACHMENT = re.compile(r"\s<\s*(\S[^<>]*)$")


@dataclass
class Shown:
    to: str
    text: str
    images: list[Path] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    actions: dict[int, Action] = field(default_factory=dict)
    """Its buttons and options, by the number that presses each."""
    menus: dict[int, str] = field(default_factory=dict)
    """Each menu's heading, by the place of its first option among those."""


Reader = Callable[[list[Shown]], None]


@dataclass
class Outcome:
    ok: bool
    messages: list[Shown]
    waiting: list[str]
    over: bool


class Table:
    """The platform and its one reader. Pictures and files are written under `folder`."""

    name = WORKSPACE.platform

    def __init__(
        self,
        store: Store,
        folder: Path | None,
        seed: int | None = None,
        clock: Clock = time.time,
        limits: Limits = UNRATIONED,
        staff: Staff | None = None,
    ) -> None:
        self.channel, self.speaker = "table", FIRST_SPEAKER.id
        self._store, self._folder, self._clock = store, folder, clock
        self.dispatcher = CommandDispatcher(
            store, clock=clock, limits=limits, seed=seed, staff=staff or Staff()
        )
        self.dispatcher.platforms[self.name] = self
        self.dispatcher.board_address = self._board_address
        self.on_posts: Reader | None = None
        """Takes what is posted between lines. Without it, that comes with the next line."""
        self._site: Site | None = None
        self._busy, self._opening = asyncio.Lock(), asyncio.Lock()
        self._worker = Worker(
            store, self.dispatcher.platforms, self._draw, self.dispatcher.run_job, clock
        )
        self._shown: list[Shown] = []
        self._actions: dict[int, Action] = {}
        self._numbered: dict[int, Action] = {}
        """The buttons shown since the last line."""
        self._run, self._numbers = secrets.token_hex(3), count(1)
        self._opened: set[str] = set()
        self._attended = False

    def attend(self) -> None:
        """Note that the table is open. Clocks forgive the time for which it was closed."""
        work = partial(uptime.beat, platform=self.name, unbroken=self._attended)
        transact(self._store, self._clock, work)
        self._attended = True

    async def serve(self, port: int = 0) -> "Site":
        """Serve the board on loopback from now on."""
        from .site import Site  # Most scripts never ask, and need not wait for aiohttp to load.

        async with self._opening:
            if not self._site:
                site = Site(self.dispatcher, WORKSPACE, FIRST_SPEAKER)
                await site.open(port, self._catch_up)
                self._site = site
        return self._site

    async def _board_address(self) -> str:
        return (await self.serve()).address

    async def close(self) -> None:
        if self._site:
            await self._site.close()
        await self.dispatcher.close()

    async def _catch_up(self) -> None:
        """Do what has fallen due with no line typed, as after an order from the board."""
        async with self._busy:
            self._numbered = {}
            await self._worker.drain()
            if self.on_posts and self._shown:
                self.on_posts(self._take_shown())

    async def enter(self, line: str, meanwhile: Reader | None = None) -> Outcome:
        """Carry out one typed line, and everything that falls due because of it.

        If that takes a while, `meanwhile` gets what is ready, and the outcome has only the rest.
        """
        async with self._busy:
            self._numbered = {}
            return await self._enter(line, meanwhile)

    async def _enter(self, line: str, meanwhile: Reader | None) -> Outcome:
        text = markup.scrub(line.lstrip("\ufeff"))
        while prefix := _PREFIX.match(text):
            name, text = tidy(prefix[2]).casefold(), text[prefix.end() :]
            self.channel, self.speaker = (
                (name, self.speaker) if prefix[1] == "#" else (self.channel, name)
            )
        ok = await self._command(text.strip()) if text.strip() else True
        work = asyncio.create_task(self._worker.drain())
        if meanwhile:
            await self._keep_posted(work, meanwhile)
        await work
        shown, record = self._take_shown(), self.record_in(self.channel)
        waiting = record.people(record.waiting) if record and record.waiting else []
        return Outcome(ok, shown, [person.id for person in waiting], bool(record and record.result))

    async def _keep_posted(self, work: asyncio.Task[None], read: Reader) -> None:
        told = ""
        while (await asyncio.wait([work], timeout=PATIENCE))[1]:
            shown, thinking = self._take_shown(), self._thinking()
            if thinking and (shown or thinking != told):
                shown.append(Shown(f"@{self.speaker}", told := thinking))
            read(shown)

    def _thinking(self) -> str:
        record = self.record_in(self.channel)
        side = record.waiting if record else None
        if not record or not side or not (side in record.computer or record.auto):
            return ""
        who = "computer" if side in record.computer else "staff"
        slow = " At hard, a phase can take half a minute." if record.level(side) == "hard" else ""
        return f"The {who} is thinking.{slow}"

    def _take_shown(self) -> list[Shown]:
        shown, self._shown = self._shown, []
        self._number(shown)
        return shown

    async def _command(self, text: str) -> bool:
        action, upload = Action(label="", command=text.replace("\\n", "\n")), None
        if text.isdecimal() and len(text) < 5:
            if int(text) not in self._actions:
                return self._refuse(f"No button has the number {text}.")
            action = self._actions[int(text)]
        elif attached := _ATTACHMENT.search(text):
            path = Path(attached[1].strip("\"' ")).expanduser()
            most = max(info.upload_bytes for info in self.dispatcher.commands)
            try:
                with path.open("rb") as file:
                    upload = Upload(path.name, file.read(most + 1))
            except (OSError, ValueError) as error:
                return self._refuse(f"Cannot read {path}: {getattr(error, 'strerror', error)}.")
            action.command = text[: attached.start()]
        first = self.speaker == FIRST_SPEAKER.id
        person = FIRST_SPEAKER if first else Person(id=self.speaker, name=self.speaker)
        request = Request(
            id=f"{self._run}-{next(self._numbers)}",
            channel=Channel(workspace=WORKSPACE, id=self.channel),
            person=person,
            text=_MENTION.sub(lambda found: markup.mention(found[1].casefold()), action.command),
            stamp=action.stamp,
            upload=upload,
            moderator=self.speaker == MODERATOR,
            direct=self.channel == DIRECT,
        )
        reply = await self.dispatcher.handle(request)
        self._show(f"@{self.speaker}", await self._draw(reply.message))
        return reply.ok

    def _refuse(self, text: str) -> bool:
        self._shown.append(Shown(f"@{self.speaker}", text))
        return False

    def record_in(self, channel: str) -> Record | None:
        tx = Transaction(self._store, self._clock())
        room = tx.peek(Room, room_key(Channel(workspace=WORKSPACE, id=channel)))
        return tx.peek(Record, game_key(room.game)) if room else None

    async def _draw(self, message: Message) -> Drawn:
        return await self.dispatcher.draw(message) if self._folder else Drawn(message)

    def _show(self, to: str, drawn: Drawn) -> None:
        message = drawn.message
        shown = Shown(to, bare(message.text))
        for row in message.rows:
            if isinstance(row, Menu):
                shown.menus[len(shown.actions)] = row.placeholder
            shown.actions |= enumerate(row.actions, len(shown.actions))
        if message.link:
            shown.text += f"\n{message.link.url}"
        if self._folder:
            shown.images = [self._write(p.filename, p.data) for p in drawn.pictures]
            shown.files = [self._write(f.filename, f.data) for f in message.files]
        self._shown.append(shown)

    def _write(self, name: str, data: bytes) -> Path:
        assert self._folder
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder.resolve() / f"{self._run}-{next(self._numbers):04}-{name}"
        path.write_bytes(data)
        return path

    def _number(self, shown: Sequence[Shown]) -> None:
        """Number this line's buttons from 1. A line that brings none leaves the old ones."""
        for message in shown:
            message.actions = dict(enumerate(message.actions.values(), len(self._numbered) + 1))
            self._numbered |= message.actions
        self._actions = self._numbered or self._actions

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None:
        self._show(f"#{channel.id}", drawn)

    async def whisper(self, workspace: Workspace, person: str, drawn: Drawn, nonce: str) -> None:
        self._show(f"@{person}", drawn)

    async def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        stem = re.sub(r"[^\w]+", "-", name.casefold()).strip("-")[:60] or "game"
        for number in count(1):
            channel = Channel(workspace=WORKSPACE, id=stem if number == 1 else f"{stem}-{number}")
            if channel.id not in self._opened and not self._store.get(room_key(channel)):
                break
        self._opened.add(channel.id)
        return channel

    async def problems(self, channel: Channel, opening: bool) -> list[str]:
        return []
