"""A game's debrief as a message."""

from fulda.play.debrief.findings import Debrief
from fulda.play.games.match import Match
from fulda.render.specs import ChanceSpec, Spec

from . import finale, markup
from .controls import board_button, button, buttons
from .messages import Message, TextFile


def _chart(match: Match, debrief: Debrief) -> list[ChanceSpec]:
    if not debrief.chances:
        return []
    chart = ChanceSpec(
        subtitle=match.scenario.outline.name,
        names=match.scenario.side_names,
        turns=debrief.turns,
        points=[(each.turn, each.east) for each in debrief.chances],
        description=debrief.course,
    )
    return [chart]


def page(match: Match, debrief: Debrief) -> Message:
    name, result = match.scenario.outline.name, match.record.result
    assert result
    lines = [f"**Debrief: {markup.plain(name)}**", markup.plain(debrief.course)]
    if debrief.decisions:
        lines.append("**Decisions**")
        lines += [markup.plain(f"{d.text} The staff's way: {d.staff}") for d in debrief.decisions]
    if debrief.dice:
        lines += ["**Dice**", *map(markup.plain, debrief.dice)]
    pictures: list[Spec] = [*(_chart(match, debrief) or finale.race(match, result))]
    message = Message(text="\n".join([*lines, *debrief.notes]), pictures=pictures)
    if sheets := ["\n".join([f"# {d.text}", *d.orders, ""]) for d in debrief.decisions]:
        message.files.append(TextFile(filename="staff-orders.txt", text="\n".join(sheets)))
    message.rows = buttons(button(match, "Luck", "chart luck"), board_button(match))
    return message
