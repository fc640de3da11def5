"""Closing a game: the result, the secret, the summary, and a free channel."""

from collections import Counter

from fulda.bot.chat import reports
from fulda.bot.chat.controls import buttons
from fulda.bot.chat.messages import Message
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import counted
from fulda.render.specs import HistorySpec, MapSpec, ReplaySpec, Spec

from .. import directory
from . import history, log
from .match import Match
from .record import Result, Timing


def close(match: Match, result: Result) -> None:
    """Archive the game. It stays readable, and its channel can start another."""
    tx, record, owner = match.tx, match.record, match.record.lobby_owner
    record.result, record.waiting, record.auto = result, None, False
    record.drafts, record.timing, record.forgotten = {}, Timing(), {}
    record.proposal = record.motion = None
    record.trail.clear()
    history.drop_points(match, record.points)
    for kind in ("clock", "staff", "lobby", "dispute"):
        match.cancel(kind)
    match.schedule("result", tx.now)
    server = directory.edit_server(tx, match.workspace)
    server.games = [game for game in server.games if game != record.id]
    people = [person for side in SIDES for person in record.people(side)]
    for person in {person.id for person in [*people, *filter(None, [owner])] if person.id}:
        profile = directory.edit_profile(tx, match.workspace, person)
        profile.games = [game for game in profile.games if game != record.id]
    if record.state:
        _sum_up(match, result)
    else:
        match.announce(result.reason)


def verdict(match: Match, result: Result) -> str:
    if result.winner in ("east", "west"):
        won = f"{match.side_name(result.winner)} victory for {match.commanders(result.winner)}."
    else:
        won = "A draw." if result.winner else "No result."
    return f"**{won}** {log.named(match.record, result.reason)}"


def _sum_up(match: Match, result: Result) -> None:
    game, record = match.game, match.record
    match.write({"kind": "result", "text": result.reason, "winner": result.winner})
    view = game.view(None)
    history.add_frame(match, view)
    battles = sum("battle" in entry for entry in log.entries(match.tx, record))
    lost = Counter(game.side_of(h) for h, unit in game.state.units.items() if unit.eliminated)
    losses = ", ".join(f"{match.side_name(side)} {lost[side]}" for side in SIDES)
    secrets = ", ".join(f"`{secret.key}`" for secret in game.state.dice.secrets)
    lines = [
        f"Game over. {verdict(match, result)}",
        f"{counted(game.state.turn, 'turn')}, {counted(battles, 'battle')}. Units lost: {losses}.",
        reports.standing(view),
        f"The dice secret was {secrets}; `fulda verify` checks the export against it. "
        f"{log.seal(record)}",
    ]
    pictures: list[Spec] = [
        MapSpec(view=view, caption="The final position"),
        HistorySpec(view=view),
    ]
    if record.frames > 1:
        pictures.append(ReplaySpec(views=history.frames(match)))
    rows = buttons(
        None if record.terms.event else match.action("Rematch", "game rematch"),
        match.action("Luck", "chart luck"),
        match.action("Export", "export"),
    )
    match.post(Message(text="\n".join(lines), pictures=pictures, rows=rows))
