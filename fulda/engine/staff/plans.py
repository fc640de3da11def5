"""Choosing among plans that compete for the same units."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import Protocol, TypeVar

from ..core.board import Hex


class Valued(Protocol):
    @property
    def value(self) -> float: ...


Plan = TypeVar("Plan", bound=Valued)
Target = TypeVar("Target", Hex, int)


def best_first(
    targets: Iterable[Target], plan_for: Callable[[Target], Plan | None], again: bool = False
) -> Iterator[Plan]:
    """The best plan, then the best with whatever the caller has left free, and so on.

    Plans only lose value as others are taken, so one that is still on top need not be compared.
    With `again`, a target whose plan was taken is asked for another.
    """
    current = {at: plan for at in targets if (plan := plan_for(at))}  # Until one is taken.
    queue = [(-plan.value, at) for at, plan in current.items()]
    heapify(queue)
    while queue:
        _, target = heappop(queue)
        if not (plan := current.get(target) or plan_for(target)):
            continue
        if queue and plan.value < -queue[0][0]:
            current[target] = plan
            heappush(queue, (-plan.value, target))
        else:
            yield plan
            current.clear()
            if again:
                heappush(queue, (-plan.value, target))


def pared(
    plan: Plan,
    units: Sequence[str],
    spare: Iterable[str],
    plan_with: Callable[[list[str]], Plan | None],
    slack: float = 0.0,
) -> Plan:
    """Leave out, in turn, each spare one of its units that the plan is no worse without."""
    for handle in spare:
        rest = [other for other in units if other != handle]
        if rest and (less := plan_with(rest)) and less.value >= plan.value - slack:
            plan, units = less, rest
    return plan
