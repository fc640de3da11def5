"""A scenario's optional rules: reading them, and changing them before anyone else sits down."""

import re

from fulda.engine.core.errors import quoted
from fulda.engine.core.text import fold, listed, tidy

from ..chat import Menu, Message, Reply
from ..declined import Declined
from ..games import seating
from ..games.match import Match
from .call import Call
from .table import command

_DROP = ("no", "not", "without")


def _cannot_change(call: Call, match: Match) -> str:
    """Whoever takes a seat agrees to the terms as they stand."""
    record = match.record
    if record.state or record.result or record.terms.event:
        return "This game's options are fixed."
    seated = {person.id for side in record.seats for person in record.people(side)}
    if record.players[0].id != call.person.id or seated - {call.person.id}:
        return "Only whoever opened the game can change its options, until another sits down."
    return ""


def choice(call: Call, match: Match) -> Message:
    """What each option does, with a menu for one who may change them."""
    offered, chosen = match.scenario.outline.options, match.record.terms.options
    lines = [
        f"`{name}`{' **(on)**' * (name in chosen)}: {meaning}" for name, meaning in offered.items()
    ]
    message = Message(text="\n".join(["**Optional rules**", *lines]))
    if not _cannot_change(call, match):
        actions = [
            match.action(f"Drop {name}", f"game options no {name}")
            if name in chosen
            else match.action(f"Add {name}", f"game options {name}")
            for name in offered
        ]
        message.rows = [Menu(placeholder="Add or drop an option", actions=actions)]
        message.rows += seating.join_buttons(match)
    return message


def _changed(match: Match, text: str) -> list[str]:
    offered = {fold(name): name for name in match.scenario.outline.options}
    chosen, adding = set(match.record.terms.options), True
    for word in re.findall(r"[^\s,;]+", tidy(text[:400])):
        if (key := fold(word)) in _DROP:
            adding = False
        elif key in offered:
            chosen = chosen | {offered[key]} if adding else chosen - {offered[key]}
            adding = True
        elif key != "and":
            names = listed([f"`{name}`" for name in offered.values()], "or", limit=len(offered))
            raise Declined(f"{quoted(word)} is not an option here. Choose {names}.")
    if not adding:
        raise Declined("Put `no` before the option to drop.")
    return sorted(chosen)


@command(
    "game options",
    "See the optional rules, or change them before the game starts",
    "options",
    "Options to add; put no before one to drop it",
    complete=lambda call: list(call.match.scenario.outline.options),
)
def options(call: Call) -> Reply:
    match = call.match
    terms = match.record.terms
    if not match.scenario.outline.options:
        raise Declined("This scenario has no optional rules.")
    if call.text:
        if reason := _cannot_change(call, match):
            raise Declined(reason)
        if (chosen := _changed(match, call.text)) != terms.options:
            terms.options = chosen
            now = ", ".join(chosen) or "none"
            match.announce(f"{match.tag(call.person)} changes the options to: {now}.")
    return Reply(True, choice(call, match))
