"""People on each stand-in, giving commands to bots that run in other processes and may die."""

import asyncio
import html
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

import aiohttp
from simcord import interactions
from simcord.backend import Backend
from simcord.http import router

from fulda.bot.platforms.slack import EVENTS_PATH
from fulda.play.people import Channel, Workspace
from tests.standins import discord_wire
from tests.standins.discord_front import DiscordFront, words_of
from tests.standins.slack_chat import SIGNING_SECRET, SlackChat
from tests.standins.slack_tokens import BOT_TOKEN

from .process import until

_APPLICATION_COMMAND = 2


class Heard(NamedTuple):
    """What came of one command, however often it was delivered."""

    texts: list[str]
    files: list[bytes]
    deliveries: int
    controls: str = ""
    """The replies' buttons and links, as JSON."""


class DiscordWire:
    """Every connected bot is sent every command, and the first to acknowledge it has it."""

    name = "discord"

    @classmethod
    @asynccontextmanager
    async def open(cls, users, bots=1):
        self = cls()
        self.faults, self._takers, self._channels = [], {}, {}
        self.backend = backend = Backend()
        self.front = DiscordFront(router.dispatch, self.faults)
        self.guild = backend.create_guild("club")
        self._users = {name: backend.make_user(name).id for name in users}
        for user in {*self._users.values(), backend.bot_user.id} - set(self.guild.members):
            backend.add_member(self.guild.id, user)
        async with AsyncExitStack() as stack:
            # A server for each bot, so that it is known which one took a command.
            self.servers = [
                await stack.enter_async_context(
                    discord_wire.serve(backend, partial(self._dispatch, slot))
                )
                for slot in range(bots)
            ]
            yield self

    def _dispatch(self, slot, backend, method, path, **request):
        result = self.front.dispatch(backend, method, path, **request)
        if path.endswith("/callback"):
            self._takers[int(path.split("/")[2])] = slot
        return result

    def settings(self, slot=0):
        url = str(self.servers[slot].make_url("")).rstrip("/")
        return {"DISCORD_TOKEN": discord_wire.TOKEN, "STANDIN_DISCORD": url}

    async def add_channel(self, name):
        self._channels[name] = made = self.backend.create_channel(self.guild.id, name).id
        return Channel(workspace=Workspace(platform="discord", id=str(self.guild.id)), id=str(made))

    def _command(self, text):
        root = next(each for each in self.backend.commands[None].values() if each["name"] == "war")
        data = node = {"id": root["id"], "name": "war", "type": 1}
        known = root
        while any(option["type"] in (1, 2) for option in known.get("options", ())):
            word, _, text = text.partition(" ")
            known = next(option for option in known["options"] if option["name"] == word)
            node["options"] = [{"name": word, "type": known["type"]}]
            (node,) = node["options"]
        if text:
            node["options"] = [{"name": known["options"][0]["name"], "type": 3, "value": text}]
        return data

    async def say(self, user, channel, text, bots, to=None):
        """`bots` are the running processes, by slot. Returns once none of them has it in hand."""
        bots, listening = list(bots), [bool(server.sockets) for server in self.servers]
        record, payload = interactions.base_payload(
            self.backend,
            type=_APPLICATION_COMMAND,
            channel_id=self._channels[channel],
            guild_id=self.guild.id,
            user_id=self._users[user],
            data=self._command(text),
        )
        deliveries = len(self.backend.subscribers)
        self.backend.emit("INTERACTION_CREATE", payload)
        clock = asyncio.get_running_loop().time
        # Discord allows 3 seconds, and after that no bot may take the command.
        late = clock() + 3
        await until(lambda: record.responded or clock() > late or not any(listening))
        if not record.responded:
            del self.backend.interactions[record.id]
            return Heard([], [], deliveries)
        message = partial(self.backend.get_message, record.channel_id, record.message_id)
        await until(lambda: words_of(message()) or not bots[self._takers[record.id]].alive)
        files = [self.backend.cdn.get(each["url"]) for each in message().attachments]
        texts = [words_of(message())] if words_of(message()) else []
        return Heard(texts, files, deliveries, json.dumps(message().components))

    def posts(self, channel):
        messages = self.backend.messages[self._channels[channel]].values()
        return [words_of(each).replace("**", "") for each in messages if not each.is_ephemeral]

    def pictures(self, channel):
        """The bytes of each one posted there."""
        messages = self.backend.messages[self._channels[channel]].values()
        files = (file for each in messages if not each.is_ephemeral for file in each.attachments)
        return [self.backend.cdn.get(file["url"]) for file in files if _is_picture(file)]


def _is_picture(attachment):
    return attachment["filename"].endswith((".png", ".gif"))


class SlackWire:
    """Signed HTTP, so that a command can be sent to any one bot, or to several."""

    name = "slack"

    @classmethod
    @asynccontextmanager
    async def open(cls, emulator):
        self = cls()
        async with SlackChat.open(None, emulator) as self.chat:
            self.faults, self.front = self.chat.faults, self.chat.front
            self.add_channel = self.chat.add_channel
            yield self

    def on_taken(self):
        """Called when a bot has acknowledged a command. A test may replace it."""

    def settings(self, slot=0):
        return {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_SIGNING_SECRET": SIGNING_SECRET,
            "STANDIN_SLACK": self.front.url,
        }

    async def say(self, user, channel, text, bots, to=((0,),)):
        """Deliver one command to each group of slots in turn, and to a whole group at once."""
        payload = await self.chat.slash_payload(user, html.escape(text, quote=False), channel)
        mark = self.chat._mark()
        for group in to:
            await asyncio.gather(*(self._deliver(user, payload, bots[slot]) for slot in group))
        seen = [each for each in self.chat._seen(mark) if each.reader == user]
        files = [file.data for each in seen for file in each.files]
        controls = json.dumps([each.raw.blocks for each in seen])
        return Heard([each.text for each in seen], files, sum(map(len, to)), controls)

    async def _deliver(self, user, payload, bot):
        url = self.front.response_url(payload["channel_id"], self.chat.person(user))
        hook = self.front.hooks[-1]
        unused = hook.uses
        with suppress(aiohttp.ClientError):
            status, refusal = await self.chat.send_signed(
                payload | {"response_url": url}, url=f"http://127.0.0.1:{bot.port}{EVENTS_PATH}"
            )
            if status == 200 and refusal:
                return
            self.on_taken()
        # Even without an acknowledgement, the bot may have begun.
        await until(lambda: hook.uses < unused or not bot.alive)

    def posts(self, channel):
        return [seen.text for seen in self.chat.posts(channel)]

    def pictures(self, channel):
        return [file.data for seen in self.chat.posts(channel) for file in seen.pictures]
