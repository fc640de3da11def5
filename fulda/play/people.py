"""Who plays, and where a game lives."""

from collections.abc import Callable

from pydantic import BaseModel, ConfigDict


class Workspace(BaseModel):
    """A Discord server, a Slack workspace or the terminal table."""

    model_config = ConfigDict(frozen=True)

    platform: str
    id: str
    """Empty for Discord's direct messages, which belong to no server."""

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"


class Channel(BaseModel):
    """A channel or thread. It holds at most one game at a time."""

    model_config = ConfigDict(frozen=True)

    workspace: Workspace
    id: str

    @property
    def key(self) -> str:
        return f"{self.workspace.key}:{self.id}"


class Person(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    """Empty for someone who has only been mentioned."""


Namer = Callable[[Person], str]
"""An interface's way to put a name in a sentence, so that it stays text."""


def bare_name(person: Person) -> str:
    return person.name or "a player"
