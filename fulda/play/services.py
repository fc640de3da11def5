"""What commands and jobs may use besides the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .people import Channel
from .staff import Staff


@dataclass(frozen=True)
class Limits:
    """What an operator may ration."""

    commands_per_minute: int = 60
    """For each person."""
    games_per_server: int = 100
    packs_per_server: int = 10
    games_per_person: int = 10
    """In one server, outside tournaments. Past it they can open no more."""


class Rooms(Protocol):
    """The platform calls that a command may wait for. They block, so never on the event loop."""

    def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel: ...

    def problems(self, channel: Channel, opening: bool) -> list[str]: ...


@dataclass(frozen=True)
class Services:
    """Made for one command or job. It remembers answers, so a rerun opens no second thread."""

    rooms: Rooms
    staff: Staff
    limits: Limits
    seed: int | None
    """Fixes every dice secret, for scripts. Never set on a server."""
