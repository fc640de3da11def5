"""Telling people that a game waits for them, when and how each prefers."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from fulda.engine.core.scenario import Hint
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Peril
from fulda.play import choices, directory
from fulda.play.directory import Profile
from fulda.play.games.match import Match
from fulda.play.people import Person

from . import digest, dispatches, markup, outbox, summaries, zones
from .controls import Row, board_button, button, buttons
from .messages import Message

_RECENT_EVENTS = 4
_BATTLE_EVENTS = 16


def reachable_at(profile: Profile, now: float) -> float:
    """The first moment from now that is neither snoozed nor in the person's quiet hours."""
    moment = max(now, profile.snoozed_until)
    if not profile.quiet:
        return moment
    start, end = profile.quiet
    local = datetime.fromtimestamp(moment, zones.clock(profile.zone))
    if (local.hour - start) % 24 >= (end - start) % 24:
        return moment
    # By the wall clock, so a night on which the clocks change is an hour shorter or longer.
    day = local.date() + timedelta(days=local.hour >= end)
    return max(moment, datetime.combine(day, time(end, fold=local.fold), local.tzinfo).timestamp())


def doorway(match: Match) -> list[Row]:
    return buttons(
        button(match, "Play", "status", primary=True),
        button(match, "Map", "map"),
        button(match, "Orders", "orders"),
        button(match, "Help", "help"),
        board_button(match),
    )


def hand_off(match: Match, side: Side, people: Sequence[Person]) -> None:
    """One post, and one ping for each of these players."""
    game = match.game
    question, prompt = game.question, game.open_prompt()
    assert question and prompt
    events = game.state.phase_events[-_BATTLE_EVENTS:]
    # In mid-phase, either side needs to know how the latest battle has gone so far.
    start = max((at for at, event in enumerate(events) if event.battle), default=-_RECENT_EVENTS)
    recent = events[start:] if game.state.phasing else []
    hint = choices.hint(match, game)
    example = "" if hint and hint.typed else f"For example: `{as_command(prompt.example)}`."
    lines = [
        f"your move as {match.side_name(side)}. **{match.heading}**",
        *digest.summary(match.scenario, recent)[0],
        hinting(hint),
        prompt.text,
        f"{example} {summaries.due_note(match)}".strip(),
    ]
    summon(match, people, list(filter(None, lines)))


def summon(match: Match, people: Sequence[Person], lines: Sequence[str]) -> None:
    # Someone who plays both sides is already here.
    absent = [person for person in people if len(match.record.sides_of(person.id)) == 1]
    pinged = [person.id for person in absent if _mention_now(match, person)]
    names = " ".join(markup.mention(p.id) if p.id in pinged else markup.name(p) for p in people)
    dispatches.send(
        match, Message(text=f"{names}: " + "\n".join(lines), rows=doorway(match), ping=pinged)
    )
    for person in absent:
        if person.id not in pinged:
            nudge(match, person)


def hinting(hint: Hint | None) -> str:
    if not hint:
        return ""
    typed = ", then ".join(f"`/war {each}`" for each in hint.typed)
    return f"**Hint:** {hint.text}" + (f" Or type {typed}." if typed else "")


def as_command(order: str) -> str:
    return "/war done" if order == "done" else f"/war orders {order}"


def _mention_now(match: Match, person: Person) -> bool:
    profile = directory.profile(match.tx, match.workspace, person.id)
    return profile.notify == "mention" and reachable_at(profile, match.tx.now) <= match.tx.now


def nudge(match: Match, person: Person) -> None:
    """Ping one person now, or as soon as they can be reached."""
    tx, record = match.tx, match.record
    profile = directory.profile(tx, match.workspace, person.id)
    if (when := reachable_at(profile, tx.now)) > tx.now:
        match.schedule("nudge", when, str(match.player(person)))
        return
    text = (
        f"your move in {match.scenario.outline.name}, {markup.link(record.channel)}: "
        f"{match.heading}. {summaries.due_note(match)}"
    ).strip()
    rows = doorway(match)
    public = Message(text=f"{markup.mention(person.id)}: {text}", rows=rows, ping=[person.id])
    if profile.notify == "dm":
        private = Message(text=f"It is {text}", rows=rows)
        outbox.whisper(tx, match.workspace, person.id, private, (record.channel, public))
    else:
        outbox.post(match, public)


def calling(match: Match, side: Side, text: str, rows: list[Row] | None = None) -> Message:
    """The tail of a notice that asks something of a side."""
    ids = [person.id for person in match.record.people(side)[:1]]
    rows = [*(rows or []), *buttons(board_button(match) if match.record.state else None)]
    return Message(text=" ".join([*map(markup.mention, ids), text]), rows=rows, ping=ids)


def warning(perils: Sequence[Peril], drafted: bool = False) -> str:
    """The staff's, of the enemy's next move, as a line to add to a reply."""
    lead = "Warning, after your drafted moves" if drafted else "Warning"
    return f"\n**{lead}:** {' '.join(peril.text for peril in perils)}" if perils else ""
