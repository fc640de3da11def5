"""A server's stored ratings in one title."""

from pydantic import BaseModel, Field

from fulda.engine import registry
from fulda.engine.core.sides import SIDES

from .. import directory
from ..chat import Workspace
from ..games.match import Match
from ..games.record import game_key
from ..store.documents import Document
from ..store.transaction import Transaction
from . import attendance, ratings
from .ratings import Skill

RECENT_GAMES = 10


class Rated(BaseModel):
    name: str
    skill: Skill = Skill()
    wins: int = 0
    draws: int = 0
    losses: int = 0
    recent: list[tuple[str, int]] = Field(default_factory=list)
    """Games, each with the change that it made. Opponents' names stay in the game's record."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Ladder(Document):
    players: dict[str, Rated] = Field(default_factory=dict)

    def ranked(self) -> list[tuple[str, Rated]]:
        return sorted(self.players.items(), key=lambda each: (-each[1].skill.mu, each[1].name))

    def skill(self, person: str) -> Skill:
        return self.players[person].skill if person in self.players else Skill()


class Counted(Document):
    """Marks a game that is in the ratings."""


def _key(workspace: Workspace, title: str) -> str:
    return f"ratings:{workspace.key}:{title}"


def read(tx: Transaction, workspace: Workspace, title: str) -> Ladder:
    return tx.peek(Ladder, _key(workspace, title)) or Ladder()


def _is_rated(match: Match) -> bool:
    record, result = match.record, match.record.result
    if not result or not result.winner or result.how == "forfeit" or record.computer_played:
        return False
    east, west = ({person.id for person in record.people(side)} for side in SIDES)
    # An empty id is someone who has asked to be forgotten.
    if not east or not west or east & west or "" in east | west:
        return False
    return result.how != "adjudicated" or len(attendance.gave_orders(match)) == len(SIDES)


def count(match: Match) -> None:
    """Put a finished game in the ratings, unless it is unrated or already there."""
    tx, record, marker = match.tx, match.record, game_key(match.record.id, "rated")
    if not record.result or not _is_rated(match) or tx.load(Counted, marker):
        return
    tx.save(marker, Counted())
    title = match.scenario.title.id
    ladder = read(tx, match.workspace, title)
    tx.save(_key(match.workspace, title), ladder)
    east_points = {"east": 1.0, "west": 0.0}.get(record.result.winner or "", 0.5)
    east, west = ([ladder.skill(person.id) for person in record.people(side)] for side in SIDES)
    rated = ratings.rate(east, west, east_points)
    for side, skills, points in zip(SIDES, rated, (east_points, 1 - east_points), strict=True):
        for person, skill in zip(record.people(side), skills, strict=True):
            row = ladder.players.setdefault(person.id, Rated(name="a substitute"))
            row.recent = [*row.recent, (record.id, skill.rating - row.skill.rating)][-RECENT_GAMES:]
            row.skill = skill
            # A substitute who has sent no command is known only by id.
            row.name = person.name or row.name
            row.wins += points == 1
            row.draws += points == 0.5
            row.losses += points == 0
            directory.note_server(tx, match.workspace, person.id)


def erase(tx: Transaction, workspace: Workspace, person: str) -> None:
    for title in registry.TITLES:
        if (ladder := read(tx, workspace, title)).players.pop(person, None):
            tx.save(_key(workspace, title), ladder)
