"""The bot's connection to Slack, and what it does there unasked."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult

from fulda.play.durations import DAY, HOUR
from fulda.play.people import Channel, Workspace
from fulda.play.refusals import TryLater
from fulda.store.base import Store, Unavailable

from ...chat.messages import Dispatcher, Drawn, Faltered, Undeliverable
from ..answering import InFlight
from ..lifetime import until_closed
from . import channels, checks, oauth
from .api import web_client
from .connection import Connection, socket_url
from .listeners import listen
from .oauth import Distribution
from .receipts import StoredReceipts
from .sending import Sender
from .workspaces import Workspaces

EVENTS_PATH = "/slack/events"
_TRIES = 5

_NO_WAY_IN = (
    "Slack has no way to reach the bot."
    " Set an app token (xapp-) for Socket Mode, or the signing secret for HTTP."
)


class SlackPlatform:
    """`app_token` turns on Socket Mode; `signing_secret` allows `add_routes`."""

    name = "slack"

    def __init__(
        self,
        dispatcher: Dispatcher,
        store: Store,
        bot_token: str | None,
        *,
        app_token: str | None = None,
        signing_secret: str | None = None,
        distribution: Distribution | None = None,
        api_url: str | None = None,
    ) -> None:
        self._store = store
        self._app_token = app_token
        self._signed = bool(signing_secret)
        self._workspaces = Workspaces(web_client(api_url), store, bot_token, distribution)
        self._connection: Connection | None = None
        self._unrecorded: set[str] = set()
        self._started = False
        self._closed = asyncio.Event()
        self.in_flight = InFlight()
        self._log = logging.getLogger(f"{__name__}.bolt")
        # Bolt finds SLACK_BOT_TOKEN in the environment, and would warn that it is unused.
        self._log.setLevel(logging.ERROR)

        async def authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
            """Bolt calls nothing itself, so it needs no token."""
            return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id)

        self._app = AsyncApp(
            # Bolt sets the level of the logger with this name, so it must not be "fulda".
            name=self._log.name,
            logger=self._log,
            client=web_client(api_url),
            # Left to itself, Bolt would keep tokens in files if SLACK_CLIENT_ID is set.
            authorize=authorize,
            signing_secret=signing_secret or "",
            request_verification_enabled=self._signed,
            ignoring_self_events_enabled=False,
        )
        # At debug level Bolt would log whole payloads, and with them private orders.
        self._log.setLevel(logging.WARNING)
        listen(self._app, dispatcher, self._workspaces, self.in_flight)

    def add_routes(self, application: web.Application, path: str = EVENTS_PATH) -> None:
        """Take commands, clicks, forms and events as signed requests to `path`."""
        if not self._signed:
            raise ValueError("Slack over HTTP needs the app's signing secret.")

        async def receive(request: web.Request) -> web.Response:
            try:
                response = await self._app.async_dispatch(await to_bolt_request(request))
            except ValueError:
                # Bolt parses the body before it checks the signature.
                return web.Response(status=400)
            return await to_aiohttp_response(response)

        application.router.add_post(path, receive)

    def add_install_routes(self, application: web.Application) -> None:
        spaces = self._workspaces
        if spaces.app and spaces.installations:
            oauth.add_routes(application, spaces.app, spaces.installations, spaces.web)

    @property
    def ready(self) -> bool:
        if not self._started or self.in_flight.closing:
            return False
        return self._connection is None or self._connection.up

    async def run(self) -> None:
        """Serve until closed. A failure raises `Undeliverable` or `TryLater`."""
        try:
            await until_closed(self._serve(), self._closed)
        finally:
            await self._disconnect()

    async def _serve(self) -> None:
        if not self._app_token and not self._signed:
            raise Undeliverable(_NO_WAY_IN)
        await self._workspaces.start()
        if installations := self._workspaces.installations:
            with suppress(Unavailable):
                await asyncio.to_thread(installations.stop_clocks_of_the_locked)
        if self._app_token:
            self._connection = Connection(self._app, self._app_token, self._log)
        self._started = True
        await (self._connection.keep() if self._connection else self._closed.wait())

    async def close(self) -> None:
        await self.in_flight.drain()
        self._closed.set()
        await self._disconnect()

    async def _disconnect(self) -> None:
        connection, self._connection, self._started = self._connection, None, False
        if connection is not None:
            await connection.close()

    async def diagnose(self) -> list[str]:
        found = await checks.tokens(self._workspaces)
        if self._app_token:
            try:
                await socket_url(self._workspaces.web, self._app_token)
            except TryLater as error:
                found.append(str(error))
        elif not self._signed:
            found.append(_NO_WAY_IN)
        return list(dict.fromkeys(found))

    async def notes(self) -> list[str]:
        return await checks.notes(self._workspaces)

    async def survey(self, rooms: Sequence[Channel]) -> dict[Channel, list[str]]:
        # Another workspace's games are another process's, or wait for a reinstallation.
        await self._workspaces.start()
        ours = await asyncio.to_thread(self._workspaces.ids)
        return {
            room: await channels.barriers(await self._workspaces.api(room.workspace), room.id)
            for room in rooms
            if room.workspace.id in ours
        }

    def workspaces(self) -> list[Workspace]:
        return [Workspace(platform=self.name, id=id) for id in self._workspaces.ids()]

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None:
        api = await self._workspaces.api(channel.workspace)
        receipts = StoredReceipts(self._store, channel, self._unrecorded)
        await Sender(api, channel.id, receipts).send(drawn, nonce)

    async def whisper(self, workspace: Workspace, person: str, drawn: Drawn, nonce: str) -> None:
        direct = await (await self._workspaces.api(workspace)).direct(person)
        await self.post(Channel(workspace=workspace, id=direct), drawn, nonce)

    async def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        api = await self._workspaces.api(parent.workspace)
        opened = await channels.open_beside(api, parent.id, name, invite)
        return Channel(workspace=parent.workspace, id=opened)

    async def admit(self, channel: Channel, person: str) -> None:
        api = await self._workspaces.api(channel.workspace)
        await self._few_times(f"{channel.key}:{person}", channels.admit(api, channel.id, person))

    async def archive(self, channel: Channel) -> None:
        if await asyncio.to_thread(self._store.has_posts, channel.key):
            raise TryLater("The channel still has posts to come.", HOUR)
        api = await self._workspaces.api(channel.workspace)
        await self._few_times(channel.key, channels.archive(api, channel.id))

    async def _few_times(self, key: str, call: Awaitable[None]) -> None:
        """A job would otherwise try for ever what fails every time, and nobody be told."""
        try:
            await call
        except Faltered as error:
            count = self._store.count
            if await asyncio.to_thread(count, f"faltered:{key}", time.time(), DAY) < _TRIES:
                raise
            raise Undeliverable(str(error)) from None

    async def problems(self, channel: Channel, opening: bool) -> list[str]:
        api = await self._workspaces.api(channel.workspace)
        return await channels.problems(api, channel.id, opening)
