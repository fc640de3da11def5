"""The position from which one person looks: as they have drafted it, or in their sandbox."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from cachetools import LRUCache

from fulda.engine.core import budget
from fulda.engine.core.game import Game
from fulda.engine.core.sheets import drafting
from fulda.engine.core.sides import Side
from fulda.engine.core.view import View

from ..refusals import Declined
from ..visit import Visit
from . import sandbox as sandboxes
from .sandbox import Sandbox

T = TypeVar("T")

_KEPT = 12
_kept: LRUCache[Hashable, tuple[Any, int]] = LRUCache(_KEPT)
_keeping = threading.Lock()


def remembered(key: Hashable, work: Callable[[], T]) -> T:
    """One touch follows another on the same draft. The key must hold all that `work` reads."""
    with _keeping:
        found = _kept.get(key)
    if not found:
        with budget.allowing(budget.COMMAND // 2) as meter:
            found = work(), meter.spent
        with _keeping:
            _kept[key] = found
    budget.spend(found[1] // 2)
    answer: T = found[0]
    return answer


@dataclass(frozen=True)
class Standpoint:
    """Its games are shared between threads, so they are only ever copied."""

    key: Hashable
    side: Side
    """A watcher's questions are about the side to move."""
    view: View
    start: Game
    end: Game
    """Before the draft, and after the lines of it that are shown."""
    lines: list[str] = field(default_factory=list)
    shown: int = 0
    asked: bool = False
    """It is this person's move."""
    sandbox: Sandbox | None = None

    @cached_property
    def game(self) -> Game:
        """A copy of `end`, for one request."""
        return self.end.sandbox(self.side)


def standpoint(visit: Visit, sandbox: Sandbox | None = None) -> Standpoint:
    match, player = visit.started, visit.seated
    asked = bool(player and player.to_move and not match.record.auto)
    text = player.draft.text if player and not sandbox else ""
    key = (match.record.id, match.record.state, visit.viewer, match.game.commanded, asked, text)

    def drafted(ahead: bool = True) -> Standpoint:
        side, known = visit.looking_as, match.game.seen_by(visit.viewer)
        lines = text.split("\n") if text else []
        end, shown = drafting.ahead(known, side, lines) if ahead and asked and lines else (known, 0)
        view = end.view(visit.viewer)
        return Standpoint(key, side, view, known, end, lines, shown, asked)

    def tried() -> Standpoint:
        assert sandbox
        game = sandboxes.play(visit, sandbox).game
        side = game.waiting or visit.looking_as
        known = game.sandbox(side)
        view, asked = known.view(side), bool(game.waiting)
        return Standpoint((key, sandbox), side, view, known, known, asked=asked, sandbox=sandbox)

    if sandbox:
        return replace(remembered((key, sandbox), tried))
    try:
        return replace(remembered(key, drafted))
    except budget.Overworked:  # A heavy draft must not lock its owner out of the board.
        return drafted(ahead=False)


def on_map(point: Standpoint, hexes: list[str], units: list[str]) -> None:
    state, cells = point.game.state, point.game.board.cells
    if not all(at in cells for at in hexes):
        raise Declined("That hex is not on the map.")
    if not all(handle in state.units and state.units[handle].hex for handle in units):
        raise Declined("That unit is not on the map.")
