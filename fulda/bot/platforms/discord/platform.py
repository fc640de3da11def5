"""The bot's connection to Discord, and what it does there unasked."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from fulda.play.people import Channel, Workspace
from fulda.play.refusals import TryLater

from ...chat.messages import Dispatcher, Drawn, Undeliverable
from ..answering import InFlight
from ..lifetime import until_closed
from ..spans import clip
from . import controls, permissions, slash
from .errors import translated
from .gateway import Gateway
from .interactions import Interactions
from .posts import posts

log = logging.getLogger(__name__)

# The library waits out a shorter rate limit itself; this is the least that it accepts.
_LONGEST_WAIT = 30.0
_NO_VOICE_NEEDED = ("warn_nacl", "warn_dave")


class DiscordPlatform:
    """`sharded` lets Discord choose the shards; `shard_count` and `shard_ids` fix them."""

    name = "discord"

    def __init__(
        self,
        dispatcher: Dispatcher,
        token: str,
        *,
        sharded: bool = False,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
    ) -> None:
        if shard_ids and not all(0 <= shard < (shard_count or 0) for shard in shard_ids):
            raise ValueError("Discord shard ids need a shard count, and must be below it.")
        self._token = token
        self._closed = asyncio.Event()
        self.in_flight = InFlight()
        # Otherwise the library warns at each start that it cannot play sound.
        for warning in _NO_VOICE_NEEDED:
            setattr(discord.VoiceClient, warning, False)
        kind: Any = discord.AutoShardedClient if sharded or shard_count else discord.Client
        self.client: discord.Client = kind(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_WAIT,
            shard_count=shard_count,
            shard_ids=list(shard_ids) if shard_ids else None,
        )
        interactions = Interactions(dispatcher, self.in_flight)
        self.tree = app_commands.CommandTree(self.client)
        self.tree.add_command(slash.war(dispatcher, interactions))

        async def setup_hook() -> None:
            self.client.add_dynamic_items(controls.listener(interactions.used))
            # Commands are global, so one process of a sharded bot registers them for all.
            if not shard_ids or 0 in shard_ids:
                await self.tree.sync()

        self.client.event(setup_hook)
        self.client.event(interactions.on_interaction)
        self._gateway = Gateway(self.client)

    @property
    def ready(self) -> bool:
        return self._gateway.up and not self.in_flight.closing

    async def run(self) -> None:
        """Serve until closed. A failure to start raises `Undeliverable` or `TryLater`."""
        try:
            with translated():
                await until_closed(self.client.start(self._token), self._closed)
        finally:
            await self._disconnect()

    async def close(self) -> None:
        await self.in_flight.drain()
        await self._disconnect()
        self._closed.set()

    async def _disconnect(self) -> None:
        # A client that was never started has no loop, and a sharded one then fails to close.
        if isinstance(self.client.loop, asyncio.AbstractEventLoop):
            await self.client.close()

    async def diagnose(self) -> list[str]:
        """Uses no gateway login, of which a token has only 1000 a day."""
        try:
            with translated():
                async with discord.Client(intents=discord.Intents(guilds=True)) as probe:
                    await probe.login(self._token)
                    application = await probe.application_info()
                    servers = [guild async for guild in probe.fetch_guilds(limit=1)]
        except (TryLater, Undeliverable) as error:
            return [str(error)]
        found = []
        if application.interactions_endpoint_url:
            found.append(
                "The Discord application has an Interactions Endpoint URL, so no command"
                " reaches the bot. Clear it under General Information in the Developer Portal."
            )
        if not servers:
            link = permissions.invite_link(application.id)
            found.append(f"The bot is on no Discord server. Invite it: {link}")
        return found

    async def survey(self, channels: Sequence[Channel]) -> dict[Channel, list[str]]:
        with translated():
            async with discord.Client(intents=discord.Intents(guilds=True)) as probe:
                await probe.login(self._token)
                return await permissions.survey(probe, channels)

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None:
        self._require_login()
        # An archived thread is in no cache, and posting reopens it.
        await _send(self.client.get_partial_messageable(int(channel.id)), drawn, nonce)

    async def whisper(self, workspace: Workspace, person: str, drawn: Drawn, nonce: str) -> None:
        self._require_login()
        with translated():
            direct = await self.client.create_dm(discord.Object(person))
        await _send(direct, drawn, nonce)

    async def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        self._require_login()
        name = clip(name, 100)
        with translated():
            home = await self._home_of_threads(await self._find(int(parent.id)))
            if isinstance(home, discord.ForumChannel):
                thread, _ = await home.create_thread(
                    name=name, content=discord.utils.escape_markdown(name)
                )
            elif isinstance(home, discord.TextChannel):
                kind = discord.ChannelType
                thread = await home.create_thread(
                    name=name,
                    type=kind.news_thread if home.is_news() else kind.public_thread,
                    auto_archive_duration=10080,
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
        return Channel(workspace=parent.workspace, id=str(thread.id))

    async def problems(self, channel: Channel, opening: bool) -> list[str]:
        if not channel.workspace.id:
            return [permissions.NO_THREADS] if opening else []
        self._require_login()
        try:
            with translated():
                place = await self._find(int(channel.id))
                home = await self._home_of_threads(place)
        except Undeliverable as error:
            return [str(error)]
        # The permissions on a server are known only to the process that runs its shard.
        guild = self.client.get_guild(int(channel.workspace.id))
        if guild is None or guild.unavailable or isinstance(place, discord.abc.PrivateChannel):
            return []
        found = permissions.to_post(place)
        if opening:
            found += permissions.to_open_threads(home)
        return list(dict.fromkeys(found))

    def _require_login(self) -> None:
        if self.client.user is None or self.client.is_closed():
            raise TryLater("Discord is not connected.", 2)

    async def _find(
        self, channel: int
    ) -> discord.abc.GuildChannel | discord.Thread | discord.abc.PrivateChannel:
        return self.client.get_channel(channel) or await self.client.fetch_channel(channel)

    async def _home_of_threads(self, place: object) -> object:
        """A thread cannot hold threads, so new ones go beside it."""
        return await self._find(place.parent_id) if isinstance(place, discord.Thread) else place


async def _send(target: discord.abc.Messageable, drawn: Drawn, nonce: str) -> None:
    with translated():
        for index, post in enumerate(posts(drawn)):
            # Discord drops a repeat of any part, if its nonce has at most 25 characters.
            digest = hashlib.sha256(f"{nonce}/{index}".encode()).hexdigest()
            await target.send(nonce=digest[:25], **post)
