"""What the enemy could do with its next move, were the side to stop now.

Each peril comes with moves that would bring it about, which have been tried on the rules. It
reckons with one sure move for each unit on the map, and with no battle, drop or reinforcement.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from ..core.board import Hex
from ..core.sides import Side, enemy_of
from ..core.text import listed
from ..core.title import Peril
from .areas import Area
from .position import Position
from .referee.lookout import Lookout

Moves = Mapping[str, Hex]
"""Where each enemy unit goes."""

_NEAR = 12
"""An enemy unit that is further than this from all of the side's units and prizes is left out."""
_CORPS = 3
"""The fewest units whose being cut off is worth a warning."""
_MOST_MOVERS = 4
_DEEPEST, _WIDEST = 6, 14
"""How far behind a stack a line of hexes may be closed, and how long that line may be."""
_POCKETS_TRIED = 5


def perils(game: Position, lookout: Lookout[Any], side: Side) -> list[Peril]:
    """The gravest first."""
    game, enemy = game.sandbox(side), enemy_of(side)
    if game.waiting != side or not lookout.timely(game):
        return []
    found = []
    if (now := lookout.verdict(game)) and now.winner == enemy:
        found.append(Peril(f"As things stand, you lose at the end of this turn. {now.reason}"))
    game.commanded = None
    if lookout.hand_over(game, enemy):
        watch = _Watch(game, lookout, side)
        found += filter(None, (watch.walk_in(), watch.cut_off()))
    return found


class _Watch:
    def __init__(self, game: Position, lookout: Lookout[Any], side: Side) -> None:
        self.game, self.lookout, self.side, self.enemy = game, lookout, side, enemy_of(side)
        self.grid = grid = game.scenario.grid
        self.own = game.by_hex(game.forces(side))
        self.prizes = [at for at in lookout.prizes(game, side) if at not in self.own]
        near = grid.touching.flood(grid.area([*self.own, *self.prizes]), grid.everywhere, _NEAR)
        self.comers: dict[Hex, list[str]] = {}
        """The enemy units that could end a move in each hex."""
        alike: dict[object, list[str]] = {}
        for handle in lookout.mobile(
            game, [h for h in game.troops(self.enemy) if game.at(h) in near]
        ):
            alike.setdefault((game.at(handle), lookout.gait(game, handle)), []).append(handle)
        taken = {*self.own, *game.stacks[self.enemy]}
        for group in alike.values():
            for at in lookout.stands(game, group[0]) - taken:
                self.comers.setdefault(at, []).extend(group)

    def after(self, moves: Moves) -> Position:
        game = self.game.sandbox(self.side)
        for handle, at in moves.items():
            self.lookout.occupy(game, handle, at)
        return game

    def walk_in(self) -> Peril | None:
        game, moves = self.game, dict[str, Hex]()
        open_to = [at for at in self.prizes if at in self.comers]
        if not open_to:
            return None

        def send(at: Hex, asked: set[str]) -> bool:
            """A unit that is spoken for will do, if another can take its place."""
            for handle in self.comers[at]:
                if handle not in asked:
                    asked.add(handle)
                    if handle not in moves or send(moves[handle], asked):
                        moves[handle] = at
                        return True
            return False

        for at in open_to:
            send(at, set())
        before, then = self.lookout.verdict(game), self.lookout.verdict(self.after(moves))
        wins = then and then.winner == self.enemy and not (before and before.winner == self.enemy)
        towns = game.board.settlement
        names = [towns[at].name if at in towns else at for at in open_to]
        text = f"The enemy could walk into {listed(list(dict.fromkeys(names)), limit=4)}"
        return Peril(text + (", which is enough to win." if wins else "."), open_to, moves)

    def cut_off(self) -> Peril | None:
        game, supplied = self.game, self.game.title.ground.supplied
        pockets = sorted(self.pockets(), key=lambda each: (-self.weight(each[0]), len(each[1])))
        for inside, moves in islice(pockets, _POCKETS_TRIED):
            then = self.after(moves)
            if not any(not supplied(then, h) and supplied(game, h) for h in inside):
                continue
            cut = [h for h in game.forces(self.side) if not supplied(then, h) and supplied(game, h)]
            if len(cut) >= _CORPS:
                way = listed([f"{handle} to {at}" for handle, at in moves.items()])
                text = f"The enemy could cut off {listed(cut, limit=4)}, by moving {way}."
                return Peril(text, list(moves.values()), moves, cut)
        return None

    def weight(self, handles: Sequence[str]) -> int:
        """A headquarters stands for those that depend on it."""
        return sum(1 if self.game.stacked(handle) else _CORPS for handle in handles)

    def pockets(self) -> Iterator[tuple[list[str], Moves]]:
        """Units round which a few moves seem to close every way out. The rules have yet to say."""
        game, grid, links = self.game, self.grid, self.grid.touching
        stands, friends = grid.area(self.comers), game.occupied(self.side)
        closable = (stands | links.around(stands)) - friends
        lanes, seen = self.lookout.lanes(game, self.side), set[Area]()
        for at, stack in self.own.items():
            start = inside = grid.area([at])
            if not game.title.ground.supplied(game, stack[0]):
                continue
            for ring in islice(links.rings(start, lanes), 1, _DEEPEST + 1):
                if len(ring) > _WIDEST:
                    break
                if inside not in seen and not ring - closable:
                    seen.add(inside)
                    units = [h for each in inside for h in self.own.get(each, ())]
                    if self.weight(units) >= _CORPS and (moves := self.closing(set(ring))):
                        yield units, moves
                inside |= ring

    def closing(self, gaps: set[Hex]) -> Moves | None:
        """Each unit in turn goes where it and its zone of control close the most."""
        around, moves = self.game.board.neighbours, dict[str, Hex]()
        while gaps and len(moves) < _MOST_MOVERS:
            ways = [
                (-len(gaps.intersection([at, *around[at]])), at, free)
                for at in {near for gap in gaps for near in (gap, *around[gap])}
                if (free := next((h for h in self.comers.get(at, ()) if h not in moves), None))
            ]
            if not ways:
                return None
            _, at, handle = min(ways)
            moves[handle] = at
            gaps -= {at, *around[at]}
        return None if gaps else moves
