"""Discord's markdown, in and out."""

import re
from collections.abc import Iterable
from itertools import groupby

from ...chat import markup
from ..spans import Line, Passage, Span, length

_MENTION = re.compile(r"<@!?(\d{1,20})>")
_SPECIAL = re.compile(r"[\\*_~|`\[<]")
# Headings, quotes and numbered lists, which clients renumber; in a player's words, bullets too.
_PROSE_OPENER = re.compile(r"^(\s*(?:\d+(?=\.))?)(>|#(?=#* )|-(?=# )|(?<=\d)\.(?=\s|$))")
_PLAIN_OPENER = re.compile(r"^(\d*)([>#.-])")
# No escape stops a link or a mass mention from lighting up, but an invisible space does.
_LIVE = re.compile(r"(?<=@)(?=everyone|here)|(?<=:)(?=//)|(?<=\.)(?=gg/|com/invite)", re.I)
INVISIBLE = "\u200b"


def read(text: str) -> str:
    """What a person typed, as the dispatcher takes it."""
    return _MENTION.sub(lambda match: markup.mention(match[1]), markup.scrub(text))


def write(passages: list[Passage]) -> str:
    out = []
    for passage in passages:
        if passage.fenced:
            body = "\n".join("".join(map(_in_code, line)) for line in passage.lines)
            out.append(f"```\n{body}\n```")
        else:
            out += map(_line, passage.lines)
    return "\n".join(out)


def width(span: Span) -> int:
    return length(_line([span]))


def _line(line: Line) -> str:
    out = []
    for bold, run in groupby(line, lambda span: span.bold):
        text = "".join(
            f"`{''.join(map(_in_code, spans))}`" if code else _defused(spans)
            for code, spans in groupby(run, lambda span: span.code)
        )
        out.append(f"**{text}**" if bold else text)
    return "".join(out)


def _defused(spans: Iterable[Span]) -> str:
    """Prose too, since a pack's names and summary are part of it. Fulda posts no link itself."""
    return _LIVE.sub(INVISIBLE, "".join(map(_in_prose, spans)))


def _in_code(span: Span) -> str:
    """A backtick cannot be escaped in code, so it becomes a grave accent that looks the same."""
    return span.text.replace("`", "ˋ") if span.kind in ("prose", "plain") else _in_prose(span)


def _in_prose(span: Span) -> str:
    match span.kind:
        case "mention":
            return f"<@{span.text}>"
        case "link":
            return f"<#{span.text}>"
        case "moment":
            return f"<t:{span.text}:f>"
        case "prose":
            return _PROSE_OPENER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", span.text))
        case "plain":
            return _PLAIN_OPENER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", span.text))
