"""The terminal table, and checking an exported game."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from . import hosting
from .failure import Failure

MAX_EXPORT_BYTES = 64 * 2**20


def play(
    data: Annotated[Path | None, typer.Option(help="The folder for games and pictures.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fix the dice, for scripts.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="One JSON line for each line read.")
    ] = False,
) -> None:
    """Play at the terminal, with the same commands as in chat."""
    from fulda.bot.platforms.terminal import console
    from fulda.bot.platforms.terminal.table import Table

    with hosting.operating() as settings:
        settings = settings.model_copy(update={"data_dir": data or settings.data_dir})
        with closing(settings.open_safe_store()) as store:
            console.sit(Table(store, settings.data_dir / "pictures", seed), as_json)


def run() -> None:
    """Serve the platforms that have tokens; with none, open the terminal table."""
    with hosting.operating() as settings:
        serving = settings.has_tokens
    hosting.serve() if serving else play()


def verify(
    file: Annotated[Path, typer.Argument(help="A file from `/war export`.")],
    seal: Annotated[
        list[str] | None, typer.Option(help="A `log N:HASH` from a post in the channel.")
    ] = None,
) -> None:
    """Check an exported game's history and dice."""
    from fulda.engine.core.errors import DataError, Refusal
    from fulda.engine.core.text import decode
    from fulda.play.games import audit

    if file.stat().st_size > MAX_EXPORT_BYTES:
        raise Failure(f"{file} is over the limit of {MAX_EXPORT_BYTES // 2**20} MB.")
    try:
        typer.echo(audit.verify(decode(file.read_bytes()), seal or ()))
    except (DataError, Refusal) as error:
        raise Failure(f"{file}: {error}") from None
