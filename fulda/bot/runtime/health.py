"""`/health` and `/metrics`."""

import hmac
from collections.abc import Awaitable, Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from .settings import Settings


def monitoring_app(
    checks: Callable[[], dict[str, bool]],
    silent_games: Callable[[], Awaitable[int | None]],
    settings: Settings,
) -> web.Application:
    async def health(request: web.Request) -> web.Response:
        parts = checks()
        ok = all(parts.values())
        # A restart, which is what a 503 asks for, would not mend a channel.
        body = {"ok": ok, **parts, "silent_games": await silent_games()}
        return web.json_response(body, status=200 if ok else 503)

    async def metrics(request: web.Request) -> web.Response:
        # Behind a proxy or a tunnel, a stranger's request also seems to come from this machine.
        if token := settings.metrics_token:
            offered = request.headers.get("Authorization", "").encode(errors="replace")
            if not hmac.compare_digest(offered, f"Bearer {token.get_secret_value()}".encode()):
                raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})
        elif settings.port_is_public:
            raise web.HTTPForbidden(text="This port is public, so set FULDA_METRICS_TOKEN.")
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return app
