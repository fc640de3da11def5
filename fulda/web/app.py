"""Puts the board's routes on an aiohttp application."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web

from fulda.engine.core.board import Board
from fulda.play.games import library
from fulda.play.gate import Gate
from fulda.store.transaction import Transaction

from . import api, art, assets
from .doors import Doors
from .protection import protect
from .sessions import Sessions
from .stream import Streams

_GAME = "/board/{game:[0-9a-z]{1,32}}"


def add_board(app: web.Application, gate: Gate, public_url: str = "") -> Callable[[], None]:
    """With no public address it is for loopback. Call what it gives after each commit."""
    doors, drawing = Doors(gate.store), ThreadPoolExecutor(1, "art")
    sessions = Sessions(doors, gate.clock, secure=public_url.startswith("https:"))
    streams = Streams(doors, sessions, gate.clock)

    def board_of(digest: str) -> Board:
        return library.scenario(Transaction(gate.store, gate.clock()), digest).board

    async def end_streams(app: web.Application) -> None:
        await streams.close()

    async def end_threads(app: web.Application) -> None:
        doors.close()
        drawing.shutdown(wait=False, cancel_futures=True)

    async def shell(request: web.Request) -> web.Response:
        """The same whether or not there is such a game."""
        pictures = f"/board/{request.match_info['game']}{art.address()}"
        return assets.html("board.html", art=pictures, home="" if public_url else "/")

    protect(app, public_url)
    app.router.add_get(_GAME, shell, name="board")
    app.router.add_post(_GAME + "/session", sessions.begin)
    app.router.add_get(_GAME + "/stream", streams.serve, allow_head=False)
    api.add_routes(app, gate, sessions.ticket_of)
    assets.add_routes(app)
    art.add_routes(app, board_of, drawing, sessions.guard_art, under=_GAME)
    app.on_shutdown.append(end_streams)
    app.on_cleanup.append(end_threads)
    return streams.wake
