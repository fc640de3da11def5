"""Reading lines for the table, and printing what comes back: for people, or as JSON."""

import asyncio
import base64
import json
import os
import shutil
import sys
import textwrap
import threading
from asyncio import run_coroutine_threadsafe
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path

import typer

from fulda.engine.core.text import encoding_of, shows

from .table import MODERATOR, Outcome, Shown, Table

WELCOME = f"""Fulda's terminal table. Type the chat commands without /war.
  learn          a short teaching game against the computer
  new            choose a scenario          help   every command
  @ann status    speak as Ann (@{MODERATOR} moderates)   #name  change channel
  3              press button 3             orders < FILE   attach a file
Ctrl-D leaves; games are saved as you go."""
_KITTY_CHUNK = 4096


def sit(table: Table, as_json: bool, with_board: bool = False) -> None:
    """`with_board` serves the start page from the outset, and prints its link."""
    show = _print_json if as_json else _print
    meanwhile = None if as_json else _print_messages
    interactive = not as_json and sys.stdin.isatty()
    table.attend()
    with _beside(table) as loop:
        if not as_json:
            typer.echo(WELCOME)
            table.on_posts = partial(_interrupt, table) if interactive else None
        if with_board:
            site = run_coroutine_threadsafe(table.serve(), loop).result()
            typer.echo(f"\nOr play on the board, in a browser: {site.start_link}")
        for line in _typed(table) if interactive else _piped():
            table.attend()
            show(run_coroutine_threadsafe(table.enter(line, meanwhile), loop).result())


@contextmanager
def _beside(table: Table) -> Iterator[asyncio.AbstractEventLoop]:
    """A loop in a thread of its own, so that the board is served while a line is awaited."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="table", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        run_coroutine_threadsafe(_leave(table), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _leave(table: Table) -> None:
    await table.close()
    unfinished = asyncio.all_tasks() - {asyncio.current_task()}
    for task in unfinished:
        task.cancel()
    await asyncio.gather(*unfinished, return_exceptions=True)


def _prompt(table: Table) -> str:
    return f"\n#{table.channel} @{table.speaker}> "


def _interrupt(table: Table, posts: list[Shown]) -> None:
    """Print what was played on the board, and put the prompt back."""
    _print_messages(posts)
    readline = sys.modules.get("readline")
    typed = readline.get_line_buffer().rpartition("\n")[2] if readline else ""
    typer.echo(_prompt(table) + typed, nl=False)


def _typed(table: Table) -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - importing it gives `input` history and editing

    yield ""  # Whatever fell due since the table was last open.
    with suppress(EOFError, KeyboardInterrupt):
        while (line := input(_prompt(table))) not in ("quit", "exit"):
            yield line


def _piped() -> Iterator[str]:
    for raw in sys.stdin.buffer:
        yield raw.decode(encoding_of(raw) or "utf-8", "replace").rstrip("\r\n")


def _buttons(shown: Shown) -> list[str]:
    return [f"[{number}] {action.label}" for number, action in shown.actions.items()]


def _print_json(outcome: Outcome) -> None:
    messages = [
        {
            "to": shown.to,
            "text": "\n".join(filter(None, [shown.text, "  ".join(_buttons(shown))])),
            "images": [str(path) for path in shown.images],
            "files": [str(path) for path in shown.files],
        }
        for shown in outcome.messages
    ]
    line = {
        "ok": outcome.ok,
        "messages": messages,
        "waiting": outcome.waiting,
        "over": outcome.over,
    }
    print(json.dumps(line), flush=True)


def _print(outcome: Outcome) -> None:
    _print_messages(outcome.messages)


def _print_messages(messages: list[Shown]) -> None:
    width = shutil.get_terminal_size().columns
    for shown in messages:
        typer.secho(f"\n{shown.to}", fg="cyan" if shown.to.startswith("#") else "yellow")
        text = shown.text.replace("`/war ", "`")
        pieces = "".join(c for c in text if shows(c) or c == "\n").split("**")
        typer.echo("".join(typer.style(piece, bold=n % 2 == 1) for n, piece in enumerate(pieces)))
        for path in shown.images:
            typer.echo(_inline(path) or f"Picture: {path}", color=True)
        for path in shown.files:
            typer.echo(f"File: {path}")
        for row in _rows(shown):
            buttons = "  ".join(label.replace(" ", "\xa0") for label in row)
            typer.secho(textwrap.fill(buttons, width).replace("\xa0", " "), fg="green")


def _rows(shown: Shown) -> list[list[str]]:
    """Several menus may list the same things, so each then goes under its heading."""
    labels = _buttons(shown)
    if len(shown.menus) < 2:
        return [labels] if labels else []
    rows = []
    for start, end in pairwise([*sorted({0, *shown.menus}), len(labels)]):
        rows += [[shown.menus[start]]] if start in shown.menus else []
        rows.append(labels[start:end])
    return rows


def _inline(path: Path) -> str:
    """The escape codes that show a picture, on the terminals known to have them."""
    if not sys.stdout.isatty() or "TMUX" in os.environ:
        return ""
    program, term = os.environ.get("TERM_PROGRAM", ""), os.environ.get("TERM", "")
    if program in ("iTerm.app", "WezTerm", "mintty"):
        return f"\x1b]1337;File=inline=1;width=80:{base64.b64encode(path.read_bytes()).decode()}\a"
    if ("kitty" in term or program == "ghostty") and path.suffix == ".png":
        data = base64.b64encode(path.read_bytes()).decode()
        starts = range(0, len(data), _KITTY_CHUNK)
        return "".join(
            f"\x1b_G{'' if at else 'a=T,f=100,q=2,c=80,'}m={int(at != starts[-1])};"
            f"{data[at : at + _KITTY_CHUNK]}\x1b\\"
            for at in starts
        )
    return ""
