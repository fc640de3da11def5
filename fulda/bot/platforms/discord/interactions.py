"""Takes Discord's commands, clicks and forms to the dispatcher, and brings back its replies."""

import asyncio
import logging
from dataclasses import replace
from functools import partial

import discord

from fulda.play.people import Channel, Person, Workspace
from fulda.play.refusals import TryLater

from ...chat import markup
from ...chat.messages import (
    MAX_OPTIONS,
    Action,
    Dispatcher,
    Drawn,
    Form,
    Reply,
    Request,
    Undeliverable,
    Upload,
)
from .. import answering
from ..spans import length
from . import controls, posts, text
from .errors import Unfit, translated

log = logging.getLogger(__name__)

FOLLOWING = "I am busy, so the pictures will follow."


class Interactions:
    def __init__(self, dispatcher: Dispatcher, in_flight: answering.InFlight) -> None:
        self._dispatcher = dispatcher
        self._in_flight = in_flight

    async def typed(
        self,
        interaction: discord.Interaction,
        command: str,
        argument: str,
        file: discord.Attachment | None,
    ) -> None:
        request = _request(interaction, f"{command} {text.read(argument)}".strip())
        await self._answer(interaction, request, file)

    async def used(self, interaction: discord.Interaction, packed: str) -> None:
        stamp, command = Action.unpack(packed)
        await self._answer(interaction, _request(interaction, command, stamp))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if form := controls.submitted(interaction):
            stamp, command = Action.unpack(form.packed)
            command += f" {text.read(form.text)}" if form.text.strip() else ""
            await self._answer(interaction, _request(interaction, command, stamp), form.file)

    async def complete(
        self, interaction: discord.Interaction, command: str, typed: str
    ) -> list[str]:
        if self._in_flight.closing:
            return []
        values = await self._dispatcher.complete(
            _request(interaction, f"{command} {text.read(typed)}")
        )
        # Clipping a value would change its meaning.
        return [value for value in dict.fromkeys(values) if 0 < length(value) <= 100][:MAX_OPTIONS]

    async def _answer(
        self,
        interaction: discord.Interaction,
        request: Request,
        file: discord.Attachment | None = None,
    ) -> None:
        # Every connected process gets each interaction, so silence leaves it to our successor.
        if self._in_flight.closing:
            return
        with self._in_flight.command():
            try:
                await self._converse(interaction, request, file)
            except (TryLater, Undeliverable) as error:
                log.warning("Could not answer interaction %s: %s", interaction.id, error)

    async def _converse(
        self, interaction: discord.Interaction, request: Request, file: discord.Attachment | None
    ) -> None:
        from_form = interaction.type is discord.InteractionType.modal_submit
        early = None
        if file is None and not from_form and self._dispatcher.opens_form(request.text):
            early = asyncio.create_task(self._dispatcher.handle(request))
            form = await answering.form_in_time(early)
            if form and await self._open(interaction, form):
                return

        in_place = interaction.message is not None and interaction.message.flags.ephemeral
        # This fails if it is late or another process was first, and then the command is not run.
        with translated():
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
        reply = await (early or self._handle(request, file))
        edit = not in_place or answering.replaces_its_source(reply)
        send = partial(_reply, interaction, edit, in_place)
        # Never as an edit: by then a click may have put a newer reply in that message.
        follow = partial(_reply, interaction, False, in_place)
        await answering.answer(self._dispatcher, reply.message, send, follow, FOLLOWING)

    async def _open(self, interaction: discord.Interaction, form: Form) -> bool:
        """Without its file box if need be. If Discord takes neither, the message stands in."""
        takes_file = any(
            info.takes_upload and f"{form.submit.command} ".startswith(f"{info.name} ")
            for info in self._dispatcher.commands
        )
        for with_file in dict.fromkeys([takes_file, False]):
            try:
                with translated():
                    await interaction.response.send_modal(controls.modal(form, with_file))
            except Unfit as error:
                log.warning("Could not open a form: %s", error)
            else:
                return True
        return False

    async def _handle(self, request: Request, file: discord.Attachment | None) -> Reply:
        if file is not None:
            if file.size > (limit := answering.upload_limit(self._dispatcher, request.text)):
                return answering.refusal(answering.too_big(limit))
            try:
                with translated():
                    data = await file.read()
            except (TryLater, Undeliverable):
                return answering.refusal(answering.UPLOAD_FAILED)
            request = replace(request, upload=Upload(markup.scrub(file.filename), data))
        return await self._dispatcher.handle(request)


def _request(interaction: discord.Interaction, command: str, stamp: str = "") -> Request:
    direct = interaction.guild_id is None
    workspace = Workspace(platform="discord", id="" if direct else str(interaction.guild_id))
    user = interaction.user
    return Request(
        id=str(interaction.id),
        channel=Channel(workspace=workspace, id=str(interaction.channel_id)),
        person=Person(id=str(user.id), name=markup.scrub(user.display_name)),
        text=command,
        stamp=stamp,
        moderator=not direct and interaction.permissions.manage_guild,
        direct=direct,
    )


async def _reply(
    interaction: discord.Interaction, edit: bool, in_place: bool, drawn: Drawn
) -> None:
    try:
        await _send(interaction, drawn, edit, in_place)
    except (TryLater, Undeliverable) as error:
        if drawn.pictures or drawn.message.files:
            drawn = answering.text_only(drawn.message, f"The files were not sent. {error}")
        await _send(interaction, drawn, edit, in_place)


async def _send(interaction: discord.Interaction, drawn: Drawn, edit: bool, in_place: bool) -> None:
    source = interaction.message if edit and in_place else None
    # Once a card, always a card.
    on_card = source is not None and source.flags.components_v2

    async def send(post: posts.Post, place: str) -> None:
        if edit and place == "0" and not (on_card and "content" in post):
            post = {"content": None, "attachments": post.pop("files"), **post}
            await interaction.edit_original_response(**post)
        else:
            await interaction.followup.send(ephemeral=True, **post)

    await posts.deliver(drawn, send, on_card or posts.suits_a_card(drawn))
