"""Where a unit would have a line of communication (3.6), read for many hexes at once."""

from collections.abc import Collection, Mapping

from fulda.engine.core.board import Hex

from ..rules.command import lines
from ..scenario import FAR, MP
from .situation import Situation, roads_from

_SLACK = 2 * MP
_FRAYED = 0.25
"""The chance of losing a line that has less than the slack to spare, once the enemy has moved."""


class Contact:
    """Good for one sheet, in which no enemy unit moves."""

    def __init__(self, situation: Situation) -> None:
        self.game, self.side = situation.game, situation.side
        self._areas: dict[tuple[Hex, int], Mapping[Hex, int]] = {}
        self._linked: dict[tuple[str, Hex], bool] = {}
        self._superiors: dict[str, list[str]] = {}
        self.brigades: dict[str, list[str]] = {}
        for handle in self.game.troops(self.side):
            if (cadre := self.game.counters[handle].division) not in ("", handle):
                self.brigades.setdefault(cadre, []).append(handle)

    def _strain(self, origin: Hex, points: int, at: Hex) -> float:
        if (key := (origin, points)) not in self._areas:
            self._areas[key] = roads_from(self.game, self.side, [origin], points * MP, through=FAR)
        spare = points * MP - self._areas[key][at]
        return 1 if spare < 0 else (_FRAYED if spare < _SLACK else 0)

    def _in_touch(self, superior: str) -> bool:
        if (key := (superior, self.game.at(superior))) not in self._linked:
            self._linked[key] = lines.linked(self.game, superior)
        return self._linked[key]

    def risk(self, handle: str, at: Hex) -> float:
        """The chance that it would be Out of Contact there. A supply source is too rare a help."""
        game, least = self.game, 1.0
        if handle not in self._superiors:  # Only an HQ's depend on its hex.
            self._superiors[handle] = lines.superiors(game, handle, at)
        for above in game.alive(self._superiors[handle]):
            if least and self._in_touch(above):
                least = min(least, self._strain(game.at(above), game.counters[above].range, at))
        return least

    def stranded(self, handle: str, at: Hex, moving: Collection[str] = ()) -> float:
        """How many would be cut off: itself and, for a Cadre, its units that cannot follow now."""
        game, points = self.game, self.game.counters[handle].range
        if handle not in self.brigades:
            return self.risk(handle, at)
        left = game.alive(h for h in self.brigades[handle] if h not in moving)
        return self.risk(handle, at) + sum(self._strain(game.at(h), points, at) for h in left)
