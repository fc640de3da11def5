"""A message as Discord posts."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from ...chat.messages import Drawn
from ..spans import clip
from ..split import MIB, Limits, split
from . import controls, text

# A request may be 25 MiB in all; the last one is left for the text and the framing.
LIMITS = Limits(text=2000, width=text.width, files=10, file_bytes=10 * MIB, post_bytes=24 * MIB)


def posts(drawn: Drawn) -> list[dict[str, Any]]:
    """Keyword arguments for `send`, a set for each post. Their files can be sent only once."""
    return [
        {
            "content": text.write(part.passages) or ("" if part.files else text.INVISIBLE),
            "files": [
                discord.File(
                    io.BytesIO(file.data),
                    file.filename,
                    description=clip(file.alt, 1024) if file.alt else None,
                )
                for file in part.files
            ],
            "view": controls.view(part.rows),
            "allowed_mentions": _only(drawn.message.ping),
        }
        for part in split(drawn, LIMITS)
    ]


def _only(ping: Sequence[str]) -> discord.AllowedMentions:
    users = [discord.Object(person) for person in dict.fromkeys(ping)][:100]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
