"""The operator's commands. Their imports wait until they run, so that the others start fast."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .failure import Failure

if TYPE_CHECKING:
    from fulda.bot.runtime.settings import Settings


@contextmanager
def operating() -> Iterator["Settings"]:
    """Gives the settings, and turns each failure that an operator can mend into one line."""
    from fulda.bot.runtime.logs import redact
    from fulda.bot.runtime.settings import BadSettings, Settings
    from fulda.store.backup import BackupError
    from fulda.store.base import Unavailable
    from fulda.store.documents import NewerFormat, Unreadable

    try:
        yield Settings.load()
    except (BadSettings, BackupError, Unavailable, NewerFormat, Unreadable) as error:
        raise Failure(redact(str(error))) from None


def serve() -> None:
    """Run the bot on each platform that has a token."""
    from fulda.bot.runtime import serve as process

    with operating() as settings:
        try:
            process.serve(settings)
        except process.CannotServe as error:
            raise Failure(str(error)) from None


def doctor() -> None:
    """Check the settings, the store, the board's address and the tokens."""
    from fulda.bot.runtime.doctor import examine
    from fulda.bot.runtime.logs import redact

    faulty = []
    with operating() as settings:
        for part, problems, notes in examine(settings):
            for line in (*(problems or ["ok"]), *notes):
                typer.echo(redact(f"{part}: {line}", settings.secrets()))
            if problems:
                faulty.append(part)
    if faulty:
        raise Failure(f"Needs attention: {', '.join(faulty)}.")


def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Copy every game, job and unsent post to one file. The bot may keep running."""
    from fulda.bot.runtime.settings import ELSEWHERE
    from fulda.store import backup, uptime

    with operating() as settings:
        if settings.lacks_store():
            raise Failure(f"There is no store in {settings.data_dir}. {ELSEWHERE}")
        with closing(settings.open_store()) as store:
            try:
                tally = backup.backup(store, file, disposable=[uptime.PREFIX])
            except backup.Empty:
                raise Failure(
                    f"{settings.store_name} is empty, so nothing was written. {ELSEWHERE}"
                ) from None
    typer.echo(f"Wrote {file.absolute()} ({tally}) from {settings.store_name}.")


def restore(file: Annotated[Path, typer.Argument(help="A file from `fulda backup`.")]) -> None:
    """Fill an empty store, SQLite or Redis, from a backup."""
    from fulda.bot.chat import posts
    from fulda.play.games import audit
    from fulda.store import backup, uptime

    with operating() as settings, closing(settings.open_safe_store()) as store:
        rekey = partial(audit.rekey, listener=posts.hear, epoch=store.epoch())
        tally = backup.restore(store, file, time.time(), rekey, disposable=[uptime.PREFIX])
    typer.echo(f"Restored {file} ({tally}).")
