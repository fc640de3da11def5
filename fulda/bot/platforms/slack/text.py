"""Slack's text, in and out.

Posts are rich text, whose words Slack never parses: mrkdwn has no way to escape an asterisk.
"""

import html
import re
from collections.abc import Mapping
from typing import Any

from ...chat import markup
from ..spans import Passage, Span, clip, length, utc

Json = dict[str, Any]

_BRACKETED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
# The longest that Slack lets a name be, and the sign before it.
_NAME_WIDTH = 81


def read(text: str) -> str:
    """The text of a slash command, as the dispatcher takes it."""

    def decode(match: re.Match[str]) -> str:
        target, label = match[1], match[2]
        if target.startswith("@"):
            return markup.mention(target[1:])
        if target.startswith("#"):
            return f"#{label}" if label else target
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        return label or target

    text = _BRACKETED.sub(decode, markup.scrub(text))
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def width(span: Span) -> int:
    return length(span.text) if span.kind in ("prose", "plain") else _NAME_WIDTH


def rich_text(passages: list[Passage], names: Mapping[str, str]) -> Json:
    """The people in `names` are shown by name; any other mention is live, and notifies."""
    sections = []
    for passage in passages:
        elements: list[Json] = []
        for index, line in enumerate(passage.lines):
            if index:
                _append(elements, {"type": "text", "text": "\n"})
            for span in line:
                _append(elements, _element(span, names, passage.fenced))
        if elements:
            kind = "rich_text_preformatted" if passage.fenced else "rich_text_section"
            sections.append({"type": kind, "elements": elements})
    return {"type": "rich_text", "elements": sections}


def _append(elements: list[Json], element: Json) -> None:
    last = elements[-1] if elements else {}
    if last.get("type") == element["type"] == "text" and last.get("style") == element.get("style"):
        last["text"] += element["text"]
    else:
        elements.append(element)


def _element(span: Span, names: Mapping[str, str], fenced: bool) -> Json:
    if not fenced:
        if span.kind == "mention" and span.text not in names:
            return {"type": "user", "user_id": span.text}
        if span.kind == "link":
            return {"type": "channel", "channel_id": span.text}
        if span.kind == "moment":
            return {
                "type": "date",
                "timestamp": int(span.text),
                "format": "{date_short} {time}",
                "fallback": _words(span, names),
            }
    element: Json = {"type": "text", "text": _words(span, names)}
    if style := {name: True for name, on in (("bold", span.bold), ("code", span.code)) if on}:
        element["style"] = style
    return element


def _words(span: Span, names: Mapping[str, str]) -> str:
    if span.kind == "mention":
        return names.get(span.text, span.text)
    return utc(int(span.text)) if span.kind == "moment" else span.text


def notification(passages: list[Passage], names: Mapping[str, str]) -> str:
    """The short form of a post, which Slack shows in alerts."""
    out = ""
    for line in (line for passage in passages for line in passage.lines):
        for span in line:
            if len(out) > 500:
                return out.strip() + "…"
            if span.kind == "mention" and span.text not in names:
                out += f"<@{span.text}>"
            elif span.kind == "link":
                out += f"<#{span.text}>"
            else:
                out += html.escape(_words(span, names)[:500], quote=False)
        out += "\n"
    return out.strip()


def label(text: str, limit: int) -> Json:
    return {"type": "plain_text", "text": clip(text, limit), "emoji": False}
