"""What commands and jobs may use besides the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .chat import Channel
from .limits import Limits
from .staff import Staff


class Rooms(Protocol):
    """The platform calls that a command may wait for. They block, so never on the event loop."""

    def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel: ...

    def problems(self, channel: Channel, opening: bool) -> list[str]: ...


@dataclass(frozen=True)
class Office:
    """Made for one command or job. It remembers answers, so a rerun opens no second thread."""

    rooms: Rooms
    staff: Staff
    limits: Limits
    seed: int | None
    """Fixes every dice secret, for scripts. Never set on a server."""
