"""Exporting a game, and checking an export's history and dice without running any rules."""

import json
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from fulda.engine.core.datafiles import validated
from fulda.engine.core.dice import Dice, Roll, Secret
from fulda.engine.core.errors import DataError
from fulda.engine.core.sides import Side
from fulda.engine.core.text import counted
from fulda.engine.core.view import View
from fulda.store.transaction import Listener, Transaction

from . import log, rolling
from .match import Match
from .record import Record, Result

_SHOWN = 12


class Link(BaseModel):
    """An entry, or only its digest where the asker may not see it yet."""

    entry: log.Entry | None = None
    digest: str = ""
    head: str
    """The start of the chain's hash after it, as posts show it."""


class Export(BaseModel):
    format: Literal[1]
    scenario: str
    data: str
    players: list[str]
    result: Result | None
    secrets: list[Secret]
    """Empty until the game is over."""
    rolls: int
    head: str
    log: list[Link]
    view: View


def export(match: Match, viewer: Side | None) -> str:
    record, dice = match.record, match.game.state.dice
    links, head = [], ""
    for entry in log.entries(match.tx, record):
        head = log.chained(head, digest := log.digest(entry))
        shown = log.visible(record, entry, viewer)
        links.append(
            Link(entry=entry, head=head[:_SHOWN])
            if shown
            else Link(digest=digest, head=head[:_SHOWN])
        )
    whole = Export(
        format=1,
        scenario=record.terms.scenario,
        data=record.terms.data,
        players=[person.name for person in record.players],
        result=record.result,
        secrets=dice.secrets if record.result else [],
        rolls=dice.counter,
        head=record.log.hash,
        log=[],
        view=match.game.view(viewer),
    ).model_dump(mode="json")
    # An entry to a line, so that a person can read and diff it.
    rows = ",\n".join(json.dumps(link.model_dump(exclude_defaults=True)) for link in links)
    fields = (
        f"{json.dumps(key)}: {json.dumps(value)}" for key, value in whole.items() if key != "log"
    )
    return "{" + ",\n".join([*fields, f'"log": [\n{rows}\n]']) + "}\n"


def verify(text: str, seals: Iterable[str] = ()) -> str:
    """Says what was checked, or raises `DataError`. `seals` are copied from the channel's posts."""
    try:
        found = validated(Export, json.loads(text), "not a game export")
    except (json.JSONDecodeError, RecursionError) as error:
        raise DataError(f"not a game export: {error}") from None
    _check_chain(found, seals)
    entries = [link.entry for link in found.log if link.entry]
    checked = f"The log's {counted(len(found.log), 'entry', 'entries')} chain to "
    checked += f"{len(found.log)}:{found.head[:_SHOWN]}."
    if not any(entry.get("kind") == "result" for entry in entries):
        return f"{checked} The game is not over, so its dice cannot be checked yet."
    if len(entries) < len(found.log):
        raise DataError("a finished game's export has hidden entries")
    try:
        _check_dice(found, entries)
    except (TypeError, ValueError, KeyError, ZeroDivisionError, StopIteration):
        raise DataError("an entry's dice are malformed") from None
    if not found.result or found.result.winner != _last(entries, "result").get("winner"):
        raise DataError("the stated result is not the log's")
    return f"{checked} All {counted(found.rolls, 'roll')} follow from the committed secret."


def _last(entries: list[log.Entry], kind: str) -> log.Entry:
    return next(entry for entry in reversed(entries) if entry.get("kind") == kind)


def _check_chain(found: Export, seals: Iterable[str]) -> None:
    head = ""
    for number, link in enumerate(found.log, 1):
        head = log.chained(head, log.digest(link.entry) if link.entry else link.digest)
        if head[:_SHOWN] != link.head:
            raise DataError(f"entry {number} of the log has been changed")
    if head != found.head:
        raise DataError("the log does not end at its stated head")
    known = {f"{number}:{link.head}" for number, link in enumerate(found.log, 1)}
    for seal in seals:
        if seal.strip("` ").removeprefix("log").strip() not in known:
            raise DataError(f"the log never passed through {seal}")


def _check_dice(found: Export, entries: list[log.Entry]) -> None:
    dice = Dice(secrets=found.secrets, counter=0)
    promised: list[tuple[int, str]] = []
    for number, entry in enumerate(entries, 1):
        if entry.get("kind") == "commitment":
            if entry["start"] != dice.counter:
                raise DataError(f"entry {number} commits to a secret out of its place")
            promised.append((entry["start"], entry["hash"]))
        for roll in entry.get("rolls", ()):
            if not promised or Roll(*roll) != dice.roll(roll[1]):
                raise DataError(f"entry {number} has a roll that the secret does not give")
    if promised != [(secret.start, secret.commitment) for secret in found.secrets]:
        raise DataError("the secret is not the one that was committed to")
    if dice.counter != found.rolls:
        raise DataError(f"{found.rolls} dice were rolled, but the log has {dice.counter}")


def rekey(key: str, tx: Transaction, listener: Listener, epoch: str = "") -> None:
    """After a restore: players may have seen dice that the backup has yet to roll.

    `epoch` is that of the store being filled, in which the new secret is good.
    """
    kind, _, game = key.partition(":")
    if kind != "game" or ":" in game or not (record := tx.load(Record, key)):
        return
    tx.listener, match = listener, Match(tx, record)
    if match.running:
        text = rolling.rekey(tx, record, match.game.state.dice)
        record.state = match.game.state.dump()
        record.moment, record.epoch = record.moment + 1, epoch
        match.announce(f"This game was restored from a backup, at {match.heading}. {text}")
    elif not record.state:
        record.secret = rolling.new_secret()
