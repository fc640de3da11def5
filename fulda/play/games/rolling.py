"""What must hold before a real die is rolled: that it will stand, and that nobody has seen it."""

import secrets

from fulda.engine.core import budget
from fulda.engine.core.dice import Dice
from fulda.engine.core.game import Game
from fulda.store.transaction import Transaction

from . import log
from .record import Record, game_key


def new_secret() -> str:
    return secrets.token_hex(16)


def first_secret(tx: Transaction, record: Record) -> str:
    """Drawn as the game starts: the lobby's may have been published, in play that was then lost."""
    record.epoch = tx.epoch()
    return new_secret() if record.epoch else record.secret


def prepare(tx: Transaction, record: Record, game: Game) -> None:
    # Or a command sent just behind this one could take its place whenever a bad die made it slow.
    tx.reserve(game_key(record.id))
    budget.stop_refusing()
    if tx.epoch() not in ("", record.epoch):
        record.epoch = tx.epoch()
        text = rekey(tx, record, game.state.dice)
        tx.tell(log.Notice(record, f"The bot or its store has restarted. {text}"))


def rekey(tx: Transaction, record: Record, dice: Dice) -> str:
    """Commit to a new secret in the log, and give the words for the channel."""
    secret = dice.rekey(new_secret())
    text = f"From here the dice follow a new secret, whose SHA-256 is `{secret.commitment}`."
    entry = {"kind": "commitment", "text": text, "start": secret.start, "hash": secret.commitment}
    log.append(tx, record, record.place, entry)
    return text
