"""Delivers one post from the outbox, or the nearest thing to it that the platform will take."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

from fulda.play.games import silence
from fulda.play.refusals import TryLater
from fulda.store.base import Conflict, Lease, Repeated, Store, Unavailable, platform_of
from fulda.store.documents import NewerFormat, Unreadable, decode
from fulda.store.transaction import Clock, Transaction, transact

from ..chat import outbox, posts, trials
from ..chat.messages import Drawn, Faltered, Message, Platform, Undeliverable
from ..chat.outbox import ChannelPost, ClosedDoor, Outgoing, SetAside, Unsent, Whisper

log = logging.getLogger(__name__)

PATIENCE = 5
"""Tries of each version of a post that falters, or fails in a way that the adapter did not sort."""
_DAY = 24 * 3600
DRAW_SECONDS = 120
LEFT_OUT = "\n(This post's attachments could not be sent.)"

Draw = Callable[[Message], Awaitable[Drawn]]
_Send = Callable[[Drawn, str], Awaitable[None]]


class _WornOut(Undeliverable):
    """Given up on, though nobody refused it."""


def _plainer(message: Message) -> list[Message]:
    """The message without its attachments, then without its controls too."""
    versions = []
    if message.pictures or message.files:
        update = {"text": message.text + LEFT_OUT, "pictures": [], "files": []}
        message = message.model_copy(update=update)
        versions.append(message)
    if message.rows:
        versions.append(message.model_copy(update={"rows": []}))
    return versions


class PostSender:
    def __init__(
        self, store: Store, platforms: Mapping[str, Platform], draw: Draw, clock: Clock
    ) -> None:
        self._store = store
        self._platforms = platforms
        self._draw = draw
        self._clock = clock

    async def deliver(self, lease: Lease) -> str:
        """Returns what became of the post. If it raises, the post must be tried again."""
        try:
            return await self._deliver(lease)
        except Unavailable:
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, TryLater) else "The log says why."
            await self._note(lease, partial(_fall_silent, lease, cause))
            raise

    async def _deliver(self, lease: Lease) -> str:
        platform, trial = self._platforms[platform_of(lease.key)], False
        try:
            item = decode(Outgoing, lease.data).item
            if isinstance(item, Whisper):
                return await self._whisper(platform, item, lease)
            trial = item.trial
            send = partial(platform.post, item.channel)
            outcome = await self._send(send, item.message, _plainer(item.message), lease)
        except (Undeliverable, Unreadable) as error:
            log.error("Post set aside: %s", error, extra={"queue": lease.key, "post": lease.id})
            await self._once(lease, partial(_give_up, lease, str(error), trial))
            return "set_aside"
        await self._note(lease, partial(_got_through, lease, trial))
        return outcome

    async def _note(self, lease: Lease, work: Callable[[Transaction], None]) -> None:
        """Its failure must not repeat a post. The next post, or the next attempt, notes it too."""
        try:
            await asyncio.to_thread(transact, self._store, self._clock, work)
        except (Unavailable, Conflict, NewerFormat, Unreadable) as error:
            log.warning("Silence not noted: %r", error, extra={"queue": lease.key})

    async def _whisper(self, platform: Platform, item: Whisper, lease: Lease) -> str:
        key = outbox.closed_door_key(item.workspace, item.person)
        door = await asyncio.to_thread(
            Transaction(self._store, self._clock()).peek, ClosedDoor, key
        )
        if door is None or door.until <= self._clock():
            # A closed door is the likely cause, and each refusal counts against the bot.
            has_attachments = item.message.pictures or item.message.files
            plainer = _plainer(item.message)[:1] if has_attachments else []
            send = partial(platform.whisper, item.workspace, item.person)
            try:
                return await self._send(send, item.message, plainer, lease)
            except Undeliverable as error:
                log.info("Direct message refused: %s", error, extra={"queue": lease.key})
                closed = 0 if isinstance(error, _WornOut) else outbox.CLOSED_SECONDS
                door = ClosedDoor(until=self._clock() + closed)
        await self._once(lease, partial(_turn_away, lease, key, door, item.fallback))
        return "rerouted" if item.fallback else "set_aside"

    async def _send(
        self, send: _Send, message: Message, plainer: list[Message], lease: Lease
    ) -> str:
        versions = [Drawn(version) for version in plainer]
        try:
            async with asyncio.timeout(DRAW_SECONDS):
                versions.insert(0, await self._draw(message))
        except (TryLater, Unavailable):
            raise
        except Exception:
            log.exception("Picture failed", extra={"queue": lease.key, "post": lease.id})
            versions = versions or [Drawn(message)]
        for rung, version in enumerate(versions[:-1]):
            try:
                return await self._offer(send, version, rung, message, lease)
            except Undeliverable as error:
                log.warning("Post refused; trying less: %s", error, extra={"queue": lease.key})
        return await self._offer(send, versions[-1], len(versions) - 1, message, lease)

    async def _offer(
        self, send: _Send, version: Drawn, rung: int, whole: Message, lease: Lease
    ) -> str:
        try:
            await send(version, lease.id)
        except Exception as error:
            known = isinstance(error, Undeliverable | TryLater | OSError)
            if known and not isinstance(error, Faltered):
                raise
            # Counted apart from the lease's attempts, which a long outage also runs up.
            key = f"faltered:{lease.id}:{rung}"
            if await asyncio.to_thread(self._store.count, key, self._clock(), _DAY) < PATIENCE:
                raise
            if known:
                raise _WornOut(f"{error} It failed {PATIENCE} times.") from error
            log.exception("Adapter failed", extra={"queue": lease.key, "post": lease.id})
            raise _WornOut(f"The adapter keeps failing: {error!r}") from error
        return "sent" if version.message == whole else "text_only"

    async def _once(self, lease: Lease, work: Callable[[Transaction], None]) -> None:
        with suppress(Repeated):
            await asyncio.to_thread(transact, self._store, self._clock, work, f"post:{lease.id}")


def _fall_silent(lease: Lease, cause: str, tx: Transaction) -> None:
    if game := silence.game_behind(tx, lease.key):
        silence.begin(tx, game, cause, lost=False)


def _give_up(lease: Lease, cause: str, trial: bool, tx: Transaction) -> None:
    if not trial:
        _set_aside(lease, cause, tx)
    with suppress(Unreadable, NewerFormat):
        if game := silence.game_behind(tx, lease.key):
            silence.begin(tx, game, cause, lost=True, on_trial=trial)


def _got_through(lease: Lease, trial: bool, tx: Transaction) -> None:
    if game := silence.game_behind(tx, lease.key):
        tx.listener = posts.hear
        trials.got_through(tx, game, trial)


def _turn_away(
    lease: Lease, key: str, door: ClosedDoor, fallback: ChannelPost | None, tx: Transaction
) -> None:
    tx.save(key, door)
    if fallback:
        outbox.send(tx, fallback.channel, fallback.message)
    else:
        _set_aside(lease, "Direct messages are closed.", tx)


def _set_aside(lease: Lease, reason: str, tx: Transaction) -> None:
    key = outbox.SET_ASIDE + lease.key
    pile = tx.load(SetAside, key) or SetAside()
    pile.posts.append(Unsent(id=lease.id, time=tx.now, reason=reason, data=lease.data))
    del pile.posts[: -outbox.MAX_SET_ASIDE]
    tx.save(key, pile)
