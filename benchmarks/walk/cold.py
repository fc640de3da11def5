"""Times each sample in a process of its own, so that none finds what another has cached.

That process is a fork of one that has posted the scenario's opening and done nothing else.
"""

import asyncio
import gc
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from typing import Any, NamedTuple, TypeVar

from fulda.play import memory
from fulda.render.map import artwork

from .. import floor
from ..figure import CannotMeasure
from ..rig import rigged
from ..server import RedisServer
from .asking import Cost, Sample, ask, variants
from .stages import CACHE, Stage

T = TypeVar("T")
Round = tuple[Stage, Sequence[Sample]]


class Timing(NamedTuple):
    label: str
    stage: str
    milliseconds: float
    floor: float
    target: float | None

    @property
    def floors(self) -> float:
        return self.milliseconds / self.floor


def _apart(start: str, work: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context(start)) as process:
        return process.submit(work, *arguments).result()


def timed(scenario: str, rounds: Sequence[Round], opened: bool = True) -> list[Timing]:
    """Unless `opened`, the worker has just started, and has yet to load the scenario."""
    return _apart("spawn", _timed, scenario if opened else "", rounds, floor.picture())


_now: Callable[[], Coroutine[Any, Any, Cost]]
"""What the next fork does. It inherits this, which could not be pickled."""


def _run() -> Cost:
    artwork._archive.cache_clear()  # Forks would share each open file's position.
    return asyncio.run(_now())


def _timed(scenario: str, rounds: Sequence[Round], png: bytes) -> list[Timing]:
    global _now
    memory.tune()
    if scenario:
        asyncio.run(_open(scenario))
    gc.collect()
    found = []
    with closing(RedisServer()) as server:
        for stage, samples in rounds:
            least = floor.milliseconds(png)
            for sample in samples:
                for label, narrowed in variants(sample, stage):
                    _now = partial(ask, server, narrowed, sample)
                    try:
                        cost = _apart("fork", _run)
                    except CannotMeasure as error:
                        cure = f"If the rules have changed, delete {CACHE}."
                        raise CannotMeasure(f"In {stage.name}, {error} {cure}") from None
                    whole = Timing(label, stage.name, sum(cost), least, sample.floors)
                    found.append(whole)
                    if cost.pictures:
                        label += ", before its pictures,"
                        found.append(whole._replace(label=label, milliseconds=cost.answer))
    return found


async def _open(scenario: str) -> None:
    async with rigged() as rig:
        await rig.sit_down(scenario)
        await rig.post_everything()
