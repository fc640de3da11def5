"""Slack's Web API for one workspace. Every failure is `Undeliverable` or `TryLater`."""

import json
import logging
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import aiohttp
from cachetools import LRUCache
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from fulda.play.people import Workspace
from fulda.play.refusals import TryLater

from ...chat import markup
from ...chat.messages import Undeliverable
from .errors import BadToken, translated
from .text import Json

log = logging.getLogger(__name__)

REMEMBERED = 4096
MEMBER_SECONDS = 300
"""How long an admin who has been demoted may still act as a moderator."""


class Member(NamedTuple):
    name: str
    admin: bool


class Identity(NamedTuple):
    team: str
    bot: str
    scopes: frozenset[str]


class Credentials(Protocol):
    async def token(self) -> str: ...

    async def refused(self, token: str, error: BadToken) -> BadToken:
        """Takes note, and returns the error to raise."""


@dataclass(frozen=True)
class FixedToken:
    value: str = field(repr=False)

    async def token(self) -> str:
        return self.value

    async def refused(self, token: str, error: BadToken) -> BadToken:
        return error


def web_client(url: str | None) -> AsyncWebClient:
    # At debug level the SDK would log the bodies of requests, and with them private orders.
    quiet = logging.getLogger(f"{__name__}.sdk")
    quiet.setLevel(logging.WARNING)
    base = (url or AsyncWebClient.BASE_URL).rstrip("/") + "/"
    # By default it sends a request again when the connection drops, which would post twice.
    return AsyncWebClient(base_url=base, logger=quiet, retry_handlers=[])


def session(web: AsyncWebClient) -> aiohttp.ClientSession:
    """For the addresses that Slack hands out."""
    return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30), proxy=web.proxy)


async def respond(web: AsyncWebClient, response_url: str, body: Json) -> bool:
    """False if that failed, as it does after 5 uses or 30 minutes."""
    try:
        with translated():
            async with session(web) as http, http.post(response_url, json=body) as response:
                return response.status == 200
    except TryLater:
        return False


class Api:
    def __init__(self, web: AsyncWebClient, credentials: Credentials, owner: str = "") -> None:
        """`owner` is the id of the workspace or organisation, if that is known without asking."""
        self.web, self.credentials = web, credentials
        self._owner = owner
        self._identity: Identity | None = None
        self._members: LRUCache[str, tuple[float, Member]] = LRUCache(REMEMBERED)
        self._directs: LRUCache[str, str] = LRUCache(REMEMBERED)

    async def call(self, method: str, **arguments: Any) -> Json:
        response = await self._request(method, arguments)
        assert isinstance(response.data, dict)
        return response.data

    async def _request(self, method: str, arguments: Json) -> AsyncSlackResponse:
        """Arguments go in a form body: every method takes one, and blocks overflow a URL."""
        form = {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in arguments.items()
        }
        token = await self.credentials.token()
        try:
            with translated():
                return await self.web.api_call(
                    method, data=form, headers={"Authorization": f"Bearer {token}"}
                )
        except BadToken as error:
            raise await self.credentials.refused(token, error) from None

    async def identify(self, afresh: bool = False) -> Identity:
        if afresh or self._identity is None:
            me = await self._request("auth.test", {})
            headers = {name.lower(): value for name, value in me.headers.items()}
            scopes = frozenset(headers.get("x-oauth-scopes", "").replace(",", " ").split())
            self._identity = Identity(me.get("team_id", ""), me.get("bot_id", ""), scopes)
        return self._identity

    async def workspace(self) -> Workspace:
        return Workspace(platform="slack", id=self._owner or (await self.identify()).team)

    async def member(self, person: str, fallback: str) -> Member:
        """If Slack will not say who they are, they keep their name and are no admin."""
        expires, known = self._members.get(person) or (0.0, Member(markup.scrub(fallback), False))
        if time.monotonic() < expires:
            return known
        try:
            user = (await self.call("users.info", user=person))["user"]
        except (TryLater, Undeliverable) as error:
            log.warning("Could not look up %s: %s", person, error)
            return Member(known.name, False)
        name = user.get("profile", {}).get("display_name") or user.get("real_name") or user["name"]
        # An admin of another workspace that shares a channel with ours is no admin of ours.
        ours, in_org = (await self.workspace()).id, user.get("enterprise_user", {})
        ranks = {user.get("team_id"): user, in_org.get("enterprise_id"): in_org}
        member = Member(markup.scrub(name), bool(ranks.get(ours, {}).get("is_admin")))
        self._members[person] = time.monotonic() + MEMBER_SECONDS, member
        return member

    async def direct(self, person: str) -> str:
        """The id of the bot's conversation with them."""
        channel = self._directs.get(person)
        if channel is None:
            channel = str((await self.call("conversations.open", users=person))["channel"]["id"])
            self._directs[person] = channel
        return channel
