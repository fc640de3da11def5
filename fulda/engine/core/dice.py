"""Dice that anyone can check once the game's secret is published."""

import hashlib
import hmac
from typing import NamedTuple

from pydantic import BaseModel


class Roll(NamedTuple):
    number: int
    """Its place in the game's stream of dice."""
    sides: int
    value: int


class Secret(BaseModel):
    """The key behind every die from number `start` on."""

    start: int
    key: str

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.key.encode()).hexdigest()


class Dice(BaseModel):
    secrets: list[Secret]
    """More than one where the store may have gone back in time."""
    counter: int
    """Never runs back, even when a game does."""

    @classmethod
    def keyed(cls, key: str) -> "Dice":
        return cls(secrets=[Secret(start=0, key=key)], counter=0)

    def value(self, number: int, sides: int) -> int:
        key = next(secret.key for secret in reversed(self.secrets) if secret.start <= number)
        digest = hmac.digest(key.encode(), str(number).encode(), "sha256")
        return int.from_bytes(digest) % sides + 1

    def roll(self, sides: int) -> Roll:
        roll = Roll(self.counter, sides, self.value(self.counter, sides))
        self.counter += 1
        return roll

    def rekey(self, key: str) -> Secret:
        self.secrets.append(Secret(start=self.counter, key=key))
        return self.secrets[-1]
