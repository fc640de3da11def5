"""6.7.1: the paths by which a stack may retreat."""

from collections.abc import Collection, Iterator

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.questions.retreat import Path

from ...game import Game
from .. import stacking, zones
from ..movement.passage import Passage

HEXES = 2


class Rout:
    """One side's stack in a hex. The zones of the units in `ignoring` do not hinder it."""

    def __init__(self, game: Game, side: Side, origin: Hex, ignoring: Collection[str] = ()) -> None:
        self.game, self.origin = game, origin
        self.units = list(game.stacks[side][origin])
        self._marked = {marker.hex for marker in game.state.strikes}
        self._hostile = zones.exerted(game, enemy_of(side), ignoring).hexes

    def perils(self, path: Path) -> tuple[int, int]:
        """Strike markers, then enemy zones."""
        return sum(at in self._marked for at in path), sum(at in self._hostile for at in path)

    def _outward(self, desperate: bool) -> Iterator[Path]:
        """Every path, each hex further off, to where the stack first has room after two hexes."""
        game, origin = self.game, self.origin
        passages = {Passage.of(game, handle, desperate) for handle in self.units}
        layer: list[Path] = [()]
        while layer:
            onward: dict[tuple[Hex, tuple[int, int]], Path] = {}
            for path in layer:
                here = path[-1] if path else origin
                for to in game.board.neighbours[here]:
                    if game.board.distance(origin, to) <= len(path) or not all(
                        p.allows(here, to) for p in passages
                    ):
                        continue
                    longer, room = (*path, to), stacking.has_room(game, self.units, to)
                    if room and (len(longer) >= HEXES or to in game.scenario.major_cities):
                        yield longer
                    if not room or len(longer) < HEXES:
                        onward.setdefault((to, self.perils(longer)), longer)
            layer = list(onward.values())

    def paths(self) -> list[Path]:
        """The legal retreats. Stopping after one hex in a major city is a choice, not a duty."""
        found = list(self._outward(desperate=False)) or list(self._outward(desperate=True))
        ranks = {path: (*self.perils(path), len(path)) for path in found}
        full = [rank for path, rank in ranks.items() if len(path) >= HEXES]
        best = min(full or ranks.values(), default=None)
        return sorted(
            path
            for path, rank in ranks.items()
            if best and (rank == best or (len(path) < HEXES and rank < best))
        )
