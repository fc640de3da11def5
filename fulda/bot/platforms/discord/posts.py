"""A message as Discord posts: cards of Components V2, or plain messages where those do better."""

import io
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from ...chat.messages import Drawn, Faltered
from ..spans import Passage, clip
from ..split import MIB, File, Limits, Part, split, split_passages
from . import controls, text
from .errors import Unfit, translated

log = logging.getLogger(__name__)

# A request may be 25 MiB in all; the last one is left for the text and the framing.
PLAIN = Limits(text=2000, width=text.width, files=10, file_bytes=10 * MIB, post_bytes=24 * MIB)
CARD = replace(PLAIN, text=4000)
# A card holds 40 components. Its frame, texts, gallery and five full rows take 34.
_CARD_WITH_FILES = replace(CARD, files=6)
_ACCENT = 0x8A2B2B
_PICTURES = (".png", ".gif", ".jpg", ".webp")

Post = dict[str, Any]
"""Keyword arguments for discord.py's `send`. Its files can be sent only once."""
Send = Callable[[Post, str], Awaitable[object]]
"""Also takes the post's place in its message, which is the same at every try: `0` is first."""


def suits_a_card(drawn: Drawn) -> bool:
    message = drawn.message
    if message.files:
        return False  # Only a plain message previews a text file.
    # A phone's notice of a card has no words, so a bare call to move stays plain.
    return bool(drawn.pictures or ((message.rows or message.link) and not message.ping))


async def deliver(drawn: Drawn, send: Send, cards: bool) -> None:
    """A card that Discord does not take goes again as plain messages."""
    ping = drawn.message.ping
    limits = (_CARD_WITH_FILES if drawn.message.files else CARD) if cards else PLAIN
    for index, part in enumerate(split(drawn, limits)):
        if cards:
            try:
                with translated():
                    await send(_card(part, ping), str(index))
                continue
            except (Unfit, Faltered) as error:
                if drawn.exact:
                    raise
                log.warning("A card was not taken, so it goes as a plain message: %s", error)
        for number, piece in enumerate(_in_plain_sizes(part) if cards else [part]):
            with translated():
                await send(_plain(piece, ping), f"{index}/{number}" if number else str(index))


def _in_plain_sizes(part: Part) -> list[Part]:
    *first, last = split_passages(part.passages, PLAIN) or [[]]
    return [*map(Part, first), replace(part, passages=last)]


def _plain(part: Part, ping: Sequence[str]) -> Post:
    return {
        "content": text.write(part.passages) or ("" if part.files else text.INVISIBLE),
        "files": [_attached(file) for file in part.files],
        "view": controls.view(part.rows),
        "allowed_mentions": _only(ping),
    }


def _card(part: Part, ping: Sequence[str]) -> Post:
    files = _named_apart(part.files)
    body, call = map(text.write, _before_and_from_ping(part.passages, ping))
    items: list[ui.Item[Any]] = [ui.TextDisplay(body)] if body.strip() else []
    if pictures := [file for file in files if file.filename.endswith(_PICTURES)]:
        items.append(ui.MediaGallery(*map(_in_gallery, pictures)))
    items += [ui.File(f"attachment://{file.filename}") for file in files if file not in pictures]
    items += [ui.TextDisplay(call)] if call else []
    items += controls.action_rows(part.rows)
    layout = ui.LayoutView(timeout=None)
    layout.add_item(ui.Container(*items or [ui.TextDisplay(text.INVISIBLE)], accent_colour=_ACCENT))
    layout.stop()
    return {"files": list(map(_attached, files)), "view": layout, "allowed_mentions": _only(ping)}


def _before_and_from_ping(
    passages: list[Passage], ping: Sequence[str]
) -> tuple[list[Passage], list[Passage]]:
    """The call to move, from the last line that opens with its mention, goes under the pictures."""
    for at, passage in reversed(list(enumerate(passages))):
        for row, line in reversed(list(enumerate(passage.lines))):
            if line and line[0].kind == "mention" and line[0].text in ping and not passage.fenced:
                before, call = Passage(passage.lines[:row]), Passage(passage.lines[row:])
                return [*passages[:at], before], [call, *passages[at + 1 :]]
    return passages, []


def _named_apart(files: Sequence[File]) -> list[File]:
    """A card finds each attachment by its name, which must be plain ASCII and its own."""
    named: dict[str, File] = {}
    for file in files:
        name = re.sub(r"[^A-Za-z0-9_.-]", "_", file.filename)
        while name in named:
            name = f"{len(named) + 1}-{name}"
        named[name] = file._replace(filename=name)
    return list(named.values())


def _alt(file: File) -> str | None:
    return clip(file.alt, 1024) if file.alt else None


def _in_gallery(file: File) -> discord.MediaGalleryItem:
    return discord.MediaGalleryItem(f"attachment://{file.filename}", description=_alt(file))


def _attached(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.data), file.filename, description=_alt(file))


def _only(ping: Sequence[str]) -> discord.AllowedMentions:
    users = [discord.Object(person) for person in dict.fromkeys(ping)][:100]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
