"""Socket Mode. The SDK retries one address for ever, though its ticket lapses, so it is watched."""

import asyncio
import logging
import time
from contextlib import suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from fulda.play.refusals import TryLater

from .errors import BAD_APP_TOKEN, BadToken, Refused, translated

CONNECT_SECONDS = 10.0
CONNECT_TRIES = 3
DOWN_SECONDS = 60.0
"""How long the SDK may take to mend a connection by itself."""


async def socket_url(web: AsyncWebClient, app_token: str) -> str:
    try:
        with translated():
            return str((await web.apps_connections_open(app_token=app_token))["url"])
    except (BadToken, Refused):
        raise BadToken(BAD_APP_TOKEN) from None


class Connection:
    def __init__(self, app: AsyncApp, app_token: str, log: logging.Logger) -> None:
        self._web, self._app_token = app.client, app_token
        self._client = AsyncSocketModeHandler(app, app_token, logger=log).client

    @property
    def up(self) -> bool:
        session = self._client.current_session
        return session is not None and not session.closed

    async def keep(self) -> None:
        """Raises `TryLater` once a fresh start is the best hope."""
        for _ in range(CONNECT_TRIES):
            # Asked for here, because the SDK would retry a refused token for ever too.
            self._client.wss_uri = await socket_url(self._web, self._app_token)
            with suppress(TimeoutError):
                async with asyncio.timeout(CONNECT_SECONDS):
                    await self._client.connect()  # type: ignore[no-untyped-call]
                break
        else:
            raise TryLater("Slack's socket would not open. Check that WebSockets can get out.")
        last_up = time.monotonic()
        while time.monotonic() - last_up < DOWN_SECONDS:
            await asyncio.sleep(min(1, DOWN_SECONDS))
            if self.up:
                last_up = time.monotonic()
        raise TryLater("Slack's socket closed, and did not open again.")

    async def close(self) -> None:
        await self._client.close()  # type: ignore[no-untyped-call]
