"""A game of the fault run: what its players send, and what must then be true of it."""

import asyncio
import random
import time
from collections import Counter

from fulda.engine.core import staff
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.play.games import seating
from fulda.store.base import Unavailable
from fulda.store.transaction import Transaction

from . import ledger
from .boards import Board, times_done
from .process import until

SCENARIO = "fulda-gap"
SHEETS_A_SIDE = 9
"""About as many as a game takes. Games and kills wait for each other, so that they end together."""


class Table:
    """One game and its players, who type what the staff would suggest."""

    def __init__(self, run, number, wire):
        self.run, self.wire, self.name = run, wire, f"game-{number}"
        self.random = random.Random(f"{run.plan.seed} {number}")
        self.computer = "west" if number % 4 in (0, 3) else None
        self.users = {side: f"{side}{number}" for side in SIDES if side != self.computer}
        self.ledger = ledger.Ledger()
        self.boards, self.exports, self.progress = {}, [], 0.0
        self.orders_given = Counter()

    async def look(self, read=lambda match: match):
        while True:
            try:
                return read(seating.game_in(Transaction(self.run.store, time.time()), self.channel))
            except Unavailable:
                await asyncio.sleep(0.05)

    async def workers(self):
        """Who is sent a command: one, all at once, or one and then another."""
        slots = await until(lambda: sorted(self.run.serving))
        first, second = (self.random.choice(slots) for _ in range(2))
        return self.random.choice([[[first]], [[first]], [slots], [[first], [second]]])

    async def say(self, side, text):
        run, to = self.run, await self.workers()
        with run.in_hand():
            heard = await self.wire.say(self.users[side], self.name, text, list(run.bots), to)
        run.tally.update(commands=1, repeated=heard.deliveries > 1, unanswered=not heard.texts)
        if not heard.texts:
            await asyncio.sleep(0.2)  # A dead worker's last commit may still be in Redis's socket.
        return heard

    async def press(self, side, route, **body):
        """The answer, or the code of the refusal, from each worker that lived to give one."""
        run, board = self.run, await self.board(side)
        state = None
        while not state:
            state = await board.state(await self.any_worker())
        to = [[run.bots[slot] for slot in group] for group in await self.workers()]
        with run.in_hand():
            answers = await board.act(to, route, stamp=state["stamp"], **body)
        repeated = sum(map(len, to)) > 1
        run.tally.update(commands=1, from_the_board=1, repeated=repeated, unanswered=not answers)
        if not answers:
            await asyncio.sleep(0.2)
        return answers

    async def any_worker(self):
        return self.run.bots[(await self.workers())[0][0]]

    async def board(self, side):
        """Its link comes from chat, and its one cookie must outlive every worker."""
        while side not in self.boards:
            board = Board.linked(self.run.browser, (await self.say(side, "game board")).controls)
            if board and await board.sign_in(await self.any_worker()):
                self.boards[side] = board
        return self.boards[side]

    def at_the_board(self, kind):
        """Orders of each kind go by turns from the board and from chat."""
        self.orders_given[kind] += 1
        return self.orders_given[kind] % 2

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
        while not self.exports:
            # A command that changes nothing is answered each time that it is delivered.
            files = (await self.say("east", "game export")).files
            # An earlier reply's picture may arrive after its text.
            self.exports = [file for file in files if not file.startswith(b"\x89PNG")]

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
        if not self.at_the_board("sheet"):
            heard = await self.say(side, f"orders {'; '.join(orders)}")
            confirmations = list(filter(None, map(ledger.echoed, heard.texts)))
        elif "drafted" in await self.press(side, "write", text="\n".join(orders)):
            confirmations = [None] * times_done(await self.press(side, "run"), "ran")
        else:
            confirmations = []
        self.ledger.sheets.append(ledger.Sheet(place, confirmations))

    async def stand(self, side, game):
        """A write to the same game that races the other player's sheet, or the computer's."""
        place = self.random.choice(sorted(game.scenario.board.cells))
        order = f"retreat safest for {place}"
        if self.at_the_board("standing"):
            confirmed = times_done(await self.press(side, "file", text=order), "filed")
        else:
            heard = await self.say(side, f"standing {order}")
            confirmed = any(place in text and "retreat safest" in text for text in heard.texts)
        if confirmed:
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
        for export in self.exports:
            yield from ledger.export_faults(export.decode(), posts)
        pictures = self.wire.pictures(self.name) if self.run.plan.pictures == "yes" else None
        if pictures is not None:
            yield from ledger.picture_faults(pictures, posts)
        for board in self.boards.values():
            yield from board.faults
        confirmed = [echo for sheet in self.ledger.sheets for echo in sheet.confirmations]
        reports = ledger.phase_posts(posts)
        self.run.secrets += [secret.key for secret in match.game.state.dice.secrets]
        self.run.tally.update(
            {f"{self.wire.name}_phases_posted_twice": len(reports) - len(set(reports))},
            finished=1,
            confirmed_sheets_from_chat=len(confirmed) - confirmed.count(None),
            confirmed_sheets_from_the_board=confirmed.count(None),
            orders_logged=sum(len(sheet.split("; ")) for sheet in logged),
            exports=len(self.exports),
            pictures_posted=len(pictures or ()),
            logged_unconfirmed=len(logged) - len(confirmed),
            confirmed_standing=len(self.ledger.standing),
            phases=len(phases),
            posts=len(posts),
        )
