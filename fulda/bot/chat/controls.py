"""Buttons and menus that stay within every platform's limits."""

from collections.abc import Callable, Sequence

from fulda.play.debrief import asking
from fulda.play.games.match import Match
from fulda.play.refusals import Declined
from fulda.play.visit import Player

from .messages import MAX_BUTTONS_IN_ROW, MAX_OPTIONS, Action, Buttons, Menu, Message, TextFile

Row = Buttons | Menu
MAX_PACKED = 90
"""Leaves an adapter room for a prefix of its own."""
PAGE = MAX_OPTIONS - 2
LINES_IN_POST = 30
_BUTTON_LABEL = 30


class DeclinedWithButtons(Declined):
    def __init__(self, text: str, rows: Sequence[Row]) -> None:
        super().__init__(text)
        self.rows = rows


def button(match: Match, label: str, command: str, primary: bool = False) -> Action:
    """One that never goes stale."""
    return Action(label=label, command=command, stamp=match.record.id, primary=primary)


def board_button(match: Match) -> Action:
    """An ordinary button, since a link in a post would be the same for everyone."""
    return button(match, "Board", "game board")


def debrief_button(match: Match) -> Action | None:
    return button(match, "Debrief", "game debrief") if asking.possible(match) else None


def move_button(player: Player, label: str, command: str, primary: bool = False) -> Action:
    """One that is good only for this position and this draft."""
    stamp = player.match.stamp(player.draft)
    return Action(label=label, command=command, stamp=stamp, primary=primary)


def buttons(*actions: Action | None) -> list[Row]:
    present = [action for action in actions if action]
    starts = range(0, len(present), MAX_BUTTONS_IN_ROW)
    return [Buttons(actions=present[start : start + MAX_BUTTONS_IN_ROW]) for start in starts]


def choices(
    placeholder: str,
    actions: Sequence[Action],
    page: int = 0,
    turn: Callable[[str, int], Action] | None = None,
) -> list[Row]:
    """One row: buttons for a few short choices, else a menu, which `turn` pages."""
    actions = [action for action in actions if len(action.packed) <= MAX_PACKED]
    if len(actions) <= MAX_BUTTONS_IN_ROW and all(len(a.label) <= _BUTTON_LABEL for a in actions):
        return buttons(*actions)
    if len(actions) <= MAX_OPTIONS or not turn:
        return [Menu(placeholder=placeholder, actions=actions[:MAX_OPTIONS])]
    pages = -(-len(actions) // PAGE)
    page = min(max(page, 0), pages - 1)
    shown = actions[page * PAGE : (page + 1) * PAGE]
    shown += [turn(f"More… (page {page + 2} of {pages})", page + 1)] if page + 1 < pages else []
    shown += [turn("Previous page", page - 1)] if page else []
    return [Menu(placeholder=placeholder, actions=shown)]


def add_lines(
    message: Message, lines: Sequence[str], filename: str, essential: Sequence[str]
) -> None:
    """Put a list in the text; if it is long, only its essentials, with the whole as a file."""
    if len(lines) > LINES_IN_POST:
        whole = "\n".join(lines).replace("**", "").replace("`", "")
        message.files.append(TextFile(filename=filename, text=whole + "\n"))
        lines = [*essential[:LINES_IN_POST], f"All {len(lines)} lines are in {filename}."]
    message.text = "\n".join(filter(None, [message.text, *lines]))
