"""The store in Redis, which several workers may share."""

import math
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal

import redis

from . import durability, lua
from .base import (
    COMMAND_ID_SECONDS,
    RESERVED_SECONDS,
    Commit,
    Conflict,
    Inventory,
    Job,
    Lease,
    Loss,
    Post,
    Repeated,
    Stored,
    Unavailable,
    Unsafe,
    platform_of,
)
from .connections import Connections

_WAITING_CONNECTIONS = 5
"""How many connections may wait for a sync. The rest are left for reading."""
_ID_LENGTH = 20
_Kind = Literal["job", "post"]
_Argument = str | bytes | int | float


def _key(*parts: str) -> str:
    """The braces put every key in one slot of a cluster, as the scripts need."""
    return ":".join(("{fulda}", *parts))


def _entry_keys(kind: _Kind) -> list[str]:
    """The last holds each job's due time, or the order of the posts."""
    return [_key(kind, part) for part in ("payloads", "tokens", "attempts", "order")]


def _ready(kind: _Kind, platform: str) -> str:
    return _key(kind, "ready", platform)


def _payload(data: bytes) -> bytes:
    return secrets.token_hex(_ID_LENGTH // 2).encode() + data


@contextmanager
def _answering() -> Iterator[None]:
    try:
        yield
    except (redis.RedisError, redis.exceptions.RedisClusterException) as error:
        raise Unavailable(f"Redis: {error}") from error


class RedisStore:
    def __init__(self, url: str, *, verify_tls: bool = True, accepted: Loss | None = None) -> None:
        self._connections = Connections(url, _key("serial"), verify_tls=verify_tls)
        self._redis, self._node = self._connections.client, self._connections.node
        self._script = cache(lambda source: self._redis().register_script(source))
        self._accepted = accepted
        self._own_epoch = secrets.token_hex(10)
        self._vetted = ""
        """The epoch in which the server was last found safe."""
        self._waits = False
        self._waiting = threading.Semaphore(_WAITING_CONNECTIONS)
        self._synced_serial, self._synced_time = 0, -math.inf

    def _run(self, source: str, keys: Sequence[str], args: Sequence[_Argument]) -> Any:
        with _answering():
            return self._script(source)(keys, args)

    def epoch(self) -> str:
        """Redis takes a new replication id when it starts, and when a replica is promoted.

        Each primary of a cluster has its own, so a slot that moves begins an epoch too.
        """
        with _answering():
            return str(self._node().info("replication").get("master_replid", self._own_epoch))

    def _examine(self) -> durability.Verdict:
        with _answering():
            return durability.examine(self._node(), _key("serial"), self._accepted)

    def _vet(self) -> str:
        """The epoch, if the server is safe. One that has restarted may have other settings."""
        if (epoch := self.epoch()) != self._vetted:
            verdict = self._examine()
            if verdict.problems:
                raise Unsafe(" ".join(verdict.problems))
            self._vetted, self._waits, self._synced_serial = epoch, verdict.waits, 0
        return epoch

    def _sync(self, serial: float = math.inf) -> None:
        """Wait until the write with this serial number, or else every write, is on disk."""
        if not self._waits or serial <= self._synced_serial:
            return
        asked = time.monotonic()
        with self._waiting, _answering():
            if self._synced_time > asked:  # Somebody else's wait began later, and is over.
                return
            began = time.monotonic()
            if (synced := durability.sync(self._node(), _key("serial"))) is None:
                raise Unavailable("Redis has not synced its append-only file in time.")
            self._synced_serial, self._synced_time = synced, began

    def get(self, key: str) -> Stored | None:
        found = self._run(lua.GET, [_key("revisions"), _key("document", key)], [key])
        if found and found[1] is None:
            raise Unavailable(f"Redis has evicted {key}. Set noeviction and restore a backup.")
        if not found:
            return None
        self._sync(int(found[0]))  # To show an order is to confirm it.
        return Stored(int(found[0]), found[1])

    def revisions(self, keys: Sequence[str]) -> list[int]:
        with _answering():
            found = self._redis().hmget(_key("revisions"), list(keys)) if keys else []
        return [int(revision or 0) for revision in found]

    def seen(self, command: str, now: float) -> bool:
        with _answering():
            expires = self._redis().hget(_key("command", command), "expires")
        if seen := expires is not None and float(expires) > now:
            self._sync()
        return seen

    def reserve(self, key: str, revision: int, holder: str, now: float) -> None:
        args: list[_Argument] = [key, revision, holder, now, now + RESERVED_SECONDS]
        if not self._run(lua.RESERVE, [_key("revisions"), _key("holders")], args):
            raise Conflict(key)

    def release(self, key: str, holder: str) -> None:
        self._run(lua.RELEASE, [_key("holders")], [key, holder])

    def commit(self, commit: Commit, now: float) -> None:
        epoch = self._vet()
        keys = [_key("serial"), _key("revisions"), _key("command", commit.command or "")]
        keys += [*_entry_keys("job"), _key("post", "payloads"), _key("post", "order")]
        keys.append(_key("holders"))
        args: list[_Argument] = [int(commit.command is not None), commit.receipt, now]
        args += [now + COMMAND_ID_SECONDS, COMMAND_ID_SECONDS, commit.holder]
        args.append(int(commit.epoch not in ("", epoch)))
        args += [len(commit.documents), *commit.documents, len(commit.expect)]
        for expectation in commit.expect.items():
            args += expectation
        args.append(len(commit.documents))
        for key, data in commit.documents.items():
            keys.append(_key("document", key))
            args += [key, int(data is not None), data or b""]
        args.append(len(commit.jobs))
        for key, job in commit.jobs.items():
            if job and math.isnan(job.due):
                raise ValueError(f"Job {key} has no due time")
            keys.append(_ready("job", platform_of(key)))
            args += [key, job.due, _payload(job.data)] if job else [key, "", ""]
        args.append(len(commit.posts))
        for post in commit.posts:
            keys.append(_ready("post", platform_of(post.queue)))
            args += [post.queue, _payload(post.data)]
        outcome, *changed = self._run(lua.COMMIT, keys, args)
        if outcome == b"conflict":
            raise Conflict(changed[0].decode())
        self._sync()
        # A redirect may have led to a node that has not been vetted. The caller sends it again.
        if (self._waits or self._connections.clustered) and self.epoch() != epoch:
            raise Unavailable("Redis restarted or moved before it had synced.")
        if outcome == b"repeated":
            raise Repeated(commit.command)

    def _lease(
        self, kind: _Kind, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        if limit < 1:
            return []
        names = {each.partition(":")[0] for each in platforms}
        keys = _entry_keys(kind) + [_ready(kind, name) for name in names]
        token = secrets.token_hex(10)
        found = self._run(lua.LEASE, keys, [kind, now, now + seconds, limit, token, *platforms])
        if kind == "post" and found:  # A post confirms the order that made it.
            self._sync(max(int(entry.rpartition(b"\xff")[2]) for *_, entry in found))
        return [
            Lease(key.decode(), data[:_ID_LENGTH].decode(), token.decode(), data[_ID_LENGTH:], n)
            for key, data, token, n, _ in found
        ]

    def _finish(self, kind: _Kind, lease: Lease) -> None:
        keys = [*_entry_keys(kind), _ready(kind, platform_of(lease.key))]
        self._run(lua.FINISH, keys, [kind, lease.key, lease.token])

    def _delay(self, kind: _Kind, lease: Lease, until: float) -> None:
        keys = [_key(kind, "tokens"), _ready(kind, platform_of(lease.key))]
        self._run(lua.DELAY, keys, [lease.key, lease.token, until])

    def lease_jobs(
        self, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        return self._lease("job", platforms, now, seconds, limit)

    def finish_job(self, lease: Lease) -> None:
        self._finish("job", lease)

    def delay_job(self, lease: Lease, until: float) -> None:
        self._delay("job", lease, until)

    def lease_posts(
        self, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        return self._lease("post", platforms, now, seconds, limit)

    def has_posts(self, queue: str) -> bool:
        with _answering():
            return self._redis().zscore(_ready("post", platform_of(queue)), queue) is not None

    def finish_post(self, lease: Lease) -> None:
        self._finish("post", lease)

    def delay_post(self, lease: Lease, until: float) -> None:
        self._delay("post", lease, until)

    def count(self, key: str, now: float, window: float) -> int:
        args = [now, now + window, math.ceil(window) + 1]
        return int(self._run(lua.COUNT, [_key("counter", key)], args))

    def keys(self, prefix: str = "") -> Iterator[str]:
        with _answering():
            # A scan may give a key twice.
            names = {
                key.decode() for key, _ in self._redis().hscan_iter(_key("revisions"), count=999)
            }
        return iter(sorted(name for name in names if name.startswith(prefix)))

    def jobs(self) -> Iterator[tuple[str, Job]]:
        return iter(self.inventory().jobs.items())

    def posts(self) -> Iterator[Post]:
        return iter(self.inventory().posts)

    def inventory(self) -> Inventory:
        with _answering(), self._node().pipeline(transaction=True) as together:
            for name in ("revisions", "job:payloads", "job:order", "post:payloads"):
                together.hgetall(_key(name))
            revisions, jobs, due, posts = together.execute()
        return Inventory(
            {key.decode(): int(revision) for key, revision in revisions.items()},
            {key.decode(): Job(float(due[key]), jobs[key][_ID_LENGTH:]) for key in sorted(jobs)},
            [
                Post(name.partition(b"\xff")[0].decode(), posts[name][_ID_LENGTH:])
                for name in sorted(posts, key=lambda name: name.partition(b"\xff")[2])
            ],
        )

    def problems(self) -> list[str]:
        try:
            self._vet()
        except Unsafe:
            return self._examine().problems
        return []

    def risks(self) -> list[str]:
        risk = self._examine().risk if self._accepted else ""
        return [risk] if risk else []

    def close(self) -> None:
        self._connections.close()
