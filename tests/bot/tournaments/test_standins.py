"""An event through each real adapter, with a restart and a no-show."""

import pytest

from fulda.bot.chat.messages import Drawn
from fulda.bot.runtime.dispatcher import CommandDispatcher
from fulda.bot.runtime.worker import Worker
from fulda.play.durations import DAY
from fulda.play.staff import Staff
from fulda.store.sqlite import SqliteStore
from tests.bot.party import START
from tests.bot.tournaments.club import event_in, open_games, points


class Bot:
    """What a process holds. A second one on the same file is a restart."""

    def __init__(self, path, clock):
        self.store = SqliteStore(path)
        self.dispatcher = CommandDispatcher(self.store, clock=clock, seed=1, staff=Staff())
        self.worker = Worker(
            self.store, self.dispatcher.platforms, self._draw, self.dispatcher.run_job, clock
        )

    def serve(self, chat):
        self.dispatcher.platforms[chat.name] = chat.platform
        chat.after = self.worker.drain

    async def _draw(self, message):
        """Maps and replays take most of the time, and are not the point here."""
        wanted = all(spec.kind in ("table", "bracket") for spec in message.pictures)
        return await self.dispatcher.draw(message) if wanted else Drawn(message)


@pytest.fixture
async def bots(tmp_path):
    made = []

    def make():
        made.append(Bot(tmp_path / "store.sqlite3", lambda: make.now))
        return made[-1]

    make.now = START
    yield make
    for bot in made:
        await bot.dispatcher.close()
        bot.store.close()


async def test_a_knockout_with_a_restart_and_a_no_show(open_chat, bots):
    bot = bots()
    async with open_chat(bot.dispatcher) as chat:

        def games():
            running = open_games(event_in(bot.store, chat.channel()))
            return {frozenset(pair): chat.channel_name(place) for pair, place in running.items()}

        bot.serve(chat)
        await chat.say("eve", "tournament new Spring Cup knockout fulda-gap clock 24h")
        for user in ("ann", "bob", "cat", "dan"):
            await chat.click(user, "Sign up")
        await chat.say("eve", "tournament start")
        upper, lower = games()[frozenset({"ann", "dan"})], games()[frozenset({"bob", "cat"})]
        assert f"#{upper}" in chat.posts()[-1].text + chat.posts()[-2].text
        assert await chat.members(upper) >= {"ann", "dan"}
        assert chat.posts(upper)[0].pinged == ["ann", "dan"]
        await chat.click("ann", "I am here", upper)

        # The process dies between the game's end and the table's update.
        chat.after = None
        await chat.say("cat", "resign yes", lower)
        await bot.dispatcher.close()
        assert not any(points(event_in(bot.store, chat.channel())).values())
        bot = bots()
        await chat.restart(bot.dispatcher)
        bot.serve(chat)
        bots.now += DAY
        await bot.worker.drain()

        await chat.say("ann", "resign yes", games()[frozenset({"ann", "bob"})])
        said = "\n".join(post.text for post in chat.posts())
        for once in ("cat 0–1 bob", "ann 1–0 dan (forfeit)", "bob is the champion"):
            assert said.count(once) == 1
        answer = await chat.say("dan", "tournament standings")
        assert "Champion: bob" in answer.pictures[0].alt
        assert "Won 2, drew 0, lost 0" in (await chat.say("bob", "tournament record")).text


async def test_a_missing_permission_is_reported_before_the_start(open_discord, bots):
    bot = bots()
    async with open_discord(bot.dispatcher) as chat:
        bot.serve(chat)
        await chat.add_channel("bare", deny=["create_public_threads"])
        answer = await chat.say("eve", "tournament new Cup swiss fulda-gap", "bare")
        assert "Create Public Threads" in answer.text
        assert not chat.posts("bare")


async def test_the_form_opens_a_tournament_and_hands_back_a_mistake(open_chat, bots):
    bot = bots()
    async with open_chat(bot.dispatcher) as chat:
        bot.serve(chat)
        blank = (await chat.say("eve", "tournament new")).form.value
        filled = blank.replace("name:", "name: R&D <Cup>").replace("teams: 1", "teams: 2")
        refused = await chat.submit("eve", filled.replace("format: swiss", "format: league"))
        assert "name: R&D <Cup>; format: league" in refused.text
        assert not chat.posts()

        await chat.say("eve", "tournament new")
        await chat.submit("eve", filled)
        event = event_in(bot.store, chat.channel())
        assert (event.name, event.format, event.team_size) == ("R&D <Cup>", "swiss", 2)
        assert "R&D <Cup>" in chat.posts()[0].text
