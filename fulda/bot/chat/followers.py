"""Each turn's summary by direct message, to those who follow a game."""

from fulda.play import directory
from fulda.play.games.match import Match
from fulda.play.services import Services
from fulda.play.story import desk, following
from fulda.play.story.race import Summary
from fulda.play.tasks import Task
from fulda.store.transaction import Transaction

from . import finale, headlines, markup, notices, outbox, scores, summaries
from .controls import board_button, button, buttons
from .messages import Message


def alert(match: Match) -> None:
    """A job writes to them, so that no order waits for it."""
    if following.followers(match):
        match.schedule(following.JOB, match.tx.now)


def _summary(match: Match, summary: Summary | None) -> Message:
    result = match.record.result
    game = f"{markup.plain(match.scenario.outline.name)}, {markup.link(match.record.channel)}"
    message = Message(text="")
    lines = [game]
    if summary:
        headline = markup.plain(scores.headline(match, summary) or "A quiet turn")
        lines = [f"**{summary.name} · {headline}** ({game})"]
        lines += [markup.plain(headlines.write(match.rules, item).line) for item in summary.items]
    if result:
        lines.append(f"Game over. {summaries.verdict(match, result)}")
        message.pictures += finale.race(match, result)
    elif summary:
        lines += scores.turn_lines(match, summary)
        message.pictures.append(scores.turn_chart(match, summary))
    stop = None if result else button(match, "Stop following", "game unfollow")
    message.text = "\n".join(lines)
    message.rows = buttons(button(match, "Map", "map"), board_button(match), stop)
    return message


def write_to_them(tx: Transaction, services: Services, task: Task) -> None:
    """Someone who is snoozed or in their quiet hours has the latest summary when that ends."""
    if not (match := Match.open(tx, task.subject)):
        return
    turns, told, over = desk.chronicle(match).turns, following.followers(match), match.record.result
    latest = turns[max(turns)] if turns else None
    turn, message, later = latest.turn if latest else 0, _summary(match, latest), []
    for person in [person for person in told if over or told[person] != turn]:
        when = notices.reachable_at(directory.profile(tx, match.workspace, person), tx.now)
        if when > tx.now:
            later.append(when)
            continue
        outbox.whisper(tx, match.workspace, person, message)
        if over:
            following.unfollow(match, person)
        else:
            following.keep(match, following.followers(match) | {person: turn})
    if later:
        match.schedule(following.JOB, min(later), "later")


JOBS = {following.JOB: write_to_them}
