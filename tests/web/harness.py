"""A page with only the map and a panel, and a server that gives it real views."""

import asyncio
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from aiohttp import web

from fulda.engine import registry
from fulda.engine.core import selfplay, staff
from fulda.render.tiles.sketch import sketch
from fulda.web import art, assets

COOKIE = "seat"
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Map</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="{page}/style.css"><link rel="stylesheet" href="{page}/map/map.css">
<script type="module" src="/harness.js"></script>
<body class="board" data-art="{art}" data-page="{page}">
<header class="band"><h1></h1><small></small></header>
<main></main>
<aside class="panel"><div class="panel-body"><h2>Touch a hex</h2><p></p></div>
<div class="panel-foot"><button>Undo</button><button class="primary">Run</button></div></aside>
"""

_boards = {}


@cache
def played(scenario_id, sheets=0):
    """A game after so many of the computer's sheets, and the marks of what happened."""
    scenario = registry.built_in(scenario_id)
    _boards[scenario.files.digest] = scenario.board
    game, chance = scenario.title.new_game(scenario, "map", (), "standard"), random.Random(1)
    for _ in range(sheets):
        if side := game.waiting:
            staff.follow(game, side, selfplay.PLAYERS["easy"](game, side, chance))
    return game, [event.mark for event in game.events if event.mark]


async def _guard(request, digest):
    if request.cookies.get(COOKIE) != digest:
        raise web.HTTPForbidden


async def _page(request):
    text = PAGE.format(page=assets.address(), art=art.address())
    policy = {"Content-Security-Policy": assets.POLICY}
    return web.Response(text=text, content_type="text/html", headers=policy)


async def _script(request):
    return web.FileResponse(Path(__file__).with_suffix(".js"))


async def _icon(request):
    return web.Response(status=204)


async def _view(request):
    game, _ = played(request.query["scenario"], int(request.query["sheets"]))
    view = sketch(game.view(None), game.board)
    response = web.json_response(text=view.model_dump_json())
    response.set_cookie(COOKIE, view.data)
    response.enable_compression()
    return response


def application(executor):
    app = web.Application()
    routes = {"/": _page, "/harness.js": _script, "/view": _view, "/favicon.ico": _icon}
    app.add_routes(web.get(path, handler) for path, handler in routes.items())
    assets.add_routes(app)
    art.add_routes(app, _boards.__getitem__, executor, _guard)
    return app


@contextmanager
def serving():
    """Gives its address. It has a thread of its own, so that slow tests do not hold it up."""
    loop = asyncio.new_event_loop()
    with ThreadPoolExecutor(1) as executor:
        runner = web.AppRunner(application(executor), access_log=None, shutdown_timeout=1)
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
        thread = threading.Thread(target=loop.run_forever)
        thread.start()
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()
