"""23.4.1: the map once cities have been devastated."""

import copy
from collections.abc import Mapping

from fulda.engine.core.board import Board, Hex

RUINS = "devastated"
"""The feature of every such hex. Each also has it with its turn, as in `devastated-7`."""
_OF_A_CITY = frozenset({"major-city", "minor-city", "capital", "objective"})


def burnt(board: Board, devastated: Mapping[Hex, int]) -> Board:
    ruined = copy.copy(board)
    vars(ruined).pop("_by_feature", None)
    ruined.cells = dict(board.cells)
    for at, turn in devastated.items():
        cell = board.cells[at]
        ruined.cells[at] = cell._replace(
            terrain="clear" if cell.terrain == "city" else cell.terrain,
            features=cell.features - _OF_A_CITY | {RUINS, f"{RUINS}-{turn}"},
        )
    return ruined
