"""What only one back end can get wrong."""

import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from fulda.bot.runtime.doctor import examine
from fulda.bot.runtime.settings import Settings
from fulda.store import open_store
from fulda.store.base import Commit, Job, Post, Repeated, Unavailable
from fulda.store.redis import RedisStore

ORDER = Commit("order", {}, {"game": b"g"}, {"chat:j": Job(9, b"j")}, [Post("chat:c", b"p")])


def test_redis_keeps_a_commit_through_a_kill(redis_server):
    with closing(RedisStore(redis_server.url)) as store:
        store.commit(ORDER, 0)
        before = store.inventory()
        redis_server.kill()
        with pytest.raises(Unavailable):
            store.get("game")
        redis_server.start()
        assert store.inventory() == before
        assert store.get("game").data == b"g"
        with pytest.raises(Repeated):
            store.commit(ORDER, 0)


def test_a_full_redis_takes_none_of_a_commit(start_redis):
    server = start_redis("--maxmemory", "1")
    with closing(RedisStore(server.url)) as store, pytest.raises(Unavailable, match="memory"):
        store.commit(ORDER, 0)
    assert server.client.dbsize() == 0


def test_every_redis_key_has_the_one_hash_tag_and_ids_expire(redis_server):
    with closing(RedisStore(redis_server.url)) as store:
        store.commit(ORDER, 0)
        store.lease_posts(["chat"], 9, 1, 1)
        store.count("ann", 0, 60)
    keys = redis_server.client.keys()
    assert {key[:8] for key in keys} == {b"{fulda}:"}
    expiring = {key for key in keys if redis_server.client.ttl(key) > 0}
    assert expiring == {b"{fulda}:command:order", b"{fulda}:counter:ann"}


def test_an_idle_poll_reads_only_the_indexes(redis_server):
    with closing(RedisStore(redis_server.url)) as store:
        store.commit(Commit(documents={"g": b""}, jobs={"chat:j": Job(99, b"")}), 0)
        store.lease_jobs(["chat"], 0, 1, 9)
        redis_server.client.config_resetstat()
        assert store.lease_jobs(["chat"], 0, 1, 9) == store.lease_posts(["chat"], 0, 1, 9) == []
    used = set(redis_server.client.info("commandstats")) - {"cmdstat_config|resetstat"}
    assert used == {"cmdstat_evalsha", "cmdstat_zrangebyscore"}


def test_a_self_signed_certificate_is_accepted_only_on_request(start_redis, tmp_path):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=redis"]
    request += ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--bind", "127.0.0.1", "--tls-port", str(port), "--tls-auth-clients", "no"]
    start_redis(*options, "--tls-cert-file", certificate, "--tls-key-file", key)
    url = f"rediss://127.0.0.1:{port}"
    with closing(RedisStore(url)) as store, pytest.raises(Unavailable, match="certificate"):
        store.get("game")
    with closing(RedisStore(url, verify_tls=False)) as store:
        assert store.get("game") is None
    trusting = f"{url}?ssl_ca_certs={certificate}"
    with closing(RedisStore(trusting)) as store:
        assert store.get("game") is None
    for verify, warned in ((True, False), (False, True)):
        settings = Settings(REDIS_URL=trusting, FULDA_REDIS_VERIFY_TLS=verify)
        assert ("pose as Redis" in "".join(next(examine(settings)).notes)) == warned


@pytest.mark.parametrize("url", ["127.0.0.1:6379", "redis://:hunter2/x@127.0.0.1"])
def test_a_malformed_url_is_explained_and_not_quoted(url, tmp_path):
    with pytest.raises(Unavailable, match="should look like") as caught:
        open_store(url, tmp_path)
    assert "hunter2" not in str(caught.value)


def test_sqlite_makes_its_folder_and_a_private_file(tmp_path):
    with closing(open_store(None, tmp_path / "a" / "b")) as store:
        store.commit(ORDER, time.time())
    [file] = (tmp_path / "a" / "b").iterdir()
    assert file.stat().st_mode & 0o077 == 0


def test_a_file_that_is_not_a_database_is_left_alone(tmp_path):
    (file := tmp_path / "fulda.sqlite3").write_text("my notes " * 50)
    with pytest.raises(Unavailable, match="not a database"):
        open_store(None, tmp_path)
    assert file.read_text() == "my notes " * 50


WRITER = """
import itertools, sys
from fulda.store import open_store
from fulda.store.base import Commit, Post

store = open_store(None, sys.argv[1])
for n in itertools.count(len(list(store.posts()))):
    store.commit(Commit(documents={"game": b"%d" % n}, posts=[Post("chat:c", b"%d" % n)]), 0)
    print(n, flush=True)
"""


def test_sqlite_keeps_whole_commits_through_kills(tmp_path):
    for commits in (1, 7, 20):
        command = [sys.executable, "-c", WRITER, tmp_path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
            lines = [writer.stdout.readline() for _ in range(commits)]
            writer.kill()
            confirmed = int([*lines, *writer.stdout][-1])
        with closing(open_store(None, tmp_path)) as store:
            last = int(store.get("game").data)
            assert last >= confirmed
            assert [int(post.data) for post in store.posts()] == list(range(last + 1))
