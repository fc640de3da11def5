"""The one way in to a stored game: a queue, a rate, a work budget and one compare-and-set."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeVar

from fulda.engine.core import budget
from fulda.engine.core.errors import DataError, Refusal
from fulda.store.base import Conflict, Repeated, Store, Unavailable, Unsafe
from fulda.store.documents import NewerFormat
from fulda.store.transaction import Clock, InDoubt, Listener, Transaction, transact

from .people import Namer, Person
from .queues import PersonQueues
from .refusals import Declined, Stale, TryLater
from .services import Services
from .visit import Visit

log = logging.getLogger(__name__)
T = TypeVar("T")

THREADS = 12
LOOKING_THREADS = 2
"""Threads share one interpreter, so a crowd of boards must not have most of them."""
LOOKS_PER_COMMAND = 10
"""A person may look this many times as often as they may act."""
_EXCUSES = {
    budget.Overworked: "That is more work than one command may take, so nothing was done. "
    "Send it in parts.",
    Unsafe: "The store could lose orders, so it takes none until the bot's operator has mended it.",
    Repeated: "That has already been done.",
    Conflict: "The game is very busy, and nothing was changed. Please try again.",
    InDoubt: "The store did not confirm that. Look at `status` before you send it again.",
    Unavailable: "The store cannot be reached, so nothing was changed. Please try again shortly.",
    NewerFormat: "A newer version of Fulda has saved this, and this one will not touch it.",
}

Outcome = Literal["refused", "repeated", "delayed", "failed", "unreported"]
_OUTCOMES: dict[type, Outcome] = {budget.Overworked: "refused", Repeated: "repeated"}


class Failure(Declined):
    """All that the gate raises. If `unreported`, the orders stand and only the answer is lost."""

    def __init__(self, outcome: Outcome, words: str | Callable[[Namer], str]) -> None:
        super().__init__(words)
        self.outcome = outcome


@dataclass(frozen=True)
class Ticket:
    """One person in one game. Whoever makes it has established who they are."""

    platform: str
    game: str
    person: Person

    @property
    def sender(self) -> str:
        return sender_key(self.platform, self.person)


def sender_key(platform: str, person: Person) -> str:
    return f"{platform}:{person.id}"


class Gate:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        services: Services,
        listener: Listener,
        on_commit: Callable[[], None],
    ) -> None:
        self.store, self.clock, self.services = store, clock, services
        self._listener, self._on_commit = listener, on_commit
        self._threads = ThreadPoolExecutor(THREADS, "command")
        self._looking = ThreadPoolExecutor(LOOKING_THREADS, "look")
        self._acts, self._looks = PersonQueues(), PersonQueues()

    async def act(
        self, ticket: Ticket, request_id: str, work: Callable[[Visit], T], stamp: str = ""
    ) -> T:
        """Change a game, once for each id. With a stamp, only if it is as it was when stamped."""

        def visited(tx: Transaction) -> T:
            visit = Visit(tx, self.services, ticket.person, ticket.game, stamp)
            if visit.stale:
                raise Stale
            return work(visit)

        # The sender chooses the id, so it must be unable to match anybody else's.
        command = f"ticket:{ticket.sender}:{ticket.game}:{request_id}"
        return await self.write(ticket.sender, command, visited)

    async def look(self, ticket: Ticket, work: Callable[[Visit], T]) -> T:
        """Ask about a game. Nothing is stored, and no die can be rolled."""

        def visited(tx: Transaction) -> T:
            limit = LOOKS_PER_COMMAND * self.services.limits.commands_per_minute
            self._ration(f"looks:{ticket.sender}", limit, "looks")
            return work(Visit(tx, self.services, ticket.person, ticket.game, only_looking=True))

        return await self._read(ticket.sender, visited, self._looking)

    async def write(
        self, sender: str, command: str, work: Callable[[Transaction], T], name: str = "act"
    ) -> T:
        """As `act`, for work that finds its own game or needs none. It may be run again."""

        def guarded(tx: Transaction) -> T | Failure:
            try:
                with budget.allowing(budget.COMMAND):
                    return work(tx)
            except Exception as error:
                if not tx.binding or isinstance(error, Conflict):
                    raise
                return Failure(
                    "unreported",
                    "Your orders were carried out, but their report failed. `log` and `status`"
                    f" show what happened. Error id: `{_logged(error, name)}`.",
                )

        def committed() -> T | Failure:
            self._ration(sender, self.services.limits.commands_per_minute, "commands")
            return self.transact(command, guarded)

        try:
            answer = await self._in_turn(self._acts, sender, committed, name, self._threads)
        finally:
            self._on_commit()
        if isinstance(answer, Failure):
            raise answer
        return answer

    async def read(self, sender: str, work: Callable[[Transaction], T]) -> T:
        return await self._read(sender, work, self._threads)

    async def _read(self, sender: str, work: Callable[[Transaction], T], threads: Executor) -> T:
        def uncommitted() -> T:
            with budget.allowing(budget.COMMAND):
                return work(Transaction(self.store, self.clock()))

        return await self._in_turn(self._looks, sender, uncommitted, "look", threads)

    def transact(self, command: str, work: Callable[[Transaction], T]) -> T:
        """In the calling thread, and outside anybody's queue: for a job."""

        def prepared(tx: Transaction) -> T:
            tx.seeded, tx.listener = self.services.seed is not None, self._listener
            return work(tx)

        return transact(self.store, self.clock, prepared, command)

    def close(self) -> None:
        self.services.staff.close()
        for threads in (self._threads, self._looking):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _in_turn(
        self, queues: PersonQueues, sender: str, work: Callable[[], T], name: str, threads: Executor
    ) -> T:
        with _excused(name):
            async with queues.of(sender):
                return await asyncio.get_running_loop().run_in_executor(threads, work)

    def _ration(self, key: str, limit: int, what: str) -> None:
        if self.store.count(key, self.clock(), 60) > limit:
            raise Declined(f"You are over the limit of {limit} {what} a minute. Wait a moment.")


def _logged(error: Exception, name: str) -> str:
    """Gives the id by which the operator can find it."""
    fault = secrets.token_hex(4)
    if isinstance(error, Unavailable):  # No fault of ours, so there is nothing to trace.
        log.error("Command %s failed: error %s. %s", name, fault, error)
    else:
        log.error("Command %s failed: error %s", name, fault, exc_info=error)
    return fault


@contextmanager
def _excused(name: str) -> Iterator[None]:
    try:
        yield
    except Declined as error:
        raise Failure("refused", error.words) from error
    except (Refusal, DataError, TryLater) as error:
        raise Failure("refused", str(error)) from error
    except Exception as error:
        if isinstance(error, Unsafe):
            log.error("%s", error)
        for kind, text in _EXCUSES.items():
            if isinstance(error, kind):
                raise Failure(_OUTCOMES.get(kind, "delayed"), text) from error
        text = "Something went wrong on our side, and the game is as it was."
        raise Failure("failed", f"{text} Error id: `{_logged(error, name)}`.") from error
