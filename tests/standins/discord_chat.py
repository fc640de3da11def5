"""Drives the Discord adapter, through real discord.py, against simcord in this process."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
import simcord
from simcord.builders import ChannelHandle
from simcord.http import router
from simcord.results import ResponseMessage

from fulda.bot.platforms.discord import DiscordPlatform
from fulda.play.people import Channel, Workspace

from .discord_front import DiscordFront, deny, files_of, parts_of, words_of
from .driver import DM, TABLE, USERS, Chat, File, Seen, ShownForm

_BUTTON, _SELECT, _STRING, _ATTACHMENT, _FILE_UPLOAD = 2, 3, 3, 11, 19
_MARKDOWN = re.compile(r"\\(\W|_)|(```.*?```|`[^`]+`)|\*\*|<([@#])(\d+)>|\u200b", re.DOTALL)


class DiscordChat(Chat):
    name = "discord"

    @classmethod
    @asynccontextmanager
    async def open(cls, dispatcher, **settings):
        chat = cls()
        chat.front = DiscordFront(router.dispatch, chat.faults)
        chat._settings = settings
        chat._make(dispatcher)
        with (
            patch.object(router, "dispatch", chat.front.dispatch),
            chat.front.showing_forum_flags(),
        ):
            # `simcord.run` must end in the context that it began in, which a fixture does not.
            chat.env = simcord.Env(chat.platform.client, settle_timeout=60)
            await chat.env.start()
            try:
                await chat._furnish()
                yield chat
            finally:
                await chat.env.shutdown()
        chat.env.raise_errors()
        assert not chat.faults

    def _make(self, dispatcher):
        self.platform = DiscordPlatform(dispatcher, "token", **self._settings)
        # simcord looks for the commands here, to give them its own transport.
        self.platform.client.tree = self.platform.tree

    async def _furnish(self):
        self.guild = self.env.create_guild()
        moderators = self.guild.create_role(
            "moderators", permissions=discord.Permissions(manage_guild=True)
        )
        self.users = {name: self.env.create_user(name) for name in USERS}
        self._members = {
            name: self.guild.add_member(user, roles=[moderators] if name == "mod" else [])
            for name, user in self.users.items()
        }
        self._names = {user.id: name for name, user in self.users.items()}
        self._views = {}
        self._viewed = 0
        await self.add_channel(TABLE)

    async def restart(self, dispatcher):
        await self.platform.close()
        self._make(dispatcher)
        await self.env.restart_bot(self.platform.client)

    async def add_channel(self, name, shut_out=False, deny=()):
        """`deny` names permissions that the bot lacks there."""
        denied = dict.fromkeys([*deny, "view_channel"] if shut_out else deny, False)
        overwrites = {self.env.bot.user: discord.PermissionOverwrite(**denied)}
        self.guild.create_text_channel(name, overwrites=overwrites)
        await self.env.settle()
        return self.channel(name)

    def channel(self, name=TABLE):
        workspace = Workspace(platform="discord", id=str(self.guild.id))
        return Channel(workspace=workspace, id=str(self._handle(name).id))

    def channel_name(self, channel):
        return self.env.backend.get_channel(int(channel.id)).name

    def person(self, user):
        return str(self.users[user].id)

    async def members(self, channel):
        added = re.compile(rf"/channels/{self._handle(channel).id}/thread-members/(\d+)")
        found = (added.fullmatch(request.path) for request in self.env.http_requests)
        return {self._names[int(match[1])] for match in found if match}

    def fail_post(self, status, skip=0):
        self.front.failures += [None] * skip + [status]

    def close_dms(self, user):
        self.front.closed_dms.add(self.users[user].dm_channel.id)

    def lose_uploads(self):
        self.env.backend.cdn.get = lambda url: None

    def rename(self, user, name):
        self.env.backend.get_member(self.guild.id, self.users[user].id).nick = name

    async def bar(self, channel, permission="send_messages"):
        deny(self.env.backend, self._handle(channel).id, permission)
        await self.env.settle()

    async def complete(self, user, text, channel=TABLE):
        """What Discord offers while the user types the argument."""
        name, options, typed = self._parse(text)
        choices = await self._members[user].autocomplete(
            self._handle(channel), name, options[_STRING], typed
        )
        return [choice["value"] for choice in choices]

    def _handle(self, name):
        found = [each for each in self.env.backend.channels.values() if each.name == name]
        assert found, f"There is no #{name}"
        return ChannelHandle(self.env, self.guild, found[-1])

    def _parse(self, text):
        """Finds the subcommand as Discord's client would, in what the bot registered."""
        node = self.platform.tree.get_command("war")
        while isinstance(node, discord.app_commands.Group):
            word, text = re.match(r"\s*(\S*)\s*(.*)", text, re.DOTALL).groups()
            parent, node = node, node.get_command(word)
            assert node, f"Discord offers no /{parent.qualified_name} {word}"
        options = {each.type.value: each.display_name for each in node.parameters}
        return node.qualified_name, options, text

    async def _say(self, user, text, channel, file):
        text = re.sub(rf"@({'|'.join(USERS)})\b", lambda name: self.users[name[1]].mention, text)
        name, options, argument = self._parse(text)
        assert not argument or _STRING in options, f"/{name} takes no text"
        values = {options[_STRING]: argument} if argument else {}
        if file:
            values[options[_ATTACHMENT]] = file
        actor = self._actor(user, channel)
        where = [] if channel == DM else [self._handle(channel)]
        return self._outcome(user, actor, await actor.slash(*where, name, **values))

    async def _click(self, user, on, label):
        button = next(each for each in parts_of(on.raw, _BUTTON) if each["label"] == label)
        actor = self._actor(user, on.channel)
        result = await actor.click(ResponseMessage(self.env, on.raw), custom_id=button["custom_id"])
        return self._outcome(user, actor, result)

    async def _double_click(self, user, on, label):
        backend = self.env.backend

        def click_again(event, first):
            if event != "INTERACTION_CREATE":
                return
            backend.subscribers.remove(click_again)
            source = backend.interactions[int(first["id"])]
            twin = backend.new_interaction(
                source.type, source.channel_id, source.user_id, source.guild_id
            )
            twin.source_message_id = source.source_message_id
            backend.emit(event, first | {"id": str(twin.id), "token": twin.token})

        backend.subscribers.append(click_again)
        return await self._click(user, on, label)

    async def _choose(self, user, on, option):
        menu, value = next(
            (menu["custom_id"], each["value"])
            for menu in parts_of(on.raw, _SELECT)
            for each in menu["options"]
            if each["label"] == option
        )
        actor = self._actor(user, on.channel)
        result = await actor.select(ResponseMessage(self.env, on.raw), [value], custom_id=menu)
        return self._outcome(user, actor, result)

    async def _submit(self, user, text, file):
        actor, shown = self._forms.pop(user)
        values = {shown.modal["components"][0]["component"]["custom_id"]: text}
        if file:
            boxes = [each["component"] for each in shown.modal["components"]]
            (box,) = [each for each in boxes if each["type"] == _FILE_UPLOAD]
            values[box["custom_id"]] = file
        return self._outcome(user, actor, await actor.submit_modal(shown, values))

    def _actor(self, user, channel):
        return self.users[user] if channel == DM else self._members[user]

    def _outcome(self, user, actor, result):
        assert result.acknowledged or self.platform.in_flight.closing, "The bot did not respond"
        if not result.modal:
            return None
        self._forms[user] = actor, result
        box = result.modal["components"][0]["component"]
        return ShownForm(result.modal["title"], box.get("value") or ""), []

    def _mark(self):
        return len(self.front.changes)

    def _seen(self, since=0):
        changes = self.front.changes
        for key in changes[self._viewed :]:
            self._views.pop(key, None)
            self._views[key] = self._view(self.env.backend.get_message(*key))
        self._viewed = len(changes)
        recent = set(changes[since:])
        return [seen for key, seen in self._views.items() if key in recent]

    def _view(self, message):
        backend = self.env.backend
        channel = backend.get_channel(message.channel_id)
        if channel.guild_id is None:
            readers = [name for id, name in self._names.items() if id in channel.recipient_ids]
        elif message.is_ephemeral:
            readers = [name for id, name in self._names.items() if message.visible_to(id)]
        else:
            readers = [None]
        allowed, words = message.allowed_mentions, words_of(message)
        pinged = [
            self._names[int(id)]
            for escape, id in re.findall(r"(\\?)<@(\d+)>", words)
            if not escape and allowed.allows_user(int(id))
        ]
        if allowed.everyone:
            pinged += re.findall(r"@(everyone|here)", words)
        return Seen(
            channel=DM if channel.guild_id is None else channel.name,
            reader=readers[0],
            text=_MARKDOWN.sub(self._shown, words),
            pinged=list(dict.fromkeys(pinged)),
            files=[
                File(each["filename"], alt, backend.cdn.get(each["url"]))
                for each, alt in files_of(message)
            ],
            buttons=[each["label"] for each in parts_of(message, _BUTTON)],
            options=[
                each["label"] for menu in parts_of(message, _SELECT) for each in menu["options"]
            ],
            raw=message,
        )

    def _shown(self, match):
        escaped, code, sign, id = match.groups()
        if sign == "@":
            return f"@{self._names[int(id)]}"
        if sign == "#":
            return f"#{self.env.backend.get_channel(int(id)).name}"
        return escaped or code or ""
