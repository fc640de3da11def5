"""The terrain chart and the combat table."""

from typing import Annotated, Literal

from pydantic import Field

from fulda.engine.core.datafiles import InPacks, Record, WordList

MP = 2
"""Costs are counted in half movement points, so that they stay whole numbers."""

LOWEST_COLUMN = -1
"""Columns are numbered from 1:1 as 0, so the table starts at 1:2."""


class Terrain(Record):
    """A row of `terrain.csv`.

    Its costs are Brezhnev 12.9, 12.10, 12.11, 12.12, 12.16; Stalin 11.8, 11.9, 11.10, 11.11,
    11.15. Its shifts are Brezhnev 13.11, 13.12, 13.13, 13.14; Stalin 12.11, 12.12, 12.13, 12.14.
    """

    terrain: str
    cost: int = Field(ge=1)
    mountain_cost: int = Field(ge=1)
    """What mountain infantry pays."""
    shift: int = Field(ge=-9, le=0)
    combat_rule: Annotated[str, InPacks.FIXED]
    source: Literal["printed", "reconstructed"]


class CombatRow(Record):
    """A row of `combat.csv`: the results under one column of odds, for dice 1 to 6."""

    odds: str
    results: WordList = Field(min_length=6, max_length=6)
    source: Literal["printed", "reconstructed"]


def odds_label(column: int) -> str:
    return f"{column + 1}:1" if column >= 0 else f"1:{1 - column}"


RESULTS = {
    "DE": "every defender loses a step",
    "DR": "the defenders retreat",
    "EX": "each side loses a step",
    "BB": "each side loses a step, and the attacker may press on",
    "AL1": "the attacker loses a step",
    "DL1": "the defender loses a step",
    "NE": "no effect",
}
