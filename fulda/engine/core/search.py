"""The two searches that every rule system and staff needs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from math import inf
from typing import Protocol, TypeVar

from .board import Hex

Cost = TypeVar("Cost", int, float)


class Valued(Protocol):
    @property
    def value(self) -> float: ...


Plan = TypeVar("Plan", bound=Valued)
Target = TypeVar("Target", Hex, int)


def cheapest(
    starts: Mapping[Hex, Cost],
    onward: Callable[[Hex], Iterable[tuple[Hex, Cost]]],
    most: float = inf,
) -> dict[Hex, Cost]:
    """The least cost of each hex that `most` can reach, nearest first. Starts have handicaps."""
    found: dict[Hex, Cost] = {}
    best = dict(starts)
    frontier = sorted((cost, at) for at, cost in starts.items())
    while frontier:
        cost, at = heappop(frontier)
        if at not in found:
            found[at] = cost
            for to, step in onward(at):
                if (total := cost + step) <= most and total < best.get(to, inf):
                    best[to] = total
                    heappush(frontier, (total, to))
    return found


def best_first(
    targets: Iterable[Target], plan_for: Callable[[Target], Plan | None], again: bool = False
) -> Iterator[Plan]:
    """The best plan, then the best with whatever the caller has left free, and so on.

    Plans only lose value as others are taken, so one that is still on top need not be compared.
    With `again`, a target whose plan was taken is asked for another.
    """
    queue = [(-plan.value, at) for at in targets if (plan := plan_for(at))]
    heapify(queue)
    while queue:
        _, target = heappop(queue)
        if not (plan := plan_for(target)):
            continue
        if queue and plan.value < -queue[0][0]:
            heappush(queue, (-plan.value, target))
        else:
            yield plan
            if again:
                heappush(queue, (-plan.value, target))
