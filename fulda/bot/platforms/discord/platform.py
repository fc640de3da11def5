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
from . import controls, permissions, posts, slash, threads
from .errors import translated
from .gateway import Gateway
from .interactions import Interactions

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
        self._notes: list[str] = []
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
                await slash.register(self.tree)
            log.info(_install_note(self.client.application_id))

        keeper = threads.Keeper(self.client, dispatcher)
        self.client.event(keeper.on_raw_thread_update)
        self.client.event(keeper.on_guild_available)
        self.client.event(keeper.on_guild_join)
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
        else:
            self._notes = [_install_note(application.id)]
        return found

    async def notes(self) -> list[str]:
        return self._notes

    async def survey(self, channels: Sequence[Channel]) -> dict[Channel, list[str]]:
        with translated():
            async with discord.Client(intents=discord.Intents(guilds=True)) as probe:
                await probe.login(self._token)
                return await permissions.survey(probe, channels)

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None:
        self._require_login()
        # An archived thread is in no cache, and posting reopens it.
        target = self.client.get_partial_messageable(int(channel.id))
        await _send(target, drawn, nonce, posts.suits_a_card(drawn))

    async def whisper(self, workspace: Workspace, person: str, drawn: Drawn, nonce: str) -> None:
        self._require_login()
        with translated():
            direct = await self.client.create_dm(discord.Object(person))
        # It notifies as a ping does, so without pictures it stays plain.
        await _send(direct, drawn, nonce, bool(drawn.pictures) and posts.suits_a_card(drawn))

    async def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        self._require_login()
        with translated():
            origin = await self._find(int(parent.id))
            home = await self._home_of_threads(origin)
        thread = await threads.open_in(home, origin, name, invite)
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


def _install_note(application: int | None) -> str:
    assert application
    return f"To add the bot to a Discord server, open {permissions.invite_link(application)}"


async def _send(target: discord.abc.Messageable, drawn: Drawn, nonce: str, cards: bool) -> None:
    async def send(post: posts.Post, place: str) -> None:
        # Discord drops a repeat of any part, if its nonce has at most 25 characters.
        digest = hashlib.sha256(f"{nonce}/{place}".encode()).hexdigest()
        await target.send(nonce=digest[:25], **post)

    await posts.deliver(drawn, send, cards)
