"""The store in Redis, which several workers may share."""

import math
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import redis

from . import lua
from .base import (
    COMMAND_ID_SECONDS,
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

_CONNECTIONS = 8
"""Small plans allow 20, and two processes overlap in a deploy."""
_TIMEOUT_SECONDS = 5
_ID_LENGTH = 20
_Kind = Literal["job", "post"]
_Argument = str | bytes | int | float


def _key(*parts: str) -> str:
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
    except redis.RedisError as error:
        raise Unavailable(f"Redis: {error}") from error


class RedisStore:
    def __init__(self, url: str, *, verify_tls: bool = True) -> None:
        options: dict[str, Any] = {}
        if not verify_tls and url.startswith("rediss://"):
            options = {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        try:
            self._pool = redis.BlockingConnectionPool.from_url(
                url,
                max_connections=_CONNECTIONS,
                timeout=_TIMEOUT_SECONDS,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                **options,
            )
        except ValueError:
            # The library's message can quote part of the password.
            raise Unavailable(
                "The Redis URL should look like redis://:password@host:6379, with any"
                " punctuation in the password percent-encoded."
            ) from None
        self._redis: Any = redis.Redis(connection_pool=self._pool)
        self._scripts = {
            source: self._redis.register_script(source)
            for source in (lua.GET, lua.COMMIT, lua.LEASE, lua.DELAY, lua.FINISH, lua.COUNT)
        }

    def _run(self, source: str, keys: Sequence[str], args: Sequence[_Argument]) -> Any:
        with _answering():
            return self._scripts[source](keys, args)

    def get(self, key: str) -> Stored | None:
        found = self._run(lua.GET, [_key("revisions"), _key("document", key)], [key])
        if found and found[1] is None:
            raise Unavailable(f"Redis has evicted {key}. Set noeviction and restore a backup.")
        return Stored(int(found[0]), found[1]) if found else None

    def seen(self, command: str, now: float) -> bool:
        with _answering():
            expires = self._redis.hget(_key("command", command), "expires")
        return expires is not None and float(expires) > now

    def commit(self, commit: Commit, now: float) -> None:
        keys = [_key("serial"), _key("revisions"), _key("command", commit.command or "")]
        keys += [*_entry_keys("job"), _key("post", "payloads"), _key("post", "order")]
        args: list[_Argument] = [int(commit.command is not None), commit.receipt, now]
        args += [now + COMMAND_ID_SECONDS, COMMAND_ID_SECONDS, len(commit.expect)]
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
        match self._run(lua.COMMIT, keys, args):
            case [b"repeated"]:
                raise Repeated(commit.command)
            case [b"conflict", changed]:
                raise Conflict(changed.decode())

    def _lease(
        self, kind: _Kind, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        if limit < 1:
            return []
        keys = _entry_keys(kind) + [_ready(kind, platform) for platform in set(platforms)]
        found = self._run(lua.LEASE, keys, [kind, now, now + seconds, limit, secrets.token_hex(10)])
        return [
            Lease(key.decode(), data[:_ID_LENGTH].decode(), token.decode(), data[_ID_LENGTH:], n)
            for key, data, token, n in found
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
                key.decode() for key, _ in self._redis.hscan_iter(_key("revisions"), count=999)
            }
        return iter(sorted(name for name in names if name.startswith(prefix)))

    def jobs(self) -> Iterator[tuple[str, Job]]:
        return iter(self.inventory().jobs.items())

    def posts(self) -> Iterator[Post]:
        return iter(self.inventory().posts)

    def inventory(self) -> Inventory:
        with _answering(), self._redis.pipeline(transaction=True) as together:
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
        with _answering():
            info = self._redis.info()
            try:
                sync = self._redis.config_get("appendfsync").get("appendfsync")
            except redis.ResponseError:
                sync = None  # Many hosts block CONFIG.
        problems = []
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            problems.append(
                f"Redis evicts keys when it is full ({policy}). Set maxmemory-policy noeviction."
            )
        if not info.get("aof_enabled"):
            problems.append(
                "Redis keeps no append-only file, so a restart loses recent orders."
                " Set appendonly yes and appendfsync always."
            )
        elif sync is None:
            problems.append(
                "Redis does not say whether it syncs every write, so a crash may lose the last"
                " second's orders. Ask its host for appendfsync always."
            )
        elif sync != "always":
            problems.append(
                f"Redis does not sync every write (appendfsync {sync}), so a crash can lose"
                " confirmed orders. Set appendfsync always."
            )
        return problems

    def close(self) -> None:
        self._pool.disconnect()
