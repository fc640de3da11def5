"""What a touch on the board costs, from the request to the last byte, on the real server."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from fulda.engine.core.game import Game
from fulda.engine.core.sheets import drafting
from fulda.engine.core.sides import enemy_of
from fulda.web.app import add_board

from . import marches
from .figure import CannotMeasure, Figure
from .orders import LONG_SHEET, ready
from .rig import Rig, Sitting, rigged

TOUCH_MS = 100
_SAMPLE = 12


@asynccontextmanager
async def serving(rig: Rig) -> AsyncIterator[None]:
    """Until the end, `board` gives links to a server on loopback."""
    app = web.Application()
    add_board(app, rig.dispatcher.gate)
    async with TestServer(app) as server:

        async def address() -> str:
            return str(server.make_url(""))

        rig.dispatcher.board_address = address
        yield


async def link_to(sitting: Sitting) -> str:
    link = (await sitting.say("board", sitting.waiting)).message.link
    assert link
    return link.url


class _Finger:
    def __init__(self, client: aiohttp.ClientSession) -> None:
        self._client, self._presses, self._stamp = client, count(), ""
        self.answer: dict[str, Any] = {}

    async def timed(self, route: str, **body: object) -> float:
        began = time.perf_counter()
        async with self._client.post(f"api/{route}", json=body) as response:
            await response.read()
            taken = 1000 * (time.perf_counter() - began)
            self.answer = await response.json()
        if response.status != 200:
            raise CannotMeasure(f"`{route}` was refused: {self.answer['error']}")
        self._stamp = self.answer.get("state", self.answer).get("stamp", self._stamp)
        return taken

    async def pressed(self, route: str, **body: object) -> float:
        return await self.timed(route, id=str(next(self._presses)), stamp=self._stamp, **body)


def _spread(names: Sequence[str]) -> Sequence[str]:
    return names[:: max(1, len(names) // _SAMPLE)][:_SAMPLE]


def _targets(game: Game) -> list[str]:
    """The enemy stacks that are nearest to the side's own."""
    assert game.waiting
    own, enemy = (
        {game.state.units[handle].hex or "" for handle in game.forces(side)}
        for side in (game.waiting, enemy_of(game.waiting))
    )
    return sorted(enemy, key=lambda at: (game.board.gap(at, own, 99), at))[:_SAMPLE]


def _figure(name: str, times: Sequence[float], limit: float | None = None) -> Figure:
    """The slowest, as it is each touch that must be quick."""
    middle = sorted(times)[len(times) // 2]
    return Figure(f"{name}, slowest of {len(times)}", max(times), "ms", middle, "the median", limit)


async def _touching(finger: _Finger, game: Game, name: str) -> list[Figure]:
    await finger.timed("state")
    units, targets = _spread(finger.answer["idle"]), _targets(game)
    reach, route = [], []
    for unit in units:
        reach.append(await finger.timed("reach", units=[unit]))
        if costs := finger.answer["costs"]:
            route.append(await finger.timed("route", units=[unit], to=max(costs)))
    odds = [await finger.timed("attack", hex=at) for at in targets]
    hexes = [await finger.timed("hex", hex=at) for at in targets]
    kinds = {"reach": reach, "a route": route, "odds": odds, "a hex": hexes}
    return [_figure(f"{name}: {kind}", times, TOUCH_MS) for kind, times in kinds.items() if times]


async def touches(scenario: str) -> list[Figure]:
    """No unit or hex is touched twice on one draft, so no figure is that of a repeat."""
    async with rigged() as rig, serving(rig):
        sitting, lines = await ready(rig, scenario, LONG_SHEET)
        page, _, token = (await link_to(sitting)).partition("#")
        async with aiohttp.ClientSession(
            f"{page}/",
            headers={"Origin": page.partition("/board/")[0]},
            cookie_jar=aiohttp.CookieJar(unsafe=True),
        ) as client:
            await client.post("session", json={"token": token})
            finger, game = _Finger(client), sitting.match.game
            figures = await _touching(finger, game, scenario)
            figures.append(Figure(f"{scenario}: the state", await finger.timed("state"), "ms"))
            for layer in finger.answer["layers"]:
                taken = await finger.timed("layer", name=layer["name"])
                figures.append(Figure(f"{scenario}: the layer `{layer['name']}`", taken, "ms"))
            last = min(_SAMPLE, len(lines) // 4)
            first = [await finger.pressed("order", text=line) for line in lines[:last]]
            await finger.pressed("write", text="\n".join(lines[: -2 * last]))
            later = [await finger.pressed("order", text=line) for line in lines[-2 * last : -last]]
            name = f"{scenario}, {marches.tally(lines[:-last])} moves drafted"
            drafted = drafting.ahead(game, sitting.waiting, lines[:-last]).game
            return [
                *figures,
                _figure(f"{scenario}: drafting a move", first),
                _figure(f"{name}: drafting a move", later),
                *await _touching(finger, drafted, name),
            ]
