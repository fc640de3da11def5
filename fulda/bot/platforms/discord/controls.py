"""Buttons, menus and forms. All their state is in their ids, so they outlive the process."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self

import discord
from discord import ui

from ...chat.messages import MAX_FORM_TEXT, Buttons, Form, Link, Menu
from ..spans import bare, clip

_FORM_PREFIX = "form:"
_FORM_FIELD = "text"

Use = Callable[[discord.Interaction, str], Awaitable[None]]


def view(rows: Sequence[Buttons | Menu | Link]) -> ui.View:
    """Each id starts with its position, as Discord refuses two alike."""
    made = ui.View(timeout=None)
    for y, row in enumerate(rows):
        if isinstance(row, Link):
            made.add_item(ui.Button(label=clip(row.label, 80), url=row.url, row=y))
            continue
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(label=clip(action.label, 100), value=f"{x}:{action.packed}")
                for x, action in enumerate(row.actions)
            ]
            placeholder = clip(row.placeholder, 150)
            made.add_item(
                ui.Select(custom_id=f"m{y}:", placeholder=placeholder, options=options, row=y)
            )
            continue
        for x, action in enumerate(row.actions):
            style = discord.ButtonStyle.primary if action.primary else discord.ButtonStyle.secondary
            custom_id = f"b{y}{x}:{action.packed}"
            made.add_item(
                ui.Button(custom_id=custom_id, label=clip(action.label, 80), style=style, row=y)
            )
    # discord.py keeps no finished view in memory; `listener` takes the clicks.
    made.stop()
    return made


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


def modal(form: Form) -> ui.Modal:
    made = ui.Modal(title=clip(form.title, 45), custom_id=_FORM_PREFIX + form.submit.packed)
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=_FORM_FIELD,
        style=discord.TextStyle.paragraph,
        default=bare(form.value) or None,
        placeholder=clip(form.placeholder, 100) if form.placeholder else None,
        max_length=MAX_FORM_TEXT,
    )
    made.add_item(ui.Label(text=clip(form.label, 45), component=box))
    # `submitted` reads the answer, in whichever process is running by then.
    made.stop()
    return made


def submitted(interaction: discord.Interaction) -> tuple[str, str] | None:
    """The packed action and the text, if this is one of our forms coming back."""
    data: Any = interaction.data
    if interaction.type is not discord.InteractionType.modal_submit:
        return None
    if not data["custom_id"].startswith(_FORM_PREFIX):
        return None
    text = data["components"][0]["component"].get("value") or ""
    return data["custom_id"].removeprefix(_FORM_PREFIX), text
