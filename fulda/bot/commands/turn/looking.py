"""Units, odds, the log and exports."""

from fulda.engine.core.orders import Phrase
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.text import counted, fold
from fulda.engine.core.view import Face, Table
from fulda.play import looking
from fulda.play.games import audit, fronts, log
from fulda.play.games.match import Match
from fulda.play.refusals import Declined
from fulda.render.specs import TableSpec

from ...chat import markup
from ...chat.controls import LINES_IN_POST, Row, button, buttons
from ...chat.messages import Message, Reply, TextFile
from ..call import Call, say
from ..table import command
from .maps import complete_place

_AIRCRAFT = ("air", "aircraft", "airunits")
_LONGEST_ENTRY = 300
_PAGE = 1800
"""Characters. With its heading, a page is one post on Discord."""


def paged(match: Match, lines: list[str], page: int, command: str) -> tuple[list[str], list[Row]]:
    sheets: list[list[str]] = [[]]
    for line in lines:
        full = len(sheets[-1]) == LINES_IN_POST or len("\n".join([*sheets[-1], line])) > _PAGE
        if full and sheets[-1]:
            sheets.append([])
        sheets[-1].append(line)
    pages = len(sheets)
    page = min(max(page, 1), pages)
    shown = sheets[page - 1]
    rows = buttons(
        button(match, "Previous page", f"{command} page {page - 1}") if page > 1 else None,
        button(match, "Next page", f"{command} page {page + 1}") if page < pages else None,
    )
    return shown + ([f"Page {page} of {pages}."] if pages > 1 else []), rows


def page_of(phrase: Phrase) -> int:
    clause = phrase.clauses(page=("page",)).get("page")
    return (clause.number() if clause else None) or 1


@command(
    "units",
    "List your units, or those yet to act",
    "which",
    "idle, enemy, air, east, west, or a front, formation, unit or place",
    complete=complete_place,
)
def units(call: Call) -> Reply:
    match = call.started
    game, side = match.game, call.looking_as
    phrase = Phrase(game, side, call.words, "units FORMATION")
    page, asked = page_of(phrase), " ".join(phrase.words)[:50]
    view = looking.view(call)
    faces = view.faces
    side = (
        enemy_of(side) if phrase.flag("enemy") else next((s for s in SIDES if phrase.flag(s)), side)
    )
    if fold("".join(phrase.words)) in _AIRCRAFT and (air := _air_chart(match, side, call.viewer)):
        return say(f"**{air.title}**", pictures=[TableSpec(table=air)])
    if phrase.flag("idle", "unmoved", "yet to act", "yet"):
        idle = game.question.idle(game) if game.question and game.waiting == side else []
        faces, title = [face for face in faces if face.handle in idle], "yet to act"
    elif keys := fronts.named(match.scenario, phrase.words):
        faces = [f for f in faces if f.side == side and fronts.of_unit(game, f.handle) in keys]
        title = "on that front"
    elif named := phrase.named():
        members = {member for each in named for member in each.members}
        faces, title = [f for f in faces if f.handle in members or f.hex in members], "on the map"
    else:
        mine = not asked and game.commanded is not None
        faces = [f for f in faces if f.side == side and (not mine or game.commands(f.handle))]
        title = "under your command" if mine else "on the map"
    lines = _by_formation(match, faces, view.acted, in_full=len(faces) <= 8)
    shown, rows = paged(match, lines, page, f"units {asked}".strip())
    rows += buttons(
        button(match, "Yet to act", "units idle"),
        button(match, "Enemy", "units enemy"),
        button(match, "Play", "status"),
    )
    return say(
        "\n".join([f"**{counted(len(faces), 'unit')} {title}** ({view.factors})", *shown]),
        rows,
    )


def _air_chart(match: Match, side: Side, viewer: Side | None) -> Table | None:
    """Aircraft are not on the map: a title shows them by side, or all in one display."""
    displays = match.scenario.title.displays(match.game, viewer)
    return displays.get(fold(match.side_name(side))) or displays.get("air")


def _by_formation(match: Match, faces: list[Face], acted: str, in_full: bool) -> list[str]:
    groups: dict[str, list[str]] = {}
    for face in faces:
        states = {"reduced": face.reduced, acted: face.acted, "neutral": face.neutral}
        flags = [*face.badges, *face.details, *(word for word, holds in states.items() if holds)]
        name = f" {face.name}," if in_full else ""
        text = f"`{face.handle}`{name} {face.factors} in {match.scenario.board.describe(face.hex)}"
        groups.setdefault(face.formation, []).append(
            text + (f" [{', '.join(flags)}]" if flags else "")
        )
    formations, joint = match.scenario.formations, "\n  " if in_full else "; "
    return [
        (f"**{handle}** {formations[handle].name}:" if handle in formations else "")
        + joint.lstrip(";")
        + joint.join(members)
        for handle, members in groups.items()
    ]


@command(
    "odds",
    "The odds of an attack, and the chance of each result",
    "attack",
    "A place, then optionally: at 4:1, with UNITS (which may have yet to move up); or 40 v 10",
    complete=complete_place,
)
def odds(call: Call) -> Reply:
    forecast, table = looking.odds(call, call.words)
    return say(f"{forecast.text} {forecast.remark}".strip(), pictures=[TableSpec(table=table)])


@command(
    "log", "What has happened, a phase at a time", "part", "A part's number; the latest if left out"
)
def show_log(call: Call) -> Reply:
    match = call.match
    record, last = match.record, match.record.log.segments
    numbers = [int(key) for key in call.keys if key.isdecimal() and len(key) < 6]
    paging = "page" in call.keys
    if len(numbers) + paging != len(call.keys) or (paging and len(numbers) != 2):
        raise Declined(f"`log` takes a number from 1 to {last}. `export` gives the whole log.")
    number = min(max(numbers[0], 1), last) if numbers else last
    lines = _segment_lines(call, number)
    # The latest part alone is often a line or two, so the phases before it fill the page.
    while not numbers and number > 1 and len(lines) < LINES_IN_POST // 2:
        number -= 1
        lines = _segment_lines(call, number) + lines
    if not numbers:
        lines = lines[-LINES_IN_POST:]
    shown, rows = paged(match, lines, numbers[1] if paging else 1, f"log {number}")
    rows += buttons(
        button(match, "Earlier", f"log {number - 1 if numbers else number}")
        if number > 1 or not numbers
        else None,
        button(match, "Later", f"log {number + 1}") if numbers and number < last else None,
    )
    return say("\n".join([*shown, log.seal(record)]), rows)


def _segment_lines(call: Call, number: int) -> list[str]:
    if not (part := looking.log_part(call, number)):
        return []
    told = (_entry_line(call, entry, _LONGEST_ENTRY) for entry in part.entries)
    return [f"**{part.heading}** (part {number})", *told]


def _entry_line(call: Call, entry: log.Entry, longest: int | None = None) -> str:
    text: str = entry["text"]
    text = text[:longest] + "…" if longest and len(text) > longest else text
    text += f" {entry['battle']['sum']}" if "battle" in entry else ""
    rule = f" [{entry['rule']}]" if entry.get("rule") else ""
    return log.named(call.match.record, text, markup.name) + rule


@command("details", "Every order, event and sum that one reply told in brief", listed=False)
def details(call: Call) -> Reply:
    phrase = Phrase(call.started.game, call.looking_as, call.words, "details")
    page, words = page_of(phrase), phrase.words
    if len(words) != 3 or not all(word.isdecimal() and len(word) < 6 for word in words):
        raise Declined("`details` is sent by buttons. `log` shows all that has happened.")
    entries = looking.log_span(call, log.Span(*map(int, words)))
    lines = [_entry_line(call, entry) for entry in entries] or ["The log has nothing there."]
    shown, rows = paged(call.match, lines, page, f"details {' '.join(words)}")
    return say("\n".join(shown), rows + buttons(button(call.match, "Play", "status")))


@command("game export", "The game's log and position as a file", short=True)
def export(call: Call) -> Reply:
    match = call.started
    file = TextFile(filename=f"fulda-{match.record.id}.json", text=audit.export(match, call.viewer))
    text = (
        "The whole game. `fulda verify FILE` checks its history and every die."
        if match.record.result
        else "The game as you may know it. The dice secret is added once it is over."
    )
    return Reply(True, Message(text=text, files=[file]))
