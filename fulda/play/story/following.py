"""Who wants each turn's summary of a game by direct message."""

from pydantic import Field

from fulda.store.documents import Document

from .. import directory
from ..games.match import Match
from ..games.record import game_key
from ..refusals import Declined

MOST = 200
JOB = "followers"


class Followers(Document):
    told: dict[str, int] = Field(default_factory=dict)
    """By person, the last turn of which they have had the summary."""


def _key(match: Match) -> str:
    return game_key(match.record.id, "followers")


def followers(match: Match) -> dict[str, int]:
    found = match.tx.peek(Followers, _key(match))
    return found.told if found else {}


def keep(match: Match, told: dict[str, int]) -> None:
    if told:
        match.tx.save(_key(match), Followers(told=told))
    else:
        match.tx.delete(_key(match))


def follow(match: Match, person: str) -> None:
    """The caller has established that they can see the game."""
    told = followers(match)
    if person not in told and len(told) >= MOST:
        raise Declined(f"This game has {MOST} followers, which is the most that it can have.")
    keep(match, {person: max(match.record.turn - 1, 0)} | told)
    profile = directory.edit_profile(match.tx, match.workspace, person)
    if match.record.id not in profile.following:
        profile.following.append(match.record.id)


def unfollow(match: Match, person: str) -> bool:
    """Whether they were following."""
    told = followers(match)
    if person in told:
        keep(match, {other: turn for other, turn in told.items() if other != person})
        profile = directory.edit_profile(match.tx, match.workspace, person)
        profile.following = [game for game in profile.following if game != match.record.id]
    return person in told
