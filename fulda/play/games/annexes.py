"""A channel made for a game. Unlike a thread it must be entered by invitation, and cleared away."""

from fulda.store.documents import Document
from fulda.store.transaction import Transaction

from ..durations import DAY
from ..people import Channel, Person
from .match import Match

KEPT_SECONDS = 7 * DAY
"""After its game's result, for talk and a rematch."""
PLATFORMS = ("slack",)


class Annex(Document):
    parent: Channel


def key(channel: Channel) -> str:
    return f"annex:{channel.key}"


def opened(tx: Transaction, channel: Channel, parent: Channel) -> None:
    if channel.workspace.platform in PLATFORMS:
        tx.save(key(channel), Annex(parent=parent))


def parent(match: Match) -> Channel | None:
    """Where the game's channel was opened from, if it is an annex."""
    if match.workspace.platform not in PLATFORMS:
        return None
    annex = match.tx.peek(Annex, key(match.record.channel))
    return annex.parent if annex else None


def admit(match: Match, person: Person) -> None:
    if parent(match):
        match.schedule("admit", match.tx.now, str(match.player(person)))


def game_over(match: Match) -> None:
    if parent(match):
        match.schedule("archive", match.tx.now + KEPT_SECONDS)
