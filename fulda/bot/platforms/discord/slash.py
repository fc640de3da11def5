"""Builds `/war` from the dispatcher's table of commands, and registers it."""

import logging
import re
from typing import Any

import discord
from discord import app_commands

from fulda.play.refusals import TryLater

from ...chat.messages import CommandInfo, Dispatcher, Undeliverable
from ..spans import clip
from .errors import translated
from .interactions import Interactions

log = logging.getLogger(__name__)

MAX_CHARACTERS = 8000
"""Of all the names and descriptions under one command."""
_HAS_ENTRY_POINT = 50240


async def register(tree: app_commands.CommandTree[discord.Client]) -> None:
    try:
        with translated():
            await _overwrite(tree)
    except (TryLater, Undeliverable) as error:
        with translated():
            if not any(command.name == "war" for command in await tree.fetch_commands()):
                raise
        log.error("/war stays as it was last registered. %s", error)


async def _overwrite(tree: app_commands.CommandTree[discord.Client]) -> None:
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.code != _HAS_ENTRY_POINT:
            raise
        # Enabling Activities adds a command that an overwrite may not drop. This updates by name.
        (root,), application = tree.get_commands(), tree.client.application_id
        assert application
        await tree.client.http.upsert_global_command(application, root.to_dict(tree))  # type: ignore[arg-type]


def war(dispatcher: Dispatcher, interactions: Interactions) -> app_commands.Group:
    """The longest descriptions are shortened if the whole would be over Discord's limit."""
    for longest in range(100, 10, -10):
        root = _war(dispatcher, interactions, longest)
        if _characters(root) <= MAX_CHARACTERS:
            break
    return root


def _characters(node: Any) -> int:
    if isinstance(node, app_commands.Parameter):
        return len(node.display_name) + len(node.description)
    children = node.commands if isinstance(node, app_commands.Group) else node.parameters
    return len(node.name) + len(node.description) + sum(map(_characters, children))


def _war(dispatcher: Dispatcher, interactions: Interactions, longest: int) -> app_commands.Group:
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
            summary = clip(dispatcher.groups[group], longest)
            parents[group] = app_commands.Group(name=group, description=summary, parent=root)
        parents[group].add_command(_command(word, info, interactions, longest))
    return root


def _command(
    word: str, info: CommandInfo, interactions: Interactions, longest: int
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
        app_commands.describe(text=clip(info.argument_help or info.argument, longest))(callback)
        if info.completes:
            app_commands.autocomplete(text=complete)(callback)
    else:
        callback = with_file if info.takes_upload else alone
    if info.takes_upload:
        app_commands.describe(file="A file to read")(callback)
    return app_commands.Command(
        name=word, description=clip(info.summary, longest), callback=callback
    )
