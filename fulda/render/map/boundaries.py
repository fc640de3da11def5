"""Lines that the rules draw across land and sea, between the regions that a title names."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from fulda.engine.core.board import Cell
from fulda.engine.core.legend import Divide

from ..drawing.geometry import Box, Point, between, dashes, smooth
from ..drawing.style import COMMAND, WATER_INK, Colour
from . import grid

WIDTH = 0.085
"""Of a line, in hex radii."""


class Kind(NamedTuple):
    name: str
    colour: Colour
    period: float
    """From one dash to the next."""


def _kind(divide: Divide) -> Kind:
    return Kind(divide.name, WATER_INK, 0.4) if divide.natural else Kind(divide.name, COMMAND, 0.8)


def _region(divide: Divide, features: frozenset[str]) -> str | None:
    """None for no region, and empty for one with no name."""
    named = (name for feature, name in divide.regions.items() if feature in features)
    return next(named, "" if divide.natural else None)


class Boundary(NamedTuple):
    kind: Kind
    dashes: list[tuple[list[Point], Box]]
    flanks: dict[str, list[Point]]
    """For each named region, places for its name that stand back from the line."""


def boundaries(divides: Iterable[Divide], cells: Collection[Cell], pointed: bool) -> list[Boundary]:
    found = []
    for divide in divides:
        kind = _kind(divide)
        named = {features: _region(divide, features) for features in {c.features for c in cells}}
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
