"""What a test can do and see in a chat, whichever platform it is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fulda.play.people import Channel

USERS = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "mod")
"""Everyone on the server. Only `mod` is a moderator."""
TABLE = "table"
DM = "@"
"""As a channel: the user's direct messages with the bot."""


class File(NamedTuple):
    filename: str
    alt: str
    data: bytes


@dataclass
class Seen:
    """A message from the bot, as a reader sees it."""

    channel: str
    reader: str | None
    """The one user who can see it, or None for a public post."""
    text: str
    """With `@name` and `#name` for mentions and links. Bold is dropped; backticks are kept."""
    pinged: list[str]
    files: list[File]
    buttons: list[str]
    options: list[str]
    raw: Any = field(repr=False, compare=False)

    @property
    def pictures(self):
        return [file for file in self.files if file.filename.endswith((".png", ".gif"))]


class ShownForm(NamedTuple):
    title: str
    value: str


@dataclass
class Answer:
    """All that one action privately showed its user."""

    messages: list[Seen]
    form: ShownForm | None = None
    errors: list[str] = field(default_factory=list)
    """Shown in the form, which stays open."""

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages if message.text)

    def __getattr__(self, name):
        if name in ("files", "pictures", "buttons", "options"):
            return [item for message in self.messages for item in getattr(message, name)]
        raise AttributeError(name)


class Chat(ABC):
    """A server with `USERS`, a channel `TABLE`, and the real adapter as `platform`.

    Each action returns once the bot has answered and `after`, if set, has been awaited:
    set it to whatever empties the outbox. Breaking a platform's limit fails the test.
    """

    name: str

    def __init__(self):
        self.platform = None
        self.after = None
        self.faults = []
        self._forms = {}

    async def say(self, user, text, channel=TABLE, file=None):
        """Type `/war text`. `@ann` is a mention; `file` is a name and its bytes."""
        return await self._act(user, self._say(user, text, channel, file))

    async def click(self, user, label, channel=TABLE, on=None):
        """Press a button `on` a message, or on the newest in the channel or DMs that has it."""
        on = on or self._newest(user, channel, "buttons", label)
        return await self._act(user, self._click(user, on, label))

    async def double_click(self, user, label, on):
        """The second click arrives before the first is answered."""
        return await self._act(user, self._double_click(user, on, label))

    async def choose(self, user, option, channel=TABLE, on=None):
        on = on or self._newest(user, channel, "options", option)
        return await self._act(user, self._choose(user, on, option))

    async def submit(self, user, text, file=None):
        """Fill in and send the form that the user has open."""
        return await self._act(user, self._submit(user, text, file))

    def posts(self, channel=TABLE):
        """A channel's public posts, oldest first."""
        return [seen for seen in self._seen() if seen.reader is None and seen.channel == channel]

    def whole_posts(self, channel=TABLE):
        """As `posts`, with pictures and the ping and buttons under them as one."""
        return self.posts(channel)

    def private(self, user):
        """The user's private replies and direct messages, by when each last changed."""
        return [seen for seen in self._seen() if seen.reader == user]

    async def _act(self, user, action):
        mark = self._mark()
        form, errors = await action or (None, [])
        answer = Answer([seen for seen in self._seen(mark) if seen.reader == user], form, errors)
        if self.after:
            await self.after()
        assert not self.faults
        return answer

    def _newest(self, user, channel, kind, label):
        visible = [
            seen
            for seen in self._seen()
            if seen.reader in (None, user) and seen.channel in (channel, DM)
        ]
        for seen in reversed(visible):
            if label in getattr(seen, kind):
                return seen
        offered = [getattr(seen, kind) for seen in visible[-3:]]
        raise AssertionError(f"{user} sees no {label!r} among the {kind}; the last are {offered}")

    @abstractmethod
    async def restart(self, dispatcher):
        """Replace `platform` with a new one for `dispatcher`. Messages and open forms stay."""

    @abstractmethod
    async def add_channel(self, name, shut_out=False) -> Channel:
        """A new channel. With `shut_out`, the bot cannot see it."""

    @abstractmethod
    def channel(self, name=TABLE) -> Channel: ...

    @abstractmethod
    def channel_name(self, channel: Channel) -> str:
        """For a thread or channel that the bot opened."""

    @abstractmethod
    def person(self, user) -> str:
        """The user's id."""

    @abstractmethod
    async def members(self, channel) -> set[str]:
        """The users who were added to a thread or channel that the bot opened."""

    @abstractmethod
    def fail_post(self, status, skip=0):
        """Answer one post with this HTTP status, after letting `skip` through."""

    @abstractmethod
    def close_dms(self, user): ...

    @abstractmethod
    def rename(self, user, name):
        """Set the user's display name, before the bot has met them."""

    @abstractmethod
    async def bar(self, channel):
        """From now on the bot cannot post there."""

    @abstractmethod
    def _mark(self) -> int: ...

    @abstractmethod
    def _seen(self, since=0) -> list[Seen]: ...

    @abstractmethod
    async def _say(self, user, text, channel, file): ...

    @abstractmethod
    async def _click(self, user, on, label): ...

    @abstractmethod
    async def _double_click(self, user, on, label): ...

    @abstractmethod
    async def _choose(self, user, on, option): ...

    @abstractmethod
    async def _submit(self, user, text, file): ...
