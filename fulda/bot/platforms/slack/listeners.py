"""Bolt's listeners. Each finds the payload's workspace, and hands it on to be answered there."""

import re

from slack_bolt.async_app import AsyncAck, AsyncApp

from ...chat.messages import Dispatcher
from ..answering import InFlight
from . import controls
from .api import respond
from .interactions import Interactions
from .text import Json
from .workspaces import Workspaces


def listen(
    app: AsyncApp, dispatcher: Dispatcher, workspaces: Workspaces, in_flight: InFlight
) -> None:
    """Bolt passes a listener's arguments by name."""
    address = workspaces.app.install_url if workspaces.app else ""
    stranger = f"I am not installed in this workspace. An admin can install me at {address}"

    async def there(body: Json) -> Interactions | None:
        api = await workspaces.of(body)
        return Interactions(dispatcher, api, in_flight) if api else None

    # Any name, as a workspace may have had to rename the command.
    @app.command(re.compile(".*"))
    async def typed(ack: AsyncAck, body: Json) -> None:
        if interactions := await there(body):
            await interactions.typed(ack, body)
        else:
            await ack(stranger)

    @app.action(controls.ACTION_ID)
    async def used(ack: AsyncAck, body: Json, action: Json) -> None:
        if interactions := await there(body):
            await interactions.used(ack, body, action)
            return
        with in_flight.command():
            await ack()
            if url := body.get("response_url"):
                private = {"response_type": "ephemeral", "replace_original": False}
                await respond(workspaces.web, url, {"text": stranger, **private})

    @app.action(controls.LINK_ID)
    async def followed(ack: AsyncAck) -> None:
        """Slack opens the link itself, but shows a warning unless the click is acknowledged."""
        await ack()

    @app.view(controls.FORM_ID)
    async def submitted(ack: AsyncAck, body: Json, view: Json) -> None:
        if interactions := await there(body):
            await interactions.submitted(ack, body, view)
        else:
            await ack(response_action="errors", errors={controls.TEXT_FIELD: stranger})

    @app.event("app_home_opened")
    async def opened(body: Json, event: Json) -> None:
        with in_flight.command():
            if event.get("tab") == "home" and (interactions := await there(body)):
                await interactions.opened(body["event_id"], event)

    @app.event(re.compile("^(app_uninstalled|tokens_revoked)$"))
    async def removed(body: Json) -> None:
        with in_flight.command():
            await workspaces.removed(body)
