"""Checks the settings, the store and the tokens, and changes no game."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import NamedTuple

from aiohttp import web

from . import outbox
from .adapters import Maker, makers
from .serve import MakeDesk, front_desk
from .settings import Settings
from .store.base import Store, Unavailable
from .store.documents import NewerFormat, Unreadable
from .store.sqlite import SqliteStore
from .store.transaction import Transaction

PLATFORM_SECONDS = 30


class Finding(NamedTuple):
    part: str
    problems: list[str]
    """Each with its cure. Empty if the part is sound."""
    notes: tuple[str, ...] = ()


def examine(settings: Settings, make_desk: MakeDesk = front_desk) -> Iterator[Finding]:
    problems = settings.problems()
    yield Finding("Settings", problems)
    part = "Redis" if settings.redis_url else f"SQLite in {settings.data_dir}"
    try:
        store = settings.open_store()
    except Unavailable as error:
        yield Finding(part, [str(error)])
        return
    with closing(store):
        yield examine_store(part, store)
        if not problems:
            platforms = makers(settings, make_desk(store, settings), web.Application())
            yield from asyncio.run(examine_platforms(platforms))


def examine_store(part: str, store: Store) -> Finding:
    try:
        problems = store.problems()
        store.count("doctor", 0, 1)  # A replica, or a full store, answers reads alone.
        return Finding(part, problems, tuple(_set_aside(store)))
    except (Unavailable, NewerFormat, Unreadable) as error:
        cure = ""
        if "certificate" in str(error):
            cure = " If your host signs its own certificate, set FULDA_REDIS_VERIFY_TLS=false."
        elif isinstance(error, Unavailable) and not isinstance(store, SqliteStore):
            cure = " Check REDIS_URL, and that Redis is running."
        return Finding(part, [f"{error}{cure}"])


def _set_aside(store: Store) -> Iterator[str]:
    tx = Transaction(store, 0)
    for key in store.keys(outbox.SET_ASIDE):
        if pile := tx.peek(outbox.SetAside, key):
            queue = key.removeprefix(outbox.SET_ASIDE)
            yield f"{len(pile.posts)} set aside for {queue}. {pile.posts[-1].reason}"


async def examine_platforms(platforms: Mapping[str, Maker]) -> list[Finding]:
    findings = []
    for name, make in platforms.items():
        try:
            problems = await asyncio.wait_for(make().diagnose(), PLATFORM_SECONDS)
        except TimeoutError:
            problems = [f"No answer in {PLATFORM_SECONDS} seconds. Check this host's network."]
        findings.append(Finding(name.title(), problems))
    return findings
