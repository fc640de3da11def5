"""The small documents that lead to games: by channel, by server and by person."""

from typing import Literal

from pydantic import BaseModel, Field

from fulda.store.documents import Document, Extended
from fulda.store.transaction import Transaction

from .people import Channel, Workspace


class Room(Document):
    game: str
    """The channel's game, or its last one."""


class Appointment(BaseModel):
    by: str
    time: float


class Server(Extended):
    games: list[str] = Field(default_factory=list)
    """Those not yet over."""
    games_opened: int = 0
    moderators: list[str] = Field(default_factory=list)
    """Named by the server's own moderators."""
    appointments: dict[str, Appointment] = Field(default_factory=dict)
    """Who named each of those, and when."""


class Profile(Document):
    games: list[str] = Field(default_factory=list)
    past_games: list[str] = Field(default_factory=list)
    """Every other game that holds the person's name, so that it can be erased."""
    servers: list[Workspace] = Field(default_factory=list)
    """Where else the person's id is kept."""
    notify: Literal["mention", "dm"] = "mention"
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From one hour of the day to another."""
    snoozed_until: float = 0
    pending: str = ""
    """A direct message that waits for its sender to say which game it is for."""


def room_key(channel: Channel) -> str:
    return f"channel:{channel.key}"


def profile_key(workspace: Workspace, person: str) -> str:
    # Not by server: a Discord direct message belongs to none, and ids are unique on a platform.
    return f"person:{workspace.platform}:{person}"


def _server_key(workspace: Workspace) -> str:
    return f"server:{workspace.key}"


def server(tx: Transaction, workspace: Workspace) -> Server:
    """To read."""
    return tx.peek(Server, _server_key(workspace)) or Server()


def edit_server(tx: Transaction, workspace: Workspace) -> Server:
    found = server(tx, workspace)
    tx.save(_server_key(workspace), found)
    return found


def profile(tx: Transaction, workspace: Workspace, person: str) -> Profile:
    """To read."""
    return tx.peek(Profile, profile_key(workspace, person)) or Profile()


def edit_profile(tx: Transaction, workspace: Workspace, person: str) -> Profile:
    found = profile(tx, workspace, person)
    tx.save(profile_key(workspace, person), found)
    return found


def note_server(tx: Transaction, workspace: Workspace, person: str) -> None:
    """Call this wherever a person's id goes into a server's own documents."""
    found = edit_profile(tx, workspace, person)
    if workspace not in found.servers:
        found.servers.append(workspace)


def erase_appointments(tx: Transaction, workspace: Workspace, person: str) -> None:
    found = edit_server(tx, workspace)
    found.appointments = {
        named: each for named, each in found.appointments.items() if person not in (named, each.by)
    }
