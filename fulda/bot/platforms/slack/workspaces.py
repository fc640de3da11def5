"""The workspaces whose tokens this process holds, and which of them a payload is from."""

import asyncio
import logging
from contextlib import suppress

from slack_bolt.request.internals import (
    extract_enterprise_id,
    extract_is_enterprise_install,
    extract_team_id,
)
from slack_sdk.web.async_client import AsyncWebClient

from fulda.play.people import Workspace
from fulda.store.base import Store, Unavailable

from .api import Api, FixedToken
from .errors import BadToken, patiently
from .installations import Installations
from .oauth import Distribution, InstalledToken
from .text import Json

log = logging.getLogger(__name__)


class Workspaces:
    def __init__(
        self, web: AsyncWebClient, store: Store, bot_token: str | None, app: Distribution | None
    ) -> None:
        self.web, self.app = web, app
        self.own = Api(web, FixedToken(bot_token)) if bot_token else None
        """For the token in the settings."""
        self.installations = Installations(store, app.key) if app else None
        self._own_id = ""
        self._installed: dict[str, Api] = {}

    async def start(self) -> None:
        if self.own:
            try:
                self._own_id = (await patiently(self.own.identify)).team
            except BadToken as error:
                if not self.app:
                    raise
                log.error("%s", error)  # The other workspaces need not suffer for it.

    def ids(self) -> list[str]:
        """Blocking."""
        if self.installations:
            self.installations.reload()
        installed = self.installations.grants if self.installations else ()
        return list(dict.fromkeys(filter(None, [self._own_id, *installed])))

    def _known(self, owner: str) -> Api | None:
        if self.app and self.installations and owner in self.installations.grants:
            if owner not in self._installed:
                token = InstalledToken(owner, self.app, self.installations, self.web)
                self._installed[owner] = Api(self.web, token, owner)
            return self._installed[owner]
        return self.own if owner == self._own_id else None

    async def _first(self, owners: list[str]) -> Api | None:
        # The worker reloads at every poll, so the store is asked only about a newcomer.
        if self.installations and not any(map(self._known, owners)):
            with suppress(Unavailable):
                await asyncio.to_thread(self.installations.reload)
        return next(filter(None, map(self._known, owners)), None)

    async def api(self, workspace: Workspace) -> Api:
        if api := await self._first([workspace.id]):
            return api
        if not self._own_id:
            await self.start()
        if api := self._known(workspace.id):
            return api
        raise BadToken(self.missing(workspace))

    def missing(self, workspace: Workspace) -> str:
        cure = f" Install the app there, at {self.app.install_url}" if self.app else ""
        return f"This process holds no token for workspace {workspace.id}.{cure}"

    async def of(self, body: Json) -> Api | None:
        """In a shared channel a payload may name the guest's team, so ours is sought first."""
        if not self.app:
            return self.own
        poster = (body.get("message") or {}).get("team")
        # A workspace's own installation comes before its organisation's, and keeps its games.
        owners = [poster, extract_team_id(body), _organisation(body)]
        return await self._first([owner for owner in owners if owner])

    async def removed(self, body: Json) -> None:
        """The app was uninstalled, or tokens were revoked. Its games stay, for a reinstallation."""
        event = body["event"]
        if event["type"] == "tokens_revoked" and not event["tokens"].get("bot"):
            return
        owner = _organisation(body) or extract_team_id(body)
        log.warning("Slack has revoked the bot's token", extra={"workspace": owner})
        if self.installations and owner:
            # Slack sends an event again for minutes, and counts whole seconds.
            when = body["event_time"] + 1
            put = self.installations.put
            await asyncio.to_thread(put, owner, None, lambda grant: grant.installed < when)


def _organisation(body: Json) -> str | None:
    """Its id, if the app is installed for the whole of it."""
    return extract_enterprise_id(body) if extract_is_enterprise_install(body) else None
