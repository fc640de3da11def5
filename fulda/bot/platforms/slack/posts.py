"""A message as Slack posts."""

import hashlib
from dataclasses import dataclass

from ...chat import markup
from ...chat.messages import Drawn, Message
from ..split import MIB, File, Limits, Part, split
from . import controls, text
from .api import Api
from .text import Json

LIMITS = Limits(text=3000, width=text.width, files=10, file_bytes=100 * MIB, post_bytes=100 * MIB)


@dataclass(frozen=True)
class Post:
    notification: str
    blocks: list[Json]
    files: list[File]
    digest: str
    """The same whenever the same part is laid out, whatever names and pictures come to."""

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


async def lay_out(api: Api, drawn: Drawn) -> list[Post]:
    message = drawn.message
    names = {
        person: (await api.member(person, person)).name
        for person in dict.fromkeys(markup.mentioned(message.text))
        if person not in message.ping
    }
    return [
        Post(
            text.notification(part.passages, names),
            ([text.rich_text(part.passages, names)] if part.passages else [])
            + [controls.actions(row, y) for y, row in enumerate(part.rows)],
            part.files,
            _digest(part),
        )
        for part in _parts(drawn)
    ]


def _digest(part: Part) -> str:
    named = part.passages, part.rows, [file.filename for file in part.files]
    return hashlib.sha256(repr(named).encode()).hexdigest()


def _parts(drawn: Drawn) -> list[Part]:
    """Slack does not promise that a file share notifies or takes clicks.

    So the ping and the controls follow the files, in a post of their own.
    """
    message = drawn.message
    if not drawn.pictures and not message.files:
        return split(drawn, LIMITS)
    story, ping = _before_the_ping(message)
    shared = message.model_copy(update={"text": story, "rows": [], "link": None})
    after = message.model_copy(update={"text": ping, "files": []})
    parts = [*split(Drawn(shared, drawn.pictures), LIMITS), *split(Drawn(after), LIMITS)]
    return [part for part in parts if part.passages or part.files or part.rows]


def _before_the_ping(message: Message) -> tuple[str, str]:
    """The text in two. The second is the fewest last lines that mention everyone pinged."""
    lines = message.text.split("\n")
    unmet = set(message.ping) & set(markup.mentioned(message.text))
    cut, fenced = len(lines), False
    while cut and (unmet or fenced):
        cut -= 1
        unmet -= set(markup.mentioned(lines[cut]))
        fenced ^= lines[cut].count("```") % 2 == 1
    return "\n".join(lines[:cut]).rstrip("\n"), "\n".join(lines[cut:])
