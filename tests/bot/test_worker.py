import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from fulda.bot.chat import outbox
from fulda.bot.chat.messages import Action, Buttons, Drawn, Faltered, Message, Undeliverable
from fulda.bot.runtime import delivery
from fulda.bot.runtime import worker as worker_module
from fulda.bot.runtime.worker import Worker
from fulda.play.people import Channel, Workspace
from fulda.play.refusals import TryLater
from fulda.render.specs import BarsSpec, Picture
from fulda.store import uptime
from fulda.store.base import Commit, Conflict, Post
from fulda.store.documents import Document, decode
from fulda.store.redis import RedisStore
from fulda.store.transaction import Transaction, transact

CLUB = Workspace(platform="chat", id="club")
ROWS = [Buttons(actions=[Action(label="Map", command="map")])]
CHART = BarsSpec(title="Luck", groups={})


def channel(name):
    return Channel(workspace=CLUB, id=name)


class Rig:
    """A worker, with its platform, its jobs and its clock in the test's hands."""

    def __init__(self, store, **options):
        self.store, self.now = store, 1000.0
        self.tried, self.sent, self.ran = [], [], []
        self.faults, self.gates = {}, {}
        self.refuses = lambda drawn: False
        self.refusal = Undeliverable("Missing permission")
        self.worker = Worker(store, {"chat": self}, self.draw, self.job, self.clock, **options)

    def clock(self):
        return self.now

    async def _meet(self, name, nonce):
        self.tried.append((name, nonce))
        if name in self.gates:
            await self.gates[name].wait()
        if name in self.faults:
            raise self.faults[name]

    async def draw(self, message):
        if message.pictures and "draw" in self.faults:
            raise self.faults["draw"]
        return Drawn(message, [Picture("a.png", "alt", b"png") for _ in message.pictures])

    async def job(self, lease):
        await self._meet(lease.key, lease.id)
        self.ran.append(lease.key)

    async def post(self, channel, drawn, nonce):
        await self._meet(channel.id, nonce)
        if self.refuses(drawn):
            raise self.refusal
        self.sent.append((channel.id, drawn))

    async def whisper(self, workspace, person, drawn, nonce):
        await self.post(channel("@" + person), drawn, nonce)

    def do(self, work):
        return transact(self.store, self.clock, work)

    def send(self, name, text, **parts):
        self.do(lambda tx: outbox.send(tx, channel(name), Message(text=text, **parts)))

    def nudge(self, fallback=True):
        instead = (channel("a"), Message(text="public")) if fallback else None
        self.do(lambda tx: outbox.whisper(tx, CLUB, "ann", Message(text="private"), instead))

    def schedule(self, key, delay=0):
        self.do(lambda tx: tx.schedule(key, tx.now + delay, Document()))

    def texts(self, name):
        return [drawn.message.text for to, drawn in self.sent if to == name]

    def set_aside(self, name):
        return self.do(lambda tx: tx.peek(outbox.SetAside, f"set-aside:chat:club:{name}")).posts

    async def after(self, seconds):
        self.now += seconds
        await self.worker.drain()

    @asynccontextmanager
    async def running(self, grace=30):
        stop = asyncio.Event()
        task = asyncio.create_task(self.worker.run(stop, grace))
        try:
            yield
        finally:
            stop.set()
            await task


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.fixture
def rig(store):
    return Rig(store)


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(worker_module, "POLL_SECONDS", 0.01)


async def test_two_workers_send_each_post_once_and_in_order(connect):
    one, two = Rig(connect()), Rig(connect())
    two.sent = one.sent
    for n in range(15):
        for name in "abc":
            one.send(name, str(n))
    await asyncio.gather(one.worker.drain(), two.worker.drain())
    assert [one.texts(name) for name in "abc"] == [[str(n) for n in range(15)]] * 3
    assert not await one.worker.tick()


async def test_a_busy_channel_backs_off_and_keeps_its_order_and_nonce(rig):
    rig.faults["a"] = TryLater("429", 50)
    rig.send("a", "1")
    rig.send("a", "2")
    assert await rig.worker.tick()
    await rig.after(49)
    assert len(rig.tried) == 1
    rig.faults.clear()
    await rig.after(1)
    assert rig.texts("a") == ["1", "2"]
    first, again, second = (nonce for _, nonce in rig.tried)
    assert first == again != second
    assert len(first) <= 25


async def test_a_long_outage_sets_nothing_aside(rig):
    rig.faults["a"] = TryLater("503")
    rig.send("a", "1")
    for _ in range(30):
        await rig.after(300)
    rig.faults.clear()
    await rig.after(300)
    assert rig.texts("a") == ["1"]


async def test_slow_work_holds_up_nothing_else(rig):
    rig.gates["slow"] = rig.gates["chat:slow"] = gate = asyncio.Event()
    rig.send("slow", "1")
    rig.schedule("chat:slow")
    async with rig.running():
        await until(lambda: len(rig.tried) == 2)
        rig.send("a", "1")
        rig.send("a", "2")
        rig.schedule("chat:quick")
        await until(lambda: rig.ran and len(rig.sent) == 2)
        assert (rig.texts("a"), rig.ran) == (["1", "2"], ["chat:quick"])
        gate.set()
    assert (rig.texts("slow"), rig.ran[1:]) == (["1"], ["chat:slow"])


async def test_no_more_is_taken_than_there_are_slots(store):
    rig = Rig(store, slots=2)
    for name in "abcde":
        rig.send(name, "1")
    await rig.worker.tick()
    assert len(rig.sent) == 2


@pytest.mark.parametrize(
    ("refuses", "rows"),
    [(lambda drawn: drawn.pictures, ROWS), (lambda drawn: drawn.message.rows, [])],
)
async def test_a_refused_post_goes_with_less(rig, refuses, rows):
    rig.refuses = refuses
    rig.send("a", "Report", pictures=[CHART], rows=ROWS, ping=["ann"])
    await rig.worker.drain()
    plain = Message(text="Report" + delivery.LEFT_OUT, rows=rows, ping=["ann"])
    assert rig.sent == [("a", Drawn(plain))]


async def test_a_picture_that_fails_to_draw_leaves_the_text(rig, caplog):
    rig.faults["draw"] = ValueError("no such hex")
    rig.send("a", "Report", pictures=[CHART])
    await rig.worker.drain()
    assert rig.texts("a") == ["Report" + delivery.LEFT_OUT]
    assert "no such hex" in caplog.text


async def test_a_post_refused_for_good_is_set_aside_and_the_next_goes(rig, caplog):
    rig.refuses = lambda drawn: drawn.message.text == "bad"
    rig.send("a", "bad")
    rig.do(lambda tx: tx.post(channel("a").key, Document()))
    rig.send("a", "good")
    await rig.worker.drain()
    assert rig.texts("a") == ["good"]
    refused, unreadable = rig.set_aside("a")
    assert decode(outbox.Outgoing, refused.data).item.message.text == "bad"
    assert refused.reason == "Missing permission"
    assert "does not fit" in unreadable.reason
    assert "Missing permission" in caplog.text


async def test_a_bug_in_an_adapter_does_not_block_a_channel_for_ever(rig):
    rig.faults["a"] = KeyError("bug")
    rig.send("a", "1")
    for _ in range(delivery.PATIENCE):
        assert list(rig.store.posts())
        await rig.after(300)
    assert not list(rig.store.posts())
    assert "bug" in rig.set_aside("a")[0].reason


async def test_a_post_that_falters_is_tried_again_whole_even_after_an_outage(rig):
    rig.send("a", "Report", pictures=[CHART])
    for fault in [TryLater("503")] * 9 + [Faltered("internal_error")] * (delivery.PATIENCE - 1):
        rig.faults["a"] = fault
        await rig.after(300)
    rig.faults.clear()
    await rig.after(300)
    assert rig.texts("a") == ["Report"]


async def test_a_post_that_always_falters_goes_plainer_and_then_is_set_aside(rig):
    rig.refusal = Faltered("Slack is having trouble.")
    rig.refuses = lambda drawn: drawn.pictures or "bad" in drawn.message.text
    rig.send("a", "Report", pictures=[CHART])
    rig.send("a", "bad", rows=ROWS)
    rig.send("a", "good")
    for _ in range(3 * delivery.PATIENCE):
        await rig.after(300)
    assert rig.texts("a") == ["Report" + delivery.LEFT_OUT, "good"]
    assert ["having trouble" in post.reason for post in rig.set_aside("a")] == [True]


async def test_a_direct_message_that_falters_does_not_close_the_door(rig):
    rig.faults["@ann"] = Faltered("internal_error")
    rig.nudge()
    for _ in range(delivery.PATIENCE):
        await rig.after(300)
    rig.faults.clear()
    rig.nudge()
    await rig.after(1)
    assert (rig.texts("a"), rig.texts("@ann")) == (["public"], ["private"])


async def test_a_post_in_a_newer_format_waits_for_a_newer_worker(rig):
    post = Post(channel("a").key, b"FZ\x00\x63")
    rig.store.commit(Commit(posts=[post]), 0)
    for _ in range(delivery.PATIENCE + 1):
        await rig.after(300)
    assert list(rig.store.posts()) == [post]


async def test_closed_direct_messages_fall_back_and_are_left_alone_for_a_day(rig):
    rig.faults["@ann"] = Undeliverable("Closed")
    for wait in (0, outbox.CLOSED_SECONDS - 1):
        rig.nudge()
        await rig.after(wait)
    assert [name for name, _ in rig.tried] == ["@ann", "a", "a"]
    rig.faults.clear()
    rig.nudge()
    await rig.after(1)
    assert (rig.texts("a"), rig.texts("@ann")) == (["public"] * 2, ["private"])


async def test_a_whisper_with_no_fallback_is_never_made_public(rig):
    rig.faults["@ann"] = Undeliverable("Closed")
    rig.nudge(fallback=False)
    await rig.worker.drain()
    assert (rig.sent, len(rig.set_aside("@ann"))) == ([], 1)
    rig.do(lambda tx: outbox.forget(tx, CLUB, "ann"))
    assert list(rig.store.keys()) == []


async def test_a_job_runs_when_due_and_a_failure_is_retried_ever_later(rig):
    rig.faults["chat:j"] = RuntimeError("bug")
    rig.schedule("chat:j", 10)
    tries = []
    for second in range(1, 26):
        if second == 20:
            rig.faults.clear()
        rig.now += 1
        if await rig.worker.tick():
            tries.append(second)
    assert tries == [10, 12, 16, 24]
    assert (rig.ran, list(rig.store.jobs())) == (["chat:j"], [])


async def test_a_lease_is_renewed_while_its_work_goes_on(store):
    renewed, delay = [], store.delay_job
    store.delay_job = lambda lease, time: (delay(lease, time), renewed.append(time))
    rig = Rig(store, lease_seconds=0.03)
    rig.gates["chat:j"] = gate = asyncio.Event()
    rig.schedule("chat:j")
    tick = asyncio.create_task(rig.worker.tick())
    await until(lambda: rig.tried)
    rig.now += 100
    await until(lambda: renewed and renewed[-1] > rig.now)
    assert store.lease_jobs(["chat"], rig.now, 30, 9) == []
    gate.set()
    await tick
    assert list(store.jobs()) == []


async def test_a_worker_does_not_double_its_own_lapsed_lease(rig):
    rig.gates["a"] = gate = asyncio.Event()
    rig.send("a", "1")
    tick = asyncio.create_task(rig.worker.tick())
    await until(lambda: rig.tried)
    rig.now += 100
    assert not await rig.worker.tick()
    gate.set()
    await tick
    assert (rig.texts("a"), list(rig.store.posts())) == (["1"], [])


async def test_stopping_sends_what_it_can_and_hands_back_the_rest(rig):
    rig.gates["chat:stuck"] = asyncio.Event()
    rig.schedule("chat:stuck")
    async with rig.running(grace=0):
        await until(lambda: rig.tried)
    assert len(rig.store.lease_jobs(["chat"], rig.now, 30, 9)) == 1
    async with rig.running():
        for n in "123":
            rig.send("a", n)
    assert rig.texts("a") == list("123")


async def test_a_wake_from_another_thread_does_not_wait_for_the_poll(rig, monkeypatch):
    monkeypatch.setattr(worker_module, "POLL_SECONDS", 3600)
    async with rig.running():
        for count in (1, 2):
            await asyncio.sleep(0.05)
            rig.send("a", "x")
            await asyncio.to_thread(rig.worker.wake)
            await until(lambda count=count: len(rig.sent) == count)
        assert rig.texts("a") == ["x", "x"]


async def test_a_post_in_hand_when_redis_dies_is_not_sent_twice(redis_server):
    with closing(RedisStore(redis_server.url)) as store:
        rig = Rig(store)
        rig.gates["a"] = gate = asyncio.Event()
        rig.send("a", "1")
        rig.send("a", "2")
        async with rig.running():
            await until(lambda: rig.tried)
            redis_server.kill()
            gate.set()
            await until(lambda: not rig.worker.store_up)
            redis_server.start()
            await until(lambda: len(rig.sent) == 2 and rig.worker.store_up)
        assert (rig.texts("a"), list(store.posts())) == (["1", "2"], [])


async def test_a_disconnected_platform_gets_no_work_and_counts_as_down(store):
    up = {"chat": True}
    rig = Rig(store, connected=up.get)
    async with rig.running():
        await until(lambda: store.get("uptime:chat"))
    up["chat"] = False
    rig.now += 500
    rig.send("a", "1")
    async with rig.running():
        await asyncio.sleep(0.05)
        assert rig.tried == []
        up["chat"] = True
        await until(lambda: rig.sent)
        # The post may have been taken between two heartbeats.
        await until(lambda: decode(uptime.Uptime, store.get("uptime:chat").data).gaps)
    rig.now += 10
    assert uptime.downtime(Transaction(store, rig.now), "chat", 0) == 500


async def test_time_between_ticks_is_not_downtime(rig):
    await rig.after(0)
    await rig.after(9999)
    assert uptime.downtime(Transaction(rig.store, rig.now), "chat", 0) == 0


@pytest.mark.parametrize(
    ("since", "now", "down"),
    [(0, 1030, 940), (500, 1030, 500), (1000, 1100, 0), (0, 2030, 1940), (2000, 2030, 30)],
)
def test_downtime_counts_closed_and_open_gaps(store, since, now, down):
    for moment in (0, 30, 60, 1000, 1030, 1029):
        tx = Transaction(store, moment)
        uptime.beat(tx, "chat")
        tx.commit()
    assert uptime.downtime(Transaction(store, now), "chat", since) == down
    assert uptime.downtime(Transaction(store, now), "other", since) == 0


async def test_a_job_on_a_game_that_a_dead_process_holds_waits_and_is_no_fault(rig, caplog):
    rig.faults["chat:job"] = Conflict("game:1")
    rig.schedule("chat:job")
    await rig.after(0)
    assert [(each.levelname, each.exc_info) for each in caplog.records] == [("WARNING", None)]
    rig.faults.clear()
    await rig.after(2)
    assert rig.ran == ["chat:job"]
