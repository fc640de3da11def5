"""Sends a message's posts to a conversation, each once.

An attempt is recorded before it is made. Whoever finds one unfinished asks Slack what came of it:
files by their ids, and other posts by a tag that they carry.
"""

import hashlib
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from fulda.play.refusals import TryLater
from fulda.store.base import Unavailable

from ...chat.messages import Drawn, Faltered, Undeliverable
from . import files
from .api import Api
from .errors import OUTAGE, Postponed, Refused
from .posts import Post, lay_out
from .receipts import Attempt, Receipts

log = logging.getLogger(__name__)

ON_ITS_WAY = 10
"""Seconds for which an attempt that has not ended may yet arrive."""
SKEW = 300
"""How far our clock and Slack's may differ."""
_UNSEEN = (
    "Slack took the files but has not shown them. Give the app the files:read scope, and see"
    " whether the workspace restricts uploads."
)


@dataclass(frozen=True)
class Sender:
    api: Api
    channel: str
    receipts: Receipts
    followed: bool = True
    """Whether another message may come straight after this one."""

    async def send(self, drawn: Drawn, nonce: str) -> None:
        posts = await lay_out(self.api, drawn)
        try:
            for index, post in enumerate(posts):
                tag = hashlib.sha256(f"{nonce} {index} {post.digest}".encode()).hexdigest()[:16]
                try:
                    await self._once(
                        post, tag, self.followed or index + 1 < len(posts), drawn.exact
                    )
                except Refused:
                    # A plainer version of the whole message would say its first posts again.
                    words = [block for block in post.blocks if block["type"] != "actions"]
                    if drawn.exact or not index or post.files or words == post.blocks:
                        raise
                    log.warning("Slack refused a post's controls", extra={"post": nonce})
                    if words:
                        await self._once(replace(post, blocks=words), tag, False)
        except Faltered:
            # If Slack fails at everything, the payload is not to blame, and is worth waiting for.
            try:
                await self.api.identify(afresh=True)
            except TryLater:
                raise TryLater(OUTAGE) from None
            raise

    async def _once(self, post: Post, tag: str, followed: bool, exact: bool = False) -> None:
        sent = await self.receipts.read()
        if tag in sent.tags:
            return
        last = sent.attempt
        if not (last and last.tag == tag and await self._arrived(last, post)):
            ids = await files.upload(self.api, post.files) if post.files else []
            attempt = Attempt(tag=tag, time=time.time(), files=ids)
            await self.receipts.begin(attempt, after=last)
            try:
                await self._joining(partial(self._publish, post, attempt))
            except (TryLater, Undeliverable) as error:
                with suppress(Unavailable):
                    await self.receipts.fail(attempt, isinstance(error, Postponed | Undeliverable))
                raise
            if ids and followed and not await files.appears(self.api, self.channel, ids[-1]):
                if exact:
                    raise Undeliverable(_UNSEEN)
                log.warning("Slack is slow to show a file in %s", self.channel)
        await self.receipts.succeed(tag)

    async def _publish(self, post: Post, attempt: Attempt) -> None:
        if post.files:
            await files.share(self.api, self.channel, attempt.files, post.files, post.blocks)
            return
        # A block's id comes back in the history, and unlike metadata needs nothing registered.
        tagged = [block | {"block_id": attempt.tag} for block in post.blocks[:1]]
        body = post.body | {"blocks": tagged + post.blocks[1:]}
        await self.api.call("chat.postMessage", channel=self.channel, **body)

    async def _joining(self, publish: Callable[[], Awaitable[None]]) -> None:
        try:
            await publish()
        except Refused as error:
            if error.code not in ("not_in_channel", "channel_not_found", "invalid_channel"):
                raise
            await self.api.call("conversations.join", channel=self.channel)
            try:
                await publish()
            except Refused as again:
                if again.code == "file_not_found":  # The refused share used up the upload.
                    raise Postponed("I have only just joined the channel.") from None
                raise

    async def _arrived(self, attempt: Attempt, post: Post) -> bool:
        if attempt.files:
            if await files.shown(self.api, self.channel, attempt.files[-1]):
                return True
        elif await self._in_history(attempt):
            return True
        if not attempt.ended and (left := attempt.time + ON_ITS_WAY - time.time()) > 0:
            raise TryLater("An earlier attempt may still be on its way.", min(left, ON_ITS_WAY))
        return bool(attempt.files) and await self._share_again(attempt, post)

    async def _share_again(self, attempt: Attempt, post: Post) -> bool:
        """If Slack refuses, the upload has been shared and is being scanned, or has lapsed."""
        if len(attempt.files) != len(post.files):
            return False
        try:
            await self._joining(partial(self._publish, post, attempt))
        except Undeliverable:
            return await files.appears(self.api, self.channel, attempt.files[-1])
        except Faltered:
            if await files.shown(self.api, self.channel, attempt.files[-1]):
                return True
            raise
        await files.appears(self.api, self.channel, attempt.files[-1])
        return True

    async def _in_history(self, attempt: Attempt) -> bool:
        """False too if Slack refuses to say: a repeat is better than a gap."""
        window = {"oldest": f"{attempt.time - SKEW:.6f}", "latest": f"{attempt.time + SKEW:.6f}"}
        cursor: dict[str, str] = {}
        while True:
            try:
                page = await self.api.call(
                    "conversations.history", channel=self.channel, limit=200, **window, **cursor
                )
            except (Undeliverable, TryLater) as error:
                # Some apps may read only a page a minute, so starting again would never end.
                if isinstance(error, TryLater) and not isinstance(error, Faltered) and not cursor:
                    raise
                log.warning("A post may appear twice in %s. %s", self.channel, error)
                return False
            blocks = (block for each in page["messages"] for block in each.get("blocks") or ())
            if any(block.get("block_id") == attempt.tag for block in blocks):
                return True
            cursor = {"cursor": page.get("response_metadata", {}).get("next_cursor", "")}
            if not cursor["cursor"]:
                return False
