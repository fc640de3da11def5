"""Signed tokens: the one in a link, and the one in the cookie that it is exchanged for.

A token is `KIND-NUMBER-EXPIRY-SIGNATURE`. Who sits in the seat is signed but not carried, so a
token names nobody, and stops matching when the seat changes hands.
"""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast, get_args

from pydantic import Field

from fulda.play.durations import DAY, HOUR
from fulda.play.games.record import Record, game_key
from fulda.play.people import Person
from fulda.store.documents import Document
from fulda.store.transaction import Transaction

Kind = Literal["seat", "watch", "seated", "watching"]
"""A player's link, a watcher's link, and the cookie for each."""

LINK_SECONDS = HOUR
COOKIE_SECONDS = 30 * DAY
NEVER = 0

_TOKEN = re.compile(rf"({'|'.join(get_args(Kind))})-(\d{{1,4}})-(\d{{1,12}})-[0-9a-f]{{32}}")


class Keys(Document):
    """In the store, so that every worker has it; apart from the game, so that no export does."""

    key: str = Field(default_factory=lambda: f"key-{secrets.token_hex(32)}", repr=False)
    revoked: dict[int, int] = Field(default_factory=dict)
    """How often each player has ended their earlier links."""


def keys_key(game: str) -> str:
    return game_key(game, "links")


class Claim(NamedTuple):
    kind: Kind
    number: int
    """A player's index in the record, or a watcher's lane."""
    expires: int

    @property
    def watcher(self) -> bool:
        return self.kind in ("watch", "watching")

    def expired(self, now: float) -> bool:
        return NEVER < self.expires <= now


def claim_of(token: str) -> Claim | None:
    """What a token says of itself, true or not."""
    found = _TOKEN.fullmatch(token)
    return Claim(cast(Kind, found[1]), int(found[2]), int(found[3])) if found else None


@dataclass(frozen=True)
class Signer:
    """Makes and checks one game's tokens, as its seats now stand."""

    game: str
    keys: Keys
    seated: dict[int, Person]
    departures: tuple[int, ...]

    @classmethod
    def of(cls, record: Record, keys: Keys) -> "Signer":
        indexes = (seat.player for seats in record.seats.values() for seat in seats)
        seated = {index: record.players[index] for index in indexes if record.players[index].id}
        return cls(record.id, keys, seated, tuple(each.player for each in record.departures))

    def token(self, claim: Claim) -> str:
        carried = "-".join(map(str, claim))
        signed = [self.game, carried]
        if not claim.watcher:
            ended = self.departures.count(claim.number), self.keys.revoked.get(claim.number, 0)
            signed += [*map(str, ended), self.seated[claim.number].id]
        mac = hmac.new(self.keys.key.encode(), " ".join(signed).encode(), hashlib.sha256)
        return f"{carried}-{mac.hexdigest()[:32]}"

    def genuine(self, token: str) -> Claim | None:
        """It may have expired."""
        claim = claim_of(token)
        if not claim or not (claim.watcher or claim.number in self.seated):
            return None
        return claim if hmac.compare_digest(token.encode(), self.token(claim).encode()) else None


def _keys(tx: Transaction, record: Record) -> Keys:
    keys = tx.load(Keys, keys_key(record.id)) or Keys()
    tx.save(keys_key(record.id), keys)
    return keys


def _path(tx: Transaction, record: Record, claim: Claim) -> str:
    return f"/board/{record.id}#{Signer.of(record, _keys(tx, record)).token(claim)}"


def for_player(tx: Transaction, record: Record, player: int) -> str:
    """The path and fragment. It is good once the transaction is committed."""
    return _path(tx, record, Claim("seat", player, int(tx.now + LINK_SECONDS)))


def for_watchers(tx: Transaction, record: Record) -> str:
    """One for all, for good: it shows only what the game's channel does."""
    return _path(tx, record, Claim("watch", 0, NEVER))


def revoke(tx: Transaction, record: Record, player: int) -> None:
    """End every link and cookie that the player has had so far."""
    revoked = _keys(tx, record).revoked
    revoked[player] = revoked.get(player, 0) + 1
