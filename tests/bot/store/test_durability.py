"""An order is confirmed only when it will survive. Each Redis here is real, and really killed."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from fulda.store import durability
from fulda.store.base import RESERVED_SECONDS, Commit, Conflict, Post, Unavailable, Unsafe
from fulda.store.redis import RedisStore
from fulda.store.transaction import commit_surely

ORDER = Commit("order", {}, {"game": b"g"}, {}, [Post("chat:c", b"p")], "receipt")
NO_FILE = ["--appendonly", "no"]
EACH_SECOND = ["--appendfsync", "everysec"]
EVICTS = ["--maxmemory-policy", "allkeys-lru"]
NO_CONFIG = ["--rename-command", "CONFIG", ""]
OPEN = ["--user", "default", "on", "nopass", "~*", "&*", "+@all"]
WAITAOF = (7, 2)


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda server, **more: stack.enter_context(closing(RedisStore(server.url, **more)))


@pytest.fixture
def host(start_redis):
    """A Redis that will not wait for a sync, whichever version is installed."""
    return lambda *options, denied=(): start_redis(
        *options, *OPEN, "-waitaof", *denied, least=WAITAOF
    )


@pytest.mark.parametrize(
    ("options", "accepted", "named"),
    [
        (NO_FILE, None, "appendonly yes and appendfsync always"),
        (EACH_SECOND, None, "Set appendfsync always"),
        (["--appendfsync", "no"], None, "Set appendfsync always"),
        (["--no-appendfsync-on-rewrite", "yes"], None, "Set no-appendfsync-on-rewrite no"),
        (NO_CONFIG, None, "FULDA_REDIS_ACCEPT_LOSS=recent-orders"),
        (NO_FILE + NO_CONFIG, "recent-orders", "FULDA_REDIS_ACCEPT_LOSS=whole-games"),
        (EVICTS + NO_CONFIG, "whole-games", "maxmemory-policy noeviction"),
        (NO_FILE, "whole-games", "does not apply"),
        (EACH_SECOND, "recent-orders", "does not apply"),
    ],
)
def test_a_redis_that_could_lose_an_order_takes_none(host, opened, options, accepted, named):
    store = opened(server := host(*options), accepted=accepted)
    [problem] = store.problems()
    assert named in problem
    with pytest.raises(Unsafe, match=named):
        commit_surely(store, ORDER, 0)
    assert server.client.dbsize() == 0


@pytest.mark.parametrize(
    ("options", "denied", "accepted"),
    [(EACH_SECOND, "-config|set", "recent-orders"), (NO_FILE, "-config", "whole-games")],
)
def test_a_loss_is_accepted_where_the_host_leaves_no_choice(
    host, opened, options, denied, accepted
):
    store = opened(host(*options, denied=[denied]), accepted=accepted)
    assert store.problems() == []
    assert "a crash can lose" in store.risks()[0]
    store.commit(ORDER, 0)
    assert store.get("game").data == b"g"


def test_a_redis_that_restarts_without_its_file_takes_no_more_orders(redis_server, opened):
    (store := opened(redis_server)).commit(Commit(documents={"first": b""}), 0)
    redis_server.kill()
    redis_server.start(*NO_FILE)
    with pytest.raises(Unsafe, match="appendonly yes"):
        store.commit(ORDER, 0)


def test_orders_wait_for_the_sync_and_survive_a_kill(start_redis, opened):
    server = start_redis(*EACH_SECOND, *NO_CONFIG, least=WAITAOF)
    store = opened(server, accepted="whole-games")
    assert store.problems() == []
    orders = [Commit(f"order {n}", documents={f"game {n}": b"g"}) for n in range(12)]
    with ThreadPoolExecutor(len(orders)) as threads:
        list(threads.map(lambda order: store.commit(order, 0), orders))
    server.restart()
    assert len(list(store.keys("game"))) == len(orders)


def test_an_order_that_is_not_synced_is_neither_confirmed_shown_nor_posted(
    start_redis, opened, monkeypatch
):
    server = start_redis(*EACH_SECOND, least=WAITAOF)
    store = opened(server)
    assert store.problems() == []
    server.client.config_set("appendfsync", "no")  # As a disk that has stalled.
    monkeypatch.setattr(durability, "SYNC_MILLISECONDS", 50)
    for confirm in (
        lambda: store.commit(ORDER, 0),
        lambda: store.commit(ORDER, 0),
        lambda: store.seen("order", 0),
        lambda: store.get("game"),
        lambda: store.lease_posts(["chat"], 0, 0, 1),
    ):
        with pytest.raises(Unavailable, match="not synced"):
            confirm()
    server.client.config_set("appendfsync", "always")
    monkeypatch.undo()
    store.commit(ORDER, 0)
    assert [lease.data for lease in store.lease_posts(["chat"], 1, 1, 9)] == [b"p"]


def test_an_order_that_is_lost_before_its_sync_is_sent_again(start_redis, opened, monkeypatch):
    server = start_redis(*EACH_SECOND, least=WAITAOF)
    store = opened(server)
    assert store.problems() == []

    def after_a_power_cut(*arguments):
        monkeypatch.undo()
        server.kill()
        next(server.folder.rglob("*.incr.aof")).write_bytes(b"")
        server.start("--appendfsync", "always")
        return durability.sync(*arguments)

    monkeypatch.setattr(durability, "sync", after_a_power_cut)
    commit_surely(store, ORDER, 0)
    assert store.get("game").data == b"g"


def test_the_upgrade_step_keeps_the_games_of_a_stock_redis(start_redis, opened):
    server = start_redis(*NO_FILE, *EACH_SECOND)
    server.client.set("game", "kept")
    server.client.config_set("appendonly", "yes")
    server.client.config_set("appendfsync", "always")
    while server.client.info("persistence")["aof_rewrite_in_progress"]:
        time.sleep(0.01)
    server.kill()
    server.start("--appendonly", "yes", "--appendfsync", "always")
    assert server.client.get("game") == b"kept"
    assert opened(server).problems() == []


def test_a_reserved_document_is_written_only_by_its_holder_until_it_lapses(store):
    def write(holder, now=0):
        store.commit(Commit(documents={"game": holder.encode()}, holder=holder), now)

    def reserve(holder):
        store.reserve("game", store.get("game").revision, holder, 0)

    write("")
    with pytest.raises(Conflict):
        store.reserve("game", 0, "late", 0)
    reserve("ann")
    store.release("game", "bob")
    for barred in (lambda: write("bob"), lambda: write(""), lambda: reserve("bob")):
        with pytest.raises(Conflict):
            barred()
    write("ann")
    reserve("bob")
    store.release("game", "bob")
    reserve("cat")
    write("dan", RESERVED_SECONDS)
    assert store.get("game").data == b"dan"


def test_a_commit_from_another_epoch_conflicts(store):
    with pytest.raises(Conflict):
        store.commit(Commit(documents={"game": b"old"}, epoch="earlier"), 0)
    store.commit(Commit(documents={"game": b"new"}, epoch=store.epoch()), 0)
    assert store.get("game").data == b"new"
