"""The position from which one person looks: as they have drafted it, or in their sandbox."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from cachetools import LRUCache

from fulda.engine import registry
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
_latest: LRUCache[Hashable, drafting.Ahead] = LRUCache(_KEPT // 2)
_keeping = threading.Lock()


def _forget() -> None:
    with _keeping:
        _kept.clear()
        _latest.clear()


registry.on_release.append(_forget)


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
    verdicts: list[drafting.Verdict] = field(default_factory=list)
    """On the lines that are shown."""
    asked: bool = False
    """It is this person's move."""
    sandbox: Sandbox | None = None

    @property
    def shown(self) -> int:
        return len(self.verdicts)

    @cached_property
    def game(self) -> Game:
        """A copy of `end`, for one request."""
        return self.end.sandbox(self.side)


def standpoint(visit: Visit, sandbox: Sandbox | None = None) -> Standpoint:
    match, player = visit.started, visit.seated
    asked = bool(player and player.to_move and not match.record.auto)
    text = player.draft.text if player and not sandbox else ""
    position = (match.record.id, match.record.state, visit.viewer, match.game.commanded, asked)
    key, side = (position, text), visit.looking_as

    def known() -> Game:
        game = match.game.seen_by(visit.viewer)
        game.view(visit.viewer)  # Its copies then share what that works out.
        return game

    def drafted(ahead: bool = True) -> Standpoint:
        start, lines = remembered(position, known), text.split("\n") if text else []
        found = drafting.Ahead(start.sandbox(side), [])
        if ahead and asked and lines:
            with _keeping:
                earlier = _latest.get(position)
            found = drafting.ahead(start, side, lines, earlier)
        verdicts, view = [verdict for _, verdict in found.shown], found.game.view(visit.viewer)
        with _keeping:
            _latest[position] = found
        return Standpoint(key, side, view, start, found.game, lines, verdicts, asked)

    def tried() -> Standpoint:
        assert sandbox
        game = sandboxes.play(visit, sandbox).game
        side = game.waiting or visit.looking_as
        seen = game.sandbox(side)
        view, asked = seen.view(side), bool(game.waiting)
        return Standpoint((key, sandbox), side, view, seen, seen, asked=asked, sandbox=sandbox)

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
