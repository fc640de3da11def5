"""Drives the Slack adapter, through real Bolt, against the emulator and its front."""

import asyncio
import html
import json
import re
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.test_utils import TestServer
from slack_sdk.signature import SignatureVerifier

from fulda.bot.platforms.slack import EVENTS_PATH, SlackPlatform
from fulda.play.people import Channel, Workspace

from .driver import DM, TABLE, USERS, Chat, Seen, ShownForm
from .slack_emulator import ADMIN_TOKEN
from .slack_front import APP_TOKEN, BOT_TOKEN, SlackFront, Stored

SIGNING_SECRET = "5f2b8c1d9e7a4630"


class SlackChat(Chat):
    name = "slack"

    @classmethod
    @asynccontextmanager
    async def open(cls, dispatcher, emulator, http=False):
        """Over Socket Mode, or with `http` as signed requests. With no bot, no bot is started."""
        chat = cls()
        chat._http = http
        emulator.reset()
        async with SlackFront(emulator, chat.faults) as chat.front:
            await chat._furnish()
            if dispatcher:
                await chat._start(dispatcher)
            try:
                yield chat
            finally:
                if chat.platform:
                    await chat._stop()
        assert not chat.faults

    async def _furnish(self):
        users = (await self.front.emulated("users.list"))["members"]
        self._ids = {user["name"]: user["id"] for user in users}
        self._names = {id: name for name, id in self._ids.items()}
        self._team = users[0]["team_id"]
        self._views = []
        await self.add_channel(TABLE)

    async def _start(self, dispatcher):
        way_in = {"signing_secret": SIGNING_SECRET} if self._http else {"app_token": APP_TOKEN}
        self.platform = SlackPlatform(
            dispatcher, BOT_TOKEN, api_url=f"{self.front.url}/api", **way_in
        )
        self.front.connected.clear()
        self._running = asyncio.create_task(self.platform.run())
        while not self.platform.ready:
            await asyncio.wait([self._running], timeout=0.005)
            assert not self._running.done(), self._running.exception()
        if self._http:
            application = web.Application()
            self.platform.add_routes(application)
            self._server = TestServer(application, host="127.0.0.1")
            await self._server.start_server()
            self.events_url = self._server.make_url(EVENTS_PATH)
        else:
            await self.front.connected.wait()

    async def _stop(self):
        await self.platform.close()
        await self._running
        if self._http:
            await self._server.close()

    async def restart(self, dispatcher):
        await self._stop()
        await self._start(dispatcher)

    async def add_channel(self, name, shut_out=False):
        """The bot is not a member. With `shut_out` the channel is private, so it cannot join."""
        private = json.dumps(shut_out)
        await self.front.emulated(
            "conversations.create", ADMIN_TOKEN, name=name, is_private=private
        )
        channel = self.channel(name)
        others = ",".join(self._ids[user] for user in USERS if user != "mod")
        await self.front.emulated(
            "conversations.invite", ADMIN_TOKEN, channel=channel.id, users=others
        )
        return channel

    def channel(self, name=TABLE):
        ids = {name: id for id, name in self.front.channels.items()}
        return Channel(workspace=Workspace(platform="slack", id=self._team), id=ids[name])

    def channel_name(self, channel):
        return self.front.channels[channel.id]

    def person(self, user):
        return self._ids[user]

    async def members(self, channel):
        found = await self.front.emulated("conversations.members", channel=self.channel(channel).id)
        return {self._names.get(id) for id in found["members"]} & set(USERS)

    def fail_post(self, status, skip=0):
        self.front.failures += [None] * skip + [status]

    def close_dms(self, user):
        self.front.closed_dms.add(self._ids[user])

    def rename(self, user, name):
        self.front.display_names[self._ids[user]] = name

    async def bar(self, channel):
        id = self.channel(channel).id
        assert (await self.front.emulated("conversations.archive", ADMIN_TOKEN, channel=id))["ok"]

    async def submit(self, user, text, file=None):
        """`file` is a name and its bytes, or Slack's own description of a file."""
        return await self._act(user, self._submit(user, text, file))

    async def send_signed(self, form, secret=SIGNING_SECRET, age=0, url=None):
        body, timestamp = urlencode(form), str(int(time.time() - age))
        signature = SignatureVerifier(secret).generate_signature(timestamp=timestamp, body=body)
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-Slack-Request-Timestamp": timestamp,
            "X-Slack-Signature": signature,
        }
        url = url or self.events_url
        async with self.front.session.post(url, data=body, headers=headers) as response:
            return response.status, await response.text()

    async def slash_payload(self, user, escaped, channel=TABLE):
        if channel == DM:
            opened = await self.front.emulated("conversations.open", users=self._ids[user])
            id = opened["channel"]["id"]
        else:
            id = self.channel(channel).id
        return {
            "command": "/war",
            "text": escaped,
            "team_id": self._team,
            "channel_id": id,
            "user_id": self._ids[user],
            "user_name": user,
            "trigger_id": await self._trigger(user),
            "response_url": self.front.response_url(id, self._ids[user]),
        }

    async def say_escaped(self, user, escaped, channel=TABLE):
        """Like `say`, with the text just as Slack would send it."""
        return await self._act(user, self._slash(user, escaped, channel))

    async def _say(self, user, text, channel, file):
        escaped = re.sub(
            rf"@({'|'.join(USERS)})\b",
            lambda name: f"<@{self._ids[name[1]]}|{name[1]}>",
            html.escape(text, quote=False),
        )
        outcome = await self._slash(user, escaped, channel)
        # A slash command carries no file, so it goes in the form that the command opens.
        return await self._submit(user, "", file) if file else outcome

    async def _slash(self, user, escaped, channel):
        payload = await self.slash_payload(user, escaped, channel)
        return await self._deliver(user, "slash_commands", payload)

    async def _click(self, user, on, label):
        button = next(each for each in _controls(on.raw, "button") if each["text"]["text"] == label)
        return await self._use(user, on.raw, button)

    async def _double_click(self, user, on, label):
        await asyncio.gather(*(self._click(user, on, label) for _ in range(2)))

    async def _choose(self, user, on, option):
        action = next(
            {"type": menu["type"], "action_id": menu["action_id"], "selected_option": each}
            for menu in _controls(on.raw, "static_select")
            for each in menu["options"]
            if each["text"]["text"] == option
        )
        return await self._use(user, on.raw, action)

    async def _use(self, user, message, action):
        return await self._interact(
            user,
            type="block_actions",
            actions=[{**action, "block_id": "block"}],
            channel={"id": message.channel},
            container={"type": "message", "is_ephemeral": message.only_for is not None},
            response_url=self.front.response_url(message.channel, self._ids[user], message),
        )

    async def _submit(self, user, text, file):
        view = self._forms[user]
        if isinstance(file, tuple):
            file = self.front.user_file(*file)
        filled = {
            "plain_text_input": {"value": text or None},
            "file_input": {"files": [file] if file else []},
        }
        inputs = {block["block_id"]: block["element"] for block in view["blocks"]}
        assert not file or any(each["type"] == "file_input" for each in inputs.values())
        values = {id: {each["action_id"]: filled[each["type"]]} for id, each in inputs.items()}
        form, errors = await self._interact(
            user, type="view_submission", view={**view, "state": {"values": values}}
        )
        if not errors:
            del self._forms[user]
        return form, errors

    async def _interact(self, user, **payload):
        payload |= {
            "team": {"id": self._team},
            "user": {"id": self._ids[user], "username": user, "team_id": self._team},
            "trigger_id": await self._trigger(user),
        }
        return await self._deliver(user, "interactive", payload)

    async def _trigger(self, user):
        made = await self.front.emulated("views.generateTriggerId", user_id=self._ids[user])
        return made["trigger_id"]

    async def _deliver(self, user, kind, payload):
        views = len(self.front.views)
        if self._http:
            form = {"payload": json.dumps(payload)} if kind == "interactive" else payload
            status, body = await self.send_signed(form)
            assert status == 200
            ack = json.loads(body) if body.startswith("{") else {"text": body}
        else:
            ack = await self.front.deliver(kind, payload)
        if ack.get("text"):
            said = Stored(payload["channel_id"], [], ack["text"], only_for=self._ids[user])
            self.front.messages.append(said)
        else:
            await self.platform.in_flight.idle()
        form = None
        for view in self.front.views[views:]:
            self._forms[user] = view
            value = view["blocks"][0]["element"].get("initial_value", "")
            form = ShownForm(view["title"]["text"], value)
        return form, list(ack.get("errors", {}).values())

    def _mark(self):
        return len(self.front.messages)

    def _seen(self, since=0):
        self._views += map(self._view, self.front.messages[len(self._views) :])
        return [seen for seen in self._views[since:] if not seen.raw.replaced]

    def _view(self, message):
        direct = self.front.directs.get(message.channel)
        sections = [
            section
            for block in message.blocks
            if block["type"] == "rich_text"
            for section in block["elements"]
        ]
        pinged = [
            each["user_id"] for part in sections for each in part["elements"] if "user_id" in each
        ] + re.findall(r"<[@!](\w+)", message.text)
        return Seen(
            channel=DM if direct else self.front.channels[message.channel],
            reader=self._names.get(message.only_for or direct),
            text="\n".join(map(self._section, sections)) if message.blocks else message.text,
            pinged=[self._names.get(id, id) for id in dict.fromkeys(pinged)],
            files=message.files,
            buttons=[each["text"]["text"] for each in _controls(message, "button")],
            options=[
                each["text"]["text"]
                for menu in _controls(message, "static_select")
                for each in menu["options"]
            ],
            raw=message,
        )

    def _section(self, section):
        text = "".join(map(self._element, section["elements"]))
        return f"```\n{text}\n```" if section["type"] == "rich_text_preformatted" else text

    def _element(self, element):
        match element["type"]:
            case "user":
                return f"@{self._names[element['user_id']]}"
            case "channel":
                return f"#{self.front.channels[element['channel_id']]}"
            case "date":
                return element["fallback"]
        return f"`{element['text']}`" if element.get("style", {}).get("code") else element["text"]


def _controls(message, kind):
    rows = (block for block in message.blocks if block["type"] == "actions")
    return [each for row in rows for each in row["elements"] if each["type"] == kind]
