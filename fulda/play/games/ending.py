"""Closing a game: the result, and a free channel."""

from fulda.engine.core.sides import SIDES

from .. import directory, tasks
from ..story import desk
from . import annexes, history, news, silence
from .match import Match
from .record import Result, Timing


def close(match: Match, result: Result) -> None:
    """Archive the game. It stays readable, and its channel can start another."""
    tx, record, owner = match.tx, match.record, match.record.lobby_owner
    tx.tell(news.DispatchDue(match))
    record.result, record.waiting, record.auto = result, None, False
    record.drafts, record.timing, record.forgotten = {}, Timing(), {}
    record.proposal = record.motion = None
    record.trail.clear()
    history.drop_points(match, record.points)
    for kind in ("clock", "staff", "lobby", "dispute"):
        match.cancel(kind)
    match.cancel("staff", tasks.SLOW)
    match.schedule("result", tx.now)
    silence.end(tx, record)
    annexes.game_over(match)
    server = directory.edit_server(tx, match.workspace)
    server.games = [game for game in server.games if game != record.id]
    people = [person for side in SIDES for person in record.people(side)]
    for person in {person.id for person in [*people, *filter(None, [owner])] if person.id}:
        profile = directory.edit_profile(tx, match.workspace, person)
        profile.games = [game for game in profile.games if game != record.id]
    if record.state:
        match.write({"kind": "result", "text": result.reason, "winner": result.winner})
        history.add_frame(match, view := match.game.view(None))
        desk.end_game(match, view)
        tx.tell(news.Ended(match, result, view))
    else:
        match.announce(result.reason)
