"""Stands before the Slack emulator and adds what it lacks.

That is Socket Mode, response URLs, users' files, more workspaces, the scan of an upload, failures,
and the checks that it misses.
"""

import asyncio
import itertools
import json
from base64 import b64decode
from collections import defaultdict
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web

from . import slack_limits
from .driver import File
from .slack_emulator import SCOPES
from .slack_tokens import APP_TOKEN, Client, Tokens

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
        self.tokens = Tokens()
        self.owners = {}
        """The workspace of each channel that is not the emulator's own."""
        self.calls = []
        """Each method called, with its arguments."""
        self.errors = defaultdict(list)
        """By method, an error code for each coming call; None lets one through."""
        self.lost_answers = defaultdict(list)
        """As `errors`, but the call takes effect. "dropped" breaks the connection."""
        self.refuse = lambda method, form: None
        """Gives an error code for any call that is to get one."""
        self.scan_polls = 0
        """How often files.info must be asked before a share shows."""
        self._scanning = {}
        self.homes = {}
        """Each user's Home tab, by workspace and user."""
        self.tickets = []
        self.refused_tickets = set()
        self.redirects = []
        """Where each coming download is sent instead."""

    async def __aenter__(self):
        app = web.Application(client_max_size=1 << 27)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_post("/upload/{file}", self._upload)
        app.router.add_get("/files/{number}", self._download)
        app.router.add_post("/respond/{number}", self._respond)
        app.router.add_get("/signin", _sign_in)
        app.router.add_get("/socket", self._socket)
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        # Node closes an idle connection, and on a busy machine may do so as it is reused.
        self.session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))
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

    async def drop_sockets(self):
        for socket in list(self._sockets):
            await socket.close()

    async def _socket(self, request):
        if int(request.query["ticket"]) in self.refused_tickets:
            raise web.HTTPForbidden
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
        self.calls.append((method, form))
        if code := _next(self.errors[method]) or self.refuse(method, form):
            return _error(code)
        if method == "oauth.v2.access":
            client = Client(*b64decode(token.removeprefix("Basic ")).decode().split(":"))
            return web.json_response(self.tokens.exchange(client, form))
        if method == "apps.connections.open":
            if token != APP_TOKEN:
                return _error("invalid_auth")
            self.tickets.append(len(self.tickets))
            url = f"ws{self.url[4:]}/socket?ticket={self.tickets[-1]}"
            return web.json_response({"ok": True, "url": url})
        token = token or form.pop("token", "")
        if token not in self.tokens.owners:
            return _error(self.tokens.spoilt.get(token, "invalid_auth"))
        response = await self._as_bot(self.tokens.owners[token], method, form)
        if (code := _next(self.lost_answers[method])) == "dropped":
            request.transport.abort()
        return _error(code) if code else response

    async def _as_bot(self, owner, method, form):
        channel = form.get("channel") or form.get("channel_id")
        if channel in self.channels and self.owners.get(channel, "") != owner:
            return _error("channel_not_found")
        if method == "conversations.history" and "channels:history" not in self.scopes:
            return _error("missing_scope", needed="channels:history")
        if method == "conversations.create" and owner.startswith("E") and not form.get("team_id"):
            return _error("missing_argument")
        blocks = json.loads(form.get("blocks", "[]"))
        if method in _POSTING:
            if self._broke(slack_limits.message_faults(form.get("text"), blocks)):
                return _error("invalid_blocks")
            if refusal := await self._refuse_post(channel):
                return refusal
        if method in ("views.open", "views.publish"):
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
            share = Stored(channel, blocks, "", [self._slots[id] for id in ids])
            if self.scan_polls:
                scan = [self.scan_polls, share]
                self._scanning |= dict.fromkeys(ids, scan)
            else:
                self.messages.append(share)
        elif method == "files.info" and (scan := self._scanning.get(form["file"])):
            scan[0] -= 1
            if scan[0] > 0:
                result["file"]["shares"] = {}
            elif not scan[0]:
                self.messages.append(scan[1])
        elif method == "auth.test" and owner:
            result["team_id"] = owner
        elif method == "conversations.create":
            self.owners[result["channel"]["id"]] = owner
        elif method == "conversations.info" and owner.startswith("E"):
            result["channel"]["context_team_id"] = "T0NORTH"
        elif method == "views.publish":
            self.homes[owner, form["user_id"]] = view
        elif method in _POSTING:
            self.messages.append(Stored(channel, blocks, form["text"], only_for=form.get("user")))
        elif method == "users.info":
            user = result["user"]
            user["team_id"] = owner or user["team_id"]
            if owner.startswith("E"):
                user["team_id"] = "T0NORTH"
                user["enterprise_user"] = {"enterprise_id": owner, "is_admin": user["is_admin"]}
            if form["user"] in self.display_names:
                user["profile"]["display_name"] = self.display_names[form["user"]]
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
        if self.redirects:
            raise web.HTTPFound(self.redirects.pop(0))
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if token not in self.tokens.owners or "files:read" not in self.scopes:
            raise web.HTTPFound("/signin")
        return web.Response(body=self.user_files[int(request.match_info["number"])])

    async def _respond(self, request):
        hook, body = self.hooks[int(request.match_info["number"])], await request.json()
        if hook.uses <= 0:
            return web.Response(status=404, text="used_url")
        hook.uses -= 1
        if self._broke(slack_limits.message_faults(body["text"], body.get("blocks", []))):
            return web.Response(status=400, text="invalid_blocks")
        private = body.get("response_type") != "in_channel"
        # Unless told not to, Slack replaces the message that was clicked, for all who can see it.
        if hook.source and body.get("replace_original", True):
            hook.source.replaced = True
            private = hook.source.only_for is not None
        only_for = hook.user if private else None
        blocks = body.get("blocks", [])
        self.messages.append(Stored(hook.channel, blocks, body["text"], only_for=only_for))
        return web.Response(text="ok")


async def _sign_in(request):
    return web.Response(text="<html>Sign in to Slack</html>", content_type="text/html")


def _next(queue):
    return queue.pop(0) if queue else None


def _error(code, **more):
    return web.json_response({"ok": False, "error": code, **more})
