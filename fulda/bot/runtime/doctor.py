"""Checks the settings, the store, the board, the tokens and the games' channels."""

import asyncio
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aiohttp import web

from fulda.play import directory
from fulda.play.durations import spoken
from fulda.play.games import silence
from fulda.play.games.record import Record, game_key
from fulda.play.people import Channel
from fulda.play.refusals import TryLater
from fulda.render.drawing import fonts
from fulda.store.base import Store, Unavailable
from fulda.store.documents import NewerFormat, Unreadable
from fulda.store.sqlite import SqliteStore
from fulda.store.transaction import Transaction

from ..chat import outbox
from ..chat.messages import Undeliverable
from .adapters import Adapter, HasNotes, Maker, makers
from .public_address import faults_at
from .serve import MakeDispatcher, dispatcher
from .settings import ELSEWHERE, Settings

PLATFORM_SECONDS = 30
CHANNEL_SECONDS = 2


class Finding(NamedTuple):
    part: str
    problems: list[str]
    """Each with its cure. Empty if the part is sound."""
    notes: tuple[str, ...] = ()


def examine(settings: Settings, make_dispatcher: MakeDispatcher = dispatcher) -> Iterator[Finding]:
    problems = settings.problems()
    yield Finding("Settings", problems, (*settings.risks(), *fonts.missing()))
    part, absent = settings.store_name, settings.lacks_store()
    with ExitStack() as opened:
        try:
            # A store made here would pass for the bot's, so the other checks get a scratch one.
            if absent:
                store: Store = SqliteStore(Path(opened.enter_context(TemporaryDirectory())) / "s")
            else:
                store = settings.open_store()
        except Unavailable as error:
            yield Finding(part, [str(error)])
            return
        opened.callback(store.close)
        yield _no_store(part, settings.data_dir) if absent else examine_store(part, store)
        if silent := silent_games(store, time.time()):
            yield Finding("Games", silent)
        if settings.public_url:
            yield Finding(
                f"Board at {settings.public_url}", asyncio.run(faults_at(settings.public_url))
            )
        if not problems:
            platforms = makers(settings, store, make_dispatcher(store, settings), web.Application())
            yield from asyncio.run(examine_platforms(platforms, _in_play(store)))


def _no_store(part: str, folder: Path) -> Finding:
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return Finding(part, [f"Cannot make a store under {nearest}. Check FULDA_DATA_DIR."])
    return Finding(
        "Room for a store", [], (f"There is none yet in {folder.absolute()}. {ELSEWHERE}",)
    )


def examine_store(part: str, store: Store) -> Finding:
    try:
        problems = store.problems()
        store.count("doctor", 0, 1)  # A replica, or a full store, answers reads alone.
        return Finding(part, problems, (*store.risks(), *_set_aside(store)))
    except (Unavailable, NewerFormat, Unreadable) as error:
        cure = ""
        if "certificate" in str(error):
            cure = (
                " If your host signs its own certificate, add ?ssl_ca_certs=FILE to REDIS_URL, with"
                " its authority in FILE. Only where it offers none, as on Heroku, set"
                " FULDA_REDIS_VERIFY_TLS=false."
            )
        elif isinstance(error, Unavailable) and not isinstance(store, SqliteStore):
            cure = " Check REDIS_URL, and that Redis is running."
        return Finding(part, [f"{error}{cure}"])


def _set_aside(store: Store) -> Iterator[str]:
    tx = Transaction(store, 0)
    for key in store.keys(outbox.SET_ASIDE):
        if pile := tx.peek(outbox.SetAside, key):
            queue = key.removeprefix(outbox.SET_ASIDE)
            yield f"{len(pile.posts)} set aside for {queue}. {pile.posts[-1].reason}"


def silent_games(store: Store, now: float) -> list[str]:
    with suppress(Unavailable, NewerFormat, Unreadable):  # The store's own finding names it.
        return [
            f"The clock is stopped in channel {each.channel.id} of {each.channel.workspace.key},"
            f" which posts cannot reach. {each.cause} It runs again in {spoken(each.end - now)}"
            " at the latest."
            for each in silence.silent_games(Transaction(store, now))
        ]
    return []


def _in_play(store: Store) -> list[Channel]:
    """The channels of games that are not over."""
    channels = []
    with suppress(Unavailable):  # The store's own finding names it.
        for key in store.keys("server:"):
            with suppress(NewerFormat, Unreadable):
                server = Transaction(store, 0).peek(directory.Server, key)
                for game in server.games if server else ():
                    if record := Transaction(store, 0).peek(Record, game_key(game)):
                        channels.append(record.channel)
    return channels


async def examine_platforms(
    platforms: Mapping[str, Maker], in_play: Sequence[Channel] = ()
) -> list[Finding]:
    findings = []
    for name, make in platforms.items():
        channels = [channel for channel in in_play if channel.workspace.platform == name]
        seconds = PLATFORM_SECONDS + CHANNEL_SECONDS * len(channels)
        adapter, notes = make(), []
        try:
            async with asyncio.timeout(seconds):
                problems = await _diagnose(adapter, channels)
                notes = await adapter.notes() if isinstance(adapter, HasNotes) else []
        except TimeoutError:
            problems = [f"No answer in {seconds} seconds. Check this host's network."]
        findings.append(Finding(name.title(), problems, tuple(notes)))
    return findings


async def _diagnose(adapter: Adapter, channels: Sequence[Channel]) -> list[str]:
    problems = await adapter.diagnose()
    try:
        barred = await adapter.survey(channels) if channels else {}
    except (TryLater, Undeliverable) as error:
        return list(dict.fromkeys([*problems, str(error)]))
    return problems + [
        f"The game in channel {channel.id} of {channel.workspace.id}: {cause}"
        for channel, causes in barred.items()
        for cause in causes
    ]
