"""The small documents that lead to games: by channel, by server and by person."""

from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, Field

from fulda.store.documents import Document, Extended, Unreadable
from fulda.store.transaction import Transaction

from .games.record import Record, game_key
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


class Profile(Extended):
    games: list[str] = Field(default_factory=list)
    past_games: list[str] = Field(default_factory=list)
    """Every other game that holds the person's name, so that it can be erased."""
    following: list[str] = Field(default_factory=list)
    """The games of which the person has each turn's summary."""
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
    return room_key_of(channel.key)


def room_key_of(channel_key: str) -> str:
    return f"channel:{channel_key}"


def profile_key(workspace: Workspace, person: str) -> str:
    # One id can be in several Slack workspaces, which must not see each other's games.
    if workspace.platform == "slack":
        return f"person:{workspace.key}:{person}"
    return _platform_wide_key(workspace, person)


def _platform_wide_key(workspace: Workspace, person: str) -> str:
    # A Discord direct message belongs to no server.
    return f"person:{workspace.platform}:{person}"


def _server_key(workspace: Workspace) -> str:
    return f"server:{workspace.key}"


def server(tx: Transaction, workspace: Workspace) -> Server:
    """To read."""
    return tx.peek(Server, _server_key(workspace)) or Server()


def has_game(tx: Transaction, channel: Channel) -> bool:
    """Whether a game or a lobby there is unfinished."""
    room = tx.peek(Room, room_key(channel))
    return room is not None and room.game in server(tx, channel.workspace).games


def edit_server(tx: Transaction, workspace: Workspace) -> Server:
    found = server(tx, workspace)
    tx.save(_server_key(workspace), found)
    return found


def profile(tx: Transaction, workspace: Workspace, person: str) -> Profile:
    """To read."""
    found = tx.peek(Profile, profile_key(workspace, person))
    return found or _take_share(tx, workspace, person) or Profile()


def _take_share(tx: Transaction, workspace: Workspace, person: str) -> Profile | None:
    """Version 0.1.0 kept one profile for all of Slack. This moves a workspace's part out of it."""
    key = _platform_wide_key(workspace, person)
    if not (old := tx.peek(Profile, key)):
        return None

    def here(game: str) -> bool:
        with suppress(Unreadable):
            record = tx.peek(Record, game_key(game))
            return not record or record.channel.workspace == workspace
        return True

    share, rest = old.model_copy(), old.model_copy(update={"pending": ""})
    ours = set(filter(here, {*old.games, *old.past_games}))
    for part, wanted in ((share, True), (rest, False)):
        part.games = [game for game in old.games if (game in ours) == wanted]
        part.past_games = [game for game in old.past_games if (game in ours) == wanted]
        part.servers = [each for each in old.servers if (each == workspace) == wanted]
    if not (rest.games or rest.past_games or rest.servers):
        tx.delete(key)
    elif ours or share.servers:
        tx.save(key, rest)
    else:
        return None
    tx.save(profile_key(workspace, person), share)
    return share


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
