"""Messages that go out after the commit that holds them, at least once and in order."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from fulda.play.games.match import Match
from fulda.play.people import Channel, Workspace
from fulda.store.documents import Document, Extended
from fulda.store.transaction import Transaction

from .messages import Message

CLOSED_SECONDS = 24 * 3600
"""How long to leave someone alone after a direct message to them is refused."""


class ChannelPost(BaseModel):
    kind: Literal["post"] = "post"
    channel: Channel
    message: Message
    trial: bool = False
    """It only finds out whether a silent channel takes posts again."""


class Whisper(BaseModel):
    kind: Literal["whisper"] = "whisper"
    workspace: Workspace
    person: str
    message: Message
    fallback: ChannelPost | None = None


class Outgoing(Extended):
    item: Annotated[ChannelPost | Whisper, Field(discriminator="kind")]


class ClosedDoor(Document):
    """Someone whose direct messages were closed when last tried."""

    until: float


class Unsent(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    id: str
    time: float
    reason: str
    data: bytes
    """The `Outgoing`, still encoded, since being unreadable is one way to end up here."""


class SetAside(Document):
    """The last few posts of a queue that could not be sent at all, kept for the operator."""

    posts: list[Unsent] = Field(default_factory=list)


MAX_SET_ASIDE = 20
SET_ASIDE = "set-aside:"


def whisper_queue(workspace: Workspace, person: str) -> str:
    return f"{workspace.key}:@{person}"


def closed_door_key(workspace: Workspace, person: str) -> str:
    return f"closed-door:{whisper_queue(workspace, person)}"


def send(tx: Transaction, channel: Channel, message: Message) -> None:
    tx.post(channel.key, Outgoing(item=ChannelPost(channel=channel, message=message)))


def post(match: Match, message: Message) -> None:
    send(match.tx, match.record.channel, message)


def whisper(
    tx: Transaction,
    workspace: Workspace,
    person: str,
    message: Message,
    fallback: tuple[Channel, Message] | None = None,
) -> None:
    """Send a direct message, or post `fallback` if the person's direct messages are closed."""
    instead = ChannelPost(channel=fallback[0], message=fallback[1]) if fallback else None
    item = Whisper(workspace=workspace, person=person, message=message, fallback=instead)
    tx.post(whisper_queue(workspace, person), Outgoing(item=item))


def forget(tx: Transaction, workspace: Workspace, person: str) -> None:
    """Erase what the outbox remembers about someone, so that their messages are tried afresh."""
    tx.delete(closed_door_key(workspace, person))
    tx.delete(SET_ASIDE + whisper_queue(workspace, person))
