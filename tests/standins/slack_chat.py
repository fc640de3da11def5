"""Drives the Slack adapter, through real Bolt, against the emulator and its front."""

import asyncio
import html
import json
import re
import secrets
import time
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.test_utils import TestServer
from slack_sdk.signature import SignatureVerifier
from yarl import URL

from fulda.bot.platforms.slack import (
    EVENTS_PATH,
    INSTALL_PATH,
    REDIRECT_PATH,
    Distribution,
    SlackPlatform,
)
from fulda.play.people import Channel, Workspace
from fulda.store.sqlite import SqliteStore

from .driver import DM, TABLE, USERS, Chat, Seen, ShownForm
from .slack_emulator import ADMIN_TOKEN
from .slack_front import SlackFront, Stored
from .slack_tokens import APP_TOKEN, BOT_TOKEN, CLIENT_ID, CLIENT_SECRET

HOME = "home"
SIGNING_SECRET = "5f2b8c1d9e7a4630"
DISTRIBUTION = Distribution(CLIENT_ID, CLIENT_SECRET, "k3y" * 11, "https://war.example.org")


class SlackChat(Chat):
    name = "slack"

    @classmethod
    @asynccontextmanager
    async def open(cls, dispatcher, emulator, http=False, many=False, store=None):
        """Over Socket Mode, or with `http` as signed requests. With no bot, no bot is started.

        With `many`, workspaces can install the app too, and `visiting` says where people are.
        """
        chat = cls()
        chat._http, chat._many, chat.store, chat.visiting = http, many, store, ""
        emulator.reset()
        async with SlackFront(emulator, chat.faults) as chat.front:
            await chat._furnish()
            with ExitStack() as stack:
                if dispatcher and not store and not _store_of(dispatcher):
                    folder = Path(stack.enter_context(TemporaryDirectory()))
                    chat.store = stack.enter_context(closing(SqliteStore(folder / "store")))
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

    def another(self, bot_token=BOT_TOKEN, **settings):
        """The adapter of another process, with the same store. It is not running."""
        way_in = {"signing_secret": SIGNING_SECRET} if self._http else {"app_token": APP_TOKEN}
        settings = {**way_in, "distribution": DISTRIBUTION if self._many else None, **settings}
        url = f"{self.front.url}/api"
        return SlackPlatform(self._dispatcher, self.store, bot_token, api_url=url, **settings)

    async def _start(self, dispatcher):
        self._dispatcher = dispatcher
        self.store = _store_of(dispatcher) or self.store
        self.platform = self.another()
        self.front.connected.clear()
        self._running = asyncio.create_task(self.platform.run())
        while not self.platform.ready:
            await asyncio.wait([self._running], timeout=0.005)
            assert not self._running.done(), self._running.exception()
        application = web.Application()
        self.platform.add_install_routes(application)
        if self._http:
            self.platform.add_routes(application)
        self._server = TestServer(application, host="127.0.0.1")
        await self._server.start_server()
        self.events_url = self._server.make_url(EVENTS_PATH)
        if not self._http:
            await self.front.connected.wait()

    async def _stop(self):
        await self.platform.close()
        await self._running
        await self._server.close()

    async def begin_install(self):
        """What the bot asks Slack for, with the state that it also leaves in a cookie."""
        url = self._server.make_url(INSTALL_PATH)
        async with self.front.session.get(url, allow_redirects=False) as response:
            asked = URL(response.headers["Location"]).query
            assert response.cookies["slack-app-oauth-state"].value == asked["state"]
            return asked

    async def finish_install(self, code, state, cookie=None):
        url = self._server.make_url(REDIRECT_PATH).with_query(code=code, state=state)
        headers = {"Cookie": f"slack-app-oauth-state={cookie or state}"}
        async with self.front.session.get(url, headers=headers) as response:
            return response.status

    async def install(self, owner, channel=None):
        """An admin installs the app, and everyone goes there."""
        state = (await self.begin_install())["state"]
        assert await self.finish_install(self.front.tokens.approve(owner), state) == 200
        self.visiting = owner
        if channel:
            return await self.add_channel(channel)
        return None

    def _whence(self):
        """The team, and the organisation if the app is installed for all of it."""
        if self.visiting.startswith("E"):
            return "T0NORTH", self.visiting
        return self.visiting or self._team, None

    async def event(self, age=0, **event):
        team, org = self._whence()
        authorised = {"team_id": team, "enterprise_id": org, "is_enterprise_install": bool(org)}
        payload = {
            "type": "event_callback",
            "team_id": team,
            "event_id": secrets.token_hex(6),
            "event_time": int(time.time() - age),
            "authorizations": [authorised],
            "event": event,
        }
        # Bolt acknowledges an event first, so wait until its listener has begun.
        begun, in_flight = asyncio.Event(), self.platform.in_flight
        command = in_flight.command
        in_flight.command = lambda: begun.set() or command()
        if self._http:
            assert (await self.send_signed(payload))[0] == 200
        else:
            await self.front.deliver("events_api", payload)
        await asyncio.wait_for(begun.wait(), 60)
        del in_flight.command
        await in_flight.idle()

    async def open_home(self, user):
        await self.event(type="app_home_opened", user=self._ids[user], tab="home")
        return self.home(user)

    def home(self, user):
        blocks = self.front.homes[self.visiting, self._ids[user]]["blocks"]
        return self._view(Stored(HOME, blocks, only_for=self._ids[user]))

    async def restart(self, dispatcher):
        await self._stop()
        await self._start(dispatcher)

    async def add_channel(self, name, shut_out=False):
        """The bot is not a member. With `shut_out` the channel is private, so it cannot join."""
        private = json.dumps(shut_out)
        made = await self.front.emulated(
            "conversations.create", ADMIN_TOKEN, name=name, is_private=private
        )
        self.front.owners[made["channel"]["id"]] = self.visiting
        channel = self.channel(name)
        others = ",".join(self._ids[user] for user in USERS if user != "mod")
        await self.front.emulated(
            "conversations.invite", ADMIN_TOKEN, channel=channel.id, users=others
        )
        return channel

    def channel(self, name=TABLE):
        ids = {name: id for id, name in self.front.channels.items()}
        owner = self.front.owners.get(ids[name]) or self._team
        return Channel(workspace=Workspace(platform="slack", id=owner), id=ids[name])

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
        event = "event" in form
        body, timestamp = (json.dumps if event else urlencode)(form), str(int(time.time() - age))
        signature = SignatureVerifier(secret).generate_signature(timestamp=timestamp, body=body)
        headers = {
            "Content-Type": f"application/{'json' if event else 'x-www-form-urlencoded'}",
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
        team, org = self._whence()
        return {
            "command": "/war",
            "text": escaped,
            "team_id": team,
            **({"enterprise_id": org, "is_enterprise_install": "true"} if org else {}),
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
        if message.channel == HOME:
            return await self._interact(
                user,
                type="block_actions",
                actions=[{**action, "block_id": "block"}],
                container={"type": "view", "view_id": "V0HOME"},
                view={"id": "V0HOME", "type": "home"},
            )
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
        team, org = self._whence()
        payload |= {
            "team": {"id": team},
            "enterprise": org and {"id": org},
            "is_enterprise_install": bool(org),
            "user": {"id": self._ids[user], "username": user, "team_id": team},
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

    def whole_posts(self, channel=TABLE):
        whole = []
        for seen in self.posts(channel):
            above = whole[-1] if whole else None
            under_files = above and above.files and not (above.buttons or above.pinged)
            if under_files and not seen.files and (seen.pinged or not seen.text):
                text = "\n".join(filter(None, [above.text, seen.text]))
                whole[-1] = replace(seen, text=text, files=above.files)
            else:
                whole.append(seen)
        return whole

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
            channel=DM if direct else self.front.channels.get(message.channel, HOME),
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


def _store_of(dispatcher):
    """Only the real one has any."""
    return getattr(dispatcher.gate, "store", None)


def _controls(message, kind):
    rows = (block for block in message.blocks if block["type"] == "actions")
    return [each for row in rows for each in row["elements"] if each["type"] == kind]
