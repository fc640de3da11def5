"""The one interface to storage: documents, an outbox and a job queue, changed atomically."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

COMMAND_ID_SECONDS = 3600
"""How long a command's id is remembered; platforms stop redelivering well before."""
RESERVED_SECONDS = 15
"""Longer than a command runs. It is also how long a killed process can hold up a game."""

Loss = Literal["recent-orders", "whole-games"]
"""What an operator may agree to lose when Redis crashes."""


class Stored(NamedTuple):
    revision: int
    """Above 0, and never the same twice for a key, even after a delete."""
    data: bytes


class Job(NamedTuple):
    due: float
    data: bytes


class Post(NamedTuple):
    queue: str
    """`platform:...`. Posts in one queue go out in order; queues do not wait for each other."""
    data: bytes


class Lease(NamedTuple):
    """A job, or the first post of a queue, held by one worker until the lease runs out."""

    key: str
    """The job's key or the post's queue."""
    id: str
    """The same each time this post, or this scheduling of the job, is leased."""
    token: str
    """Different for each lease, so that a worker that lost its lease cannot end another's."""
    data: bytes
    attempts: int
    """1 on the first lease."""


@dataclass
class Commit:
    """Everything one command changes."""

    command: str | None = None
    expect: dict[str, int] = field(default_factory=dict)
    """The revision that each key must still have; 0 for absent."""
    documents: dict[str, bytes | None] = field(default_factory=dict)
    """None deletes."""
    jobs: dict[str, Job | None] = field(default_factory=dict)
    """Replaces the job with that key, leased or not; None cancels it."""
    posts: list[Post] = field(default_factory=list)
    receipt: str = ""
    """Tells a resend of this very commit, which succeeds, from a repeat of its command."""
    holder: str = ""
    """Whose reservations it may write through, and ends."""
    epoch: str = ""
    """If given, the store's epoch must still be this."""


class Inventory(NamedTuple):
    """What a store held at one instant."""

    revisions: dict[str, int]
    jobs: dict[str, Job]
    posts: list[Post]


def platform_of(key: str) -> str:
    """The platform whose workers take this job or queue."""
    platform, colon, _ = key.partition(":")
    if not (platform and colon):
        raise ValueError(f"{key!r} does not start with a platform and a colon")
    return platform


class Conflict(Exception):
    """A document changed since it was read. Nothing was written."""


class Repeated(Exception):
    """This command id has been committed before. Nothing was written."""


class Unavailable(Exception):
    """The store did not answer. A commit may or may not have been written."""


class Unsafe(Unavailable):
    """The store could lose a commit, so none is sent. The text names the settings to change."""


class Store(Protocol):
    """Blocking and thread-safe. Times are the caller's, so tests can set the clock."""

    def get(self, key: str) -> Stored | None: ...

    def revisions(self, keys: Sequence[str]) -> list[int]:
        """Of each document, or 0 for none: to notice a change without reading them."""

    def seen(self, command: str, now: float) -> bool: ...

    def commit(self, commit: Commit, now: float) -> None:
        """Write all of it or none. `Repeated` is checked before `Conflict`."""

    def reserve(self, key: str, revision: int, holder: str, now: float) -> None:
        """Make others' writes to the document conflict. `Conflict` if it is too late for that."""

    def release(self, key: str, holder: str) -> None:
        """End a reservation that no commit has ended."""

    def epoch(self) -> str:
        """A name that changes whenever the store may have gone back in time.

        A store cannot know what it has lost, so this also changes when nothing was.
        """

    def lease_jobs(
        self, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        """Due jobs whose key starts with one of `platforms` and a colon, earliest first."""

    def finish_job(self, lease: Lease) -> None:
        """Remove the job, unless it was replaced or leased again meanwhile."""

    def delay_job(self, lease: Lease, until: float) -> None:
        """Keep others off until then. The lease stays valid, so this also renews it."""

    def lease_posts(
        self, platforms: Sequence[str], now: float, seconds: float, limit: int
    ) -> list[Lease]:
        """The first post of each queue that is neither leased nor delayed.

        In place of a platform, `platform:workspace` takes only the queues that start so.
        """

    def has_posts(self, queue: str) -> bool: ...

    def finish_post(self, lease: Lease) -> None: ...

    def delay_post(self, lease: Lease, until: float) -> None:
        """As `delay_job`, for the whole queue."""

    def count(self, key: str, now: float, window: float) -> int:
        """Add one to a counter that resets `window` seconds after its first use."""

    def keys(self, prefix: str = "") -> Iterator[str]:
        """Scan the documents. For backups and erasure only, never for play."""

    def jobs(self) -> Iterator[tuple[str, Job]]: ...

    def posts(self) -> Iterator[Post]:
        """Every unsent post, in order within its queue."""

    def inventory(self) -> Inventory:
        """For backing up a store that is in use."""

    def problems(self) -> list[str]:
        """Settings under which this store could lose a game, each with its cure."""

    def risks(self) -> list[str]:
        """What it could lose with the operator's consent."""

    def close(self) -> None: ...
