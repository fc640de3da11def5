"""The real dispatcher and worker on Redis, behind a real adapter in this process."""

import io
import time

from PIL import Image

from fulda.bot.chat.messages import Drawn
from fulda.bot.runtime.dispatcher import CommandDispatcher
from fulda.bot.runtime.worker import MAX_BACK_OFF, Worker
from fulda.play.games import seating
from fulda.play.services import Limits
from fulda.play.staff import Staff
from fulda.render.specs import Picture
from fulda.store.redis import RedisStore
from fulda.store.transaction import Transaction
from tests.standins.driver import TABLE

from . import ledger

SKETCH = Picture("sketch.png", "Not drawn", b"sketch")


class Dispatcher(CommandDispatcher):
    drawing = False
    """Drawing is slow, so until this is set a token takes the pictures' way to the platform."""

    async def draw(self, message):
        if self.drawing:
            return await super().draw(message)
        return Drawn(message, [SKETCH] * len(message.pictures))


class Club:
    def __init__(self, url):
        self._url = url
        self.now = time.time()
        self._open()

    def _open(self):
        self.store = RedisStore(self._url)
        limits = Limits(commands_per_minute=100_000)
        self.dispatcher = Dispatcher(
            self.store, clock=lambda: self.now, limits=limits, seed=1, staff=Staff()
        )

    def serve(self, chat):
        self.chat, dispatcher = chat, self.dispatcher
        dispatcher.platforms[chat.name] = chat.platform
        worker = Worker(
            self.store, dispatcher.platforms, dispatcher.draw, dispatcher.run_job, lambda: self.now
        )
        chat.after = worker.drain

    async def restart(self):
        """A new adapter, dispatcher, worker and connection to Redis."""
        await self.dispatcher.close()
        self.close()
        self._open()
        await self.chat.restart(self.dispatcher)
        self.serve(self.chat)

    def close(self):
        self.store.close()

    async def wait_out_delays(self):
        self.now += MAX_BACK_OFF
        await self.chat.after()

    def match(self, channel=TABLE):
        return seating.game_in(Transaction(self.store, self.now), self.chat.channel(channel))

    def sheets(self, channel=TABLE):
        return ledger.sheets_logged(self.match(channel))

    def mover(self, channel=TABLE):
        return {"east": "ann", "west": "bob"}[self.match(channel).record.waiting]

    async def start(self, scenario="fulda-gap", channel=TABLE):
        """Ann plays east and Bob west."""
        await self.chat.say("ann", f"new {scenario} east fast", channel)
        await self.chat.say("bob", "join west", channel)

    async def reach(self, phase, channel=TABLE):
        """Everyone takes the defaults until then."""
        for _ in range(20):
            if phase in self.match(channel).heading:
                return
            await self.chat.say(self.mover(channel), "done anyway", channel)
        raise AssertionError(f"The game never came to {phase}")

    def record_faults(self, export, channel=TABLE):
        """Where a finished game's channel and export fall short of its log."""
        posts = [post.text for post in self.chat.posts(channel)]
        phases = ledger.phases_logged(self.match(channel))
        return [*ledger.post_faults(phases, posts), *ledger.export_faults(export, posts)]


def opened(seen):
    """The real pictures among some messages. Each must be an image, and have its alt text."""
    files = [file for each in seen for file in each.pictures if file.data != SKETCH.data]
    assert all(file.alt for file in files)
    return [Image.open(io.BytesIO(file.data)) for file in files]
