"""The fault run: games go on while their workers are killed and Redis restarts.

Half the games are on each stand-in, and half of those are against the computer.
"""

import argparse
import asyncio
import logging
import random
import signal
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, fields
from statistics import fmean

from benchmarks.server import RedisServer
from fulda.engine.core import staff
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.play.games import seating
from fulda.store.base import Unavailable
from fulda.store.redis import RedisStore
from fulda.store.transaction import Transaction
from tests.standins import loopback
from tests.standins.slack_emulator import SlackEmulator

from . import ledger
from .process import Fulda, records, until
from .wires import DiscordWire, SlackWire

SCENARIO = "fulda-gap"
LONGEST_REPRIEVE = 1.5
"""Seconds from when a healthy worker is due to die until it does."""
SHEETS_A_SIDE = 9
"""About as many as a game takes. Games and kills wait for each other, so that they end together."""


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


class Table:
    """One game and its players, who type what the staff would suggest."""

    def __init__(self, run, number, wire):
        self.run, self.wire, self.name = run, wire, f"game-{number}"
        self.random = random.Random(f"{run.plan.seed} {number}")
        self.computer = "west" if number % 4 in (0, 3) else None
        self.users = {side: f"{side}{number}" for side in SIDES if side != self.computer}
        self.ledger = ledger.Ledger()
        self.export, self.progress = "", 0.0

    async def look(self, read=lambda match: match):
        while True:
            try:
                return read(seating.game_in(Transaction(self.run.store, time.time()), self.channel))
            except Unavailable:
                await asyncio.sleep(0.05)

    async def say(self, side, text):
        run = self.run
        slots = await until(lambda: sorted(run.serving))
        first, second = (self.random.choice(slots) for _ in range(2))
        to = self.random.choice([[[first]], [[first]], [slots], [[first], [second]]])
        run.in_hand += 1
        heard = await self.wire.say(self.users[side], self.name, text, list(run.bots), to)
        run.in_hand -= 1
        run.tally.update(commands=1, repeated=heard.deliveries > 1, unanswered=not heard.texts)
        if not heard.texts:
            await asyncio.sleep(0.2)  # A dead worker's last commit may still be in Redis's socket.
        return heard

    async def play(self):
        self.channel = await self.wire.add_channel(self.name)
        await self.run.ready.wait()
        while not (match := await self.look()) or not match.record.result:
            if not match:
                await self.say("east", f"new {SCENARIO} east fast")
            elif not match.record.state and self.computer:
                await self.say("east", "game computer west")
            elif not match.record.state:
                await self.say("west", "join west")
            elif match.record.auto or match.record.waiting == self.computer:
                await asyncio.sleep(0.25)
            else:
                await self.move()
                await self.keep_pace()
        self.progress = 1
        while not self.export:
            # A command that changes nothing is answered each time that it is delivered.
            self.export = b"".join((await self.say("east", "game export")).files[:1]).decode()

    async def keep_pace(self):
        sheets, pace = len(await self.look(ledger.sheets_logged)), SHEETS_A_SIDE * len(self.users)
        self.progress = min(1, sheets / pace)
        due = min(1, (sheets - self.random.random()) / pace)
        while self.run.progress < due:
            await asyncio.sleep(0.1)

    async def move(self):
        game, logged = await self.look(lambda match: (match.game, ledger.sheets_logged(match)))
        side, rival = game.waiting, enemy_of(game.waiting)
        if self.random.random() < 0.05:
            await self.say(side, "auto")
            return
        sheet = self.sheet(side, staff.suggest(game, side).lines, len(logged))
        if rival in self.users:
            self.run.tally["simultaneous"] += 1
            await asyncio.gather(sheet, self.stand(rival, game))
        else:
            await sheet
            await self.stand(side, game)

    async def sheet(self, side, lines, place):
        orders = [order for line in lines if (order := line.partition("#")[0].strip())]
        self.run.tally["sheets_sent"] += 1
        heard = await self.say(side, f"orders {'; '.join(orders)}")
        confirmations = list(filter(None, map(ledger.echoed, heard.texts)))
        self.ledger.sheets.append(ledger.Sheet(place, confirmations))

    async def stand(self, side, game):
        """A write to the same game that races the other player's sheet, or the computer's."""
        place = self.random.choice(sorted(game.scenario.board.cells))
        heard = await self.say(side, f"standing retreat safest for {place}")
        if any(place in text and "retreat safest" in text for text in heard.texts):
            self.ledger.standing.add((side, place))

    def judge(self, match):
        if not match or not match.record.result:
            yield f"unfinished, at {match and (match.record.place, match.record.waiting)}"
            return
        posts, phases = self.wire.posts(self.name), ledger.phases_logged(match)
        logged = ledger.sheets_logged(match)
        yield from self.ledger.order_faults(logged)
        yield from self.ledger.standing_faults(match.game.state)
        yield from ledger.post_faults(phases, posts)
        yield from ledger.export_faults(self.export, posts)
        confirmed = [echo for sheet in self.ledger.sheets for echo in sheet.confirmations]
        reports = ledger.phase_posts(posts)
        self.run.secrets += [secret.key for secret in match.game.state.dice.secrets]
        self.run.tally.update(
            {f"{self.wire.name}_phases_posted_twice": len(reports) - len(set(reports))},
            finished=1,
            confirmed_sheets=len(confirmed),
            confirmed_orders=sum(len(echo.split("; ")) for echo in confirmed),
            logged_unconfirmed=len(logged) - len(confirmed),
            confirmed_standing=len(self.ledger.standing),
            phases=len(phases),
            posts=len(posts),
        )


class Run:
    def __init__(self, plan, redis, store, wires):
        self.plan, self.redis, self.store, self.wires = plan, redis, store, wires
        self.random = random.Random(plan.seed)
        self.tally, self.in_hand = Counter(), 0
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

    def games_lag(self, due):
        return fmean(table.progress for table in self.tables) < 0.9 * due

    async def start(self, slot):
        settings = {"REDIS_URL": self.redis.url, "FULDA_LEASE_SECONDS": "3"}
        settings |= {"FULDA_LOG_LEVEL": "debug", "FULDA_COMMANDS_PER_MINUTE": "10000"}
        settings |= {"STANDIN_PICTURES": self.plan.pictures}
        for wire in self.wires:
            settings |= wire.settings(slot)
        bot = await Fulda.start("serve", **settings)
        self.started.append(bot)
        self.bots[slot] = bot
        await bot.healthy()
        self.serving.add(slot)
        self.ready.set()

    async def torment(self, slot):
        await self.start(slot)
        for _ in range(slot, self.plan.kills, self.plan.workers):
            while self.games_lag(self.progress):
                await asyncio.sleep(0.1)
            await asyncio.sleep(self.random.uniform(0, LONGEST_REPRIEVE))
            self.serving.discard(slot)
            self.bots[slot].signal(signal.SIGKILL)
            self.tally.update(kills=1, kills_with_commands_in_hand=self.in_hand > 0)
            self.tally["sheets_sent_before_the_last_kill"] = self.tally["sheets_sent"]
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
        ):
            run = Run(plan, redis, store, [discord, slack])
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
