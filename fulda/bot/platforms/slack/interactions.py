"""Takes Slack's commands, clicks and forms to the dispatcher, and brings back its replies."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from pydantic import BaseModel
from slack_bolt.async_app import AsyncAck

from fulda.play.people import Channel, Person
from fulda.play.refusals import TryLater

from ...chat import markup
from ...chat.messages import (
    Action,
    Dispatcher,
    Drawn,
    Form,
    Message,
    Reply,
    Request,
    Undeliverable,
    Upload,
)
from .. import answering
from . import controls, files, home, text
from .api import Api, respond
from .errors import patiently
from .posts import lay_out
from .receipts import Receipts
from .sending import Sender
from .text import Json

log = logging.getLogger(__name__)

RESTARTING = "I am restarting, so nothing was done. Try again in a moment."
POINTER = "Slack shows no private pictures or files in a channel, so see my direct message."
HOME_POINTER = "The pictures and files are in the Messages tab."
FOLLOWING = "I am busy, so the pictures will follow by direct message."
EMPTY_FORM = "Type something here, or attach a file."


class Origin(BaseModel):
    """Where a request was made, and so where its reply goes. A form carries it along."""

    channel: str
    response_url: str
    ephemeral: bool = False
    """The control was on a private message, which the reply replaces."""
    home: bool = False
    """The control was in the Home tab, which is in no channel."""


class Metadata(BaseModel):
    origin: Origin
    packed: str


@dataclass(frozen=True)
class Incoming:
    id: str
    origin: Origin
    person: str
    username: str
    text: str
    stamp: str = ""
    file: Json | None = None


class Interactions:
    """In one workspace."""

    def __init__(self, dispatcher: Dispatcher, api: Api, in_flight: answering.InFlight) -> None:
        self._dispatcher = dispatcher
        self._api = api
        self._in_flight = in_flight

    async def typed(self, ack: AsyncAck, body: Json) -> None:
        if self._in_flight.closing:
            await ack(RESTARTING)
            return
        origin = Origin(channel=body["channel_id"], response_url=body["response_url"])
        command = text.read(body.get("text", "")).strip()
        name = body.get("user_name") or body["user_id"]
        incoming = Incoming(body["trigger_id"], origin, body["user_id"], name, command)
        with self._answering(incoming):
            await ack()
            await self._answer(incoming, body["trigger_id"])

    async def used(self, ack: AsyncAck, body: Json, action: Json) -> None:
        origin = Origin(
            channel=(body.get("channel") or {}).get("id", ""),
            response_url=body.get("response_url", ""),
            home=body["container"]["type"] == "view",
            ephemeral=body["container"].get("is_ephemeral", False),
        )
        stamp, command = Action.unpack(controls.packed(action))
        incoming = Incoming(body["trigger_id"], origin, *_user(body), command, stamp)
        with self._answering(incoming):
            await ack()
            if self._in_flight.closing:
                await self._reply(incoming, answering.refusal(RESTARTING))
            else:
                await self._answer(incoming, body["trigger_id"])

    async def opened(self, id: str, event: Json) -> None:
        origin = Origin(channel="", response_url="", home=True)
        incoming = Incoming(id, origin, event["user"], event["user"], "")
        with self._answering(incoming):
            if not self._in_flight.closing:
                await self._show_home(incoming, None)

    async def submitted(self, ack: AsyncAck, body: Json, view: Json) -> None:
        sheet, file = controls.submitted(view)
        metadata = Metadata.model_validate_json(view["private_metadata"])
        stamp, command = Action.unpack(metadata.packed)
        if errors := self._faults(command, sheet, file):
            # The form stays open, with all that was typed in it.
            await ack(response_action="errors", errors=errors)
            return
        command = f"{command} {markup.scrub(sheet)}" if sheet.strip() else command
        incoming = Incoming(view["id"], metadata.origin, *_user(body), command, stamp, file)
        with self._answering(incoming):
            await ack()
            await self._reply(incoming, await self._handle(incoming))

    def _faults(self, command: str, sheet: str, file: Json | None) -> dict[str, str]:
        if self._in_flight.closing:
            return {controls.TEXT_FIELD: RESTARTING}
        if file is None:
            return {} if sheet.strip() else {controls.TEXT_FIELD: EMPTY_FORM}
        limit = answering.upload_limit(self._dispatcher, command)
        too_big = file.get("size", 0) > limit
        return {controls.FILE_FIELD: answering.too_big(limit)} if too_big else {}

    @contextmanager
    def _answering(self, incoming: Incoming) -> Iterator[None]:
        with self._in_flight.command():
            try:
                yield
            except (TryLater, Undeliverable) as error:
                log.warning(
                    "Could not answer %s in %s: %s", incoming.person, incoming.origin.channel, error
                )

    async def _answer(self, incoming: Incoming, trigger: str) -> None:
        reply = asyncio.create_task(self._handle(incoming))
        form = (
            await answering.form_in_time(reply)
            if self._dispatcher.opens_form(incoming.text)
            else None
        )
        if form is None or not await self._open(form, incoming.origin, trigger):
            await self._reply(incoming, await reply)

    async def _handle(self, incoming: Incoming) -> Reply:
        upload = None
        if incoming.file is not None:
            limit = answering.upload_limit(self._dispatcher, incoming.text)
            try:
                data = await files.download(self._api, incoming.file, limit)
            except TryLater:
                return answering.refusal(answering.UPLOAD_FAILED)
            except Undeliverable as error:
                return answering.refusal(str(error))
            upload = Upload(markup.scrub(incoming.file.get("name", "")), data)
        member = await self._api.member(incoming.person, incoming.username)
        origin = incoming.origin
        channel = await self._api.direct(incoming.person) if origin.home else origin.channel
        return await self._dispatcher.handle(
            Request(
                id=incoming.id,
                channel=Channel(workspace=await self._api.workspace(), id=channel),
                person=Person(id=incoming.person, name=member.name),
                text=incoming.text,
                stamp=incoming.stamp,
                upload=upload,
                moderator=member.admin,
                direct=channel.startswith("D"),
            )
        )

    async def _open(self, form: Form, origin: Origin, trigger: str) -> bool:
        takes_upload = any(
            info.takes_upload and f"{form.submit.command} ".startswith(f"{info.name} ")
            for info in self._dispatcher.commands
        )
        metadata = Metadata(origin=origin, packed=form.submit.packed).model_dump_json()
        view = controls.modal(form, metadata, takes_upload)
        try:
            await self._api.call("views.open", trigger_id=trigger, view=view)
        except (TryLater, Undeliverable) as error:
            log.warning("Could not open a form: %s", error)
            return False
        return True

    async def _reply(self, incoming: Incoming, reply: Reply) -> None:
        replacing = incoming.origin.ephemeral and answering.replaces_its_source(reply)
        send, follow = partial(self._send, incoming, replacing), partial(self._follow, incoming)
        await answering.answer(self._dispatcher, reply.message, send, follow, FOLLOWING)

    async def _send(self, incoming: Incoming, replacing: bool, drawn: Drawn) -> None:
        origin = incoming.origin
        if drawn.pictures or drawn.message.files:
            try:
                direct = await self._send_direct(incoming, drawn)
            except (TryLater, Undeliverable) as error:
                drawn = answering.text_only(drawn.message, f"The files were not sent. {error}")
            else:
                if direct == origin.channel:
                    return
                if origin.home:
                    drawn = answering.text_only(drawn.message, HOME_POINTER)
                else:
                    drawn = Drawn(Message(text=POINTER))
        await self._show(incoming, replacing, drawn)

    async def _follow(self, incoming: Incoming, drawn: Drawn) -> None:
        try:
            await self._send_direct(incoming, drawn)
        except (TryLater, Undeliverable) as error:
            unsent = answering.text_only(drawn.message, f"The files were not sent. {error}")
            await self._show(incoming, False, unsent)

    async def _send_direct(self, incoming: Incoming, drawn: Drawn) -> str:
        """Returns the conversation's id."""
        direct = await patiently(partial(self._api.direct, incoming.person))
        sender = Sender(self._api, direct, Receipts(), followed=False)
        await patiently(partial(sender.send, drawn, incoming.id))
        return direct

    async def _show(self, incoming: Incoming, replacing: bool, drawn: Drawn) -> None:
        origin = incoming.origin
        if origin.home:
            await self._show_home(incoming, drawn.message)
            return
        for index, post in enumerate(await lay_out(self._api, drawn)):
            how = {"response_type": "ephemeral", "replace_original": replacing and index == 0}
            if await respond(self._api.web, origin.response_url, post.body | how):
                continue
            where = {"channel": origin.channel, "user": incoming.person}
            try:
                await patiently(partial(self._api.call, "chat.postEphemeral", **where, **post.body))
            except Undeliverable:
                direct = await self._api.direct(incoming.person)
                await self._api.call("chat.postMessage", channel=direct, **post.body)

    async def _show_home(self, incoming: Incoming, reply: Message | None) -> None:
        async def ask(command: str) -> Reply:
            id = f"{incoming.id}:{command}"
            return await self._handle(replace(incoming, id=id, text=command, stamp="", file=None))

        games, settings = await ask("games"), await ask("me settings")
        cards = games.cards or [games.message]
        view = await home.view(self._api, cards, settings.message, reply, incoming.stamp)
        await patiently(
            partial(self._api.call, "views.publish", user_id=incoming.person, view=view)
        )


def _user(body: Json) -> tuple[str, str]:
    user = body["user"]
    return user["id"], user.get("username", user["id"])
