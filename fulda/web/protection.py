"""What every request for the board must pass, and the headers of every answer."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import TypeVar

from aiohttp import hdrs, web
from aiohttp.typedefs import Middleware

from fulda.play.refusals import TryLater
from fulda.store.base import Unavailable
from fulda.store.documents import NewerFormat

from . import assets

E = TypeVar("E", bound=web.HTTPException)
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

MAX_BODY_BYTES = 256 * 1024
BODY_SECONDS = 20
LOOPBACK = ("127.0.0.1", "localhost", "::1")
PAGES = ("board", "start")
"""The names of the routes that another site may link to. They hold nothing of any game."""

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": assets.POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With `no-referrer`, a POST's origin reads `null`.
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def refusal(error: E, code: str, words: str) -> E:
    """The error, with the body that the page expects."""
    error.text = json.dumps({"error": words, "code": code})
    error.content_type = "application/json"
    return error


def busy(words: str) -> web.HTTPTooManyRequests:
    return refusal(web.HTTPTooManyRequests(headers={"Retry-After": "5"}), "busy", words)


def protect(app: web.Application, public_url: str) -> None:
    """With no public address, only requests addressed to this machine are answered."""

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if public_url.startswith("https:"):
            response.headers.setdefault("Strict-Transport-Security", "max-age=31536000")

    app.on_response_prepare.append(add_headers)
    app.middlewares.append(_checks(public_url))


def _checks(public_url: str) -> Middleware:
    @web.middleware
    async def checked(request: web.Request, handler: Handler) -> web.StreamResponse:
        # The worker's own routes share the port: Slack's events come from another site.
        if public_url and not request.path.startswith(("/board/", "/page/")):
            return await handler(request)
        _check_origin(request, public_url or _local_origin(request))
        try:
            return await handler(await _with_body(request))
        except TryLater as error:
            raise busy(str(error)) from None
        except (Unavailable, NewerFormat):
            words = "The store cannot be read just now. Try again shortly."
            raise refusal(web.HTTPServiceUnavailable(), "delayed", words) from None

    return checked


def _local_origin(request: web.Request) -> str:
    """Another site can point its own name at 127.0.0.1, but cannot make a browser send ours."""
    host = request.headers.get(hdrs.HOST, "")
    name, _, port = host.partition(":")
    if name not in LOOPBACK or not port.isdecimal():
        words = "This board answers only at 127.0.0.1 and localhost."
        raise refusal(web.HTTPMisdirectedRequest(), "refused", words)
    return f"http://{host}"


def _check_origin(request: web.Request, ours: str) -> None:
    reading = request.method in (hdrs.METH_GET, hdrs.METH_HEAD)
    if reading and request.match_info.route.name in PAGES:
        return
    # A browser sends no origin when it reads from its own site, or loads a picture from another.
    origin = request.headers.get(hdrs.ORIGIN, ours if reading else "")
    site = request.headers.get("Sec-Fetch-Site", "none")
    if origin != ours or site not in ("same-origin", "none"):
        words = f"The board takes requests only from its own page, at {ours}."
        raise refusal(web.HTTPForbidden(), "refused", words)


async def _with_body(request: web.Request) -> web.Request:
    if not request.can_read_body:
        return request
    limited = request.clone(client_max_size=MAX_BODY_BYTES)
    try:
        if (request.content_length or 0) > MAX_BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES)
        async with asyncio.timeout(BODY_SECONDS):
            await limited.read()
    except web.HTTPRequestEntityTooLarge as error:
        words = f"That is over the limit of {MAX_BODY_BYTES // 1024} KB."
        raise refusal(error, "refused", words) from None
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        words = "The request did not arrive whole, so nothing was done."
        raise refusal(web.HTTPBadRequest(), "refused", words) from None
    return limited
