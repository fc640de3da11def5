import zipfile
from contextlib import closing

import pytest

from fulda.store.backup import BackupError, backup, restore
from fulda.store.base import Commit, Job, Post
from fulda.store.documents import Document, decode, encode
from fulda.store.sqlite import SqliteStore


class Game(Document):
    secret: str


GAMES = Commit(
    documents={"game:Köln/..": encode(Game(secret="old")), "log": bytes(range(256))},
    jobs={"chat:deadline": Job(1_800_000_000.125, b"job")},
    posts=[Post(f"chat:{n % 2}", bytes([n])) for n in range(12)],
)
NOTHING = ({}, {}, [])


def contents(store):
    documents = {key: store.get(key).data for key in store.keys("")}
    return documents, dict(store.jobs()), list(store.posts())


@pytest.fixture
def other(tmp_path):
    with closing(SqliteStore(tmp_path / "other")) as store:
        yield store


@pytest.fixture
def saved(tmp_path):
    with closing(SqliteStore(tmp_path / "source")) as source:
        source.commit(GAMES, 0)
        backup(source, tmp_path / "games.zip")
    return tmp_path / "games.zip"


def test_everything_moves_from_sqlite_and_back(store, other, saved):
    assert restore(store, saved, 0) == (2, 1, 12)
    store.lease_jobs(["chat"], 2e9, 60, 9)
    store.lease_posts(["chat"], 2e9, 60, 9)
    assert backup(store, saved) == (2, 1, 12)
    restore(other, saved, 0)
    assert contents(other) == (GAMES.documents, GAMES.jobs, GAMES.posts)
    assert saved.stat().st_mode & 0o077 == 0


def test_a_backup_during_play_shows_one_instant(store, other, tmp_path):
    def play(turn):
        documents = {"a": turn, "b": turn}
        store.commit(Commit(documents=documents, jobs={"chat:j": Job(0, turn)}), 0)

    get, turns = store.get, [b"2", b"3", b"4"]

    def get_then_play(key):
        stored = get(key)
        if turns:
            play(turns.pop(0))
        return stored

    play(b"1")
    store.get = get_then_play
    backup(store, tmp_path / "live.zip")
    restore(other, tmp_path / "live.zip", 0)
    assert contents(other) == ({"a": b"4", "b": b"4"}, {"chat:j": Job(0, b"4")}, [])


def test_the_hook_sees_every_key_and_its_changes_are_restored(store, saved):
    seen = []

    def remix(key, tx):
        seen.append(key)
        if key.startswith("game:"):
            tx.save(key, Game(secret=tx.load(Game, key).secret + "+new"))
            tx.post("chat:0", Game(secret="announced"))

    restore(store, saved, 0, remix)
    documents, jobs, posts = contents(store)
    assert sorted(seen) == sorted(GAMES.documents)
    assert decode(Game, documents["game:Köln/.."]).secret == "old+new"
    assert (jobs, posts[:-1]) == (GAMES.jobs, GAMES.posts)
    assert decode(Game, posts[-1].data).secret == "announced"


def test_a_hook_that_fails_restores_nothing(store, saved):
    with pytest.raises(ZeroDivisionError):
        restore(store, saved, 0, lambda key, tx: 1 / 0)
    assert contents(store) == NOTHING


@pytest.mark.parametrize(
    "present",
    [Commit(documents={"x": b""}), Commit(jobs=GAMES.jobs), Commit(posts=GAMES.posts)],
)
def test_a_store_in_use_is_refused(store, saved, present):
    store.commit(present, 0)
    before = contents(store)
    with pytest.raises(BackupError, match="not empty"):
        restore(store, saved, 0, disposable=["uptime:"])
    assert contents(store) == before


def test_a_heartbeat_alone_does_not_make_a_store_in_use(store, saved):
    store.commit(Commit(documents={"uptime:chat": b""}), 0)
    assert restore(store, saved, 0, disposable=["uptime:"]) == (2, 1, 12)


def test_a_file_with_any_byte_changed_is_refused_or_restores_the_same(saved, other):
    whole, written = saved.read_bytes(), []
    other.commit = lambda commit, now: written.append((commit.documents, commit.jobs, commit.posts))
    refused = 0
    for at in range(len(whole)):
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 0x5D]) + whole[at + 1 :])
        try:
            restore(other, saved, 0)
        except BackupError:
            refused += 1
    assert refused > 256
    assert written == [(GAMES.documents, GAMES.jobs, GAMES.posts)] * (len(whole) - refused)


def test_each_wrong_file_gets_its_own_cause(store, saved, tmp_path):
    (tmp_path / "cut").write_bytes(saved.read_bytes()[:-30])
    with zipfile.ZipFile(tmp_path / "newer", "w") as archive:
        archive.writestr("manifest.json", '{"fulda_backup": 2}')
    for name, cause in [("cut", "damaged"), ("newer", "newer Fulda"), ("gone", "No such file")]:
        with pytest.raises(BackupError, match=cause):
            restore(store, tmp_path / name, 0)
    assert contents(store) == NOTHING


def test_a_backup_does_not_replace_some_other_file(other, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(BackupError, match="not a backup"):
        backup(other, notes)
    assert notes.read_text() == "mine"
