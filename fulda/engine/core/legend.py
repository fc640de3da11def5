"""How a title's own hex features are drawn. The renderer knows only general ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Divide:
    """A line that the rules draw between regions."""

    name: str
    """In the map's key."""
    regions: Mapping[str, str]
    """The feature that marks each region's hexes, and the name to write beside the line."""
    natural: bool = False
    """It parts the regions from all the rest of the map, as a climate does, and is no command's."""


@dataclass(frozen=True)
class Legend:
    drawn_as: Mapping[str, str] = field(default_factory=dict)
    """For a feature, the general one whose look it takes. docs/titles.md lists those."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What the key calls a general feature's sign."""
    divides: tuple[Divide, ...] = ()
