"""A map in the making, and how it is written as a board's data files."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import tomli_w

from fulda.engine.core.board import HexRow
from fulda.engine.core.datafiles import DataFiles

from .geometry import Side, Spot
from .grid import Grid
from .recipe import Joins, MapSource


@dataclass
class Draft:
    source: MapSource
    grid: Grid
    terrain: dict[Spot, str] = field(default_factory=dict)
    """Land hexes only; the rest is sea."""
    country: dict[Spot, str] = field(default_factory=dict)
    places: dict[str, list[Spot]] = field(default_factory=dict)
    hexsides: dict[str, dict[Side, str]] = field(default_factory=dict)
    """By kind, each with its name."""
    features: dict[str, set[Spot]] = field(default_factory=dict)

    out_of_play: set[Spot] = field(default_factory=set)

    foreign: dict[Spot, tuple[str, HexRow]] = field(default_factory=dict)
    """The hexes that other maps store, each with that map's folder."""
    foreign_sides: set[Side] = field(default_factory=set)

    def files(self) -> DataFiles:
        texts = {
            "board.toml": self._board(),
            "hexes.csv": self._hexes(),
            "hexsides.csv": self._hexsides(),
            "places.csv": self._places(),
        }
        if (joins := self.source.recipe.joins) and joins.overlap:
            texts["overlaps.csv"] = self._overlaps(joins)
        return DataFiles(texts)

    def shows(self, spot: Spot) -> bool:
        """Whether a hex is on the smallest map that this one is played on."""
        joins = self.source.recipe.joins
        if joins and joins.overlap and spot in self.foreign:
            return spot.within(joins.overlap) and self.foreign[spot][1].country not in joins.without
        return spot in self.grid.labels

    def _features(self, spot: Spot) -> list[str]:
        return [name for name, spots in self.features.items() if spot in spots]

    def _overlaps(self, joins: Joins) -> str:
        return _table(
            "hex,folder,aliases,adds,removes",
            (
                (
                    row.hex,
                    folder,
                    " ".join(label for label in self.grid.labels[spot] if label != row.hex),
                    " ".join(
                        name
                        for name in self._features(spot)
                        if name in joins.adds and name not in row.features
                    ),
                    " ".join(name for name in row.features if name in joins.removes),
                )
                for spot, (folder, row) in sorted(self.foreign.items())
                if self.shows(spot)
            ),
        )

    def _board(self) -> str:
        recipe = self.source.recipe
        present = {self.country[spot] for spot in self.terrain}
        return "# Written by the map builder; see docs/maps.md.\n" + tomli_w.dumps(
            {
                "credits": recipe.credits,
                "sheets": {recipe.sheet_id: recipe.sheet.model_dump()},
                "countries": {k: c.name for k, c in recipe.countries.items() if k in present},
            }
        )

    def _hexes(self) -> str:
        # With pointed tops the labels' first pair counts upward: a quarter turn, of which the
        # board's own layout gives 30 degrees.
        turn = 1 if self.source.recipe.sheet.tops == "pointed" else 0
        return _table(
            "hex,sheet,q,r,terrain,country,features,aliases",
            (
                (
                    label,
                    self.source.recipe.sheet_id,
                    *spot.turned(turn),
                    self.terrain.get(spot, "sea"),
                    self.country[spot] if spot in self.terrain else "",
                    " ".join(self._features(spot)),
                    " ".join(aliases),
                )
                for spot, (label, *aliases) in self.grid.labels.items()
                if spot not in self.out_of_play and spot not in self.foreign
            ),
        )

    def _hexsides(self) -> str:
        return _table(
            "hex,neighbour,kind,name",
            (
                (self.grid.label(a), self.grid.label(b), kind, name)
                for kind, sides in self.hexsides.items()
                for (a, b), name in sides.items()
            ),
        )

    def _places(self) -> str:
        return _table(
            "name,kind,hexes,aliases",
            (
                (
                    site.name,
                    site.kind,
                    " ".join(self.grid.label(spot) for spot in self.places[site.name]),
                    "|".join(site.aliases),
                )
                for site in self.source.sites
            ),
        )


def _table(header: str, rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rows])
    return text.getvalue()
