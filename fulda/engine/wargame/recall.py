"""Finished searches, used again for as long as nothing that they came upon has changed.

A staff asks for the same unit's reach after every battle, most of which are far from it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ..core.board import Hex
from .memo import per_scenario
from .paths import Search
from .scenario import Scenario

_KEPT = 400


class Terms(NamedTuple):
    """What a `Search` is given besides its starts. None of it may change afterwards."""

    ways: Mapping[Hex, Mapping[Hex, int]]
    barred: frozenset[Hex] = frozenset()
    entering: Mapping[Hex, int] = {}
    leaving: Mapping[Hex, int] = {}

    def differences(self, other: "Terms") -> set[Hex]:
        found = set() if self.barred is other.barred else set(self.barred ^ other.barred)
        for own, theirs in ((self.entering, other.entering), (self.leaving, other.leaving)):
            if own is not theirs:
                found.update(at for at, _ in own.items() ^ theirs.items())
        return found


@per_scenario(_KEPT)
def _last(scenario: Scenario, *key: object) -> list[tuple[Terms, Search[int]]]:
    """Holds one at most, and is replaced whole, since threads share it."""
    return []


def searched(
    scenario: Scenario,
    terms: Terms,
    starts: tuple[Hex, ...],
    most: int,
    purpose: object = None,
    paths: bool = True,
) -> Search[int]:
    """A search that has run to its end. Those for another `purpose` are kept apart."""
    last, neighbours = (
        _last(scenario, id(terms.ways), starts, most, purpose, paths),
        scenario.board.neighbours,
    )
    for old, search in last[:]:
        reached = search.costs.keys()
        if all(
            at not in reached and reached.isdisjoint(neighbours[at])
            for at in terms.differences(old)
        ):
            break
    else:
        search = Search(
            terms.ways,
            dict.fromkeys(starts, 0),
            most,
            barred=terms.barred,
            entering=terms.entering,
            leaving=terms.leaving,
        )
        search.all()
        if not paths:
            search.forget_paths()
    last[:] = [(terms, search)]
    return search
