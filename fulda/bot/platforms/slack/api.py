"""Slack's Web API with the bot's token. Every failure is `Undeliverable` or `TryLater`."""

import json
import logging
import time
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import aiohttp
from cachetools import LRUCache
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from fulda.play.refusals import TryLater

from ...chat import markup
from ...chat.messages import Undeliverable
from .. import answering
from ..spans import clip
from ..split import File
from .errors import BAD_APP_TOKEN, BadToken, Refused, translated
from .text import Json

log = logging.getLogger(__name__)

# How long an admin who has been demoted may still act as a moderator.
REMEMBERED = 4096
MEMBER_SECONDS = 300
_FILE_HOSTS = ("files.slack.com", "files.slack-gov.com")


class Member(NamedTuple):
    name: str
    admin: bool


class Identity(NamedTuple):
    team: str
    user: str
    bot: str
    scopes: frozenset[str]


class Api:
    def __init__(self, token: str, url: str | None) -> None:
        self.url = (url or AsyncWebClient.BASE_URL).rstrip("/") + "/"
        # At debug level the SDK would log the bodies of requests, and with them private orders.
        quiet = logging.getLogger(f"{__name__}.sdk")
        quiet.setLevel(logging.WARNING)
        self.web = AsyncWebClient(token, base_url=self.url, logger=quiet)
        self._identity: Identity | None = None
        self._members: LRUCache[str, tuple[float, Member]] = LRUCache(REMEMBERED)
        self._directs: LRUCache[str, str] = LRUCache(REMEMBERED)

    async def call(self, method: str, **arguments: Any) -> Json:
        """Arguments go in a form body: every method takes one, and blocks overflow a URL."""
        form = {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in arguments.items()
        }
        with translated():
            response = await self.web.api_call(method, data=form)
        assert isinstance(response.data, dict)
        return response.data

    async def identify(self, afresh: bool = False) -> Identity:
        if afresh or self._identity is None:
            with translated():
                me = await self.web.auth_test()
            headers = {name.lower(): value for name, value in me.headers.items()}
            scopes = frozenset(headers.get("x-oauth-scopes", "").replace(",", " ").split())
            self._identity = Identity(me["team_id"], me["user_id"], me.get("bot_id", ""), scopes)
        return self._identity

    async def socket_url(self, app_token: str) -> str:
        try:
            with translated():
                return str((await self.web.apps_connections_open(app_token=app_token))["url"])
        except (BadToken, Refused):
            raise BadToken(BAD_APP_TOKEN, 60) from None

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
        ours = user.get("team_id") == (await self.identify()).team
        member = Member(markup.scrub(name), ours and bool(user.get("is_admin")))
        self._members[person] = time.monotonic() + MEMBER_SECONDS, member
        return member

    async def direct(self, person: str) -> str:
        """The id of the bot's conversation with them."""
        channel = self._directs.get(person)
        if channel is None:
            channel = str((await self.call("conversations.open", users=person))["channel"]["id"])
            self._directs[person] = channel
        return channel

    async def upload(self, channel: str, files: Sequence[File], blocks: list[Json]) -> None:
        """Shares the files and the blocks as one message."""
        uploaded = []
        for file in files:
            alt = {"alt_txt": clip(file.alt, 1000)} if file.alt else {}
            slot = await self.call(
                "files.getUploadURLExternal", filename=file.filename, length=len(file.data), **alt
            )
            if not await self._deliver(slot["upload_url"], data=file.data):
                raise TryLater("Slack did not take a file.")
            uploaded.append({"id": slot["file_id"], "title": file.filename})
        complete = partial(
            self.call, "files.completeUploadExternal", files=uploaded, channel_id=channel
        )
        await (complete(blocks=blocks) if blocks else complete())

    async def respond(self, response_url: str, body: Json) -> bool:
        """False if that failed, as it does after 5 uses or 30 minutes."""
        try:
            return await self._deliver(response_url, json=body)
        except TryLater:
            return False

    async def download(self, file: Json, limit: int) -> bytes:
        url = URL(file.get("url_private_download") or file.get("url_private") or "")
        # A file linked from elsewhere has another site's address, which must not get our token.
        slacks = url.scheme == "https" and url.host in _FILE_HOSTS
        if not slacks and not (url.absolute and url.origin() == URL(self.url).origin()):
            raise Undeliverable("That is a link to a file elsewhere. Attach the file itself.")
        headers = {"Authorization": f"Bearer {self.web.token}"}
        with translated():
            async with (
                self._session() as session,
                session.get(url, headers=headers, allow_redirects=False) as response,
            ):
                # Without the files:read scope, Slack redirects to its sign-in page.
                if response.status != 200:
                    raise Undeliverable(answering.UPLOAD_FAILED)
                data = b""
                async for chunk in response.content.iter_any():
                    data += chunk
                    if len(data) > limit:
                        raise Undeliverable(answering.too_big(limit))
                return data

    async def _deliver(self, url: str, **body: Any) -> bool:
        with translated():
            async with self._session() as session, session.post(url, **body) as response:
                return response.status == 200

    def _session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30), proxy=self.web.proxy)
