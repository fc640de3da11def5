"""What an event says."""

import re

from fulda.engine.core.scenario import Outline
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import counted, listed
from fulda.play.durations import spoken
from fulda.play.games import clocks
from fulda.play.games.match import Match
from fulda.play.tournaments import knockout
from fulda.play.tournaments.event import Event, Meeting, Slot

from ..chat import markup, summaries
from ..chat.controls import board_button, buttons
from ..chat.messages import Action, Message
from . import charts, pace

_TAG = re.compile(r"\{([pe])(\d+)\}")
_LEADERS = 10
_EXAMPLE_FIELD = 8
_FORMATS = {
    "swiss": "Swiss. Tie-breaks: Buchholz, Sonneborn-Berger, head to head, seed.",
    "round-robin": "Round robin. Tie-breaks: Sonneborn-Berger, head to head, seed.",
    "knockout": "Knockout, seeded by rating. A draw goes to the higher seed.",
}


def named(event: Event, text: str) -> str:
    """Text with the names of the people and entrants that it tags."""

    def name(tag: re.Match[str]) -> str:
        index = int(tag[2])
        return (
            markup.name(event.people[index])
            if tag[1] == "p"
            else markup.plain(event.name_of(index))
        )

    return _TAG.sub(name, text)


def button(event: Event, label: str, command: str, primary: bool = False) -> Action:
    return Action(label=label, command=f"tournament {command}", stamp=event.id, primary=primary)


def here_button(event: Event) -> Action:
    return button(event, "I am here", "here", primary=True)


def _length(event: Event, outline: Outline) -> str:
    field = len(event.entrants) if len(event.entrants) > 1 else _EXAMPLE_FIELD
    rounds = event.rounds_for(field)
    likely = pace.likely(outline.turns, event.terms.clock, event.round_seconds)
    return (
        f"With {field} entrants: {counted(rounds, 'round')}, about {spoken(rounds * likely)}. "
        f"A game still going after {spoken(event.round_seconds)} is adjudicated."
    )


def prospectus(event: Event, outline: Outline) -> Message:
    terms, teams = event.terms, event.team_size > 1
    sides = "Each pairing plays both sides at once." if event.mirrored else "Sides alternate."
    options = f" Options: {', '.join(terms.options)}." if terms.options else ""
    names = [markup.plain(event.name_of(entrant)) for entrant in event.active]
    organisers = listed([markup.name(event.people[each]) for each in event.organisers])
    lines = [
        f"**{markup.plain(event.name)}** ({event.stage}), run by {organisers or 'the moderators'}",
        f"{outline.name}, {outline.turns} turns. {_FORMATS[event.format]} {sides}",
        f"Time: {clocks.describe_rules(terms.clock)}. Standing orders: {terms.preset}. "
        f"The staff's help is {'allowed' if terms.staff_allowed else 'barred'}.{options}",
        summaries.pack_line(terms),
        _length(event, outline),
        f"Margin and adjudication: {outline.margin}",
        f"Teams of up to {event.team_size}: `tournament join TEAM` founds or joins one."
        if teams
        else "",
        f"Entered: {listed(names, limit=40)}." if names else "",
    ]
    if event.begun or event.over:
        return Message(text="\n".join(filter(None, lines)))
    rows = buttons(
        button(event, "Sign up", "join", primary=True),
        button(event, "Withdraw", "leave"),
        button(event, "Entrants", "status"),
    )
    return Message(text="\n".join(filter(None, lines)), rows=rows)


def welcome(event: Event, match: Match, due: float) -> Message:
    ids = [person.id for side in SIDES for person in match.record.people(side)]
    lines = [
        f"**{markup.plain(event.name)}**: {' '.join(map(markup.mention, ids))}",
        summaries.introduction(match),
        f"If it is not over by {markup.moment(due)}, it is adjudicated.",
    ]
    rows = buttons(here_button(event), board_button(match))
    return Message(text="\n".join(lines), rows=rows, ping=ids)


def score(meeting: Meeting) -> str:
    return "–".join(map(charts.figure, meeting.points or ()))


def result(event: Event, slot: Slot) -> str:
    """One line on a meeting, with its entrants as tags."""
    meeting = event.meeting(slot)
    tags = [f"{{e{player}}}" for player in meeting.players]
    if len(tags) < 2:
        return f"`{slot.label}` {tags[0] + ' has a bye' if tags else 'Nobody is left'}."
    if meeting.points is None:
        return f"`{slot.label}` {tags[0]} v {tags[1]}"
    notes = ["forfeit"] if meeting.forfeit else []
    games = [leg.played for leg in meeting.legs if leg.played and not leg.played.forfeit]
    if len(games) == 2:
        notes.append(f"margins as east {games[0].margin} and {games[1].margin}")
    if event.format == "knockout" and meeting.points == [0.5, 0.5]:
        notes.append(f"{{e{knockout.winner(meeting)}}} goes through as the higher seed")
    remark = f" ({'; '.join(notes)})" if notes else ""
    return f"`{slot.label}` {tags[0]} {score(meeting)} {tags[1]}{remark}"


def fixture(event: Event, slot: Slot) -> str:
    """A meeting's result, or where its games are."""
    meeting, line = event.meeting(slot), named(event, result(event, slot))
    if meeting.points is not None:
        return line
    places = [
        markup.link(leg.channel) if leg.game and leg.channel else "(waiting for a place)"
        for leg in meeting.legs
    ]
    return f"{line} in {' and '.join(places)}"


def pairings(event: Event, number: int) -> Message:
    meetings = event.rounds[number].meetings
    lines = [
        f"**{markup.plain(event.name)}, round {number + 1} of {event.planned_rounds}.**"
        + ("" if event.mirrored else " The first named plays east."),
        *(fixture(event, Slot(number, table)) for table in range(len(meetings))),
    ]
    paired = {player for meeting in meetings for player in meeting.players}
    if event.format == "round-robin" and (free := [e for e in event.active if e not in paired]):
        lines.append(f"Free this round: {listed([markup.plain(event.name_of(e)) for e in free])}.")
    return Message(
        text="\n".join(lines),
        pictures=[charts.bracket(event)] if event.format == "knockout" else [],
        rows=buttons(button(event, "Standings", "standings")),
    )


def standings(event: Event) -> Message:
    state = event.stage if event.over else f"round {len(event.rounds)} of {event.planned_rounds}"
    lines = [f"**{markup.plain(event.name)}**, {state}."]
    if (champion := event.champion) is not None:
        lines.append(f"Champion: {markup.plain(event.name_of(champion))}")
    if event.format == "knockout" and not event.over:
        left = [
            markup.plain(event.name_of(player))
            for tie in event.rounds[-1].meetings
            for player in tie.players
            if tie.points is None or player == knockout.winner(tie)
        ]
        lines.append(f"Still in: {listed(left, limit=16) or 'nobody'}.")
    else:
        for place, row in enumerate(event.table()[:_LEADERS], 1):
            name = markup.plain(charts.label(event, row.entrant))
            lines.append(f"{place}. {name}: {charts.figure(row.points)}")
    picture = charts.bracket(event) if event.format == "knockout" else charts.standings(event)
    rows = buttons(
        button(event, "Pairings", "pairings"),
        button(event, "Cross-table", "crosstable"),
        button(event, "CSV", "export"),
    )
    return Message(text="\n".join(lines), pictures=[picture], rows=rows)
