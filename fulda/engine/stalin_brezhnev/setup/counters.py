"""The counters, as `units.csv` lists them."""

from typing import NamedTuple, Self

from pydantic import Field, model_validator

from fulda.engine.core import forces
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import WordList


class Factors(NamedTuple):
    """Brezhnev 2.9; Stalin 2.9."""

    attack: int
    defence: int
    movement: int

    def __str__(self) -> str:
        return f"{self.attack}-{self.defence}-{self.movement}"


class Counter(forces.Counter):
    """Its side, size and arrival: Brezhnev 1.6, 2.7, 2.12; Stalin 1.4, 2.12."""

    attack: int = Field(ge=0)
    defence: int = Field(ge=0)
    movement: int = Field(ge=0)
    reduced_attack: int | None = Field(default=None, ge=0)
    reduced_defence: int | None = Field(default=None, ge=0)
    arrival: str
    """`start`, `turn N`, or the name of the pool or contingent that it comes with."""
    hex: Hex | None = None
    traits: WordList = ()

    @model_validator(mode="after")
    def _whole_reverse(self) -> Self:
        if (self.reduced_attack is None) != (self.reduced_defence is None):
            raise ValueError("a reduced side needs both an attack and a defence factor")
        return self

    @property
    def two_step(self) -> bool:
        return self.reduced_attack is not None

    def factors(self, reduced: bool) -> Factors:
        if reduced:
            return Factors(self.reduced_attack or 0, self.reduced_defence or 0, self.movement)
        return Factors(self.attack, self.defence, self.movement)
