"""Reads `markup` into styled spans, so that an adapter writes its own markup and no one else's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from ..chat import markup

Kind = Literal["prose", "plain", "mention", "link", "moment"]

# Stands in for each token while styles are read, so that no name can open or close a style.
_HOLE = "\ue000"
_FENCE = re.compile(r"\n?```(?:[a-z]*\n)?(.*?)\n?```\n?", re.DOTALL)
_CODE = re.compile(r"`([^`]+)`")
_BOLD = re.compile(r"\*\*(.+?)\*\*")


@dataclass(frozen=True)
class Span:
    kind: Kind
    text: str
    """The words, an id, or seconds since the epoch."""
    bold: bool = False
    code: bool = False


Line = list[Span]


@dataclass(frozen=True)
class Passage:
    """A fenced block, or the lines between two of them."""

    lines: list[Line]
    fenced: bool = False


def parse(text: str) -> list[Passage]:
    tokens: list[Span] = []

    def hide(kind: Kind) -> Callable[[object], str]:
        def hole(content: object) -> str:
            tokens.append(Span(kind, str(content)))
            return _HOLE

        return hole

    holes = markup.Dialect(
        markup.scrub, hide("plain"), hide("mention"), hide("link"), hide("moment")
    )
    masked = holes.render(text)
    waiting = iter(tokens)
    passages = []
    for index, body in enumerate(_FENCE.split(masked)):
        if not body:
            continue
        fenced = index % 2 == 1
        lines = [
            list(_fill(line, waiting, False, False) if fenced else _styled(line, waiting))
            for line in body.split("\n")
        ]
        passages.append(Passage(lines, fenced))
    return passages


def _styled(line: str, tokens: Iterator[Span]) -> Iterator[Span]:
    # Asterisks inside code are not markup, so bold is sought with the code blanked out.
    blanked = _CODE.sub(lambda code: "x" * len(code[0]), line)
    runs, start = [], 0
    for match in _BOLD.finditer(blanked):
        runs += [(line[start : match.start()], False), (line[slice(*match.span(1))], True)]
        start = match.end()
    for run, bold in [*runs, (line[start:], False)]:
        for index, piece in enumerate(_CODE.split(run)):
            yield from _fill(piece, tokens, bold, index % 2 == 1)


def _fill(text: str, tokens: Iterator[Span], bold: bool, code: bool) -> Iterator[Span]:
    for index, prose in enumerate(text.split(_HOLE)):
        if index and (token := next(tokens)).text:
            yield replace(token, bold=bold, code=code)
        if prose:
            yield Span("prose", prose, bold, code)


def utc(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%d %b %Y %H:%M} UTC"


_BARE = markup.Dialect(str, str, "@{}".format, "#{}".format, utc)


def bare(text: str) -> str:
    """Text for a place that shows no markup and no tokens."""
    return _BARE.render(text)


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that a platform may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """A label or title of at most `limit` characters. Never empty, which is refused too."""
    text = bare(text).strip()
    if text and length(text) <= limit:
        return text
    text = text[: limit - 1]
    while length(text) >= limit:
        text = text[:-1]
    return text + "…"
