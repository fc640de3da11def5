"""Serves a simcord backend over loopback, for a client that really logs in and connects."""

import asyncio
import io
import json
from contextlib import asynccontextmanager, suppress
from unittest.mock import patch

import discord
from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http import router

TOKEN = "good-token"


@asynccontextmanager
async def serve(backend, dispatch=None):
    """Points discord.py in this process at the server, and yields the server.

    Its `sockets` are the open gateway connections, and it takes no more while `down` is set.
    """

    async def rest(request):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        path = f"/{request.match_info['path']}"
        if path == "/users/@me":
            return _json(serializers.user_payload(backend.bot_user))
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return _json({"url": str(gateway_url), "shards": 1, "session_start_limit": limit})
        body, files = await _read(request)
        try:
            result = (dispatch or router.dispatch)(
                backend, request.method, path, json=body, params=dict(request.query), files=files
            )
        except BackendError as error:
            return _json(error.to_json(), error.status)
        return web.Response(status=204) if result is None else _json(result)

    async def gateway(request):
        if server.down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        server.sockets.append(socket)
        frames = asyncio.Queue()

        def forward(event, payload):
            frames.put_nowait({"op": 0, "t": event, "s": 1, "d": payload})

        async def write():
            with suppress(ConnectionError):
                while True:
                    await socket.send_json(await frames.get())

        writing = asyncio.create_task(write())
        frames.put_nowait({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                frames.put_nowait({"op": 11})
            elif sent["op"] == 2:
                ready = {
                    "user": serializers.user_payload(backend.bot_user),
                    "guilds": [{"id": str(id), "unavailable": True} for id in backend.guilds],
                    "session_id": "session",
                    "resume_gateway_url": str(gateway_url),
                    "shard": sent["d"].get("shard", [0, 1]),
                }
                forward("READY", ready)
                for guild in backend.guilds.values():
                    forward("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
                backend.subscribers.append(forward)
            elif sent["op"] == 6:
                forward("RESUMED", {})
                backend.subscribers.append(forward)
        writing.cancel()
        server.sockets.remove(socket)
        if forward in backend.subscribers:
            backend.subscribers.remove(forward)
        return socket

    app = web.Application(client_max_size=1 << 25)
    app.router.add_route("*", "/api/v10/{path:.*}", rest)
    app.router.add_get("/gateway{slash:/?}", gateway)
    async with TestServer(app, host="127.0.0.1") as server:
        server.sockets, server.down = [], False
        gateway_url = server.make_url("/gateway").with_scheme("ws")
        with (
            patch.object(discord.http.Route, "BASE", str(server.make_url("/api/v10"))),
            patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway_url),
        ):
            yield server


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), []
    form = await request.post()
    files = [
        discord.File(io.BytesIO(part.file.read()), part.filename)
        for part in form.values()
        if isinstance(part, web.FileField)
    ]
    return json.loads(form.get("payload_json", "null")), files


def _json(body, status=200):
    # discord.py takes a body for JSON only if its content type names no charset.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
