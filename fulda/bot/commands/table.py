"""The one table of commands, from which help, Discord's subcommands and the reference come."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fulda.engine import registry
from fulda.engine.core.errors import quoted
from fulda.engine.core.text import first_word, tidy
from fulda.play.refusals import Declined

from ..chat.messages import MAX_UPLOAD_BYTES, CommandInfo, Reply
from . import consent
from .call import Call

Handler = Callable[[Call], Reply]
Body = Callable[[Call], Reply | consent.Ruling]
B = TypeVar("B", bound=Body)
Completer = Callable[[Call], list[str]]

GROUPS = {
    "game": "Drafts, teams, agreements and the rest of a game's business",
    "me": "Your notifications and your data",
    "mod": "For moderators",
    "pack": "Your own values and scenarios, from spreadsheets",
    "tournament": "Tournaments and ratings",
}


@dataclass(frozen=True)
class Command:
    info: CommandInfo
    handler: Handler
    complete: Completer | None
    form: re.Pattern[str] | None
    """The arguments to which it answers with a form."""
    listed: bool
    """False for those that only buttons send."""


COMMANDS: dict[str, Command] = {}
_SHORT: dict[str, str] = {}
_ORDER_WORDS = {verb.words[0] for title in registry.TITLES.values() for verb in title.orders}


def command(
    name: str,
    summary: str,
    argument: str = "",
    argument_help: str = "",
    *,
    complete: Completer | None = None,
    form: str | None = None,
    upload: bool = False,
    upload_bytes: int = MAX_UPLOAD_BYTES,
    short: bool = False,
    listed: bool = True,
) -> Callable[[B], B]:
    """`short` lets the group be left out; Discord's 25 top-level places are too few for all."""

    def register(body: B) -> B:
        def handler(call: Call) -> Reply:
            call.act = name
            footing = call.require(name)
            answer = body(call)
            return answer if isinstance(answer, Reply) else consent.settle(call, answer, footing)

        info = CommandInfo(
            name, summary, argument, argument_help, bool(complete), upload, upload_bytes
        )
        pattern = None if form is None else re.compile(form, re.IGNORECASE)
        COMMANDS[name] = Command(info, handler, complete, pattern, listed)
        if short:
            _SHORT[name.split()[1]] = name
        return body

    return register


def find(text: str) -> tuple[Command, str]:
    """The command that a line starts with, and the rest. Before an order, `orders` can go."""
    first, rest = _word(text)
    line = rest if first == "war" else text.strip()
    return (COMMANDS["orders"], line) if _word(line)[0] in _ORDER_WORDS else named(line)


def named(text: str) -> tuple[Command, str]:
    first, rest = _word(text)
    name = _SHORT.get(first, first) or "help"
    if first in GROUPS:
        second, rest = _word(rest)
        if not second:
            return COMMANDS["help"], first
        name = f"{first} {second}"
    if name in COMMANDS:
        return COMMANDS[name], rest
    names = [known for known, each in COMMANDS.items() if each.listed]
    near = [known for known in names if known.split()[-1] == name]
    near += difflib.get_close_matches(name[:40], [*names, *_SHORT], n=1, cutoff=0.7)
    near += difflib.get_close_matches(name[:40], sorted(_ORDER_WORDS), n=1, cutoff=0.7)
    hint = (
        f"Did you mean `{near[0]}`?" if near else "Orders go after `orders`; `help` lists the rest."
    )
    raise Declined(f"There is no command {quoted(name)}. {hint}")


def _word(text: str) -> tuple[str, str]:
    word, rest = first_word(text)
    return tidy(word[:60]).casefold().strip("/:.,"), rest.strip()
