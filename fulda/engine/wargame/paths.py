"""The one path search. A system supplies its costs, tolls and barriers."""

from collections.abc import Callable, Collection, Container, Mapping
from heapq import heappop, heappush
from typing import Generic, TypeVar

from ..core.board import Board, Hex

Cost = TypeVar("Cost", int, float)
K = TypeVar("K")
V = TypeVar("V")

FAR = 10**8
"""More than any path costs."""


class Table(dict[K, V]):
    """Works each entry out when it is first read by subscript, as for the ways out of a hex."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        found = self[key] = self._work(key)
        return found


class Search(Generic[Cost]):
    """Cheapest paths outward from the starts. It goes only as far as it is asked.

    Of two paths that cost the same it takes the one whose last hex but one came first, by cost
    and then by label. So a position gives the same path however it was reached.
    """

    def __init__(
        self,
        ways: Mapping[Hex, Mapping[Hex, Cost]],
        starts: Mapping[Hex, Cost],
        most: float = FAR,
        *,
        barred: Container[Hex] = (),
        entering: Mapping[Hex, Cost] | None = None,
        leaving: Mapping[Hex, Cost] | None = None,
        stops: Container[Hex] = (),
        floor: Callable[[Hex], Cost] | None = None,
    ) -> None:
        """`ways` gives the cost of each step out of a hex, and `starts` what is already spent.

        `entering` and `leaving` add tolls. A path may end in one of `stops`, but not go on.
        `floor`, the least that is left to pay from a hex, steers the search toward one goal.
        """
        self.costs: dict[Hex, Cost] = {}
        """Of the hexes settled so far, in the order that they were."""
        self._ways: Mapping[Hex, Mapping[Hex, Cost]] = ways
        self._most, self._barred, self._stops = most, barred, stops
        self._entering: Mapping[Hex, Cost] = entering or {}
        self._leaving: Mapping[Hex, Cost] = leaving or {}
        self._floor: Callable[[Hex], Cost] | None = floor
        self._best: dict[Hex, Cost] = dict(starts)
        self._before: dict[Hex, Hex] = {}
        self._frontier: list[tuple[Cost, Cost, Hex]] = sorted(
            (cost, cost, at) for at, cost in starts.items()
        )

    def all(self) -> dict[Hex, Cost]:
        """The cost of every hex in reach, the starts included, nearest first."""
        self._run((), FAR)
        self._best.clear()  # A finished search may be kept, and needs these no more.
        return self.costs

    def cost(self, at: Hex, limit: float = FAR) -> Cost | None:
        """None if the hex is out of reach, or costs more than the limit."""
        if at not in self.costs and (at in self._best or at not in self._barred):
            self._run((at,), limit)
        found = self.costs.get(at)
        return None if found is None or found > limit else found

    def reaches(self, goals: Collection[Hex]) -> bool:
        """Whether any of them is in reach."""
        if self.costs.keys().isdisjoint(goals):
            self._run(goals, FAR)
        return not self.costs.keys().isdisjoint(goals)

    def path(self, to: Hex) -> list[Hex]:
        """From its start to a hex whose cost is known."""
        path = [to]
        while path[-1] in self._before:
            path.append(self._before[path[-1]])
        return path[::-1]

    def forget_paths(self) -> None:
        """Halve the memory of a finished search that is kept for its costs alone."""
        del self._before

    def paths(self) -> dict[Hex, tuple[Hex, ...]]:
        """To every hex in reach, each from its start."""
        found: dict[Hex, tuple[Hex, ...]] = {}
        at: Hex
        for at in self.all():
            found[at] = (*found[self._before[at]], at) if at in self._before else (at,)
        return found

    def _run(self, goals: Container[Hex], limit: float) -> None:
        frontier, costs, best, before = self._frontier, self.costs, self._best, self._before
        ways, most, barred, stops = self._ways, self._most, self._barred, self._stops
        entering, leaving, floor, known = self._entering, self._leaving, self._floor, best.get
        while frontier and frontier[0][0] <= limit:
            _, spent, at = heappop(frontier)
            if at in costs:
                continue
            costs[at] = spent
            if at not in stops:
                if at in leaving:
                    spent += leaving[at]
                for to, step in ways[at].items():
                    if to in costs:
                        continue
                    total = spent + step + entering[to] if to in entering else spent + step
                    if total <= most and total < known(to, FAR) and to not in barred:
                        estimate = total + floor(to) if floor else total
                        if estimate <= most:
                            best[to], before[to] = total, at
                            heappush(frontier, (estimate, total, to))
            if at in goals:
                break


def toward(board: Board, goal: Hex, least: int) -> Callable[[Hex], int]:
    """A `floor` for a search whose cheapest step costs `least`."""
    cells = board.cells
    sheet, q, r, *_ = cells[goal]

    def floor(at: Hex) -> int:
        cell = cells[at]
        dq, dr = cell.q - q, cell.r - r
        return least * (abs(dq) + abs(dr) + abs(dq + dr)) // 2 if cell.sheet == sheet else FAR

    return floor
