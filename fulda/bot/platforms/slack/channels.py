"""Joins, checks, makes and archives Slack channels."""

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
from .text import Json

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
HISTORY_SCOPES = ("channels:history", "groups:history", "im:history")
"""Optional: to learn whether a post arrived when its sender died."""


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
    how: Json = {"is_private": bool(about.get("is_private"))}
    # An organisation's token must say in which of its workspaces, and its id starts with E.
    if (await api.workspace()).id.startswith("E"):
        teams = [about.get("context_team_id", ""), *about.get("shared_team_ids", ())]
        how["team_id"] = next((team for team in teams if team.startswith("T")), "")
    channel = await _create(api, _slug(name), how)
    for person in dict.fromkeys(invite):
        try:
            await admit(api, channel, person)
        except (TryLater, Undeliverable) as error:
            # Failing now would open a second channel. The job that follows a seat tries again.
            log.info("Could not yet invite %s to %s: %s", person, channel, error)
    return channel


async def admit(api: Api, channel: str, person: str) -> None:
    try:
        await api.call("conversations.invite", channel=channel, users=person)
    except Refused as error:
        if error.code not in ("already_in_channel", "cant_invite_self"):
            raise


async def archive(api: Api, channel: str) -> None:
    try:
        await api.call("conversations.archive", channel=channel)
    except Refused as error:
        if error.code != "already_archived":
            raise


async def _create(api: Api, slug: str, how: Json) -> str:
    async def create(name: str) -> str:
        made = await api.call("conversations.create", name=name, **how)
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
