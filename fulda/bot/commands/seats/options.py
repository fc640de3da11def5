"""A scenario's optional rules: reading them, and changing them before anyone else sits down."""

import re

from fulda.engine.core.errors import quoted
from fulda.engine.core.text import fold, listed, tidy
from fulda.play import roles, stakes
from fulda.play.games.match import Match
from fulda.play.people import Person
from fulda.play.refusals import Declined
from fulda.play.roles import Capacity, Forbidden

from ...chat import summaries
from ...chat.controls import button
from ...chat.messages import Menu, Message

CHANGE = "game options (change)"
_DROP = ("no", "not", "without")


def cannot_change(match: Match, person: Person) -> str:
    """Whoever takes a seat agrees to the terms as they stand."""
    record = match.record
    if record.state or record.result or record.terms.event:
        return "This game's options are fixed."
    try:
        roles.footing(CHANGE, Capacity(stakes.at_table(record, person.id)))
    except Forbidden as refusal:
        return str(refusal)
    others = any(other.id != person.id for side in record.seats for other in record.people(side))
    return roles.ACTS[CHANGE].refusal if others else ""


def choice(match: Match, person: Person) -> Message:
    """What each option does, with a menu for one who may change them."""
    offered, chosen = match.scenario.outline.options, match.record.terms.options
    lines = [
        f"`{name}`{' **(on)**' if name in chosen else ''}: {meaning}"
        for name, meaning in offered.items()
    ]
    message = Message(text="\n".join(["**Optional rules**", *lines]))
    if not cannot_change(match, person):
        actions = [
            button(match, f"Drop {name}", f"game options no {name}")
            if name in chosen
            else button(match, f"Add {name}", f"game options {name}")
            for name in offered
        ]
        message.rows = [Menu(placeholder="Add or drop an option", actions=actions)]
        message.rows += summaries.join_buttons(match)
    return message


def changed(match: Match, text: str) -> list[str]:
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
