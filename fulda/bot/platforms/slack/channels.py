"""Joins, checks and makes Slack channels."""

import logging
import re
import secrets
import unicodedata
from collections.abc import Sequence
from functools import partial

from fulda.play.refusals import TryLater

from ...chat.messages import Undeliverable
from ..spans import bare
from .api import Api
from .errors import Refused, lacks_scope, patiently

log = logging.getLogger(__name__)

_ARCHIVED = "This channel is archived. An admin can unarchive it."
_TO_POST = ("chat:write", "files:write")
_TO_OPEN = {False: "channels:manage", True: "groups:write"}
"""By whether the channel is private."""
SCOPES = (
    "commands",
    *_TO_POST,
    "files:read",
    "im:read",
    "im:write",
    "users:read",
    "channels:read",
    "groups:read",
    "channels:join",
    *_TO_OPEN.values(),
)


async def missing_scopes(api: Api, needed: Sequence[str]) -> list[str]:
    held = (await api.identify(afresh=True)).scopes
    return [lacks_scope(scope) for scope in needed if held and scope not in held]


async def problems(api: Api, channel: str, opening: bool) -> list[str]:
    try:
        about = (await api.call("conversations.info", channel=channel))["channel"]
        if about.get("is_archived"):
            return [_ARCHIVED]
        if not about.get("is_member") and not about.get("is_im"):
            await api.call("conversations.join", channel=channel)
    except Undeliverable as error:
        return [str(error)]
    to_open = [_TO_OPEN[bool(about.get("is_private"))]] if opening else []
    return await missing_scopes(api, [*_TO_POST, *to_open])


async def barriers(api: Api, channel: str) -> list[str]:
    """What would stop a post, found without joining: the bot can join a public channel itself."""
    try:
        about = await patiently(partial(api.call, "conversations.info", channel=channel))
    except Undeliverable as error:
        return [str(error)]
    return [_ARCHIVED] if about["channel"].get("is_archived") else []


async def open_beside(api: Api, parent: str, name: str, invite: Sequence[str]) -> str:
    """A game begun in a private channel stays private."""
    about = (await api.call("conversations.info", channel=parent))["channel"]
    channel = await _create(api, _slug(name), bool(about.get("is_private")))
    for person in dict.fromkeys(invite):
        try:
            await patiently(
                partial(api.call, "conversations.invite", channel=channel, users=person)
            )
        except (TryLater, Undeliverable) as error:
            # Failing now would open a second channel.
            log.warning("Could not invite %s to %s: %s", person, channel, error)
    return channel


async def _create(api: Api, slug: str, private: bool) -> str:
    async def create(name: str) -> str:
        made = await api.call("conversations.create", name=name, is_private=private)
        return str(made["channel"]["id"])

    for name in (slug, f"{slug}-2", f"{slug}-3"):
        try:
            return await create(name)
        except Refused as error:
            if error.code != "name_taken":
                raise
    return await create(f"{slug}-{secrets.token_hex(3)}")


def _slug(name: str) -> str:
    """Slack allows 80 lowercase letters, digits, hyphens and underscores; 7 are kept spare."""
    letters = unicodedata.normalize("NFKD", bare(name).casefold())
    letters = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return re.sub(r"[^a-z0-9]+", "-", letters).strip("-")[:73].rstrip("-") or "game"
