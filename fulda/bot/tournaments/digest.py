"""A tournament's channel hears of its games once a day, a line for each."""

from fulda.play import tasks
from fulda.play.story import desk
from fulda.store.transaction import Transaction

from ..chat import markup, scores
from ..chat.messages import Message
from ..chat.services import ChatServices
from . import bulletins
from .director import Director

_MOST = 24


def post(tx: Transaction, services: ChatServices, task: tasks.Task) -> None:
    """It falls due only after a day on which some game finished a turn."""
    if not (director := Director.open(tx, task.subject)):
        return
    event, lines = director.event, []
    for slot, leg in event.awaited():
        match = director.match(leg)
        if match and match.running and (turns := desk.chronicle(match).turns):
            summary = turns[max(turns)]
            east, west = (f"{{e{player}}}" for player in event.meeting(slot).seated(slot.leg))
            game = bulletins.named(event, f"`{slot.label}` {east} v {west}")
            news = scores.headline(match, summary), scores.verdict(match, summary.ahead)
            said = markup.plain(" ".join(f"{sentence}." for sentence in news if sentence))
            place = markup.link(match.record.channel)
            lines.append(f"{game}, after {summary.name}: {said} {place}")
    if lines:
        heading = f"**{markup.plain(event.name)}: from the fronts.** The first named plays east."
        more = (
            [f"`tournament pairings` has the other {len(lines) - _MOST}."] if lines[_MOST:] else []
        )
        director.post(Message(text="\n".join([heading, *lines[:_MOST], *more])))
