"""Installing the app in a workspace, by Bolt's OAuth flow, and keeping its token good."""

import asyncio
import hashlib
import logging
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings
from slack_sdk.oauth.installation_store import Installation
from slack_sdk.oauth.installation_store.async_installation_store import AsyncInstallationStore
from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore
from slack_sdk.web.async_client import AsyncWebClient

from fulda.play.refusals import TryLater
from fulda.store.base import Unavailable

from .channels import HISTORY_SCOPES, SCOPES
from .errors import BadToken, Postponed, Refused, translated
from .installations import Grant, Installations

log = logging.getLogger(__name__)

INSTALL_PATH, REDIRECT_PATH = "/slack/install", "/slack/oauth_redirect"
STATE_SECONDS = 600
RENEW_SECONDS = 2 * 3600
"""How long before a rotating token expires it is renewed. It lasts 12 hours."""
_RENEWING_SECONDS = 60


@dataclass(frozen=True)
class Distribution:
    """What lets any workspace install the app."""

    client_id: str
    client_secret: str = field(repr=False)
    key: str = field(repr=False)
    """Encrypts the stored tokens."""
    public_url: str

    @property
    def install_url(self) -> str:
        return self.public_url + INSTALL_PATH


class _Saver(AsyncInstallationStore):
    def __init__(self, installations: Installations) -> None:
        self._installations = installations

    async def async_save(self, installation: Installation) -> None:
        whole_org = installation.is_enterprise_install
        owner = installation.enterprise_id if whole_org else installation.team_id
        if not owner or not installation.bot_token:
            raise web.HTTPBadRequest(text="Slack gave no bot token. Start the installation again.")
        grant = Grant(
            token=installation.bot_token,
            installed=time.time(),
            refresh=installation.bot_refresh_token or "",
            expires=installation.bot_token_expires_at or 0,
        )
        await asyncio.to_thread(self._installations.put, owner, grant)
        log.info("Installed", extra={"workspace": owner})


class _States(AsyncOAuthStateStore):
    """A state is sealed and dated, and stored only once used, so that strangers fill no store."""

    def __init__(self, installations: Installations) -> None:
        self._installations, self._store = installations, installations.store

    async def async_issue(self, *args: Any, **kwargs: Any) -> str:
        return self._installations.cipher.encrypt(secrets.token_bytes(15)).hex()

    async def async_consume(self, state: str) -> bool:
        try:
            plain = self._installations.decrypt(bytes.fromhex(state), STATE_SECONDS)
        except ValueError:
            return False
        if not plain:
            return False
        key = f"slack-state:{plain.hex()}"
        return await asyncio.to_thread(self._store.count, key, time.time(), 2 * STATE_SECONDS) == 1


def add_routes(
    application: web.Application,
    app: Distribution,
    installations: Installations,
    client: AsyncWebClient,
) -> None:
    # Bolt's warnings quote the code that buys a token. Its failure page names the cause.
    quiet = logging.getLogger(f"{__name__}.bolt")
    quiet.setLevel(logging.ERROR)
    settings = AsyncOAuthSettings(
        client_id=app.client_id,
        client_secret=app.client_secret,
        scopes=[*SCOPES, *HISTORY_SCOPES],
        user_scopes=[],
        redirect_uri=app.public_url + REDIRECT_PATH,
        install_path=INSTALL_PATH,
        install_page_rendering_enabled=False,
        redirect_uri_path=REDIRECT_PATH,
        installation_store=_Saver(installations),
        state_store=_States(installations),
        state_expiration_seconds=STATE_SECONDS,
        logger=quiet,
    )
    flow = AsyncOAuthFlow(client=client, logger=quiet, settings=settings)

    async def answer(request: web.Request) -> web.Response:
        step = flow.handle_installation if request.path == INSTALL_PATH else flow.handle_callback
        try:
            with translated():
                response = await step(await to_bolt_request(request))
        except (TryLater, Unavailable) as error:
            log.warning("An installation failed: %s", error)
            words = f"The installation could not be finished. Try again at {app.install_url}"
            raise web.HTTPServiceUnavailable(text=words) from None
        return await to_aiohttp_response(response)

    for path in (INSTALL_PATH, REDIRECT_PATH):
        application.router.add_get(path, answer, allow_head=False)


class InstalledToken:
    """One installation's credentials."""

    def __init__(
        self, owner: str, app: Distribution, installations: Installations, client: AsyncWebClient
    ) -> None:
        self._owner, self._app, self._installations = owner, app, installations
        self._client = client
        self._renewing = asyncio.Lock()

    def _gone(self) -> BadToken:
        return BadToken(
            f"Slack no longer takes the token of workspace {self._owner}."
            f" Install the app there again, at {self._app.install_url}"
        )

    def _grant(self) -> Grant:
        if grant := self._installations.grants.get(self._owner):
            return grant
        raise self._gone()

    def _due(self) -> bool:
        grant = self._grant()
        return bool(grant.refresh) and grant.expires - time.time() < RENEW_SECONDS

    async def token(self) -> str:
        if self._due():
            async with self._renewing:
                try:
                    await self._renew()
                except (TryLater, Refused, Unavailable) as error:
                    log.warning("Token not renewed: %s", error, extra={"workspace": self._owner})
                    if self._grant().expires <= time.time():
                        raise Postponed(f"The token has expired. {error}", 10) from None
        return self._grant().token

    async def _renew(self) -> None:
        await asyncio.to_thread(self._installations.reload)
        if not self._due():
            return
        old, now = self._grant(), time.time()
        # A refresh token is good for one use, so only one process may spend it.
        turn = f"slack-renewing:{hashlib.sha256(old.refresh.encode()).hexdigest()}"
        count = self._installations.store.count
        if await asyncio.to_thread(count, turn, now, _RENEWING_SECONDS) > 1:
            raise TryLater("It is being renewed, or that was tried a moment ago.")
        try:
            with translated():
                answer = await self._client.oauth_v2_access(
                    client_id=self._app.client_id,
                    client_secret=self._app.client_secret,
                    grant_type="refresh_token",
                    refresh_token=old.refresh,
                )
        except Refused as error:
            if error.code == "invalid_refresh_token":
                await self._replace(old, None)
            raise
        new = Grant(
            token=answer["access_token"],
            installed=old.installed,
            refresh=answer["refresh_token"],
            expires=now + answer["expires_in"],
        )
        # Shielded, since the old refresh token is spent whether or not the caller still waits.
        await asyncio.shield(self._replace(old, new))

    async def _replace(self, old: Grant, new: Grant | None) -> None:
        put = self._installations.put
        await asyncio.to_thread(put, self._owner, new, lambda stored: stored.token == old.token)

    async def refused(self, token: str, error: BadToken) -> BadToken:
        """Slack's event may never come, as when we were down."""
        grant = self._installations.grants.get(self._owner)
        if not grant or grant.token != token:
            return self._gone()
        try:
            if grant.refresh:
                await self._replace(grant, grant.model_copy(update={"expires": 0}))
            elif error.code in ("token_revoked", "account_inactive"):
                await self._replace(grant, None)
        except Unavailable:
            pass  # The next refusal will do it.
        return self._gone()
