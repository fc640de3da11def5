"""Requests and replies in no platform's terms. Adapters only translate these."""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field

from fulda.play.people import Channel, Person, Workspace
from fulda.play.refusals import TryLater
from fulda.render.specs import Picture, Spec

# What fits on every platform; Discord's limits are the tighter ones.
MAX_ACTION = 95
"""An id holds 100 characters, and an adapter puts up to 5 before the action."""
MAX_OPTIONS = 25
MAX_ROWS = 5
MAX_BUTTONS_IN_ROW = 5
MAX_FORM_TEXT = 3000
MAX_UPLOAD_BYTES = 256 * 1024

Address = Callable[[], Coroutine[Any, Any, str]]
"""Says where the board is served. It may start the server first."""


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes


@dataclass(frozen=True)
class Request:
    """A typed command, a click, a menu choice or a submitted form."""

    id: str
    """The platform's interaction id. A repeat changes nothing."""
    channel: Channel
    person: Person
    text: str
    """Everything after `/war`. Mentions in it are `markup.mention` tokens."""
    stamp: str = ""
    """From the control that was used: says which game, and which moment, it was made for."""
    upload: Upload | None = None
    moderator: bool = False
    """Manage Server on Discord, an admin on Slack."""
    direct: bool = False
    """Sent in a direct message."""


class Action(BaseModel):
    """A button, or an option in a menu: using it sends `command` as if typed."""

    label: str
    command: str
    stamp: str = ""
    primary: bool = False

    @property
    def packed(self) -> str:
        """Stamp and command in one string of at most `MAX_ACTION` characters."""
        return f"{self.stamp}|{self.command}"

    @staticmethod
    def unpack(packed: str) -> tuple[str, str]:
        stamp, _, command = packed.partition("|")
        return stamp, command


class Buttons(BaseModel):
    kind: Literal["buttons"] = "buttons"
    actions: list[Action]


class Menu(BaseModel):
    kind: Literal["menu"] = "menu"
    placeholder: str
    actions: list[Action]


class Link(BaseModel):
    """A button that opens a page."""

    label: str
    url: str = Field(repr=False)


class Form(BaseModel):
    """One multi-line box. Submitting sends `submit.command`, a space, and the text."""

    title: str
    label: str
    value: str = ""
    placeholder: str = ""
    submit: Action


class TextFile(BaseModel):
    filename: str
    text: str

    @property
    def data(self) -> bytes:
        return self.text.encode()


class BinaryFile(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    filename: str
    data: bytes


class Message(BaseModel):
    text: str
    """In `markup`. Adapters split it where it is too long for one post."""
    pictures: list[Spec] = Field(default_factory=list)
    files: list[TextFile | BinaryFile] = Field(default_factory=list)
    rows: list[Buttons | Menu] = Field(default_factory=list)
    ping: list[str] = Field(default_factory=list)
    """The only people whom this message's mentions may notify."""
    link: Link | None = Field(default=None, exclude=True)
    """Only in a reply. Whoever holds it is the player, so it is never stored."""
    asker: str = Field(default="", exclude=True)
    """Of a reply: in whose turn it is drawn."""


@dataclass(frozen=True)
class Reply:
    """The private answer to a request. Whatever is public goes through the outbox."""

    ok: bool
    message: Message
    form: Form | None = None
    """Shown in place of the message, where the platform has forms."""
    cards: Sequence[Message] = ()
    """The items of a list, each with its own buttons, for a platform that has a page for it."""


@dataclass(frozen=True)
class Drawn:
    """A message with its pictures drawn, ready to send."""

    message: Message
    pictures: Sequence[Picture] = field(default_factory=tuple)
    exact: bool = False
    """It is a test of the platform, so a refusal is raised and nothing plainer is tried."""


@dataclass(frozen=True)
class CommandInfo:
    """What an adapter needs to offer a command."""

    name: str
    """One word, or a group and a word."""
    summary: str
    argument: str = ""
    """The name of its one free-text argument, if it takes any."""
    argument_help: str = ""
    completes: bool = False
    takes_upload: bool = False
    upload_bytes: int = MAX_UPLOAD_BYTES


class Undeliverable(Exception):
    """The platform refused for good. The text names the cause and its cure."""


class Faltered(TryLater):
    """The platform failed on this request, which may be its own trouble or the payload's.

    The post is tried a few times, then plainer, then set aside. A plain `TryLater` waits without
    end, so it is only for a rate limit, a lost connection or a bad token.
    """


class Platform(Protocol):
    """What the bot asks of an adapter. Each call may raise `Undeliverable` or `TryLater`."""

    name: str

    async def post(self, channel: Channel, drawn: Drawn, nonce: str) -> None: ...

    async def whisper(self, workspace: Workspace, person: str, drawn: Drawn, nonce: str) -> None:
        """Send a direct message."""

    async def open_channel(self, parent: Channel, name: str, invite: Sequence[str]) -> Channel:
        """Open a thread on Discord, a channel elsewhere."""

    async def problems(self, channel: Channel, opening: bool) -> list[str]:
        """What stops the bot posting here, or opening channels from here, each with its cure."""


class Annexing(Protocol):
    """What more is asked of a platform where a game gets a channel, and not a thread."""

    async def admit(self, channel: Channel, person: str) -> None: ...

    async def archive(self, channel: Channel) -> None: ...


@runtime_checkable
class Selective(Protocol):
    """A platform with a token for each workspace."""

    def workspaces(self) -> list[Workspace]:
        """Those that this process can post in. It blocks."""


class Dispatcher(Protocol):
    """What an adapter asks of the bot. The slow calls run off the event loop."""

    commands: Sequence[CommandInfo]
    groups: dict[str, str]
    """Each group of commands, with its summary."""

    def opens_form(self, text: str) -> bool:
        """Whether the reply will be a form, which must be asked for before acknowledging."""

    async def handle(self, request: Request) -> Reply:
        """Run a command. Never raises: a failure is a reply that is not `ok`."""

    async def complete(self, request: Request) -> list[str]:
        """Whole values for the argument being typed."""

    def behind(self, message: Message) -> bool:
        """Whether its pictures would have long to wait for others'."""

    async def draw(self, message: Message) -> Drawn: ...

    async def has_game(self, channel: Channel) -> bool:
        """Whether a game or a lobby there is unfinished."""

    async def game_channels(self, workspace: Workspace) -> list[Channel]:
        """Those of its unfinished games and lobbies."""
