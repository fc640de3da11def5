"""A worker's peak memory. It is measured in a fresh process, which this module also is."""

import asyncio
import base64
import importlib
import json
import os
import sys
import zlib
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import aiohttp

from fulda.engine.core.game import Game
from fulda.play import memory
from fulda.play.staff import ChildStaff
from fulda.render.map.terrain import TILE
from fulda.render.tiles import ground, sprites
from fulda.web import art

from . import marches, touches
from .figure import CannotMeasure, Figure
from .rig import Rig, Sitting, rigged

_PROC = Path("/proc")
_LOADED_BY_A_SERVER = (
    "fulda.bot.runtime.serve",
    "fulda.bot.platforms.discord",
    "fulda.bot.platforms.slack",
)
_MAPS = 12
_SCALES = 20, 40, 80


def _megabytes() -> float:
    """The sum of the peaks of this process and its children, but for Redis."""
    total, me = 0, str(os.getpid())
    for path in _PROC.glob("[0-9]*/status"):
        try:
            pairs = (line.partition(":") for line in path.read_text().splitlines())
        except OSError:
            continue
        status = {name: value.strip() for name, _, value in pairs}
        if me in (status["Pid"], status["PPid"]) and "redis" not in status["Name"]:
            total += int(status.get("VmHWM", "0").split()[0])
    return total * 1024 / 1e6


async def _browse(sitting: Sitting, game: Game) -> None:
    """The board's state, a few touches, its counters, and a phone's screenful at three scales."""
    page, _, token = (await touches.link_to(sitting)).partition("#")
    async with aiohttp.ClientSession(
        headers={"Origin": page.partition("/board/")[0]},
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        raise_for_status=True,
    ) as client:
        await client.post(f"{page}/session", json={"token": token})
        await (await client.post(f"{page}/api/state", json={})).read()
        for unit in marches.movers(game)[:3]:
            await (await client.post(f"{page}/api/reach", json={"units": [unit]})).read()
        view = game.view(None)
        pictures = f"{page}{art.address()}/{view.data}"
        sheet = (await (await client.get(f"{pictures}/plan.json")).json())["sheets"][0]
        left, top, right, bottom = sheet["bounds"]
        holders = "".join(view.homelands.get(c, "n")[0] for c in ground.countries(game.board))
        names = ["badges"]
        for radius in _SCALES:
            x, y = ((a + b) / 2 * radius for a, b in ((left, right), (top, bottom)))
            # Whatever the map's size, these corners lie on it.
            corners = product((x - 2 * radius, x + 2 * radius), (y - 5 * radius, y + 5 * radius))
            squares = sorted({f"{int(x // TILE)}/{int(y // TILE)}" for x, y in corners})
            names += [f"tiles/0/{holders}/{radius}/{square}" for square in squares]
        for radius in (radii[-1] for radii in sprites.RADII.values()):
            stacks = [[face] for face in view.faces[: min(60, sprites.most_stacks(radius))]]
            asked = art.Counters(liveries=view.liveries, stacks=stacks).model_dump_json()
            packed = base64.urlsafe_b64encode(zlib.compress(asked.encode())).decode()
            names.append(f"counters/{radius}/{packed}")
        for name in names:
            await (await client.get(f"{pictures}/{name}.webp")).read()


async def _visit(rig: Rig, scenario: str) -> None:
    """The board, the theatre, maps all over it, the staff's advice, and the end with its replay."""
    sitting, game = await rig.sit_down(scenario), marches.busiest(scenario)
    sitting.plant(game)
    await _browse(sitting, game)
    side, held = sitting.waiting, sorted({face.hex for face in game.view(None).faces})
    places = held[:: max(1, len(held) // _MAPS)]
    for text in ("map", *(f"map {at}" for at in places), "suggest", "run", "resign yes"):
        await rig.dispatcher.draw((await sitting.say(text, side)).message)


async def _work(scenarios: Sequence[str]) -> list[float]:
    for module in _LOADED_BY_A_SERVER:
        importlib.import_module(module)
    async with rigged(ChildStaff()) as rig, touches.serving(rig):
        idle = _megabytes()
        for scenario in scenarios:
            await _visit(rig, scenario)
            await rig.post_everything()
        return [_megabytes(), idle]


async def peak(scenarios: Sequence[str]) -> list[Figure]:
    if not (_PROC / "self").exists():
        raise CannotMeasure("Memory is measured only on Linux.")
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, *scenarios, stdout=asyncio.subprocess.PIPE
    )
    output, _ = await child.communicate()
    if child.returncode:
        raise CannotMeasure("The worker whose memory was being measured failed.")
    most, idle = json.loads(output)
    name = f"a worker and its children, having drawn {len(scenarios)} scenarios and their boards"
    return [Figure(name, most, "MB", idle, "its start", limit=400)]


if __name__ == "__main__":
    memory.tune()
    print(json.dumps(asyncio.run(_work(sys.argv[1:]))))
