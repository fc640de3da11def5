"""The game's history: a hash chain of entries, stored a phase to a document."""

import hashlib
import hmac
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from fulda.engine.core.sides import Side
from fulda.store.documents import Document
from fulda.store.transaction import Transaction

from ..people import Namer
from .record import Record, game_key

Entry = dict[str, Any]
"""Plain JSON and never a model, so that its hash cannot change with the code. Each has a `kind`
and a `text`, in which `{p0}` stands for the first of the record's players."""

OWN_KINDS = frozenset({"orders", "undo", "notice", "commitment", "result"})
"""Of the entries that are not the engine's events. The audit reads some of them."""

_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
_PLAYER = re.compile(r"\{p(\d+)\}")


class Segment(Document):
    heading: str
    entries: list[Entry]


class Notice(NamedTuple):
    """News that is one public sentence, with its players as tags."""

    record: Record
    text: str


class Span(NamedTuple):
    """A run of entries: so many, after so many of a segment's."""

    segment: int
    after: int
    length: int


def digest(entry: Entry) -> str:
    return hashlib.sha256(_CANONICAL.encode(entry).encode()).hexdigest()


def chained(head: str, entry_digest: str) -> str:
    return hashlib.sha256(f"{head}{entry_digest}".encode()).hexdigest()


def segment(tx: Transaction, record: Record, number: int) -> Segment | None:
    return tx.peek(Segment, game_key(record.id, f"log:{number}"))


def append(tx: Transaction, record: Record, heading: str, entry: Entry, secret: str = "") -> None:
    head = record.log
    current = segment(tx, record, head.segments) if head.segments else None
    if not current or current.heading != heading:
        head.segments += 1
        current = Segment(heading=heading, entries=[])
    if entry.get("secret"):
        # Its digest is public from the start, and must not be open to guessing.
        entry["salt"] = hmac.digest(
            secret.encode(), f"salt {head.entries}".encode(), "sha256"
        ).hex()
    current.entries.append(entry)
    head.entries, head.hash = head.entries + 1, chained(head.hash, digest(entry))
    tx.save(game_key(record.id, f"log:{head.segments}"), current)


def entries(tx: Transaction, record: Record, first: int = 1) -> Iterator[Entry]:
    for number in range(first, record.log.segments + 1):
        if found := segment(tx, record, number):
            yield from found.entries


def end(tx: Transaction, record: Record) -> Span:
    last = segment(tx, record, record.log.segments)
    return Span(record.log.segments, len(last.entries) if last else 0, 0)


def within(tx: Transaction, record: Record, span: Span) -> list[Entry]:
    return list(islice(entries(tx, record, span.segment), span.after, span.after + span.length))


def visible(record: Record, entry: Entry, viewer: Side | None) -> bool:
    own = viewer is not None and entry.get("side") == viewer
    return not entry.get("secret") or bool(record.result) or own


def named(record: Record, text: str, name: Namer) -> str:
    """An entry's text with its players' names."""
    return _PLAYER.sub(lambda match: name(record.players[int(match[1])]), text)


def seal(record: Record) -> str:
    """Shown in posts, so that a later export can be held against the channel."""
    return f"`log {record.log.entries}:{record.log.hash[:12]}`"
