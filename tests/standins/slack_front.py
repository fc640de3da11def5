"""Stands before the Slack emulator and adds what it lacks.

That is Socket Mode, response URLs, users' files, failures, and the checks that it misses.
"""

import asyncio
import itertools
import json
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web

from . import slack_limits
from .driver import File
from .slack_emulator import SCOPES

BOT_TOKEN = "xoxb-fulda"
APP_TOKEN = "xapp-fulda"

_POSTING = ("chat.postMessage", "chat.postEphemeral", "files.completeUploadExternal")


@dataclass
class Stored:
    channel: str
    blocks: list
    text: str = ""
    files: list = field(default_factory=list)
    only_for: str | None = None
    """Set on an ephemeral message."""
    replaced: bool = False


@dataclass
class Hook:
    """What a response URL answers."""

    channel: str
    user: str
    source: Stored | None
    uses: int = 5


class SlackFront:
    def __init__(self, emulator, faults):
        self._emulator = emulator
        self._faults = faults
        self._ids = itertools.count(1)
        self._acks = {}
        self._slots = {}
        self._sockets = []
        self.connected = asyncio.Event()
        self.scopes = list(SCOPES)
        self.messages = []
        self.views = []
        self.hooks = []
        self.channels = {}
        """Each conversation's name, by id."""
        self.directs = {}
        """The user in each direct conversation, by its id."""
        self.user_files = []
        self.downloads = 0
        self.failures = []
        """A status for each coming post; None lets one through."""
        self.closed_dms = set()
        self.display_names = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 27)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_post("/upload/{file}", self._upload)
        app.router.add_get("/files/{number}", self._download)
        app.router.add_post("/respond/{number}", self._respond)
        app.router.add_get("/socket", self._socket)
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.session = aiohttp.ClientSession()
        return self

    async def __aexit__(self, *_):
        await self.session.close()
        await self._runner.cleanup()

    async def emulated(self, method, token=None, **form):
        """Calls the emulator itself, as the bot unless given a token."""
        headers = {"Authorization": f"Bearer {token or next(self._emulator.tokens)}"}
        url = f"{self._emulator.url}/api/{method}"
        async with self.session.post(url, data=form, headers=headers) as response:
            result = await response.json()
        if result["ok"] and method == "conversations.create":
            self.channels[result["channel"]["id"]] = result["channel"]["name"]
        if result["ok"] and method == "conversations.open":
            self.directs[result["channel"]["id"]] = form["users"]
        return result

    def response_url(self, channel, user, source=None):
        self.hooks.append(Hook(channel, user, source))
        return f"{self.url}/respond/{len(self.hooks) - 1}"

    def user_file(self, name, data):
        self.user_files.append(data)
        url = f"{self.url}/files/{len(self.user_files) - 1}"
        return {"id": "F0USER", "name": name, "size": len(data), "url_private_download": url}

    async def deliver(self, kind, payload):
        """Sends an envelope, and returns the payload of its acknowledgement."""
        id = str(next(self._ids))
        self._acks[id] = asyncio.get_running_loop().create_future()
        await self._sockets[-1].send_json({"type": kind, "envelope_id": id, "payload": payload})
        return await asyncio.wait_for(self._acks[id], 10)

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self._sockets.append(socket)
        self.connected.set()
        async for frame in socket:
            ack = frame.json()
            self._acks[ack["envelope_id"]].set_result(ack.get("payload") or {})
        self._sockets.remove(socket)
        return socket

    async def _api(self, request):
        method = request.match_info["method"]
        form = {**request.query, **await request.post()}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
            return _error("invalid_auth")
        if method == "apps.connections.open":
            return web.json_response({"ok": True, "url": f"ws{self.url[4:]}/socket"})

        channel = form.get("channel") or form.get("channel_id")
        blocks = json.loads(form.get("blocks", "[]"))
        if method in _POSTING:
            if self._broke(slack_limits.message_faults(form.get("text"), blocks)):
                return _error("invalid_blocks")
            if refusal := await self._refuse_post(channel):
                return refusal
        if method == "views.open":
            view = json.loads(form["view"])
            if self._broke(slack_limits.view_faults(view)):
                return _error("invalid_arguments")
        if method == "files.completeUploadExternal":
            ids = [file["id"] for file in json.loads(form["files"])]
            if self._broke([f"{len(ids)} files"] if len(ids) > 10 else []):
                return _error("invalid_arguments")

        result = await self.emulated(method, **form)
        if result.get("error") == "missing_scope":
            self._faults.append(f"The manifest lacks a scope for {method}: {result}")
        if not result["ok"]:
            return web.json_response(result)
        if method == "files.getUploadURLExternal":
            self._slots[result["file_id"]] = File(form["filename"], form.get("alt_txt", ""), b"")
            result["upload_url"] = f"{self.url}/upload/{result['file_id']}"
        elif method == "files.completeUploadExternal":
            self.messages.append(Stored(channel, blocks, "", [self._slots[id] for id in ids]))
        elif method in _POSTING:
            self.messages.append(Stored(channel, blocks, form["text"], only_for=form.get("user")))
        elif method == "users.info" and form["user"] in self.display_names:
            result["user"]["profile"]["display_name"] = self.display_names[form["user"]]
        elif method == "views.open":
            self.views.append({**view, "id": result["view"]["id"]})
        return web.json_response(result, headers={"x-oauth-scopes": ",".join(self.scopes)})

    async def _refuse_post(self, channel):
        if self.failures and (status := self.failures.pop(0)):
            if status == 429:
                body = {"ok": False, "error": "ratelimited"}
                return web.json_response(body, status=429, headers={"Retry-After": "1"})
            return web.Response(status=status, text="<html>injected</html>")
        if channel in self.directs:
            closed = self.directs[channel] in self.closed_dms
            return _error("messages_tab_disabled") if closed else None
        about = await self.emulated("conversations.info", channel=channel)
        if not about["ok"]:
            return _error("channel_not_found")
        return None if about["channel"]["is_member"] else _error("not_in_channel")

    def _broke(self, faults):
        self._faults += faults
        return bool(faults)

    async def _upload(self, request):
        id, data = request.match_info["file"], await request.read()
        self._slots[id] = self._slots[id]._replace(data=data)
        async with self.session.post(f"{self._emulator.url}/upload/v1/{id}", data=data) as response:
            return web.Response(status=response.status)

    async def _download(self, request):
        self.downloads += 1
        signed_in = request.headers.get("Authorization") == f"Bearer {BOT_TOKEN}"
        if not signed_in or "files:read" not in self.scopes:
            raise web.HTTPFound("/signin")
        return web.Response(body=self.user_files[int(request.match_info["number"])])

    async def _respond(self, request):
        hook, body = self.hooks[int(request.match_info["number"])], await request.json()
        if hook.uses <= 0:
            return web.Response(status=404, text="used_url")
        hook.uses -= 1
        if self._broke(slack_limits.message_faults(body["text"], body["blocks"])):
            return web.Response(status=400, text="invalid_blocks")
        private = body.get("response_type") != "in_channel"
        # Unless told not to, Slack replaces the message that was clicked, for all who can see it.
        if hook.source and body.get("replace_original", True):
            hook.source.replaced = True
            private = hook.source.only_for is not None
        only_for = hook.user if private else None
        self.messages.append(Stored(hook.channel, body["blocks"], body["text"], only_for=only_for))
        return web.Response(text="ok")


def _error(code):
    return web.json_response({"ok": False, "error": code})
