"""The steps between a request and its reply that are the same on every platform."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from fulda.play.refusals import TryLater

from ..chat import markup
from ..chat.messages import MAX_FORM_TEXT, MAX_UPLOAD_BYTES, Dispatcher, Drawn, Form, Message, Reply
from .spans import bare, length
from .split import MIB

log = logging.getLogger(__name__)

# A form must open within 3 seconds of the command, the network included.
FORM_SECONDS = 2.0
# Hosts kill a process 30 seconds after asking it to stop.
DRAIN_SECONDS = 20.0

UPLOAD_FAILED = "I could not fetch that file, so nothing was done. Attach it again."


class InFlight:
    """Counts the commands being answered, so that a shutdown can wait for them."""

    def __init__(self) -> None:
        self.closing = False
        self._count = 0
        self._idle = asyncio.Event()
        self._idle.set()

    @contextmanager
    def command(self) -> Iterator[None]:
        self._count += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._idle.set()

    async def idle(self) -> None:
        await self._idle.wait()

    async def drain(self) -> None:
        self.closing = True
        try:
            await asyncio.wait_for(self.idle(), DRAIN_SECONDS)
        except TimeoutError:
            log.warning("Stopping with %d commands unanswered", self._count)


def upload_limit(dispatcher: Dispatcher, text: str) -> int:
    """The bytes that the command in this text takes."""
    named = [info for info in dispatcher.commands if f"{text} ".startswith(f"{info.name} ")]
    return named[0].upload_bytes if named else MAX_UPLOAD_BYTES


def too_big(limit: int) -> str:
    size = f"{limit // 1024} KiB" if limit % MIB else f"{limit // MIB} MiB"
    return f"That file is too big: the limit is {size}."


def refusal(text: str) -> Reply:
    return Reply(ok=False, message=Message(text=text))


async def form_in_time(reply: asyncio.Task[Reply]) -> Form | None:
    """The reply's form, if it comes soon enough to be shown and its text fits the box."""
    await asyncio.wait([reply], timeout=FORM_SECONDS)
    form = reply.result().form if reply.done() else None
    return form if form and length(bare(form.value)) <= MAX_FORM_TEXT else None


def replaces_its_source(reply: Reply) -> bool:
    """A bare refusal leaves the clicked message, or the player would have nothing to press."""
    return reply.ok or bool(reply.message.rows)


def _without_pictures(message: Message, reason: str) -> Drawn:
    text = "\n".join(filter(None, [message.text, markup.plain(reason)]))
    return Drawn(message.model_copy(update={"text": text, "pictures": []}))


def text_only(message: Message, reason: str) -> Drawn:
    return _without_pictures(message.model_copy(update={"files": []}), reason)


async def _drawn(dispatcher: Dispatcher, message: Message) -> Drawn:
    """The command has been carried out by now, so its reply goes even without its pictures."""
    try:
        return await dispatcher.draw(message)
    except TryLater as busy:
        reason = str(busy)
    except Exception:
        log.exception("Could not draw a reply")
        reason = "The pictures could not be drawn."
    return _without_pictures(message, reason)


async def answer(
    dispatcher: Dispatcher,
    message: Message,
    send: Callable[[Drawn], Awaitable[None]],
    follow: Callable[[Drawn], Awaitable[None]],
    promise: str,
) -> None:
    """Sends a reply whole, unless drawing is behind: then its text goes first, with `promise`."""
    if not (message.pictures and dispatcher.behind(message)):
        await send(await _drawn(dispatcher, message))
        return
    pictures = Message(text="", pictures=message.pictures, asker=message.asker)
    drawing = asyncio.create_task(_drawn(dispatcher, pictures))
    try:
        await send(_without_pictures(message, promise))
        await follow(await drawing)
    finally:
        drawing.cancel()
