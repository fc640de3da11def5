"""What a game's channel is told once its posts get through again."""

from fulda.play.games import news, silence
from fulda.play.games.match import Match
from fulda.play.services import Services
from fulda.play.tasks import Task
from fulda.store.transaction import Transaction

from . import outbox
from .messages import Message

BACK = Message(text="I can post here again. `log` has anything that you missed.")


def try_a_post(tx: Transaction, services: Services, task: Task) -> None:
    if silence.present(tx, task.subject) and (match := Match.open(tx, task.subject)):
        trial = outbox.ChannelPost(channel=match.record.channel, message=BACK, trial=True)
        tx.post(trial.channel.key, outbox.Outgoing(item=trial))


def got_through(tx: Transaction, game: str, on_trial: bool) -> None:
    """A lost post may have been the call to move, so the clock waits until that is made again."""
    found = silence.present(tx, game)
    if not found or (found.lost and not on_trial) or not (match := Match.open(tx, game)):
        return
    silence.end(tx, match.record)
    if on_trial and (side := match.record.waiting) and not match.record.auto:
        for person in match.record.people(side):
            tx.tell(news.Reminder(match, person))


JOBS = {silence.TRIAL: try_a_post}
