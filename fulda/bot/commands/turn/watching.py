"""What lies behind a dispatch's buttons, and following a game."""

from itertools import accumulate

from fulda.engine.core.events import PhaseReport
from fulda.play import directory
from fulda.play.games.match import Match
from fulda.play.refusals import Declined
from fulda.play.story import desk, following
from fulda.render.specs import ChangesSpec

from ...chat import digest, markup, reports
from ...chat.controls import add_lines, button, buttons, choices
from ...chat.messages import Message, Reply
from ..call import Call, say
from ..table import command

_MOST_PHASES = 60
_CLOSE_UPS = 6
_IN_POST = 1800
"""Characters of a long report that come with its file."""
_LEFT_TO_THE_LOG = frozenset({"move", "check", "standing"})


def _phases(call: Call, numbers: int) -> tuple[list[int], dict[int, PhaseReport]]:
    """The numbers in a button's command, and the phases from the first to the second."""
    given = [int(key) for key in call.keys if key.isdecimal() and len(key) < 6]
    if len(given) != len(call.keys) or not 2 <= len(given) <= numbers:
        raise Declined("Use the button under a dispatch. `log` has every phase.")
    wanted = range(given[0], given[1] + 1)[:_MOST_PHASES]
    found = {number: each for number in wanted if (each := desk.report(call.started, number))}
    if not found:
        raise Declined("This game has no such dispatch. `log` has every phase.")
    return given, found


def _heading(match: Match, report: PhaseReport) -> str:
    return match.heading_of(report.view.turn, report.view.phase)


@command("game report", "A dispatch's events, with each battle's sum", "phases", listed=False)
def full_report(call: Call) -> Reply:
    match, lines, battles = call.started, [], []
    phases = list(_phases(call, 2)[1].values())
    for report in phases:
        events = [event for event in report.events if event.kind not in _LEFT_TO_THE_LOG]
        moves = sum(event.kind == "move" for event in report.events)
        told = [*map(digest.told, events), *([f"Moves: {moves}; see `log`."] if moves else [])]
        lines += [f"**{_heading(match, report)}**", *told] if told else []
        battles += [digest.told(event) for event in events if event.battle]
    table = reports.combat_table(match.scenario, [e for report in phases for e in report.events])
    message = Message(text="", pictures=table)
    lengths = accumulate(len(battle) + 1 for battle in battles)
    first = [battle for battle, end in zip(battles, lengths, strict=True) if end <= _IN_POST]
    add_lines(message, lines or ["Nothing happened but routine; see `log`."], "report.txt", first)
    return Reply(True, message)


@command("game closeups", "Closer maps of a dispatch's phases", "phases", listed=False)
def close_ups(call: Call) -> Reply:
    match, (given, phases) = call.started, _phases(call, 3)
    marks = {n: [e.mark for e in report.events if e.mark] for n, report in phases.items()}
    if not (marks := {number: each for number, each in marks.items() if each}):
        raise Declined("Nothing in that dispatch is marked on the map.")
    fiercest = max(marks, key=lambda n: (sum(m.kind == "battle" for m in marks[n]), len(marks[n])))
    number = given[2] if given[2:] and given[2] in marks else fiercest
    heading = _heading(match, phases[number])
    spec = ChangesSpec(
        view=phases[number].view,
        caption=heading,
        marks=marks[number],
        limit=_CLOSE_UPS,
        close_ups=True,
    )
    others = [
        button(match, phases[n].view.phase, f"game closeups {given[0]} {given[1]} {n}")
        for n in marks
        if n != number
    ]
    return say(f"**{heading}**", choices("Another phase", others), [spec])


@command("game follow", "Get each turn's summary by direct message", short=True)
def follow(call: Call) -> Reply:
    if call.keys in (["off"], ["stop"]):
        return unfollow(call)
    if call.keys:
        raise Declined("Send `follow` alone, in the game's channel. `unfollow` stops it.")
    # Whoever can send a command in the channel can read it.
    if call.request.direct and not (call.found and call.found.record.sides_of(call.person.id)):
        raise Declined("Send `follow` in the game's own channel.")
    match = call.unfinished
    following.follow(match, call.person.id)
    return say(
        f"You follow {markup.plain(match.scenario.outline.name)}. Each turn's summary will come "
        "by direct message, if yours are open, and outside your quiet hours.",
        buttons(button(match, "Stop following", "game unfollow")),
    )


@command("game unfollow", "Stop a game's summaries; in a direct message, every game's", short=True)
def unfollow(call: Call) -> Reply:
    me = call.person.id
    if call.request.direct and not call.request.stamp:
        games = list(directory.profile(call.tx, call.workspace, me).following)
        matches = [match for game in games if (match := Match.open(call.tx, game))]
    else:
        matches = [call.match]
    stopped = [markup.link(m.record.channel) for m in matches if following.unfollow(m, me)]
    return say(
        f"You no longer follow {' '.join(stopped)}." if stopped else "You were not following."
    )
