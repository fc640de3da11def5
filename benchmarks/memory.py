"""A worker's peak memory. It is measured in a fresh process, which this module also is."""

import asyncio
import importlib
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from fulda.play import memory
from fulda.play.staff import ChildStaff

from . import marches
from .figure import CannotMeasure, Figure
from .rig import Rig, rigged

_PROC = Path("/proc")
_LOADED_BY_A_SERVER = (
    "fulda.bot.runtime.serve",
    "fulda.bot.platforms.discord",
    "fulda.bot.platforms.slack",
)
_MAPS = 12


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


async def _visit(rig: Rig, scenario: str) -> None:
    """The theatre, maps all over it, the staff's advice, and a game's end with its replay."""
    sitting, game = await rig.sit_down(scenario), marches.busiest(scenario)
    sitting.plant(game)
    side, held = sitting.waiting, sorted({face.hex for face in game.view(None).faces})
    places = held[:: max(1, len(held) // _MAPS)]
    for text in ("map", *(f"map {at}" for at in places), "suggest", "run", "resign yes"):
        await rig.dispatcher.draw((await sitting.say(text, side)).message)


async def _work(scenarios: Sequence[str]) -> list[float]:
    for module in _LOADED_BY_A_SERVER:
        importlib.import_module(module)
    async with rigged(ChildStaff()) as rig:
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
    name = f"a worker and its children, having drawn {len(scenarios)} scenarios and their replays"
    return [Figure(name, most, "MB", idle, "its start", limit=400)]


if __name__ == "__main__":
    memory.tune()
    print(json.dumps(asyncio.run(_work(sys.argv[1:]))))
