"""A server's stored ratings in one title."""

from pydantic import BaseModel, Field

from fulda.engine import registry
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.play import directory
from fulda.play.games import attendance
from fulda.play.games.match import Match
from fulda.play.games.record import game_key
from fulda.play.people import Person, Workspace
from fulda.play.tournaments import ratings
from fulda.play.tournaments.ratings import Skill
from fulda.store.documents import Document
from fulda.store.transaction import Transaction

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


def _rated_players(match: Match) -> dict[Side, list[Person]] | None:
    """Those who have taken the seats, and with the losers whoever left their side on the way."""
    record, result = match.record, match.record.result
    if not result or not result.winner:
        return None
    loser = None if result.winner == "draw" else enemy_of(result.winner)
    left = [each.player for each in record.departures if each.liable and each.side == loser]
    if record.computer_played and not (left and record.computer == [loser]):
        return None
    if any(len(record.sides_ever(person.id)) > 1 for person in record.players if person.id):
        return None
    if result.how in ("forfeit", "adjudicated"):
        idle = set(SIDES) - attendance.gave_orders(match)
        if loser in idle or (idle and result.how == "adjudicated"):
            return None
    players = {}
    for side in SIDES:
        indexes = [seat.player for seat in record.seats[side] if seat.taken]
        indexes += left if side == loser else []
        players[side] = [record.players[n] for n in dict.fromkeys(indexes)]
    return players if all(players.values()) else None


def count(match: Match) -> None:
    """Put a finished game in the ratings, unless it is unrated or already there."""
    tx, record, marker = match.tx, match.record, game_key(match.record.id, "rated")
    if not record.result or not (players := _rated_players(match)) or tx.load(Counted, marker):
        return
    tx.save(marker, Counted())
    title = match.scenario.title.id
    ladder = read(tx, match.workspace, title)
    tx.save(_key(match.workspace, title), ladder)
    east_points = {"east": 1.0, "west": 0.0}.get(record.result.winner or "", 0.5)
    east, west = ([ladder.skill(person.id) for person in players[side]] for side in SIDES)
    rated = ratings.rate(east, west, east_points)
    for side, skills, points in zip(SIDES, rated, (east_points, 1 - east_points), strict=True):
        for person, skill in zip(players[side], skills, strict=True):
            if not person.id:
                continue  # They have asked to be forgotten, which takes nothing from the others.
            row = ladder.players.setdefault(person.id, Rated(name=person.name))
            row.recent = [*row.recent, (record.id, skill.rating - row.skill.rating)][-RECENT_GAMES:]
            row.skill = skill
            row.name = person.name or row.name
            row.wins += points == 1
            row.draws += points == 0.5
            row.losses += points == 0
            directory.note_server(tx, match.workspace, person.id)


def erase(tx: Transaction, workspace: Workspace, person: str) -> None:
    for title in registry.TITLES:
        if (ladder := read(tx, workspace, title)).players.pop(person, None):
            tx.save(_key(workspace, title), ladder)
