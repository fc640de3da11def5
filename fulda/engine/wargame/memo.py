"""Results that follow from a scenario alone, kept for as long as it is loaded."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from ..core.scenario import Scenario

S = TypeVar("S", bound=Scenario)
P = ParamSpec("P")
T = TypeVar("T")


def per_scenario(
    most: int = 1,
) -> Callable[[Callable[Concatenate[S, P], T]], Callable[Concatenate[S, P], T]]:
    """Like `lru_cache`, which would keep alive a scenario that the registry has let go."""

    def decorate(work: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
        @wraps(work)
        def recall(scenario: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if work not in scenario.memos:
                scenario.memos[work] = lru_cache(most)(partial(work, scenario))
            result: T = scenario.memos[work](*args, **kwargs)
            return result

        return recall

    return decorate
