"""Buttons, menus and forms. All their state is in their ids, so they outlive the process."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, Self

import discord
from discord import ui

from ...chat.messages import MAX_FORM_TEXT, Buttons, Form, Link, Menu
from ..spans import bare, clip

_FORM_PREFIX = "form:"
_FORM_FIELD, _FILE_FIELD = "text", "file"

Use = Callable[[discord.Interaction, str], Awaitable[None]]


def view(rows: Sequence[Buttons | Menu | Link]) -> ui.View:
    """For a plain message."""
    made = ui.View(timeout=None)
    for y, row in enumerate(rows):
        for item in _items(y, row):
            item.row = y
            made.add_item(item)
    # discord.py keeps no finished view in memory; `listener` takes the clicks.
    made.stop()
    return made


def action_rows(rows: Sequence[Buttons | Menu | Link]) -> list[ui.ActionRow[Any]]:
    """For a card."""
    return [ui.ActionRow(*_items(y, row)) for y, row in enumerate(rows)]


def _items(y: int, row: Buttons | Menu | Link) -> list[ui.Item[Any]]:
    """Each id starts with its position, as Discord refuses two alike."""
    if isinstance(row, Link):
        return [ui.Button(label=clip(row.label, 80), url=row.url)]
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(label=clip(action.label, 100), value=f"{x}:{action.packed}")
            for x, action in enumerate(row.actions)
        ]
        placeholder = clip(row.placeholder, 150)
        return [ui.Select(custom_id=f"m{y}:", placeholder=placeholder, options=options)]
    return [
        ui.Button(
            custom_id=f"b{y}{x}:{action.packed}",
            label=clip(action.label, 80),
            style=discord.ButtonStyle.primary if action.primary else discord.ButtonStyle.secondary,
        )
        for x, action in enumerate(row.actions)
    ]


def listener(use: Use) -> type[ui.DynamicItem[ui.Item[Any]]]:
    """The dynamic item that passes the packed action of any button or menu to `use`."""

    class Control(ui.DynamicItem[ui.Item[Any]], template=r"(?s)[bm]\d+:.*"):
        @classmethod
        async def from_custom_id(
            cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
        ) -> Self:
            return cls(item)

        async def callback(self, interaction: discord.Interaction) -> None:
            chosen = self.item.values[0] if isinstance(self.item, ui.Select) else self.custom_id
            await use(interaction, chosen.partition(":")[2])

    return Control


def modal(form: Form, takes_file: bool) -> ui.Modal:
    made = ui.Modal(title=clip(form.title, 45), custom_id=_FORM_PREFIX + form.submit.packed)
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=_FORM_FIELD,
        style=discord.TextStyle.paragraph,
        default=bare(form.value) or None,
        placeholder=clip(form.placeholder, 100) if form.placeholder else None,
        max_length=MAX_FORM_TEXT,
        required=not takes_file,
    )
    made.add_item(ui.Label(text=clip(form.label, 45), component=box))
    if takes_file:
        upload: ui.FileUpload[ui.Modal] = ui.FileUpload(custom_id=_FILE_FIELD, required=False)
        made.add_item(ui.Label(text="Or a file", component=upload))
    # `submitted` reads the answer, in whichever process is running by then.
    made.stop()
    return made


class Submitted(NamedTuple):
    packed: str
    text: str
    file: discord.Attachment | None


def submitted(interaction: discord.Interaction) -> Submitted | None:
    """What was filled in, if this is one of our forms coming back."""
    data: Any = interaction.data
    if interaction.type is not discord.InteractionType.modal_submit:
        return None
    if not data["custom_id"].startswith(_FORM_PREFIX):
        return None
    fields = {each["component"]["custom_id"]: each["component"] for each in data["components"]}
    file = None
    if chosen := fields.get(_FILE_FIELD, {}).get("values"):
        # discord.py reads these only for a form that is still in this process's memory.
        resolved = data["resolved"]["attachments"][chosen[0]]
        file = discord.Attachment(data=resolved, state=interaction._state)
    text = fields[_FORM_FIELD].get("value") or ""
    return Submitted(data["custom_id"].removeprefix(_FORM_PREFIX), text, file)
