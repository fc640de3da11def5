"""Sorts every step on a map by some rule, which is asked once for each kind of step.

A large map has 40,000 steps, but only a few hundred kinds.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import TypeVar

from ..core.board import Hex
from .areas import Grid, Links

K = TypeVar("K", bound=Hashable)


class Alike:
    """Steps are alike if they leave one kind of hex for one kind, over the same hexside."""

    def __init__(self, grid: Grid, kinds: Mapping[Hex, Hashable]) -> None:
        self._grid, board = grid, grid.board
        hexes: dict[Hashable, list[Hex]] = defaultdict(list)
        for at, kind in kinds.items():
            hexes[kind].append(at)
        self._kinds = [grid.area(each).bits for each in hexes.values()]
        crossings: dict[frozenset[str], dict[Hex, list[Hex]]] = defaultdict(dict)
        for side in board.hexsides:
            over = crossings[board.between(side.hex, side.neighbour)]
            over.setdefault(side.hex, []).append(side.neighbour)
            over.setdefault(side.neighbour, []).append(side.hex)
        marked = [Links(grid, over.__getitem__, over).masks for over in crossings.values()]
        plain = {
            shift: mask ^ sum(each[shift] for each in marked)
            for shift, mask in grid.touching.masks.items()
        }
        self._hexsides = [plain, *marked]

    def sorted_by(self, rule: Callable[[Hex, Hex], K | None]) -> dict[K, Links]:
        """The steps by the answer that the rule gives them, without those that get None."""
        grid, answers = self._grid, dict[tuple[int, int, int], K | None]()
        found: dict[K, dict[int, int]] = defaultdict(lambda: dict.fromkeys(grid.touching.masks, 0))
        for kind, shift, origins in self._groups():
            if kind not in answers:
                place = origins.bit_length() - 1
                answers[kind] = rule(grid.labels[place], grid.labels[place + shift])
            if (answer := answers[kind]) is not None:
                found[answer][shift] |= origins
        return {answer: Links.of(grid, masks) for answer, masks in found.items()}

    def _groups(self) -> Iterator[tuple[tuple[int, int, int], int, int]]:
        """Each kind of step in each direction, with the hexes that it leaves."""
        for shift in self._grid.touching.masks:
            before = [bits >> shift if shift > 0 else bits << -shift for bits in self._kinds]
            for hexside, masks in enumerate(self._hexsides):
                for left, bits in enumerate(self._kinds):
                    leaving = masks[shift] & bits
                    for entered, near in enumerate(before if leaving else ()):
                        if origins := leaving & near:
                            yield (hexside, left, entered), shift, origins
