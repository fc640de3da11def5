"""What a chat command or job may ask of its platform."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from fulda.play.people import Channel, Workspace
from fulda.play.services import Services

from .messages import Message


class Rooms(Protocol):
    """The platform calls that a command may wait for. They block, so never on the event loop."""

    def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel: ...

    def problems(self, channel: Channel, opening: bool) -> list[str]: ...

    def admit(self, channel: Channel, person: str) -> None:
        """To an annex."""

    def archive(self, channel: Channel) -> None:
        """An annex."""

    def board_address(self) -> str:
        """Where the board is served, as `https://host`; empty if nowhere."""

    def board_faults(self) -> list[str]:
        """What a browser would meet there, each with its cure."""

    def try_post(self, channel: Channel, message: Message, nonce: str) -> None:
        """At once, past the outbox, and whole or not at all."""

    def try_whisper(self, workspace: Workspace, person: str, message: Message, nonce: str) -> None:
        """Likewise."""


@dataclass(frozen=True)
class ChatServices(Services):
    rooms: Rooms
    """Made for one command or job. It remembers answers, so a rerun opens no second thread."""
