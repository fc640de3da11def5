"""A message as Slack posts, and their delivery to a conversation."""

from dataclasses import dataclass

from cachetools import LRUCache

from ...chat import markup
from ...chat.messages import Drawn
from ..split import MIB, File, Limits, split
from . import controls, text
from .api import REMEMBERED, Api
from .errors import Refused
from .text import Json

LIMITS = Limits(text=3000, width=text.width, files=10, file_bytes=100 * MIB, post_bytes=100 * MIB)


@dataclass(frozen=True)
class Post:
    notification: str
    blocks: list[Json]
    files: list[File]

    @property
    def body(self) -> Json:
        return {
            "text": self.notification or "…",
            "blocks": self.blocks,
            "parse": "none",
            "mrkdwn": False,
            "unfurl_links": False,
            "unfurl_media": False,
        }


class Poster:
    def __init__(self, api: Api) -> None:
        self._api = api
        # Slack has no nonce. This at least keeps a retry from repeating the parts already sent.
        self._sent: LRUCache[str, bool] = LRUCache(REMEMBERED)

    async def posts(self, drawn: Drawn) -> list[Post]:
        message = drawn.message
        names = {
            person: (await self._api.member(person, person)).name
            for person in dict.fromkeys(markup.mentioned(message.text))
            if person not in message.ping
        }
        return [
            Post(
                text.notification(part.passages, names),
                ([text.rich_text(part.passages, names)] if part.passages else [])
                + [controls.actions(row, y) for y, row in enumerate(part.rows)],
                part.files,
            )
            for part in split(drawn, LIMITS)
        ]

    async def send(self, channel: str, drawn: Drawn, nonce: str) -> None:
        for index, post in enumerate(await self.posts(drawn)):
            key = f"{channel}/{nonce}/{index}"
            if self._sent.get(key):
                continue
            try:
                await self.send_one(channel, post)
            except Refused as error:
                if error.code not in ("not_in_channel", "channel_not_found"):
                    raise
                await self._api.call("conversations.join", channel=channel)
                await self.send_one(channel, post)
            self._sent[key] = True

    async def send_one(self, channel: str, post: Post) -> None:
        if post.files:
            await self._api.upload(channel, post.files, post.blocks)
        else:
            await self._api.call("chat.postMessage", channel=channel, **post.body)
