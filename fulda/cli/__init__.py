"""The `fulda` command."""

import sys

import typer

from fulda.engine.core.errors import DataError
from fulda.play import memory

from . import case, hosting, pack, playing, rules, selfplay
from .failure import Failure

app = typer.Typer(
    help="Fulda referees Cold War hex wargames by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for command in (
    playing.run,
    playing.play,
    playing.web,
    hosting.serve,
    hosting.doctor,
    hosting.backup,
    hosting.restore,
    playing.verify,
    selfplay.scenarios,
    rules.rules,
    case.case,
    selfplay.selfplay,
    selfplay.match,
):
    app.command()(command)
app.add_typer(pack.app, name="pack")


def main() -> None:
    memory.tune()
    try:
        app()
    except (Failure, DataError) as failure:
        sys.exit(f"fulda: {' '.join(str(failure).split())}")
    except OSError as error:
        sys.exit(f"fulda: {error.filename or 'error'}: {error.strerror}")
