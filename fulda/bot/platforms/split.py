"""Divides a message into parts that each fit in one post."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from ..chat import markup
from ..chat.messages import MAX_BUTTONS_IN_ROW, MAX_OPTIONS, MAX_ROWS, Buttons, Drawn, Link, Menu
from .spans import Line, Passage, Span, parse

_FENCE_WIDTH = len("```\n\n```")
MIB = 1024 * 1024


class File(NamedTuple):
    filename: str
    alt: str
    data: bytes


@dataclass(frozen=True)
class Limits:
    text: int
    width: Callable[[Span], int]
    """The most characters that the platform needs to write a span."""
    files: int
    file_bytes: int
    post_bytes: int


@dataclass
class Part:
    passages: list[Passage] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    rows: list[Buttons | Menu | Link] = field(default_factory=list)


def split(drawn: Drawn, limits: Limits) -> list[Part]:
    """Text first, then files, then controls, in as few parts as that order allows."""
    message = drawn.message
    text = message.text
    files = []
    for file in [
        *(File(*picture) for picture in drawn.pictures),
        *(File(file.filename, "", file.data or b"\n") for file in message.files),
    ]:
        if len(file.data) <= limits.file_bytes:
            files.append(file)
        else:
            text += (
                f"\n{markup.plain(file.filename)} is left out:"
                f" the limit here is {limits.file_bytes // MIB} MiB a file."
            )

    parts = [Part(passages) for passages in split_text(text, limits)] or [Part()]
    for file in files:
        held = parts[-1].files
        size = sum(len(each.data) for each in [*held, file])
        if len(held) == limits.files or size > limits.post_bytes:
            parts.append(Part())
        parts[-1].files.append(file)
    links: list[Buttons | Menu | Link] = [message.link] if message.link else []
    for row in chain(links, _rows(message.rows)):
        if len(parts[-1].rows) == MAX_ROWS:
            parts.append(Part())
        parts[-1].rows.append(row)
    return parts


def _rows(rows: Sequence[Buttons | Menu]) -> Iterator[Buttons | Menu]:
    for row in rows:
        most = MAX_OPTIONS if isinstance(row, Menu) else MAX_BUTTONS_IN_ROW
        for start in range(0, len(row.actions), most):
            yield row.model_copy(update={"actions": row.actions[start : start + most]})


def split_text(text: str, limits: Limits) -> list[list[Passage]]:
    return split_passages(parse(text), limits)


def split_passages(passages: list[Passage], limits: Limits) -> list[list[Passage]]:
    """Breaks between lines. A fenced block stays whole unless no part could hold it."""
    parts: list[list[Passage]] = [[]]
    used = 0
    for passage in passages:
        fence = _FENCE_WIDTH if passage.fenced else 0
        lines = [
            piece
            for line in passage.lines
            for piece in _wrap(line, limits.text - fence, limits.width)
        ]
        widths = [sum(map(limits.width, line)) for line in lines]
        whole = fence + sum(widths) + len(widths) - 1
        if passage.fenced and whole <= limits.text < used + whole:
            parts.append([])
            used = 0
        current: Passage | None = None
        for line, width in zip(lines, widths, strict=True):
            if used + width + (0 if current else fence) > limits.text:
                parts.append([])
                used, current = 0, None
            if current is None:
                current = Passage([], passage.fenced)
                parts[-1].append(current)
                used += fence
            current.lines.append(line)
            used += width + 1
    return [part for part in parts if not _blank(part)]


def _blank(passages: list[Passage]) -> bool:
    return not any(span.text.strip() for each in passages for line in each.lines for span in line)


def _wrap(line: Line, limit: int, width: Callable[[Span], int]) -> Iterator[Line]:
    """Breaks a line that is longer than a post, at a space if it has one."""
    piece: Line = []
    room = limit
    for span in line:
        while width(span) > room:
            if head := _head(span, room, width, whole_words=bool(piece)):
                piece.append(replace(span, text=head))
                span = replace(span, text=span.text[len(head) :])
            elif not piece:
                break
            yield piece
            piece, room = [], limit
        piece.append(span)
        room -= width(span)
    yield piece


def _head(span: Span, room: int, width: Callable[[Span], int], whole_words: bool) -> str:
    if span.kind not in ("prose", "plain"):
        return ""
    head = span.text[:room]
    while head:
        if " " in head or whole_words:
            head = head[: head.rfind(" ") + 1]
        excess = width(replace(span, text=head)) - room
        if excess <= 0:
            break
        head = head[: -max(1, excess // 4)]
    return head
