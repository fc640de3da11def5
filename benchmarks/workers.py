"""How many commands one worker answers, and two on one Redis. Each is a process of this module."""

import asyncio
import pickle
import random
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing

from fulda.bot.chat.messages import Request
from fulda.bot.runtime.dispatcher import CommandDispatcher
from fulda.play import memory
from fulda.play.services import Limits
from fulda.play.staff import Staff
from fulda.store.redis import RedisStore

from .figure import CannotMeasure, Figure
from .rig import rigged
from .rush import Player, one_of_each_title, seat

_AT_ONCE = 4


async def _serve(url: str) -> None:
    """Answers each list of requests as fast as it can, with their pictures."""

    async def answer(waiting: list[Request]) -> None:
        while waiting:
            reply = await dispatcher.handle(waiting.pop())
            if not (reply.ok and (await dispatcher.draw(reply.message)).pictures):
                raise CannotMeasure(reply.message.text)

    with closing(RedisStore(url)) as store:
        limits = Limits(commands_per_minute=10**9)
        dispatcher = CommandDispatcher(store, limits=limits, staff=Staff())
        while requests := pickle.load(sys.stdin.buffer):
            await asyncio.gather(*(answer(requests) for _ in range(_AT_ONCE)))
            print(flush=True)
        await dispatcher.close()


def _rate(workers: Sequence["subprocess.Popen[bytes]"], requests: list[Request]) -> float:
    """Commands a second, with the requests dealt out among the workers."""
    began = time.perf_counter()
    for index, worker in enumerate(workers):
        _tell(worker, requests[index :: len(workers)])
    if not all(worker.stdout and worker.stdout.readline() for worker in workers):
        raise CannotMeasure("A worker failed.")
    return len(requests) / (time.perf_counter() - began)


def _tell(worker: "subprocess.Popen[bytes]", requests: list[Request]) -> None:
    assert worker.stdin
    pickle.dump(requests, worker.stdin)
    worker.stdin.flush()


def _request(player: Player, text: str) -> Request:
    sitting = player.sitting
    return Request(
        str(next(sitting.rig.numbers)), sitting.channel, sitting.player(player.side), text
    )


async def second_worker(among: Sequence[str], games: int = 100) -> list[Figure]:
    """The rush's commands, with no pause between them. It needs two idle cores."""
    scenarios = one_of_each_title(among)
    async with rigged() as rig:
        # The same commands go to each batch of games: to warm both workers, and for both trials.
        batches = [await seat(rig, scenarios, games, warm=False) for _ in range(4)]
        await rig.worker.drain()
        asked = []
        for players in batches:
            chance = random.Random(1)
            chance.shuffle(players)
            asked.append([_request(player, player.command(chance)) for player in players])
        with ExitStack() as stack:
            command, pipe = [sys.executable, "-m", __name__, rig.server.url], subprocess.PIPE
            workers = [
                stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe))
                for _ in range(2)
            ]
            for worker in workers:
                _rate([worker], asked.pop())
            one, two = _rate(workers[:1], asked.pop()), _rate(workers, asked.pop())
            for worker in workers:
                _tell(worker, [])
    return [Figure("two workers on one Redis", two, "commands a second", one, "one worker")]


if __name__ == "__main__":
    memory.tune()
    asyncio.run(_serve(sys.argv[1]))
