"""A game's terms, players, clock and result, in words that replies and posts share."""

from collections.abc import Sequence

from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import listed
from fulda.play.games import clocks, log, silence
from fulda.play.games.match import Match
from fulda.play.games.record import Result, Terms
from fulda.play.people import Person

from . import markup
from .controls import Row, button, buttons


def names(people: Sequence[Person]) -> str:
    return listed([markup.name(person) for person in people])


def roster(match: Match) -> str:
    return match.roster(markup.name)


def join_buttons(match: Match) -> list[Row]:
    empty = [side for side in SIDES if not match.record.manned(side)]
    name = match.side_name
    return buttons(
        *(button(match, f"Join {name(side)}", f"join {side}", primary=True) for side in empty),
        *(button(match, f"Computer as {name(side)}", f"computer {side}") for side in empty),
    )


def introduction(match: Match) -> str:
    outline, terms = match.scenario.outline, match.record.terms
    options = f" Options: {', '.join(terms.options)}." if terms.options else ""
    pack = f"\n{pack_line(terms)}" if terms.pack else ""
    return (
        f"**{outline.name}**, {outline.turns} turns. {outline.summary}\n{outline.goal}\n"
        f"Time: {clocks.describe_rules(terms.clock)}. Standing orders: {terms.preset}."
        f"{options}{pack}"
    )


def pack_line(terms: Terms) -> str:
    if not terms.pack:
        return ""
    return (
        f"Pack: `{terms.pack}`, version {terms.data[:6]}, which changes `{terms.scenario}`. "
        f"`pack show {terms.pack}` says how."
    )


def verdict(match: Match, result: Result) -> str:
    if result.winner in ("east", "west"):
        winners = match.commanders(result.winner, markup.name)
        won = f"{match.side_name(result.winner)} victory for {winners}."
    else:
        won = "A draw." if result.winner else "No result."
    return f"**{won}** {log.named(match.record, result.reason, markup.name)}"


def due_note(match: Match) -> str:
    timing = match.record.timing
    if timing.stops:
        return f"The clock is stopped ({', '.join(timing.stops)})."
    if timing.expired:
        return "The time has run out."
    due = clocks.shown_deadline(match)
    if due and silence.stops_clock(match.tx, match.record):
        return f"Due {markup.moment(due)} or later: the clock waits while I cannot post."
    return f"Due {markup.moment(due)}." if due else ""
