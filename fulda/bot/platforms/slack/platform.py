"""The bot's connection to a Slack workspace, and what it does there unasked."""

import asyncio
import logging
import re
from collections.abc import Sequence

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from fulda.play.people import Channel, Workspace
from fulda.play.refusals import TryLater

from ...chat.messages import Dispatcher, Drawn, Undeliverable
from ..answering import InFlight
from ..lifetime import until_closed
from . import channels, controls
from .api import Api
from .errors import BAD_TOKEN, patiently
from .interactions import Interactions
from .posts import Poster

EVENTS_PATH = "/slack/events"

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
        bot_token: str,
        *,
        app_token: str | None = None,
        signing_secret: str | None = None,
        api_url: str | None = None,
    ) -> None:
        self._app_token = app_token
        self._signed = bool(signing_secret)
        self._api = Api(bot_token, api_url)
        self._poster = Poster(self._api)
        self._socket: AsyncSocketModeHandler | None = None
        self._started = False
        self._closed = asyncio.Event()
        self.in_flight = InFlight()
        self._log = logging.getLogger(f"{__name__}.bolt")
        # Bolt finds SLACK_BOT_TOKEN in the environment, and would warn that it is unused.
        self._log.setLevel(logging.ERROR)

        async def authorize() -> AuthorizeResult:
            me = await self._api.identify()
            return AuthorizeResult(
                enterprise_id=None,
                team_id=me.team,
                bot_user_id=me.user,
                bot_id=me.bot,
                bot_token=bot_token,
            )

        self._app = AsyncApp(
            name="fulda",
            logger=self._log,
            client=AsyncWebClient(base_url=self._api.url, logger=self._log),
            # Left to itself, Bolt switches to OAuth if SLACK_CLIENT_ID is in the environment.
            authorize=authorize,
            signing_secret=signing_secret or "",
            request_verification_enabled=self._signed,
        )
        # At debug level Bolt would log whole payloads, and with them private orders.
        self._log.setLevel(logging.WARNING)
        interactions = Interactions(dispatcher, self._api, self._poster, self.in_flight)
        # Any name, as a workspace may have had to rename the command.
        self._app.command(re.compile(".*"))(interactions.typed)
        self._app.action(controls.ACTION_ID)(interactions.used)
        self._app.action(controls.LINK_ID)(interactions.followed)
        self._app.view(controls.FORM_ID)(interactions.submitted)

    def add_routes(self, application: web.Application, path: str = EVENTS_PATH) -> None:
        """Take commands, clicks and forms as signed requests to `path`."""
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

    @property
    def ready(self) -> bool:
        if not self._started or self.in_flight.closing:
            return False
        if self._socket is None:
            return True
        session = self._socket.client.current_session
        return session is not None and not session.closed

    async def run(self) -> None:
        """Serve until closed. A failure to start raises `Undeliverable` or `TryLater`."""
        try:
            await until_closed(self._serve(), self._closed)
        finally:
            await self._disconnect()

    async def _serve(self) -> None:
        if not self._app_token and not self._signed:
            raise Undeliverable(_NO_WAY_IN)
        await patiently(self._api.identify)
        if self._app_token:
            # Asked for here, because the SDK would retry a refused token for ever.
            url = await self._api.socket_url(self._app_token)
            self._socket = AsyncSocketModeHandler(self._app, self._app_token, logger=self._log)
            self._socket.client.wss_uri = url
            await self._socket.client.connect()  # type: ignore[no-untyped-call]
        self._started = True
        await self._closed.wait()

    async def close(self) -> None:
        await self.in_flight.drain()
        self._closed.set()
        await self._disconnect()

    async def _disconnect(self) -> None:
        socket, self._socket, self._started = self._socket, None, False
        if socket is not None:
            await socket.client.close()  # type: ignore[no-untyped-call]

    async def diagnose(self) -> list[str]:
        found = []
        try:
            found += await channels.missing_scopes(self._api, channels.SCOPES)
            if not (await self._api.identify()).bot:
                found = [BAD_TOKEN]
        except (TryLater, Undeliverable) as error:
            found.append(str(error))
        if self._app_token:
            try:
                await self._api.socket_url(self._app_token)
            except TryLater as error:
                found.append(str(error))
        elif not self._signed:
            found.append(_NO_WAY_IN)
        return list(dict.fromkeys(found))

    async def survey(self, rooms: Sequence[Channel]) -> dict[Channel, list[str]]:
        # Another workspace's games are served by another process, with another token.
        team = (await self._api.identify()).team
        return {
            room: await channels.barriers(self._api, room.id)
            for room in rooms
            if room.workspace.id == team
        }

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None:
        await self._poster.send(channel.id, drawn, nonce)

    async def whisper(self, workspace: Workspace, person: str, drawn: Drawn, nonce: str) -> None:
        await self._poster.send(await self._api.direct(person), drawn, nonce)

    async def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        opened = await channels.open_beside(self._api, parent.id, name, invite)
        return Channel(workspace=parent.workspace, id=opened)

    async def problems(self, channel: Channel, opening: bool) -> list[str]:
        return await channels.problems(self._api, channel.id, opening)
