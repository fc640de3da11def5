"""The store in one file, which several processes may share."""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .base import (
    COMMAND_ID_SECONDS,
    RESERVED_SECONDS,
    Commit,
    Conflict,
    Inventory,
    Job,
    Lease,
    Post,
    Repeated,
    Stored,
    Unavailable,
    platform_of,
)

_BUSY_SECONDS = 10
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS documents (
    revision INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS commands (
    id TEXT PRIMARY KEY, receipt TEXT NOT NULL, expires REAL NOT NULL);
CREATE INDEX IF NOT EXISTS commands_by_expiry ON commands (expires);
CREATE TABLE IF NOT EXISTS counters (
    key TEXT PRIMARY KEY, value INTEGER NOT NULL, expires REAL NOT NULL);
CREATE INDEX IF NOT EXISTS counters_by_expiry ON counters (expires);
CREATE TABLE IF NOT EXISTS jobs (
    key TEXT PRIMARY KEY, platform TEXT NOT NULL, ready REAL NOT NULL, token TEXT,
    attempts INTEGER NOT NULL DEFAULT 0, id TEXT NOT NULL, due REAL NOT NULL, data BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS jobs_by_time ON jobs (platform, ready);
CREATE TABLE IF NOT EXISTS queues (
    key TEXT PRIMARY KEY, platform TEXT NOT NULL, ready REAL NOT NULL, token TEXT,
    attempts INTEGER NOT NULL DEFAULT 0);
CREATE INDEX IF NOT EXISTS queues_by_time ON queues (platform, ready);
CREATE TABLE IF NOT EXISTS posts (
    position INTEGER PRIMARY KEY, queue TEXT NOT NULL, id TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS posts_by_queue ON posts (queue, position);
CREATE TABLE IF NOT EXISTS reservations (
    key TEXT PRIMARY KEY, holder TEXT NOT NULL, expires REAL NOT NULL);
CREATE TABLE IF NOT EXISTS epoch (one INTEGER PRIMARY KEY, name TEXT NOT NULL);
"""
_PAYLOAD = {
    "jobs": "SELECT id, data FROM jobs WHERE key = ?",
    "queues": "SELECT id, data FROM posts WHERE queue = ? ORDER BY position LIMIT 1",
}


class SqliteStore:
    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        self._lock = threading.RLock()
        self._trusted = False
        """Whether this process has begun an epoch, and seen the file only go forward since."""
        self._newest = 0
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._path.exists():
                self._path.touch(mode=0o600)  # It holds dice secrets.
            self._db = sqlite3.connect(
                self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._create_tables()
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"Cannot open {self._path}: {error}") from error

    def _create_tables(self) -> None:
        # Switching to WAL ignores the busy timeout when two processes start together.
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._db.executescript(_SCHEMA)
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                yield self._db
            except sqlite3.Error as error:
                raise Unavailable(f"{self._path}: {error}") from error

    @contextmanager
    def _transaction(self, mode: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        with self._connection() as db, db:
            db.execute(f"BEGIN {mode}")
            yield db

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._connection() as db:
            return db.execute(query, values).fetchall()

    def get(self, key: str) -> Stored | None:
        rows = self._rows("SELECT revision, data FROM documents WHERE key = ?", key)
        return Stored(*rows[0]) if rows else None

    def revisions(self, keys: Sequence[str]) -> list[int]:
        query = f"SELECT key, revision FROM documents WHERE key IN ({','.join('?' * len(keys))})"
        found = dict(self._rows(query, *keys))
        return [found.get(key, 0) for key in keys]

    def seen(self, command: str, now: float) -> bool:
        return bool(self._rows("SELECT 1 FROM commands WHERE id = ? AND expires > ?", command, now))

    def epoch(self) -> str:
        """Any file may be an old copy, so each process that asks begins a new epoch."""
        with self._lock:
            self._watch()
            if not self._trusted:
                self._rows("REPLACE INTO epoch VALUES (1, ?)", secrets.token_hex(10))
                self._trusted = True
            return str(self._rows("SELECT name FROM epoch")[0][0])

    def _watch(self) -> None:
        """Notice a copy that is restored over the open file."""
        [(newest,)] = self._rows("SELECT coalesce(max(seq), 0) FROM sqlite_sequence")
        self._trusted &= newest >= self._newest
        self._newest = newest

    def _expect(self, key: str, revision: int) -> None:
        rows = self._rows("SELECT revision FROM documents WHERE key = ?", key)
        if (rows[0][0] if rows else 0) != revision:
            raise Conflict(key)

    def _take(self, key: str, holder: str, now: float) -> None:
        query = "SELECT 1 FROM reservations WHERE key = ? AND holder != ? AND expires > ?"
        if self._rows(query, key, holder, now):
            raise Conflict(key)
        self._rows("DELETE FROM reservations WHERE key = ?", key)

    def reserve(self, key: str, revision: int, holder: str, now: float) -> None:
        with self._transaction() as db:
            self._expect(key, revision)
            self._take(key, holder, now)
            db.execute(
                "INSERT INTO reservations VALUES (?, ?, ?)", (key, holder, now + RESERVED_SECONDS)
            )

    def release(self, key: str, holder: str) -> None:
        self._rows("DELETE FROM reservations WHERE key = ? AND holder = ?", key, holder)

    def commit(self, commit: Commit, now: float) -> None:
        with self._transaction() as db:
            self._watch()
            if commit.command is not None:
                db.execute("DELETE FROM commands WHERE expires <= ?", (now,))
                if rows := self._rows("SELECT receipt FROM commands WHERE id = ?", commit.command):
                    if commit.receipt and rows[0][0] == commit.receipt:
                        return
                    raise Repeated(commit.command)
                db.execute(
                    "INSERT INTO commands VALUES (?, ?, ?)",
                    (commit.command, commit.receipt, now + COMMAND_ID_SECONDS),
                )
            if commit.epoch and not (self._trusted and commit.epoch == self.epoch()):
                raise Conflict("epoch")
            for key, revision in commit.expect.items():
                self._expect(key, revision)
            for key, data in commit.documents.items():
                self._take(key, commit.holder, now)
                db.execute("DELETE FROM documents WHERE key = ?", (key,))
                if data is not None:
                    db.execute("INSERT INTO documents (key, data) VALUES (?, ?)", (key, data))
            for key, job in commit.jobs.items():
                platform = platform_of(key)
                db.execute("DELETE FROM jobs WHERE key = ?", (key,))
                if job is not None:
                    db.execute(
                        "INSERT INTO jobs (key, platform, ready, id, due, data)"
                        " VALUES (?, ?, ?, ?, ?, ?)",
                        (key, platform, job.due, secrets.token_hex(10), job.due, job.data),
                    )
            for post in commit.posts:
                db.execute(
                    "INSERT INTO posts (queue, id, data) VALUES (?, ?, ?)",
                    (post.queue, secrets.token_hex(10), post.data),
                )
                db.execute(
                    "INSERT OR IGNORE INTO queues (key, platform, ready) VALUES (?, ?, 0)",
                    (post.queue, platform_of(post.queue)),
                )
            self._watch()

    def _lease(
        self, table: str, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        names = json.dumps(sorted({each.partition(":")[0] for each in platforms}))
        served = json.dumps(platforms)
        query = (
            f"SELECT key, attempts FROM {table}"
            " WHERE platform IN (SELECT value FROM json_each(?)) AND ready <= ? AND EXISTS ("
            f"  SELECT 1 FROM json_each(?) WHERE instr({table}.key, value || ':') = 1"
            " ) ORDER BY ready LIMIT ?"
        )
        # An idle poll takes no write lock.
        if limit < 1 or not self._rows(query, names, now, served, 1):
            return []
        leases = []
        with self._transaction() as db:
            for key, attempts in self._rows(query, names, now, served, limit):
                token = secrets.token_hex(10)
                db.execute(
                    f"UPDATE {table} SET ready = ?, token = ?, attempts = ? WHERE key = ?",
                    (now + seconds, token, attempts + 1, key),
                )
                [(identity, data)] = self._rows(_PAYLOAD[table], key)
                leases.append(Lease(key, identity, token, data, attempts + 1))
        return leases

    def _delay(self, table: str, lease: Lease, until: float) -> None:
        query = f"UPDATE {table} SET ready = ? WHERE key = ? AND token = ?"
        self._rows(query, until, lease.key, lease.token)

    def lease_jobs(
        self, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        return self._lease("jobs", platforms, now, seconds, limit)

    def finish_job(self, lease: Lease) -> None:
        self._rows("DELETE FROM jobs WHERE key = ? AND token = ?", lease.key, lease.token)

    def delay_job(self, lease: Lease, until: float) -> None:
        self._delay("jobs", lease, until)

    def lease_posts(
        self, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        return self._lease("queues", platforms, now, seconds, limit)

    def has_posts(self, queue: str) -> bool:
        return bool(self._rows("SELECT 1 FROM queues WHERE key = ?", queue))

    def finish_post(self, lease: Lease) -> None:
        with self._transaction() as db:
            released = db.execute(
                "UPDATE queues SET ready = 0, token = NULL, attempts = 0"
                " WHERE key = ? AND token = ?",
                (lease.key, lease.token),
            )
            if released.rowcount:
                db.execute("DELETE FROM posts WHERE queue = ? AND id = ?", (lease.key, lease.id))
                if not self._rows("SELECT 1 FROM posts WHERE queue = ? LIMIT 1", lease.key):
                    db.execute("DELETE FROM queues WHERE key = ?", (lease.key,))

    def delay_post(self, lease: Lease, until: float) -> None:
        self._delay("queues", lease, until)

    def count(self, key: str, now: float, window: float) -> int:
        with self._transaction() as db:
            db.execute("DELETE FROM counters WHERE expires <= ?", (now,))
            db.execute(
                "INSERT INTO counters VALUES (?, 1, ?)"
                " ON CONFLICT (key) DO UPDATE SET value = value + 1",
                (key, now + window),
            )
            return int(self._rows("SELECT value FROM counters WHERE key = ?", key)[0][0])

    def keys(self, prefix: str = "") -> Iterator[str]:
        query = "SELECT key FROM documents WHERE substr(key, 1, ?) = ? ORDER BY key"
        return (key for (key,) in self._rows(query, len(prefix), prefix))

    def jobs(self) -> Iterator[tuple[str, Job]]:
        rows = self._rows("SELECT key, due, data FROM jobs ORDER BY key")
        return ((key, Job(due, data)) for key, due, data in rows)

    def posts(self) -> Iterator[Post]:
        return (Post(*row) for row in self._rows("SELECT queue, data FROM posts ORDER BY position"))

    def inventory(self) -> Inventory:
        with self._transaction("DEFERRED"):
            revisions = dict(self._rows("SELECT key, revision FROM documents"))
            return Inventory(revisions, dict(self.jobs()), list(self.posts()))

    def problems(self) -> list[str]:
        [(verdict,)] = self._rows("PRAGMA quick_check(1)")
        if verdict == "ok":
            return []
        return [f"{self._path} is damaged. Restore a backup into a new folder."]

    def risks(self) -> list[str]:
        return []

    def close(self) -> None:
        with self._lock:
            self._db.close()
