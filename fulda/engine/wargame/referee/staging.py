"""What the systems do alike in setting up a rule case."""

import re
from collections.abc import Container, Iterable, Sequence

from ...core.errors import DataError, quoted
from ...core.text import listed
from ..position import Position


def read_factors(factors: str, pattern: str, examples: str) -> tuple[str, ...]:
    """The pattern's groups; one that is left out is empty."""
    if not (match := re.fullmatch(pattern, factors)):
        raise DataError(f"write factors like {examples}, not {quoted(factors)}")
    return match.groups("")


def check_state(given: Iterable[str], known: Container[str], what: str) -> None:
    for name in given:
        if name not in known:
            raise DataError(f"state: {quoted(name)} is not {what}")


def check_hexes(game: Position, *hexes: str) -> None:
    """These, and the captured."""
    check_state((*game.state.captured, *hexes), game.board.cells, "on the map")


def check_phase(phase: str, names: Sequence[str]) -> None:
    if phase not in names:
        raise DataError(f"phase: choose {listed(list(names), 'or', limit=40)}")
