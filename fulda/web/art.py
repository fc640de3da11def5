"""Routes for a board's plan, terrain tiles and sprites.

An address says all that its picture shows, so any worker can answer, and a browser need ask once.
"""

import asyncio
import base64
import json
import zlib
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import cache
from pathlib import Path

import PIL
from aiohttp import web
from cachetools import LRUCache
from pydantic import BaseModel

from fulda import render
from fulda.engine.core.board import Board
from fulda.engine.core.view import Face, Livery
from fulda.render.tiles import ground, sprites
from fulda.render.tiles.plan import plan

from .editions import edition_of, headers

Guard = Callable[[web.Request, str], Awaitable[None]]
"""Raises an HTTP error unless the request may see the scenario that has this digest."""

KEPT_BYTES = 6 << 20
LONGEST_COUNTERS = 300_000
"""Bytes of JSON that may describe one picture's counters."""


class Counters(BaseModel):
    liveries: dict[str, Livery]
    stacks: list[list[Face]]


@cache
def _edition() -> str:
    folder = Path(render.__file__).parent
    return edition_of([*folder.rglob("*.py"), *folder.rglob("*.zip")], PIL.__version__)


def address() -> str:
    """What the page's map takes as its `art`."""
    return f"/art/{_edition()}"


def add_routes(
    app: web.Application,
    board_of: Callable[[str], Board],
    executor: Executor,
    guard: Guard,
    under: str = "",
) -> None:
    """`board_of` runs in the executor, and raises `LookupError` for an unknown digest."""
    art, base = _Art(board_of, executor, guard), under + "/art/{edition}/{digest}"
    square = r"{column:-?\d{1,4}}/{row:-?\d{1,4}}.webp"
    app.router.add_get(base + "/plan.json", art.plan)
    app.router.add_get(
        base + r"/tiles/{sheet:\d{1,3}}/{holders}/{radius:\d{1,3}}/" + square, art.tile
    )
    app.router.add_get(base + r"/counters/{radius:\d{1,3}}/{packed}.webp", art.counters)
    app.router.add_get(base + "/badges.webp", art.badges)


class _Art:
    def __init__(self, board_of: Callable[[str], Board], executor: Executor, guard: Guard) -> None:
        self._board_of = board_of
        self._executor = executor
        self._guard = guard
        self._kept: LRUCache[str, tuple[str, bytes]] = LRUCache(
            KEPT_BYTES, lambda entry: sum(map(len, entry)) + 256
        )
        # A screenful of tiles must not stand in the executor's queue ahead of somebody's order.
        self._drawing = asyncio.Lock()

    async def plan(self, request: web.Request) -> web.Response:
        def make() -> bytes:
            board = self._board_of(request.match_info["digest"])
            return json.dumps(plan(board), separators=(",", ":")).encode()

        response = await self._serve(request, "application/json", make)
        response.enable_compression()
        return response

    async def tile(self, request: web.Request) -> web.Response:
        def make() -> bytes:
            asked = request.match_info
            board = self._board_of(asked["digest"])
            square = (int(asked[part]) for part in ("radius", "column", "row"))
            return ground.tile(board, int(asked["sheet"]), asked["holders"], *square)

        return await self._serve(request, "image/webp", make)

    async def counters(self, request: web.Request) -> web.Response:
        def make() -> bytes:
            asked = _unpacked(request.match_info["packed"])
            return sprites.counters(asked.stacks, asked.liveries, int(request.match_info["radius"]))

        return await self._serve(request, "image/webp", make)

    async def badges(self, request: web.Request) -> web.Response:
        return await self._serve(request, "image/webp", sprites.badges)

    async def _serve(
        self, request: web.Request, kind: str, make: Callable[[], bytes]
    ) -> web.Response:
        await self._guard(request, request.match_info["digest"])
        _, body = self._kept.get(_name(request)) or await self._draw(request, make)
        keeping = headers(request.match_info["edition"], _edition())
        return web.Response(body=body, content_type=kind, headers=keeping)

    async def _draw(self, request: web.Request, make: Callable[[], bytes]) -> tuple[str, bytes]:
        async with self._drawing:
            if entry := self._kept.get(_name(request)):
                return entry
            if request.transport is None:  # The player has panned on.
                raise web.HTTPRequestTimeout
            try:
                body = await asyncio.get_running_loop().run_in_executor(self._executor, make)
            except LookupError as error:
                raise web.HTTPNotFound(text="This board has no such picture.") from error
            except ValueError as error:
                raise web.HTTPBadRequest(text=str(error)) from error
            # The entry holds its key, so that a long address is weighed too.
            entry = _name(request), body
            with suppress(ValueError):  # Larger than the whole cache.
                self._kept[_name(request)] = entry
            return entry


def _name(request: web.Request) -> str:
    """The same in every game that has this scenario."""
    return request.path.partition("/art/")[2]


def _unpacked(packed: str) -> Counters:
    """From JSON, deflated and in URL-safe base 64."""
    try:
        text = zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), LONGEST_COUNTERS)
        return Counters.model_validate_json(text)
    except (ValueError, zlib.error) as error:
        cause = f"That is not a list of counters in at most {LONGEST_COUNTERS:,} bytes."
        raise ValueError(cause) from error
