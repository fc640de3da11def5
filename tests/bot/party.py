"""People at the terminal table, with a clock that tests can move."""

from datetime import UTC, datetime

from fulda.bot.chat import posts
from fulda.bot.chat.messages import MAX_ACTION
from fulda.bot.platforms.terminal.table import UNRATIONED, WORKSPACE, Table
from fulda.play.games import seating
from fulda.play.people import Channel
from fulda.store.transaction import Transaction

START = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()


class Said:
    """All that one line brought."""

    def __init__(self, outcome):
        self.ok, self.messages = outcome.ok, outcome.messages
        self.waiting, self.over = outcome.waiting, outcome.over
        self.private = "\n".join(m.text for m in self.messages if m.to.startswith("@"))
        self.public = "\n".join(m.text for m in self.messages if m.to.startswith("#"))
        self.buttons = {a.label: n for m in self.messages[::-1] for n, a in m.actions.items()}
        packed = [a.packed for m in self.messages for a in m.actions.values()]
        assert not [each for each in packed if len(each) > MAX_ACTION]

    def __repr__(self):
        return f"ok={self.ok}\n{self.private}\n{self.public}\n{list(self.buttons)}"


class Party:
    def __init__(self, store, folder=None, seed=1, limits=UNRATIONED):
        self.now = START
        self.store = store
        self.table = Table(store, folder, seed, lambda: self.now, limits)

    async def say(self, line):
        return Said(await self.table.enter(line))

    async def ok(self, *lines):
        for line in lines:
            said = await self.say(line)
            assert said.ok, (line, said)
        return said

    async def refused(self, line):
        said = await self.say(line)
        assert not said.ok, (line, said)
        assert not said.public
        assert "Error id" not in said.private
        return said.private

    async def wait(self, seconds):
        self.now += seconds
        return await self.say("")

    async def start(self, settings="fast", scenario="brezhnev"):
        """Ann plays east and Bob west."""
        return await self.ok(f"@ann new {scenario} {settings}", "join east", "@bob join west")

    async def until(self, question):
        """Everyone takes the defaults until this question is open."""
        while (game := self.game).question.name != question:
            await self.ok(f"@{self.match.record.people(game.waiting)[0].id} done anyway")

    @property
    def match(self):
        channel = Channel(workspace=WORKSPACE, id=self.table.channel)
        tx = Transaction(self.store, self.now)
        tx.listener = posts.hear
        return seating.game_in(tx, channel)

    @property
    def game(self):
        return self.match.game
