"""The map: hexes, hexsides and named places."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from pydantic import Field

from .datafiles import DataFiles, NameList, Record, WordList
from .errors import DataError, Flaw
from .legend import Legend

Hex = str
"""A hex's printed label. It stands for a sheet and axial coordinates; see `Cell`."""

# Axial steps, clockwise from the top of a flat-topped hex: q grows rightward, r downward.
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))

_NEARBY = 3
"""Most hexes have a settlement within so many, which spares looking at them all."""

SECONDARY = "also-"
"""Begins the feature that names a hex's second terrain, as in `also-forest`."""


class Sheet(Record):
    """One contiguous grid. Hexes on different sheets never touch."""

    name: str
    km_per_hex: float
    tops: Literal["flat", "pointed"] = "flat"
    """`pointed` is the flat-topped layout turned 30 degrees anticlockwise."""


class BoardInfo(Record):
    """`board.toml`."""

    credits: str = ""
    sheets: dict[str, Sheet]
    countries: dict[str, str] = Field(default_factory=dict)


class HexRow(Record):
    """A row of `hexes.csv`."""

    hex: Hex
    sheet: str
    q: int
    r: int
    terrain: str
    country: str = ""
    features: WordList = ()
    aliases: WordList = ()


class Hexside(Record):
    """A row of `hexsides.csv`: something along (river, sea) or across (pass, road) a hexside."""

    hex: Hex
    neighbour: Hex
    kind: str
    name: str = ""


class Place(Record):
    """A row of `places.csv`. Its first hex is its centre."""

    name: str
    kind: Literal["capital", "city", "town", "region", "water"]
    hexes: WordList
    aliases: NameList = ()


class Site(Record):
    """A row of `sites.csv`: a feature that a scenario adds to a map which others share."""

    hex: Hex
    feature: str
    source: Literal["printed", "reconstructed"] = "reconstructed"


class Cell(NamedTuple):
    """What the board knows of a hex; a tuple, because path searches read it constantly."""

    sheet: str
    q: int
    r: int
    terrain: str
    country: str
    features: frozenset[str]

    @property
    def secondary(self) -> str | None:
        """The second terrain, in a game that has two to a hex."""
        named = (f.removeprefix(SECONDARY) for f in self.features if f.startswith(SECONDARY))
        return min(named, default=None)


class Rim(NamedTuple):
    """What the board keeps of a `Hexside`, in a sixth of the memory."""

    hex: Hex
    neighbour: Hex
    kind: str
    name: str


@lru_cache(1024)
def _shared(words: frozenset[str]) -> frozenset[str]:
    """One object for the thousands of hexes that are alike."""
    return words


class Board:
    """A fixed map. Everything that changes in play is in the game's state."""

    def __init__(
        self,
        info: BoardInfo,
        hexes: Iterable[HexRow],
        hexsides: Iterable[Hexside | Rim] = (),
        places: Iterable[Place] = (),
        sites: Iterable[Site] = (),
    ) -> None:
        self.info = info
        self.legend = Legend()
        self.cells: dict[Hex, Cell] = {}
        self.aliases: dict[str, Hex] = {}
        self._at: dict[tuple[str, int, int], Hex] = {}
        for row in hexes:
            self._add(row)
        for site in sites:
            if (cell := self.cells.get(site.hex)) is None:
                raise DataError(Flaw(f"{site.hex} is not on the map", "sites.csv", site.hex, "hex"))
            self.cells[site.hex] = cell._replace(features=cell.features | {site.feature})
        self.neighbours: dict[Hex, tuple[Hex, ...]] = {
            label: tuple(n for d in range(6) if (n := self.step(label, d))) for label in self.cells
        }
        self.hexsides = tuple(Rim(s.hex, s.neighbour, s.kind, s.name) for s in hexsides)
        self._between: dict[tuple[Hex, Hex], frozenset[str]] = {}
        for side in self.hexsides:
            if side.neighbour not in self.neighbours.get(side.hex, ()):
                cause = f"{side.hex} does not touch {side.neighbour}"
                raise DataError(Flaw(cause, "hexsides.csv", side.hex, "hex", side.neighbour))
            kinds = _shared(self.between(side.hex, side.neighbour) | {side.kind})
            self._between[side.hex, side.neighbour] = kinds
            self._between[side.neighbour, side.hex] = kinds
        self.places = tuple(places)
        for place in self.places:
            if not place.hexes or not all(label in self.cells for label in place.hexes):
                cause = f"{place.name} is not on the map"
                raise DataError(Flaw(cause, "places.csv", place.name, "hexes"))

    def _add(self, row: HexRow) -> None:
        if row.sheet not in self.info.sheets:
            cause = f"{row.hex} is on the unknown sheet {row.sheet}"
            raise DataError(Flaw(cause, "hexes.csv", row.hex, "sheet"))
        if row.hex in self.cells or (row.sheet, row.q, row.r) in self._at:
            cause = f"{row.hex} or its position is listed twice"
            raise DataError(Flaw(cause, "hexes.csv", row.hex, "hex"))
        features = _shared(frozenset(row.features))
        self.cells[row.hex] = Cell(row.sheet, row.q, row.r, row.terrain, row.country, features)
        self._at[row.sheet, row.q, row.r] = row.hex
        self.aliases.update(dict.fromkeys(row.aliases, row.hex))

    @classmethod
    def load(cls, files: DataFiles) -> "Board":
        return cls(
            files.toml("board.toml", BoardInfo),
            files.each_row("hexes.csv", HexRow),
            files.each_row("hexsides.csv", Hexside),
            files.rows("places.csv", Place),
            files.rows("sites.csv", Site) if "sites.csv" in files.texts else (),
        )

    def cropped(self, corner: Hex, opposite: Hex) -> "Board":
        """The rectangle between two hexes. Its side columns become the map's edges."""
        if corner not in self.cells or opposite not in self.cells:
            cause = f"the area's corners {corner} and {opposite} must be on the map"
            raise DataError(Flaw(cause, row="area"))
        a, b = self.cells[corner], self.cells[opposite]
        if a.sheet != b.sheet:
            cause = f"the area's corners {corner} and {opposite} must be on one sheet"
            raise DataError(Flaw(cause, row="area"))
        (left, right), (top, bottom) = map(sorted, zip(*map(self._offset, (a, b)), strict=True))
        kept = {
            label: column
            for label, cell in self.cells.items()
            for column, row in [self._offset(cell)]
            if cell.sheet == a.sheet and left <= column <= right and top <= row <= bottom
        }
        edges = {left: {"edge-west"}, right: {"edge-east"}}
        rows = [
            HexRow(
                hex=label,
                **cell._asdict() | {"features": tuple(cell.features | edges.get(column, set()))},
                aliases=tuple(alias for alias, to in self.aliases.items() if to == label),
            )
            for label, column in kept.items()
            for cell in [self.cells[label]]
        ]
        places = [
            place.model_copy(update={"hexes": inside})
            for place in self.places
            if (inside := tuple(label for label in place.hexes if label in kept))
        ]
        sides = [side for side in self.hexsides if side.hex in kept and side.neighbour in kept]
        return Board(self.info, rows, sides, places)

    def _offset(self, cell: Cell) -> tuple[int, int]:
        """A hex's column and row as drawn. Odd columns lie lower, or odd rows further right."""
        if self.info.sheets[cell.sheet].tops == "pointed":
            return cell.q + cell.r // 2, cell.r
        return cell.q, cell.r + cell.q // 2

    def at(self, sheet: str, q: int, r: int) -> Hex | None:
        return self._at.get((sheet, q, r))

    def step(self, origin: Hex, direction: int, count: int = 1) -> Hex | None:
        cell, (dq, dr) = self.cells[origin], DIRECTIONS[direction]
        return self.at(cell.sheet, cell.q + dq * count, cell.r + dr * count)

    def direction(self, origin: Hex, neighbour: Hex) -> int:
        a, b = self.cells[origin], self.cells[neighbour]
        return DIRECTIONS.index((b.q - a.q, b.r - a.r))

    def distance(self, origin: Hex, target: Hex) -> int:
        """Hexes apart; across sheets, further than anything on one."""
        a, b = self.cells[origin], self.cells[target]
        if a.sheet != b.sheet:
            return len(self.cells)
        dq, dr = a.q - b.q, a.r - b.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def apart(self, origin: Hex, targets: Iterable[Hex]) -> list[int]:
        """The `distance` to each target, written out for speed."""
        sheet, q, r, *_ = self.cells[origin]
        return [
            (abs(dq := cell.q - q) + abs(dr := cell.r - r) + abs(dq + dr)) // 2
            if cell.sheet == sheet
            else len(self.cells)
            for cell in map(self.cells.__getitem__, targets)
        ]

    def gap(self, origin: Hex, targets: Iterable[Hex], default: int = 0) -> int:
        """The `distance` to the nearest target; `default` with none."""
        return min(self.apart(origin, targets), default=default)

    def near(self, origin: Hex, targets: Collection[Hex], most: int) -> dict[Hex, int]:
        """The targets that are no further than `most`, each with its `distance`."""
        pairs = zip(targets, self.apart(origin, targets), strict=True)
        return {at: away for at, away in pairs if away <= most}

    def within(self, centre: Hex, radius: int) -> list[Hex]:
        sheet, q, r, *_ = self.cells[centre]
        return [
            label
            for dq in range(-radius, radius + 1)
            for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1)
            if (label := self._at.get((sheet, q + dq, r + dr)))
        ]

    def line(self, origin: Hex, target: Hex) -> list[Hex]:
        """The straightest chain of hexes from one to the other, as far as the map allows."""
        a, b = self.cells[origin], self.cells[target]

        def off_line(label: Hex) -> int:
            cell = self.cells[label]
            return abs((b.q - a.q) * (cell.r - a.r) - (b.r - a.r) * (cell.q - a.q))

        chain = [origin]
        while nearer := [
            n
            for n in self.neighbours[chain[-1]]
            if self.distance(n, target) < self.distance(chain[-1], target)
        ]:
            chain.append(min(nearer, key=off_line))
        return chain

    def between(self, origin: Hex, neighbour: Hex) -> frozenset[str]:
        """The kinds of feature on a hexside."""
        return self._between.get((origin, neighbour), frozenset())

    def with_feature(self, feature: str) -> frozenset[Hex]:
        return self._by_feature.get(feature, frozenset())

    @cached_property
    def _by_feature(self) -> Mapping[str, frozenset[Hex]]:
        found: dict[str, set[Hex]] = {}
        for label, cell in self.cells.items():
            for feature in cell.features:
                found.setdefault(feature, set()).add(label)
        return {feature: frozenset(labels) for feature, labels in found.items()}

    @cached_property
    def settlement(self) -> Mapping[Hex, Place]:
        """The city or town in each hex that has one."""
        settled = [p for p in self.places if p.kind in ("capital", "city", "town")]
        return {label: place for place in reversed(settled) for label in place.hexes}

    def describe(self, label: Hex) -> str:
        """`Kassel (E1426)`, or the bare label in open country."""
        place = self.settlement.get(label)
        return f"{place.name} ({label})" if place else label

    def locate(self, label: Hex) -> str:
        """Like `describe`, but open country names the nearest settlement."""
        if label in self.settlement or not self.settlement:
            return self.describe(label)
        return f"{label} near {self.nearest(label)}"

    def nearest(self, label: Hex) -> str:
        """The name of the settlement in or nearest a hex, or its label on a map with none."""
        if label not in self._nearest:
            near = self.settlement.keys() & self.within(label, _NEARBY) or self.settlement
            at = min(near, key=lambda o: (self.distance(label, o), o), default=None)
            self._nearest[label] = self.settlement[at].name if at else label
        return self._nearest[label]

    @cached_property
    def _nearest(self) -> dict[Hex, str]:
        return {}
