"""Block Kit's limits, which the emulator does not check."""

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block
from slack_sdk.models.views import View

_TYPES = {
    *("actions", "button", "static_select", "plain_text"),
    *("home", "header", "divider", "modal", "input", "plain_text_input", "file_input"),
    *("rich_text", "rich_text_section", "rich_text_preformatted"),
    *("text", "user", "channel", "date"),
}


def message_faults(text, blocks):
    faults = []
    if len(blocks) > 50:
        faults.append(f"{len(blocks)} blocks")
    if text is not None and not 0 < len(text) < 4000:
        faults.append(f"text of {len(text)} characters")
    for block in blocks:
        faults += _model_faults(lambda block=block: Block.parse(block))
    return faults + list(_node_faults(blocks))


def view_faults(view):
    return _model_faults(lambda: View(**view)) + list(_node_faults(view))


def _model_faults(build):
    try:
        model = build()
        if model is not None:
            model.to_dict()
    except SlackObjectFormationError as error:
        return [str(error)]
    return []


def _node_faults(node):
    if isinstance(node, list):
        for key in ("block_id", "action_id", "value"):
            ids = [each[key] for each in node if isinstance(each, dict) and key in each]
            if len(ids) != len(set(ids)):
                yield f"repeated {key}"
        for each in node:
            yield from _node_faults(each)
    elif isinstance(node, dict):
        if node.get("type", "text") not in _TYPES:
            yield f"unknown type {node['type']}"
        for key in ("text", "value", "initial_value", "elements", "options"):
            if key in node and not node[key]:
                yield f"empty {key}"
        if len(node.get("initial_value", "")) > 3000:
            yield "initial_value over 3000 characters"
        for option in node.get("options", []):
            if len(option["text"]["text"]) > 75 or len(option["value"]) > 150:
                yield "option too long"
        for each in node.values():
            yield from _node_faults(each)
