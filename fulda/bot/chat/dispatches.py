"""A sitting as one post: a headline, a few lines, a gallery, the turn's end, and then the ping."""

from fulda.engine.core.text import counted
from fulda.play.games import history, log
from fulda.play.games.match import Match
from fulda.play.story import choosing, desk
from fulda.play.story.desk import Part
from fulda.render.specs import MapSpec

from . import gallery, headlines, markup, outbox, scores
from .controls import board_button, button, buttons
from .messages import Message

_BRIEF = 2
"""Lines for the start of a turn, under the end of the last."""


def _active(part: Part) -> bool:
    return any(held.active for held in part.phases)


def _story(match: Match, part: Part, leading: bool) -> Message:
    reports = [report for held in part.phases if (report := desk.report(match, held.number))]
    facts = [fact for held in part.phases for fact in held.facts]
    items = choosing.choose(facts, choosing.LINES if leading else _BRIEF)
    copies = [headlines.write(match.rules, item) for item in items]
    phases = list(dict.fromkeys(report.view.phase for report in reports))
    span = phases[0] if len(phases) == 1 else f"{phases[0]} to {phases[-1]}"
    headline = copies[0].headline if copies and copies[0].headline else span
    turn = match.game.turn_name(part.turn) if part.turn else "Before Turn 1"
    score = scores.shift(part.phases[0].opening, part.phases[-1].closing) if part.turn else ""
    lines = [copy.line for copy in copies]
    if score and not part.over:  # The turn's end has the whole score.
        lines = [*lines[: choosing.LINES - 1], score]
    message = Message(text=f"**{turn} · {markup.plain(headline)}**")
    message.text += "".join(f"\n{markup.plain(line)}" for line in lines)
    for held, report in zip(part.phases, reports, strict=True):
        if held.active:
            message.pictures += gallery.pages(match, report, held.facts, part.dawn)
    message.pictures += gallery.displays(reports)
    return message


def _turn_end(match: Match, part: Part) -> Message:
    if summary := desk.chronicle(match).turns.get(part.turn):
        text = "\n".join(scores.turn_lines(match, summary))
        return Message(text=text, pictures=[scores.turn_chart(match, summary)])
    last = desk.report(match, part.phases[-1].number) if part.phases else None
    if part.turn or not last or _active(part):
        return Message(text="")
    view = history.for_the_record(last.view)
    armies = MapSpec(view=view, caption="The armies as the war begins", afar=True)
    return Message(text="", pictures=[armies])


def _post(match: Match, parts: list[Part]) -> Message:
    pieces: list[Message] = []
    for part in parts:
        bare_set_up = not part.turn and not _active(part) and parts[-1].turn and parts[-1].phases
        if part.phases and not bare_set_up:
            leading = _active(part) or not any(piece.text for piece in pieces)
            pieces.append(_story(match, part, leading))
        if part.over:
            pieces.append(_turn_end(match, part))
    numbers = [held.number for part in parts for held in part.phases]
    which = f"{numbers[0]} {numbers[-1]}" if numbers else ""
    offers = {
        ("Full report", f"game report {which}"): bool(numbers),
        ("Close-ups", f"game closeups {which}"): any(map(_active, parts)),
        ("Follow", "game follow"): any(part.over and part.turn for part in parts),
    }
    lines = list(filter(None, (piece.text for piece in pieces)))
    told = [counted(len(numbers), "phase")] if numbers else []
    foot = " · ".join([*told, log.seal(match.record)])
    return Message(
        text="\n".join([*lines, foot]) if lines else "",
        pictures=[picture for piece in pieces for picture in piece.pictures],
        rows=buttons(*(button(match, *offer) for offer, made in offers.items() if made)),
    )


def _compose(match: Match) -> list[Message]:
    """One post, unless units have moved in more than one turn."""
    groups: list[list[Part]] = []
    for part in desk.release(match):
        if not groups or (_active(part) and any(each.turn for each in groups[-1])):
            groups.append([])
        groups[-1].append(part)
    return [post for parts in groups if (post := _post(match, parts)).text]


def send(match: Match, call: Message | None = None) -> None:
    """Post all that is held. A call to the table goes at the foot of the same post."""
    posts = _compose(match)
    last = posts.pop() if call and posts else None
    for post in posts:
        actions = [action for row in post.rows for action in row.actions]
        post.rows = buttons(*actions, board_button(match))
        outbox.post(match, post)
    if call and last:
        call.text = f"{last.text}\n\n{call.text}"
        call.pictures, call.rows = last.pictures, call.rows + last.rows
    if call:
        outbox.post(match, call)
