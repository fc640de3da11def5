"""Read documents, change them, and commit the changes together or not at all."""

import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from .base import Commit, Conflict, Job, Post, Repeated, Store, Stored, Unavailable, Unsafe
from .documents import D, Document, check_format, decode, encode

T = TypeVar("T")
Clock = Callable[[], float]
"""Seconds since the epoch."""
Listener = Callable[["Transaction", Any], None]

MAX_RUNS = 20
RESEND_PAUSES = (0.05, 0.2, 0.5, 1.0, 2.0, 4.0)
"""Seconds between resends of a commit: together, long enough for Redis to restart."""

_jitter = random.SystemRandom()


class InDoubt(Unavailable):
    """The store went away during a commit and has not come back to say how it ended."""


@dataclass
class Holder:
    """One command's reservations. They last through its reruns."""

    name: str = field(default_factory=lambda: secrets.token_hex(10))
    keys: set[str] = field(default_factory=set)


class Transaction:
    def __init__(
        self, store: Store, now: float, command: str | None = None, holder: Holder | None = None
    ) -> None:
        self.now = now
        self.seeded = False
        """A seed fixes the dice, whatever becomes of the store."""
        self.binding = False
        """Its changes are whole and hold a die, so they are committed even if the reply fails."""
        self.listener: Listener | None = None
        """Hears what its changes have caused, and may add to them."""
        self._holder = holder
        self._reserved: set[str] = set()
        self._epoch = ""
        self._store = store
        self._command = command
        self._stored: dict[str, Stored | None] = {}
        self._classes: dict[str, type[Document]] = {}
        self._documents: dict[str, Document | None] = {}
        self._expected: set[str] = set()
        self._written: set[str] = set()
        self._jobs: dict[str, Job | None] = {}
        self._posts: list[Post] = []

    def load(self, cls: type[D], key: str) -> D | None:
        """The same object each time. The commit fails if someone else changes it meanwhile."""
        self._expected.add(key)
        return self.peek(cls, key)

    def peek(self, cls: type[D], key: str) -> D | None:
        """As `load`, but a change by someone else matters only if this one writes the key."""
        if key not in self._documents:
            self._classes[key] = cls
            stored = self._read(key)
            self._documents[key] = decode(cls, stored.data) if stored else None
        document = self._documents[key]
        if document is None or isinstance(document, cls):
            return document
        raise TypeError(f"{key} is a {type(document).__name__}, not a {cls.__name__}")

    def save(self, key: str, document: Document) -> None:
        """It is encoded at the commit, so later changes to the object count."""
        self._classes.setdefault(key, type(document))
        self._documents[key] = document
        self._written.add(key)

    def delete(self, key: str) -> None:
        self._documents[key] = None
        self._written.add(key)

    def post(self, queue: str, document: Document) -> None:
        """It is encoded now, so that it shows this moment."""
        self._posts.append(Post(queue, encode(document)))

    def schedule(self, key: str, due: float, document: Document) -> None:
        self._jobs[key] = Job(due, encode(document))

    def cancel(self, key: str) -> None:
        self._jobs[key] = None

    def tell(self, news: object) -> None:
        assert self.listener, f"Nobody would hear of this {type(news).__name__}"
        self.listener(self, news)

    def reserve(self, key: str) -> None:
        """From now on nobody else gets to this document first. `Conflict` if somebody has."""
        if self._holder and key not in self._reserved:
            self._reserved.add(key)
            stored = self._read(key)
            self._holder.keys.add(key)
            self._store.reserve(key, stored.revision if stored else 0, self._holder.name, self.now)

    def epoch(self) -> str:
        """The store's epoch. The commit fails if it changes meanwhile.

        Empty under a seed, and outside `transact`, where nothing is played.
        """
        if self._holder and not self.seeded:
            self._epoch = self._epoch or self._store.epoch()
        return self._epoch

    def commit(self) -> bool:
        """Write the changes, once. False if there were none, and the store was left alone."""
        documents = self._changes()
        if not (documents or self._jobs or self._posts):
            return False
        expect = {}
        for key in self._expected | self._written:
            stored = self._read(key)
            expect[key] = stored.revision if stored else 0
        receipt = secrets.token_hex(10)
        command = self._command if self._command is not None else f"receipt:{receipt}"
        commit = Commit(command, expect, documents, self._jobs, self._posts, receipt)
        commit.holder, commit.epoch = self._holder.name if self._holder else "", self._epoch
        commit_surely(self._store, commit, self.now)
        if self._holder:
            self._holder.keys -= documents.keys()
        return True

    def _read(self, key: str) -> Stored | None:
        if key not in self._stored:
            self._stored[key] = self._store.get(key)
        return self._stored[key]

    def _changes(self) -> dict[str, bytes | None]:
        changes = {}
        for key in sorted(self._written):
            stored, document = self._read(key), self._documents[key]
            if stored and key in self._classes:
                check_format(self._classes[key], stored.data)
            data = None if document is None else encode(document)
            if data != (stored.data if stored else None):
                changes[key] = data
        return changes


def commit_surely(store: Store, commit: Commit, now: float) -> None:
    """Resend a commit until the store answers. Its command and receipt make that safe."""
    pauses, sent = iter(RESEND_PAUSES), False
    while True:
        try:
            return store.commit(commit, now)
        except Unavailable as error:
            if isinstance(error, Unsafe) and not sent:
                raise
            sent = True
            if (pause := next(pauses, None)) is None:
                raise InDoubt(str(error)) from error
            time.sleep(pause)


def transact(
    store: Store,
    clock: Clock,
    work: Callable[[Transaction], T],
    command: str | None = None,
) -> T:
    """Run `work` and commit it, starting again if someone else got there first.

    Raises `Repeated` for a command that has been committed before, `Conflict` after `MAX_RUNS`,
    `InDoubt` if the changes may have been written, and plain `Unavailable` if they were not.
    """
    runs, holder = 0, Holder()
    try:
        while True:
            now = clock()
            # Asked first: on the state that it left behind, a repeat would probably be refused.
            if command is not None and store.seen(command, now):
                raise Repeated(command)
            tx = Transaction(store, now, command, holder)
            try:
                result = work(tx)
                tx.commit()
            except Conflict:
                runs += 1
                if runs == MAX_RUNS:
                    raise
                time.sleep(_jitter.uniform(0, min(0.25, 0.002 * 2**runs)))
            else:
                return result
    finally:
        with suppress(Unavailable):  # They run out by themselves.
            for key in holder.keys:
                store.release(key, holder.name)
