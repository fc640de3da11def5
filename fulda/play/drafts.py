"""The private draft: editing it, and seeing what it would do."""

from collections.abc import Iterable

from fulda.engine.core import budget
from fulda.engine.core.game import Game
from fulda.engine.core.sheets import preview, sheet
from fulda.engine.core.sheets.preview import Preview
from fulda.engine.core.text import Line, counted, fold, refuse_half_struck, split_sheet
from fulda.engine.core.view import Mark

from .refusals import Declined
from .visit import Player, Visit

_ACT = "game draft"


def _text(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _rewrite(player: Player, lines: Iterable[str]) -> None:
    player.write_draft(_text(split_sheet("\n".join(lines))))


def lines(visit: Visit) -> list[str]:
    text = visit.player_for(_ACT).draft.text
    return text.split("\n") if text else []


def write(visit: Visit, text: str) -> None:
    """Replace the draft. `restore` brings back the one displaced."""
    visit.player_for(_ACT).write_draft(_text(sheet.read_sheet(text)), shelve=True)


def clear(visit: Visit) -> None:
    visit.player_for(_ACT).write_draft("", shelve=True)


def restore(visit: Visit) -> None:
    player = visit.player_for(_ACT)
    player.write_draft(player.draft.shelved, shelve=True)


def add(visit: Visit, text: str) -> list[str]:
    """Put orders at the end, but before a closing `done`. Returns them."""
    player = visit.player_for(_ACT)
    whole = [line.text for line in split_sheet(player.draft.text)]
    added, end = [line.text for line in sheet.read_sheet(text)], len(_open_lines(player))
    _rewrite(player, whole[:end] + added + whole[end:])
    return added


def line(visit: Visit, number: int) -> str:
    """Lines count from 1."""
    held = lines(visit)
    if not 1 <= number <= len(held):
        raise Declined(f"Give a line number; your draft has {counted(len(held), 'line')}.")
    return held[number - 1]


def change(visit: Visit, number: int, text: str) -> None:
    """With no text, the line is dropped."""
    line(visit, number)
    refuse_half_struck([each._replace(number=number) for each in split_sheet(text)])
    held = lines(visit)
    held[number - 1 : number] = [text] if text else []
    _rewrite(visit.player, held)


def reorder(visit: Visit, number: int, to: int) -> None:
    line(visit, number)
    line(visit, to)
    held = lines(visit)
    held.insert(to - 1, held.pop(number - 1))
    _rewrite(visit.player, held)


def mend(visit: Visit) -> int:
    """Drop the lines that would be refused, and say how many they were."""
    player = visit.mover_for(_ACT)
    held = split_sheet(player.draft.text)
    failed = {result.line.number for result in sheet.check(player.game, player.side, held)}
    player.write_draft(_text(each for each in held if each.number not in failed), shelve=True)
    return len(failed)


def check(visit: Visit) -> Preview | None:
    """What each line would do, with no dice. None while it is the other side's move."""
    player = visit.player_for("preview")
    if not player.to_move:
        return None
    return preview.preview(player.game, player.side, split_sheet(player.draft.text))


def _open_lines(player: Player) -> list[Line]:
    held = split_sheet(player.draft.text)
    orders = [each for each in held if each.words]
    closed = orders and fold(orders[-1].words[0]) == "done"
    return held[: orders[-1].number - 1] if closed else held


def planned(player: Player) -> tuple[Game, list[Mark]]:
    """The position as the draft would leave it, where that is still the same kind of step."""
    game, held = player.game, _open_lines(player)
    if any(each.words for each in held):
        try:
            with budget.allowing(budget.COMMAND // 2):
                after, marks = preview.after(game, player.side, held)
        except budget.Overworked:  # A heavy draft must not lock its owner out of the offers.
            return game, []
        question = after.question
        if question and question.drafted and question.side == player.side:
            return after, marks
    return game, []
