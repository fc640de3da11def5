"""Buttons, menus and forms in Block Kit. They carry all their state, so they outlive us."""

import re

from ...chat.messages import MAX_FORM_TEXT, Buttons, Form, Link, Menu
from ..spans import bare
from .text import Json, label

ACTION_ID = re.compile(r"^war:")
LINK_ID = "link"
FORM_ID = "war:form"
TEXT_FIELD = "text"
FILE_FIELD = "file"


def actions(row: Buttons | Menu | Link, y: int) -> Json:
    """Each id and value starts with its position, as Slack refuses two alike."""
    elements: list[Json]
    if isinstance(row, Link):
        link = {"type": "button", "action_id": LINK_ID, "url": row.url, "style": "primary"}
        elements = [{**link, "text": label(row.label, 75)}]
    elif isinstance(row, Menu):
        elements = [
            {
                "type": "static_select",
                "action_id": f"war:{y}",
                "placeholder": label(row.placeholder, 150),
                "options": [
                    {"text": label(action.label, 75), "value": f"{x}:{action.packed}"}
                    for x, action in enumerate(row.actions)
                ],
            }
        ]
    else:
        elements = [
            {
                "type": "button",
                "action_id": f"war:{y}:{x}",
                "text": label(action.label, 75),
                "value": f"{x}:{action.packed}",
                **({"style": "primary"} if action.primary else {}),
            }
            for x, action in enumerate(row.actions)
        ]
    return {"type": "actions", "elements": elements}


def packed(action: Json) -> str:
    """The packed action of a click or a choice."""
    return str(action.get("selected_option", action)["value"]).partition(":")[2]


def modal(form: Form, metadata: str, takes_upload: bool) -> Json:
    box: Json = {"type": "plain_text_input", "multiline": True, "max_length": MAX_FORM_TEXT}
    if form.value:
        box["initial_value"] = bare(form.value)
    if form.placeholder:
        box["placeholder"] = label(form.placeholder, 150)
    fields = [(TEXT_FIELD, form.label, box)]
    if takes_upload:
        fields.append((FILE_FIELD, "Or attach a file", {"type": "file_input", "max_files": 1}))
    return {
        "type": "modal",
        "callback_id": FORM_ID,
        "private_metadata": metadata,
        "title": label(form.title, 24),
        "submit": label(form.submit.label, 24),
        "blocks": [
            {
                "type": "input",
                "block_id": name,
                "label": label(title, 2000),
                "optional": takes_upload,
                "element": {**element, "action_id": name},
            }
            for name, title, element in fields
        ],
    }


def submitted(view: Json) -> tuple[str, Json | None]:
    """The text of a form, and its file if it has one."""
    values = view["state"]["values"]
    files = values.get(FILE_FIELD, {}).get(FILE_FIELD, {}).get("files")
    return values[TEXT_FIELD][TEXT_FIELD].get("value") or "", files[0] if files else None
