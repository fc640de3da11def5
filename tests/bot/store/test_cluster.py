"""The store on the real nodes of a Redis Cluster."""

import time
from contextlib import ExitStack, closing

import pytest
from redis.crc import key_slot

from benchmarks.server import RedisServer, find_binary
from fulda.store.base import Commit, Job, Post, Unavailable, Unsafe
from fulda.store.redis import RedisStore
from fulda.store.transaction import commit_surely
from tests.whole.process import PATIENCE, free_port

SLOT = key_slot(b"{fulda}")


class Node(RedisServer):
    def __init__(self):
        self.port, self.bus = free_port(), free_port()
        super().__init__(
            *("--port", str(self.port), "--cluster-port", str(self.bus), "--bind", "127.0.0.1"),
            *("--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1"),
            least=(7, 2),
        )
        self.url, self.id = f"redis://127.0.0.1:{self.port}", self.cluster("MYID")

    def cluster(self, *words):
        return self.client.execute_command("CLUSTER", *words)

    def view(self):
        """Each node's id, config epoch and slots."""
        rows = map(bytes.split, self.cluster("NODES").splitlines())
        return sorted((row[0], row[6], row[8:]) for row in rows)


def agree(first, second):
    """Nodes learn of each other by gossip, and a move made before then can be undone."""
    deadline = time.monotonic() + PATIENCE
    while first.view() != second.view() or not all(
        b"cluster_state:ok" in node.cluster("INFO") for node in (first, second)
    ):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def nodes():
    if not find_binary((7, 2)):
        pytest.skip("redis-server is missing or too old; run tests/fetch-servers.sh")
    with closing(Node()) as first, closing(Node()) as second:
        first.cluster("SET-CONFIG-EPOCH", 1)
        second.cluster("SET-CONFIG-EPOCH", 2)
        first.cluster("ADDSLOTSRANGE", 0, 0, 2, 16383)
        second.cluster("ADDSLOTS", 1)
        first.cluster("MEET", "127.0.0.1", second.port, second.bus)
        agree(first, second)
        yield [first, second]


class Cluster:
    """`nodes` begins with the one that holds the slot."""

    def __init__(self, nodes, stack):
        self.nodes, self._stack = nodes, stack

    def open(self, node):
        return self._stack.enter_context(closing(RedisStore(self.nodes[node].url)))

    def begin_move(self):
        old, new = self.nodes
        new.cluster("SETSLOT", SLOT, "IMPORTING", old.id)
        old.cluster("SETSLOT", SLOT, "MIGRATING", new.id)

    def carry(self, *keys):
        old, new = self.nodes
        if keys := keys or old.cluster("GETKEYSINSLOT", SLOT, 999):
            old.client.migrate("127.0.0.1", new.port, list(keys), 0, PATIENCE * 1000)

    def end_move(self):
        self.carry()
        self.nodes.reverse()
        for node in self.nodes:
            node.cluster("SETSLOT", SLOT, "NODE", self.nodes[0].id)
        agree(*self.nodes)

    def move(self):
        self.begin_move()
        self.end_move()


@pytest.fixture
def cluster(nodes):
    for node in nodes:
        node.client.flushall()
        node.client.script_flush()
        node.client.config_set("appendfsync", "always", "maxmemory-policy", "noeviction")
    with ExitStack() as stack:
        yield Cluster(nodes, stack)


def order(store, name):
    commit = Commit(
        documents={name: b"kept"},
        jobs={f"chat:{name}": Job(0, b"job")},
        posts=[Post("chat:hall", name.encode())],
        command=name,
        receipt=name,
    )
    commit_surely(store, commit, 0)


def posted(store):
    return [post.data for post in store.posts()]


@pytest.mark.parametrize("node", [0, 1])
def test_any_node_leads_to_the_games_before_and_after_their_slot_moves(cluster, node):
    store = cluster.open(node)
    order(store, "a")
    epoch = store.epoch()
    assert epoch == cluster.nodes[0].client.info()["master_replid"]
    cluster.move()
    assert store.epoch() != epoch
    order(store, "b")
    assert list(store.keys()) == ["a", "b"]
    assert store.get("a").data == b"kept"
    assert store.seen("a", 0)
    assert all(store.revisions(["a", "b"]))
    assert posted(store) == [b"a", b"b"]
    cluster.move()
    (lease,) = store.lease_posts(["chat"], 0, 30, 5)
    store.finish_post(lease)
    assert posted(store) == [b"b"]
    assert len(store.lease_jobs(["chat"], 1, 30, 5)) == 2
    assert cluster.nodes[1].client.dbsize() == 0


def test_a_half_moved_slot_is_never_read_as_missing_games(cluster):
    order(store := cluster.open(0), "a")
    cluster.begin_move()
    cluster.carry("{fulda}:revisions")
    try:
        assert store.revisions(["a"]) != [0]  # Answered by the new node, after ASK.
        for read in (lambda: store.get("a"), store.inventory):
            with pytest.raises(Unavailable):
                read()
    finally:
        cluster.end_move()
    assert store.get("a").data == b"kept"


def test_a_commit_that_is_redirected_waits_for_the_new_node_s_disk(cluster, monkeypatch):
    order(store := cluster.open(0), "a")
    new, run = cluster.nodes[1], store._run
    new.client.config_set("appendfsync", "everysec")
    new.client.config_resetstat()

    def overtaken(*arguments):
        monkeypatch.undo()
        cluster.move()
        return run(*arguments)

    monkeypatch.setattr(store, "_run", overtaken)
    order(store, "b")
    assert new.client.info("commandstats")["cmdstat_waitaof"]["calls"]
    assert posted(store) == [b"a", b"b"]


def test_the_node_that_holds_the_games_is_the_one_vetted(cluster):
    cluster.nodes[1].client.config_set("maxmemory-policy", "allkeys-lru")
    order(store := cluster.open(1), "a")
    cluster.move()
    with pytest.raises(Unsafe, match="noeviction"):
        store.commit(Commit(documents={"b": b"lost"}), 0)
    assert store.get("b") is None
