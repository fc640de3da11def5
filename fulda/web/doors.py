"""What access needs to know of each game, read again only when the store has a new revision."""

import asyncio
import hashlib
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cachetools import TTLCache

from fulda.play.games.record import Record, game_key
from fulda.play.refusals import TryLater
from fulda.store.base import Store
from fulda.store.transaction import Transaction

from .links import Keys, Signer, keys_key

KEPT_GAMES = 1000
KEPT_SECONDS = 60
"""A store that has lost writes may give a revision's number twice."""
MAX_WAITING = 500

# Left out: whatever a private act changes, such as the log's length, lest its time be told.
_PUBLIC = {
    "moment",
    "computer",
    "levels",
    "waiting",
    "auto",
    "finished",
    "proposal",
    "result",
    "debrief",
}


@dataclass(frozen=True)
class Door:
    signer: Signer
    platform: str
    data: str
    """The digest of the scenario's files."""
    stamps: dict[int | None, str]
    """By player, or None for a watcher. Each changes with what its owner may see."""


class Doors:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Its own thread, so that strangers' requests never stand in a command's queue.
        self._thread = ThreadPoolExecutor(1, "door")
        self._kept: TTLCache[tuple[str, int, int], Door] = TTLCache(KEPT_GAMES, KEPT_SECONDS)
        self._waiting = 0

    async def of(self, games: Collection[str]) -> dict[str, Door]:
        """Those that exist and have had a link, as they are now."""
        if self._waiting >= MAX_WAITING:
            raise TryLater("The server is very busy. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._of, games)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _of(self, games: Collection[str]) -> dict[str, Door]:
        revisions = self._store.revisions([key(g) for g in games for key in (game_key, keys_key)])
        doors = {}
        for edition in zip(games, revisions[::2], revisions[1::2], strict=True):
            if all(edition) and (door := self._kept.get(edition) or self._read(edition[0])):
                doors[edition[0]] = self._kept.setdefault(edition, door)
        return doors

    def _read(self, game: str) -> Door | None:
        tx = Transaction(self._store, 0)
        record, keys = tx.peek(Record, game_key(game)), tx.peek(Keys, keys_key(game))
        if not (record and keys):
            return None
        signer = Signer.of(record, keys)
        stamps = {player: _stamp(record, player) for player in (None, *signer.seated)}
        return Door(signer, record.channel.workspace.platform, record.terms.data, stamps)


def _stamp(record: Record, player: int | None) -> str:
    own = [draft.text for key, draft in record.drafts.items() if key.endswith(f":{player}")]
    seats = [[seat.player for seat in seats] for seats in record.seats.values()]
    seen = record.model_dump_json(include=_PUBLIC), seats, record.timing.stops, "".join(own)
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
