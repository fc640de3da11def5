"""A sheet's hexes as the bits of an integer, so that a whole area grows or shrinks at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from fulda.engine.core.board import Board, Hex

from ..drawing.geometry import Point
from . import grid
from .grid import Axial

_PADDING = 6
"""Hexes of room round the sheet: more than any area grows."""


class Lattice:
    def __init__(self, board: Board, sheet: str) -> None:
        self.sheet, self._cells = sheet, board.cells
        self.pointed = board.info.sheets[sheet].tops == "pointed"
        cells = [cell for cell in board.cells.values() if cell.sheet == sheet]
        self._q = min(cell.q for cell in cells) - _PADDING
        self._r = min(cell.r for cell in cells) - _PADDING
        self._stride = max(cell.q for cell in cells) - self._q + 1 + _PADDING
        self.whole = self.land = 0
        countries: defaultdict[str, int] = defaultdict(int)
        for cell in cells:
            bit = self.bit((cell.q, cell.r))
            self.whole |= bit
            if cell.terrain != "sea":
                self.land |= bit
                countries[cell.country] |= bit
        self.countries = dict(countries)
        self.rim = self.whole & ~self.shrunk(self.whole)
        cities = (place for place in board.places if place.kind in ("capital", "city"))
        self.cities = self.area(label for place in cities for label in place.hexes)

    def bit(self, at: Axial) -> int:
        return 1 << (at[1] - self._r) * self._stride + at[0] - self._q

    def area(self, hexes: Iterable[Hex]) -> int:
        """Of those that are on this sheet."""
        found = 0
        for cell in map(self._cells.get, hexes):
            if cell and cell.sheet == self.sheet:
                found |= self.bit((cell.q, cell.r))
        return found

    def members(self, area: int) -> Iterator[Axial]:
        while area:
            row, column = divmod((area & -area).bit_length() - 1, self._stride)
            yield column + self._q, row + self._r
            area &= area - 1

    def centre(self, at: Axial) -> Point:
        return grid.point(grid.node(at), self.pointed)

    def _shifted(self, area: int) -> tuple[int, ...]:
        row = self._stride
        return area << 1, area >> 1, area << row, area >> row, area << row - 1, area >> row - 1

    def grown(self, area: int, steps: int = 1) -> int:
        for _ in range(steps):
            for shifted in self._shifted(area):
                area |= shifted
        return area

    def shrunk(self, area: int, steps: int = 1) -> int:
        for _ in range(steps):
            for shifted in self._shifted(area):
                area &= shifted
        return area

    def touching(self, area: int, least: int) -> int:
        """The hexes that have so many neighbours in an area."""
        counts = [-1] + [0] * least
        for shifted in self._shifted(area):
            for count in range(least, 0, -1):
                counts[count] |= counts[count - 1] & shifted
        return counts[least]

    def parts(self, area: int) -> Iterator[int]:
        while area:
            part = area & -area
            while (wider := self.grown(part) & area) != part:
                part = wider
            yield part
            area &= ~part


_known: WeakKeyDictionary[Board, dict[str, Lattice]] = WeakKeyDictionary()


def lattices(board: Board) -> dict[str, Lattice]:
    if (found := _known.get(board)) is None:
        used = {cell.sheet for cell in board.cells.values()}
        found = _known[board] = {s: Lattice(board, s) for s in board.info.sheets if s in used}
    return found
