"""The fault run: games go on while their workers are killed and Redis restarts.

Half the games are on each stand-in, and half of those are against the computer. Half the orders
come from the board.
"""

import argparse
import asyncio
import logging
import random
import signal
import sys
import time
from collections import Counter
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, fields
from statistics import fmean

import aiohttp

from benchmarks.server import RedisServer
from fulda.engine.core.sides import SIDES
from fulda.store.redis import RedisStore
from tests.standins import loopback
from tests.standins.slack_emulator import SlackEmulator

from .boards import ORIGIN
from .forks import Forked
from .process import records, until
from .tables import Table
from .wires import DiscordWire, SlackWire

AMBUSH, REPRIEVE = 1.0, 0.3
"""The most seconds that a kill waits for some command to be sent, and that it then adds."""
ESSENTIAL = (
    "confirmed_sheets_from_chat",
    "confirmed_sheets_from_the_board",
    "confirmed_standing",
    "repeated",
)
"""A run without one of these has not shown what it is for."""


@dataclass
class Plan:
    workers: int = 2
    games: int = 20
    kills: int = 100
    restarts: int = 10
    seconds: int = 1800
    seed: int = 1
    appendonly: str = "yes"
    pictures: str = "yes"


class Run:
    def __init__(self, plan, redis, store, wires, browser):
        self.plan, self.redis, self.store, self.wires = plan, redis, store, wires
        self.browser = browser
        self.random = random.Random(plan.seed)
        self.tally, self.awaited = Counter(), 0
        self.bots, self.started, self.serving = [None] * plan.workers, [], set()
        self.ready = asyncio.Event()
        self.tables = [Table(self, number, wires[number % 2]) for number in range(plan.games)]
        self.secrets = [
            value
            for wire in wires
            for name, value in wire.settings().items()
            if not name.startswith("STANDIN")
        ]

    @property
    def progress(self):
        return self.tally["kills"] / self.plan.kills

    @contextmanager
    def in_hand(self):
        self.awaited += 1
        yield
        self.awaited -= 1

    def games_lag(self, due):
        return fmean(table.progress for table in self.tables) < 0.9 * due

    async def start(self, slot):
        settings = {"REDIS_URL": self.redis.url, "FULDA_LEASE_SECONDS": "3"}
        settings |= {"FULDA_LOG_LEVEL": "debug", "FULDA_COMMANDS_PER_MINUTE": "10000"}
        settings |= {"STANDIN_PICTURES": self.plan.pictures, "FULDA_PUBLIC_URL": ORIGIN}
        for wire in self.wires:
            settings |= wire.settings(slot)
        while True:
            bot = self.bots[slot] = await Forked.start("serve", **settings)
            self.started.append(bot)
            if await bot.comes_up():
                break
            # It will not start while Redis is away, and a host then starts it again.
            assert "fulda: Redis" in (output := await bot.output()), output
            await asyncio.sleep(0.2)
        self.serving.add(slot)
        self.ready.set()

    async def torment(self, slot):
        await self.start(slot)
        for _ in range(slot, self.plan.kills, self.plan.workers):
            while self.games_lag(self.progress):
                await asyncio.sleep(0.1)
            with suppress(TimeoutError):
                await asyncio.wait_for(until(lambda: self.awaited), AMBUSH)
            await asyncio.sleep(self.random.uniform(0, REPRIEVE))
            self.serving.discard(slot)
            self.bots[slot].signal(signal.SIGKILL)
            self.tally.update(kills=1, kills_with_commands_in_hand=self.awaited > 0)
            self.tally["sheets_sent_before_the_last_kill"] = self.tally["sheets_sent"]
            if self.tally["kills"] % 100 == 0:
                print(f"{self.tally['kills']} kills so far", file=sys.stderr)
            await until(lambda: not self.bots[slot].alive)
            await self.start(slot)

    async def restart_redis(self):
        for number in range(self.plan.restarts):
            due = (number + 0.5) / self.plan.restarts
            while self.progress < due or self.games_lag(due) or not self.serving:
                await asyncio.sleep(0.05)
            await asyncio.sleep(self.random.uniform(0, 1))
            self.redis.kill()
            await asyncio.sleep(self.random.uniform(0, 1))
            await asyncio.to_thread(self.redis.start)
            self.tally["redis_restarts"] += 1

    async def go(self):
        faults = []
        try:
            async with asyncio.timeout(self.plan.seconds):
                async with asyncio.TaskGroup() as together:
                    for table in self.tables:
                        together.create_task(table.play())
                    for slot in range(self.plan.workers):
                        together.create_task(self.torment(slot))
                    together.create_task(self.restart_redis())
                await until(lambda: self.store.inventory()[1:] == ({}, []), 0.2)
        except TimeoutError:
            jobs, posts = self.store.inventory()[1:]
            faults.append(f"out of time, with {len(posts)} posts unsent and the jobs {list(jobs)}")
        finally:
            for bot in self.started:
                bot.signal(signal.SIGKILL)
            outputs = [await bot.output() for bot in self.started]
        for table in self.tables:
            found = await table.look(lambda match, table=table: list(table.judge(match)))
            faults += [f"{table.name} on {table.wire.name}: {fault}" for fault in found]
        faults += [fault for wire in self.wires for fault in wire.faults]
        wanted = {"finished": self.plan.games, "kills": self.plan.kills}
        wanted["redis_restarts"] = self.plan.restarts
        faults += [
            f"{n}: {self.tally[n]}, not {k}" for n, k in wanted.items() if self.tally[n] != k
        ]
        faults += [f"the run has no {name}" for name in ESSENTIAL if not self.tally[name]]
        return faults + list(self.log_faults("\n".join(outputs)))

    def log_faults(self, output):
        if any(secret in output for secret in self.secrets):
            yield "a token or a dice secret is in a worker's log"
        yield from {
            f"a worker logged: {record['message']}\n{record['exception']}"
            for record in records(output)
            if "exception" in record
        }


async def fault_run(plan):
    """Returns the tally of what was done, and everything that went wrong."""
    users = [f"{side}{number}" for side in SIDES for number in range(plan.games)]
    with (
        closing(RedisServer("--appendonly", plan.appendonly)) as redis,
        closing(RedisStore(redis.url)) as store,
        closing(SlackEmulator(users)) as emulator,
    ):
        async with (
            DiscordWire.open(users, plan.workers) as discord,
            SlackWire.open(emulator) as slack,
            aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as browser,
        ):
            run = Run(plan, redis, store, [discord, slack], browser)
            return run.tally, await run.go()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for each in fields(Plan):
        parser.add_argument(f"--{each.name}", type=each.type, default=each.default)
    plan = Plan(**vars(parser.parse_args()))
    if min(plan.workers, plan.games, plan.kills) < 1:
        parser.error("there must be at least one worker, game and kill")
    loopback.install()
    # Each kill breaks the stand-ins' connections, which is no news.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    started = time.monotonic()
    tally, faults = asyncio.run(fault_run(plan))
    for name, count in sorted(tally.items()):
        print(f"{count:6} {name.replace('_', ' ')}")
    print(f"{time.monotonic() - started:6.0f} seconds")
    print("\n".join(faults) or "No faults.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
