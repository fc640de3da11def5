"""Lines that the rules draw across land and sea: sectors, air theatres and the Arctic."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from fulda.engine.core.board import Cell

from ..drawing.geometry import Box, Point, between, dashes, smooth
from ..drawing.style import COMMAND, WATER_INK, Colour
from . import grid

WIDTH = 0.085
"""Of a line, in hex radii."""


def _sector(features: frozenset[str]) -> str | None:
    return min(features & {"northag", "centag"}, default=None)


def _theatre(features: frozenset[str]) -> str | None:
    named = (f.removeprefix("theatre-") for f in features if f.startswith("theatre-"))
    return min(named, default=None)


def _arctic(features: frozenset[str]) -> str:
    return "arctic" if "arctic" in features else ""


class Kind(NamedTuple):
    name: str
    region: Callable[[frozenset[str]], str | None]
    """From a hex's features: None for no region, and empty for one with no name."""
    colour: Colour
    period: float
    """From one dash to the next."""


KINDS = (
    Kind("sector line", _sector, COMMAND, 0.8),
    Kind("theatre boundary", _theatre, COMMAND, 0.8),
    Kind("Arctic line", _arctic, WATER_INK, 0.4),
)


class Boundary(NamedTuple):
    kind: Kind
    dashes: list[tuple[list[Point], Box]]
    flanks: dict[str, list[Point]]
    """For each named region, places for its name that stand back from the line."""


def boundaries(cells: Collection[Cell], pointed: bool) -> list[Boundary]:
    found = []
    for kind in KINDS:
        named = {features: kind.region(features) for features in {c.features for c in cells}}
        if len(set(named.values()) - {None}) < 2:
            continue
        regions = {(c.q, c.r): name for c in cells if (name := named[c.features]) is not None}
        edges = []
        flanks: dict[str, list[Point]] = {}
        for at, name in regions.items():
            facing = [d for d, other in grid.around(at) if regions.get(other, name) != name]
            edges += [grid.edge(at, direction) for direction in facing]
            if facing and name:
                centre = grid.point(grid.node(at), pointed)
                ends = (grid.point(n, pointed) for d in facing for n in grid.edge(at, d))
                flanks.setdefault(name, []).append(between(centre, Box.of(ends).centre, -0.6))
        lines = (smooth([grid.point(n, pointed) for n in chain]) for chain in grid.chains(edges))
        cut = [(dash, Box.of(dash)) for line in lines for dash in dashes(line, kind.period)]
        found.append(Boundary(kind, cut, flanks))
    return found
