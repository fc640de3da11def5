"""What is printed on the ground and air counters."""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from fulda.engine.core import forces
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import InPacks, WordList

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
    """Its Pact army, for stacking (4.3)."""
    traits: WordList = ()
    theatres: WordList = ()
    """The air theatres in which it may serve under rule 22. With none, any."""
    turn: int = Field(default=0, ge=0)
    """When it arrives, from its side's mobilization or from the card in its traits (20.5.4)."""
    entry: str = "start"
    """`start`, a map edge's feature, or a key of `appearing` in `scenario.toml` (19.2)."""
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
    """Which of two alternative counters it is (1.2.1)."""
    theatre: str
    """Where it is first based."""
    theatres: WordList = ()
    """Where it may be based under rule 22, or always if it flies from carriers (9.12.2)."""
    turn: int = Field(default=0, ge=0)
    printed: WordList = ()

    def rated(self, role: Role) -> int:
        rating: int = getattr(self, role)
        return rating

    @property
    def fighter(self) -> bool:
        """Air superiority is what it does best."""
        return self.superiority > 0 and self.superiority >= max(self.ground_attack, self.strike)
