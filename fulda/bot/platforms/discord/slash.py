"""Builds `/war` from the dispatcher's table of commands."""

import re
from typing import Any

import discord
from discord import app_commands

from ...chat.messages import CommandInfo, Dispatcher
from ..spans import clip
from .interactions import Interactions


def war(dispatcher: Dispatcher, interactions: Interactions) -> app_commands.Group:
    root = app_commands.Group(
        name="war",
        description="Play a hex wargame by post",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )
    parents = {"": root}
    for info in dispatcher.commands:
        group, _, word = info.name.rpartition(" ")
        if group not in parents:
            summary = clip(dispatcher.groups[group], 100)
            parents[group] = app_commands.Group(name=group, description=summary, parent=root)
        parents[group].add_command(_command(word, info, interactions))
    return root


def _command(
    word: str, info: CommandInfo, interactions: Interactions
) -> app_commands.Command[Any, ..., None]:
    # discord.py reads a command's options from the signature of its callback.
    async def alone(interaction: discord.Interaction) -> None:
        await interactions.typed(interaction, info.name, "", None)

    async def with_text(interaction: discord.Interaction, text: str = "") -> None:
        await interactions.typed(interaction, info.name, text, None)

    async def with_file(
        interaction: discord.Interaction, file: discord.Attachment | None = None
    ) -> None:
        await interactions.typed(interaction, info.name, "", file)

    async def with_both(
        interaction: discord.Interaction, text: str = "", file: discord.Attachment | None = None
    ) -> None:
        await interactions.typed(interaction, info.name, text, file)

    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        values = await interactions.complete(interaction, info.name, typed)
        return [app_commands.Choice(name=value, value=value) for value in values]

    callback: Any
    if info.argument:
        callback = with_both if info.takes_upload else with_text
        option = re.sub(r"\W+", "-", info.argument.lower()).strip("-")[:32]
        app_commands.rename(text="text" if option == "file" else option)(callback)
        app_commands.describe(text=clip(info.argument_help or info.argument, 100))(callback)
        if info.completes:
            app_commands.autocomplete(text=complete)(callback)
    else:
        callback = with_file if info.takes_upload else alone
    if info.takes_upload:
        app_commands.describe(file="A file to read")(callback)
    return app_commands.Command(name=word, description=clip(info.summary, 100), callback=callback)
