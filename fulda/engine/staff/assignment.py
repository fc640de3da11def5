"""Sharing attackers among targets, as one problem over the whole front.

A battle's value rises in steps, with its column, so this is a knapsack with several sacks. An
exact solver would bring NumPy into a worker that has no memory to spare. Instead the best step
for its strength is taken until none is left, and then each attack is tried without.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..core.board import Hex

_SAME = 1e-9


class Rung(NamedTuple):
    """What an attack is worth once it has this much strength."""

    strength: float
    value: float


class Bid(NamedTuple):
    """What one unit would bring to one attack, and what would be lost by sending it."""

    strength: float
    cost: float = 0.0


class Target(NamedTuple):
    rungs: Sequence[Rung]
    """By rising strength."""
    bids: Mapping[str, Bid]
    room: int = 99
    """The most units that can take part."""

    def value(self, units: Sequence[str]) -> float:
        total = sum(self.bids[handle].strength for handle in units) + _SAME
        reached = [rung.value for rung in self.rungs if rung.strength <= total]
        gain = reached[-1] if reached and units else 0.0
        return gain - sum(self.bids[handle].cost for handle in units)


Shares = dict[Hex, list[str]]


class _Step(NamedTuple):
    rate: float
    units: list[str]


def total(targets: Mapping[Hex, Target], shares: Shares) -> float:
    return sum(targets[at].value(units) for at, units in shares.items())


def share(targets: Mapping[Hex, Target], passes: int = 2) -> Shares:
    """Who attacks where, the most valuable attack first. No unit is used twice."""
    sharing = _Sharing(targets)
    best = sharing.filled({})
    for _ in range(passes):
        before = best
        for at in list(best):
            for trial in sharing.variations(best, at):
                if total(targets, trial) > total(targets, best) + _SAME:
                    best = trial
        if best is before:
            break
    return dict(sorted(best.items(), key=lambda pair: -targets[pair[0]].value(pair[1])))


class _Sharing:
    def __init__(self, targets: Mapping[Hex, Target]) -> None:
        self.targets = {at: target for at, target in targets.items() if target.rungs}
        self._wanted: dict[str, list[Hex]] = {}
        for at, target in self.targets.items():
            for handle in target.bids:
                self._wanted.setdefault(handle, []).append(at)
        self._queues = {at: self._queue(at) for at in self.targets}

    def _queue(self, at: Hex) -> list[str]:
        """Units with little else to do come first, and of those the cheapest for their strength."""
        bids = {handle: bid for handle, bid in self.targets[at].bids.items() if bid.strength > 0}

        def claim(handle: str) -> tuple[float, float]:
            rates = [
                max(rung.value / max(rung.strength, 1) for rung in self.targets[other].rungs)
                for other in self._wanted[handle]
                if other != at
            ]
            elsewhere = max([0.0, *rates]) * len(rates) / (len(rates) + 1)
            strength, cost = bids[handle]
            return cost / strength + elsewhere, -strength

        return sorted(bids, key=claim)

    def variations(self, shares: Shares, at: Hex) -> Iterator[Shares]:
        """With the attack given up to its neighbours, and with it served before them."""
        if at not in shares:
            return
        rest = {other: units for other, units in shares.items() if other != at}
        yield self.filled(self.filled(rest, barred=at))
        bids = self.targets[at].bids
        apart = {other: units for other, units in rest.items() if bids.keys().isdisjoint(units)}
        free = set(bids).difference(*apart.values())
        if groups := list(self._groups(at, [], free)):
            yield self.filled(apart | {at: max(groups, key=self.targets[at].value)})

    def filled(self, shares: Shares, barred: Hex | None = None) -> Shares:
        shares, free = dict(shares), set(self._wanted).difference(*shares.values())
        steps = {at: self._step(at, shares.get(at, []), free) for at in self.targets}
        steps.pop(barred or "", None)
        while open_steps := [(step.rate, at, step.units) for at, step in steps.items() if step]:
            _, at, units = max(open_steps)
            released = set(shares.get(at, ())).difference(units)
            shares[at], free = units, free.difference(units) | released
            touched = {other for handle in released for other in self._wanted[handle]}
            for other, step in steps.items():
                stale = step and not free.union(shares.get(other, ())).issuperset(step.units)
                if other == at or stale or other in touched:
                    steps[other] = self._step(other, shares.get(other, []), free)
        return shares

    def _step(self, at: Hex, units: list[str], free: set[str]) -> _Step | None:
        """The rung that gains most for the strength that it adds."""
        target, best = self.targets[at], None
        value, strength = target.value(units), sum(target.bids[h].strength for h in units)
        for group in self._groups(at, units, free):
            added = sum(target.bids[handle].strength for handle in group) - strength
            rate = (target.value(group) - value) / max(added, 1)
            if rate > (best.rate if best else _SAME):
                best = _Step(rate, group)
        return best

    def _groups(self, at: Hex, units: list[str], free: set[str]) -> Iterator[list[str]]:
        """For each higher rung that can be reached, these units with more, less any not needed."""
        rungs, bids, room = self.targets[at]
        group, queue = list(units), (handle for handle in self._queues[at] if handle in free)
        strength = before = sum(bids[handle].strength for handle in units)
        for need, _ in rungs:
            if units and need <= before + _SAME:
                continue
            while strength + _SAME < need or not group:
                if not (handle := next(queue, None)):
                    return
                group.append(handle)
                strength += bids[handle].strength
            lean, spare = list(group), strength - need + _SAME
            # With too many, the weakest go first; else the last to be called.
            weakest = sorted(group, key=lambda handle: bids[handle].strength)
            for handle in weakest if len(group) > room else reversed(group):
                if bids[handle].strength <= spare and len(lean) > 1:
                    lean.remove(handle)
                    spare -= bids[handle].strength
            if len(lean) <= room:
                yield lean
