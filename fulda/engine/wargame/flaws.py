"""What can be wrong with any hex wargame's data."""

from collections.abc import Container, Iterable, Iterator

from ..core.board import Hex
from ..core.errors import Flaw


def unit_flaw(handle: str, column: str, fault: str, value: str | None = None) -> Flaw:
    """`fault` follows the unit's handle in a sentence."""
    return Flaw(f"{handle} {fault}", "units.csv", handle, column, value)


def adrift(handle: str, at: Hex | None, land: Container[Hex]) -> Iterator[Flaw]:
    if not at or at not in land:
        yield unit_flaw(handle, "hex", "must start in a land hex of the map", at)


def unknown_terrain(hexes: Iterable[tuple[Hex, str]], known: Container[str]) -> Iterator[Flaw]:
    for at, terrain in hexes:
        if terrain not in known:
            cause = f"{at} has the unknown terrain {terrain}"
            yield Flaw(cause, "hexes.csv", at, "terrain", terrain)
