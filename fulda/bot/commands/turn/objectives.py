"""The hexes that decide the game: who holds each, and what it is worth."""

from collections import Counter
from collections.abc import Sequence

from fulda.engine.core.board import Board
from fulda.engine.core.orders import Phrase
from fulda.engine.core.sides import SIDES
from fulda.play import looking
from fulda.play.looking import Objective

from ...chat import reports
from ...chat.controls import button, buttons
from ...chat.messages import Reply
from ..call import Call, say
from ..table import command
from .looking import page_of, paged

_PLACES_IN_A_LINE = 30


def _places(board: Board, objectives: Sequence[Objective]) -> list[str]:
    """A city of several hexes is named once, with their number."""
    settled = board.settlement
    names = Counter(
        settled[each.hex].name if each.hex in settled else board.locate(each.hex)
        for each in objectives
    )
    return [name if hexes == 1 else f"{name} ×{hexes}" for name, hexes in sorted(names.items())]


@command(
    "game objectives",
    "The objectives: who holds each, and what it is worth",
    short=True,
)
def list_objectives(call: Call) -> Reply:
    match, found = call.started, looking.objectives(call)
    phrase = Phrase(match.game, call.looking_as, call.words, "objectives")
    page, lines = page_of(phrase), []
    phrase.nothing_more()
    for side in (*SIDES, None):
        if not (held := [each for each in found if each.holder == side]):
            continue
        lines.append(f"**Held by {match.side_name(side) if side else 'neither'}: {len(held)}**")
        for worth in sorted({each.worth for each in held}, reverse=True):
            places = _places(match.scenario.board, [e for e in held if e.worth == worth])
            lines += [
                f"{worth}: {', '.join(places[at : at + _PLACES_IN_A_LINE])}"
                for at in range(0, len(places), _PLACES_IN_A_LINE)
            ]
    shown, rows = paged(match, [reports.standing(looking.view(call)), *lines], page, "objectives")
    rows += buttons(button(match, "On the map", "map objectives"), button(match, "Play", "status"))
    return say("\n".join([f"**Objectives**, {match.heading}", *filter(None, shown)]), rows)
