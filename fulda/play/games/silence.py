"""Times when a game's posts could not reach its channel. Its clocks forgive them."""

from contextlib import suppress

from pydantic import BaseModel, Field

from fulda.store import uptime
from fulda.store.documents import Document, NewerFormat, Unreadable
from fulda.store.transaction import Transaction

from .. import directory, tasks
from ..durations import DAY, HOUR
from ..people import Channel, Workspace
from .record import Record, game_key

LIMIT = 30 * DAY
"""In all, for one game: a player who manages the server can bar the bot."""
BRIEF = uptime.GAP_SECONDS
"""A shorter wait, as for a rate limit, is neither kept nor reported."""
TRIAL = "trial"
"""The job that tries a post, where no other is waiting to find out that the way is clear."""
FIRST_PAUSE, LONGEST_PAUSE = 300, HOUR
_MAX_GAPS = 100
_INDEX = "silent-games"


class Silence(Document):
    since: float | None = None
    """None while posts get through."""
    lost: bool = False
    """A post has been given up, or none is being tried. Then only a trial ends the silence."""
    trials: int = 0
    gaps: list[tuple[float, float]] = Field(default_factory=list)
    spent: float = 0
    """Of `LIMIT`, before `since`."""

    def forgiven_until(self, since: float) -> float:
        return since + LIMIT - self.spent


class Silent(BaseModel):
    channel: Channel
    cause: str
    start: float
    end: float


class Index(Document):
    """By game, for `/health` and `doctor`."""

    games: dict[str, Silent] = Field(default_factory=dict)


def _key(game: str) -> str:
    return game_key(game, "silence")


def _trial(record: Record) -> tasks.Task:
    return tasks.Task(kind=TRIAL, subject=record.id)


def game_behind(tx: Transaction, queue: str) -> str | None:
    """The game whose posts go through that queue. Direct messages have none."""
    room = tx.peek(directory.Room, directory.room_key_of(queue))
    return room.game if room else None


def present(tx: Transaction, game: str) -> Silence | None:
    found = tx.peek(Silence, _key(game))
    return found if found and found.since is not None else None


def begin(tx: Transaction, game: str, cause: str, lost: bool, on_trial: bool = False) -> None:
    """Or go on. Only a game in play has a clock to stop."""
    record = tx.load(Record, game_key(game))
    if not record or not record.state or record.result:
        return
    silence = tx.load(Silence, _key(record.id)) or Silence()
    if silence.since is None:
        silence.since = tx.now
    until = silence.forgiven_until(silence.since)
    if lost and (on_trial or not silence.lost) and tx.now < until:
        pause = min(FIRST_PAUSE * 2 ** min(silence.trials, 10), LONGEST_PAUSE)
        tasks.schedule(tx, record.channel.workspace, _trial(record), tx.now + pause)
        silence.trials += 1
    silence.lost |= lost
    tx.save(_key(record.id), silence)
    start = silence.since + (0 if silence.lost else BRIEF)
    _list(tx, game, Silent(channel=record.channel, cause=cause, start=start, end=until))


def begin_everywhere(tx: Transaction, workspace: Workspace, cause: str) -> None:
    for game in directory.server(tx, workspace).games:
        with suppress(NewerFormat, Unreadable):
            begin(tx, game, cause, lost=True)


def end(tx: Transaction, record: Record) -> None:
    silence = tx.load(Silence, _key(record.id))
    if silence is None or (since := silence.since) is None:
        return
    until = min(tx.now, silence.forgiven_until(since))
    if until - since > (0 if silence.lost else BRIEF):
        silence.gaps = [*silence.gaps, (since, until)][-_MAX_GAPS:]
        silence.spent += until - since
    silence.since, silence.lost = None, False
    tx.save(_key(record.id), silence)
    tasks.cancel(tx, record.channel.workspace, _trial(record))
    _list(tx, record.id, None)


def _list(tx: Transaction, game: str, entry: Silent | None) -> None:
    index = tx.load(Index, _INDEX) or Index()
    games = index.games | {game: entry}
    index.games = {id: each for id, each in games.items() if each and each.end > tx.now}
    tx.save(_INDEX, index)


def silent_games(tx: Transaction) -> list[Silent]:
    index = tx.peek(Index, _INDEX) or Index()
    return [each for each in index.games.values() if each.start <= tx.now < each.end]


def stops_clock(tx: Transaction, record: Record) -> bool:
    silence = tx.peek(Silence, _key(record.id))
    if silence is None or silence.since is None:
        return False
    return tx.now < silence.forgiven_until(silence.since)


def forgiven(tx: Transaction, record: Record, since: float) -> float:
    """Seconds from `since` until now in which the bot was down or the channel silent."""
    silence = tx.peek(Silence, _key(record.id)) or Silence()
    gaps = list(silence.gaps)
    if silence.since is not None:
        gaps.append((silence.since, silence.forgiven_until(silence.since)))
    return uptime.downtime(tx, record.channel.workspace.platform, since, gaps)


def next_look(tx: Transaction, record: Record, due: float) -> float:
    """When to run a deadline's job. In a silence, one that is seconds off would stay so."""
    return max(due, tx.now + HOUR) if due > tx.now and stops_clock(tx, record) else due
