"""The terminal table, and checking an exported game."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import hosting
from .failure import Failure

if TYPE_CHECKING:
    from fulda.store.base import Store

MAX_EXPORT_BYTES = 64 * 2**20

Data = Annotated[Path | None, typer.Option(help="The folder for games and pictures.")]
Seed = Annotated[int | None, typer.Option(help="Fix the dice, for scripts.")]


@contextmanager
def _local_store(data: Path | None) -> Iterator[tuple["Store", Path]]:
    """The store, and the folder for pictures."""
    with hosting.operating() as settings:
        settings = settings.model_copy(update={"data_dir": data or settings.data_dir})
        with closing(settings.open_safe_store()) as store:
            yield store, settings.data_dir / "pictures"


def _sit(data: Path | None, seed: int | None, as_json: bool, with_board: bool) -> None:
    from fulda.bot.platforms.terminal import console
    from fulda.bot.platforms.terminal.table import Table

    with _local_store(data) as (store, pictures):
        console.sit(Table(store, pictures, seed), as_json, with_board)


def play(
    data: Data = None,
    seed: Seed = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="One JSON line for each line read.")
    ] = False,
) -> None:
    """Play at the terminal, with the same commands as in chat."""
    _sit(data, seed, as_json, with_board=False)


def web(
    data: Data = None,
    seed: Seed = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 0,
) -> None:
    """Play on the board in a browser, on this machine, with no chat platform."""
    from fulda.bot.platforms.terminal import unattended

    with _local_store(data) as (store, _):
        try:
            unattended.serve(store, seed, port, typer.echo)
        except unattended.CannotListen as error:
            raise Failure(f"{error} Choose another with --port.") from None


def run() -> None:
    """Serve the platforms that have tokens; with none, open the terminal table and the board."""
    with hosting.operating() as settings:
        serving = settings.has_tokens
    hosting.serve() if serving else _sit(None, None, as_json=False, with_board=True)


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
