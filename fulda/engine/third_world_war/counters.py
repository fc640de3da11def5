"""What is printed on the ground and air counters."""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ..core import forces
from ..core.board import Hex
from ..core.datafiles import InPacks, WordList

Mobility = Literal["mechanized", "motorized", "leg", "airmobile"]
Role = Literal["superiority", "ground_attack", "strike"]


class Gait(NamedTuple):
    """All that decides where a unit can go and what it pays (5.3, 5.4)."""

    mobility: Mobility = "mechanized"
    mountain: bool = False
    amphibious: bool = False
    overland: bool = False
    ski: bool = False
    light: bool = False

    @property
    def flies(self) -> bool:
        return self.mobility == "airmobile"

    @property
    def climbs(self) -> bool:
        return self.mountain or self.flies


class GroundCounter(forces.Counter):
    attack: int = Field(ge=0)
    defence: int = Field(ge=0)
    proficiency: int = Field(ge=1)
    stacking: int = Field(ge=1)
    mobility: Mobility = "mechanized"
    army: Annotated[str, InPacks.FREE] = ""
    traits: WordList = ()
    theatres: WordList = ()
    turn: int = Field(default=0, ge=0)
    entry: str = "start"
    hex: Hex | None = None
    parent: str = ""
    """The division of which it is a regiment (15.6), or the mountain form (15.5)."""

    @cached_property
    def gait(self) -> Gait:
        traits = ("mountain", "amphibious", "overland", "ski", "light-mechanized")
        return Gait(self.mobility, *(trait in self.traits for trait in traits))

    @cached_property
    def line_gait(self) -> Gait:
        """Only what is barred matters to a line (8.1), and that is alike for all on the ground."""
        gait = self.gait
        return gait if gait.flies else Gait("mechanized", gait.mountain, gait.amphibious)


class AirCounter(forces.Counter):
    symbol: str = "air"
    size: str = ""
    aircraft: Annotated[str, InPacks.FREE]
    superiority: int = Field(ge=0)
    ground_attack: int = Field(ge=0)
    strike: int = Field(ge=0)
    all_weather: WordList = ()
    maintenance: int = Field(ge=1, le=6)
    range: Literal["short", "medium", "long", "intercontinental"]
    traits: WordList = ()
    variant: str = ""
    theatre: str
    theatres: WordList = ()
    turn: int = Field(default=0, ge=0)
    printed: WordList = ()

    def rated(self, role: Role) -> int:
        rating: int = getattr(self, role)
        return rating

    @property
    def fighter(self) -> bool:
        """Air superiority is what it does best."""
        return self.superiority > 0 and self.superiority >= max(self.ground_attack, self.strike)
