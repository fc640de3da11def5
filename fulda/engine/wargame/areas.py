"""Sets of hexes held as integers, one bit a hex, and the one flood fill.

The neighbours of a whole set are then six shifts, so a flood costs its depth and not its area.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, islice

from ..core.board import DIRECTIONS, Board, Hex

_KEPT_FLOODS = 128


class Area:
    """Some hexes of one grid. It never changes, and is cheap to combine, compare and hash."""

    __slots__ = ("bits", "grid")

    def __init__(self, grid: "Grid", bits: int) -> None:
        self.grid, self.bits = grid, bits

    def __contains__(self, at: object) -> bool:
        return self.bits >> self.grid.places.get(at, self.grid.size) & 1 == 1

    def __iter__(self) -> Iterator[Hex]:
        if not self.bits:
            return iter(())
        first = (self.bits & -self.bits).bit_length() - 1
        # Each run of digits ends at a hex, so the gaps between hexes are passed at one stride.
        runs = f"{self.bits >> first:b}".encode()[:-1][::-1].replace(b"1", b"\n").splitlines(True)
        return map(self.grid.labels.__getitem__, accumulate(map(len, runs), initial=first))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __and__(self, other: "Area") -> "Area":
        return Area(self.grid, self.bits & other.bits)

    def __or__(self, other: "Area") -> "Area":
        return Area(self.grid, self.bits | other.bits)

    def __sub__(self, other: "Area") -> "Area":
        return Area(self.grid, self.bits ^ (self.bits & other.bits))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Area) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"Area({' '.join(self)})"


class Grid:
    """A board's hexes in the order of their bits: by sheet, then column, then row."""

    def __init__(self, board: Board) -> None:
        self.board = board
        cells = board.cells
        top = min(cell.r for cell in cells.values())
        self.height = max(cell.r for cell in cells.values()) - top + 2
        self.places: dict[object, int] = {}
        self.size = 0
        for sheet in board.info.sheets:
            own = {at: cell for at, cell in cells.items() if cell.sheet == sheet}
            left = min((cell.q for cell in own.values()), default=0)
            for at, cell in own.items():
                self.places[at] = self.size + (cell.q - left) * self.height + cell.r - top
            self.size = max(self.places.values(), default=-1) + 1
        self.labels = [""] * self.size
        for at in cells:
            self.labels[self.places[at]] = at
        self.nowhere = Area(self, 0)
        self.everywhere = self.area(cells)
        self.touching = Links(self, lambda at: board.neighbours[at])
        """Every hexside, whatever lies along it."""

    def area(self, hexes: Iterable[Hex]) -> Area:
        digits, places = bytearray(b"0") * self.size, self.places
        for at in hexes:
            digits[~places[at]] = 49
        return Area(self, int(digits, 2))


class Links:
    """The hexsides that can be crossed, each in one direction or both."""

    def __init__(
        self,
        grid: Grid,
        onward: Callable[[Hex], Iterable[Hex]],
        origins: Iterable[Hex] | None = None,
        besides: "Links | None" = None,
    ) -> None:
        """`onward` gives the neighbours that can be entered from a hex, and is asked about all
        hexes or only the `origins`. These links are added to those `besides`.
        """
        places = grid.places
        leaving: dict[int, list[Hex]] = {dq * grid.height + dr: [] for dq, dr in DIRECTIONS}
        for at in grid.board.cells if origins is None else origins:
            for to in onward(at):
                leaving[places[to] - places[at]].append(at)
        masks = {
            shift: grid.area(hexes).bits | (besides.masks[shift] if besides else 0)
            for shift, hexes in leaving.items()
        }
        self._hold(grid, masks)

    @classmethod
    def of(cls, grid: Grid, masks: dict[int, int]) -> "Links":
        links = cls.__new__(cls)
        links._hold(grid, masks)
        return links

    def _hold(self, grid: Grid, masks: dict[int, int]) -> None:
        self.grid = grid
        self.masks = masks
        """For each direction, as a shift, the hexes that can be left that way."""
        self._up = [(shift, mask) for shift, mask in masks.items() if shift > 0]
        self._down = [(-shift, mask) for shift, mask in masks.items() if shift < 0]
        self.flood = lru_cache(_KEPT_FLOODS)(self._flood)
        """`flood(sources, through, steps=None)`: the sources, and all that they lead to without
        leaving `through`. Most moves leave a flood's terms as they were, so the last are kept."""

    def around(self, area: Area) -> Area:
        """The hexes one step from any of these."""
        return Area(self.grid, self.step(area.bits))

    def rings(self, sources: Area, through: Area) -> Iterator[Area]:
        """The sources, then the hexes first reached at each further step."""
        ring, left = sources.bits, (through - sources).bits
        while ring:
            yield Area(self.grid, ring)
            ring = self.step(ring) & left
            left ^= ring

    def _flood(self, sources: Area, through: Area, steps: int | None = None) -> Area:
        reached = 0
        for ring in islice(self.rings(sources, through), None if steps is None else steps + 1):
            reached |= ring.bits
        return Area(self.grid, reached)

    def step(self, bits: int) -> int:
        """`around`, for a loop that keeps its areas as bare bits."""
        found = 0
        for shift, mask in self._up:
            found |= (bits & mask) << shift
        for shift, mask in self._down:
            found |= (bits & mask) >> shift
        return found


class Gaps(dict[Hex, int]):
    """The steps from some hexes to each other hex, or `beyond`. Read it by subscript only.

    It floods no further than it is asked about.
    """

    def __init__(self, links: Links, sources: Area, beyond: int) -> None:
        self._rings, self._beyond = links.rings(sources, links.grid.everywhere), beyond
        self._within = [next(self._rings, sources)]

    def __missing__(self, at: Hex) -> int:
        within = self._within
        while at not in within[-1] and (ring := next(self._rings, None)):
            within.append(within[-1] | ring)
        steps = bisect_left(within, True, key=lambda area: at in area)
        self[at] = steps if steps < len(within) else self._beyond
        return self[at]
