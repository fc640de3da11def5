"""The threads that games are played in: opening them, and keeping them open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Final, TypeVar

import discord

from fulda.play.people import Channel, Workspace
from fulda.play.refusals import TryLater
from fulda.store.base import Unavailable

from ...chat.messages import Dispatcher, Undeliverable
from ..spans import clip
from . import permissions
from .errors import NO_TAG, translated

log = logging.getLogger(__name__)
T = TypeVar("T")

WEEK: Final = 10080
"""Minutes. The longest that Discord leaves an idle thread open."""
STORE_PAUSE = 5.0


async def open_in(home: object, origin: object, name: str, invite: Sequence[str]) -> discord.Thread:
    """`origin` is where it was asked for: `home` itself, or one of its threads."""
    name = clip(name, 100)
    with translated():
        if isinstance(home, discord.ForumChannel):
            thread, _ = await home.create_thread(
                name=name,
                content=discord.utils.escape_markdown(name),
                auto_archive_duration=WEEK,
                applied_tags=_tags(home, origin),
            )
        elif isinstance(home, discord.TextChannel):
            kind = discord.ChannelType
            thread = await home.create_thread(
                name=name,
                type=kind.news_thread if home.is_news() else kind.public_thread,
                auto_archive_duration=WEEK,
            )
        else:
            raise Undeliverable(permissions.NO_THREADS)
    for person in invite:
        try:
            with translated():
                await thread.add_user(discord.Object(person))
        except (TryLater, Undeliverable) as error:
            # Failing now would open a second thread, and their first ping adds them anyway.
            log.warning("Could not add %s to thread %s: %s", person, thread.id, error)
    return thread


def _tags(forum: discord.ForumChannel, origin: object) -> list[discord.ForumTag]:
    """Those of the post that asked, or else one if the forum requires it."""
    usable = permissions.usable_tags(forum)
    inherited = origin.applied_tags if isinstance(origin, discord.Thread) else []
    if tags := [tag for tag in inherited if tag in usable]:
        return tags
    if forum.flags.require_tag and not usable:
        raise Undeliverable(NO_TAG)
    return usable[:1] if forum.flags.require_tag else []


class Keeper:
    """Reopens an unfinished game's thread, as commands do not work in an archived one."""

    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self._client, self._dispatcher = client, dispatcher
        self._one_server = asyncio.Lock()

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if update.data["thread_metadata"]["archived"]:
            channel = Channel(workspace=_workspace(update.guild_id), id=str(update.thread_id))
            if await _patiently(lambda: self._dispatcher.has_game(channel)):
                await self._reopen(update.thread_id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """For those that were archived while the bot was away. Discord lists only open ones."""
        async with self._one_server:
            workspace = _workspace(guild.id)
            for channel in await _patiently(lambda: self._dispatcher.game_channels(workspace)):
                known = guild.get_channel_or_thread(int(channel.id))
                if known is None or (isinstance(known, discord.Thread) and known.archived):
                    await self._reopen(int(channel.id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def _reopen(self, identity: int) -> None:
        try:
            with translated():
                thread = await self._client.fetch_channel(identity)
                if isinstance(thread, discord.Thread) and thread.archived and not thread.locked:
                    await thread.edit(archived=False)
        except (TryLater, Undeliverable) as error:
            # The game's next post reopens it too, or else stops its clock.
            log.warning("Could not reopen thread %s: %s", identity, error)


async def _patiently(ask: Callable[[], Awaitable[T]]) -> T:
    """Discord tells of an archived thread only once, so this waits for a store that is away."""
    while True:
        try:
            return await ask()
        except Unavailable:
            await asyncio.sleep(STORE_PAUSE)


def _workspace(guild: int) -> Workspace:
    return Workspace(platform="discord", id=str(guild))
