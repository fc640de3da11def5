"""The three files that describe a map: recipe, place list and corrections."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import tomli_w
from pydantic import Field, model_validator

from fulda.engine.core.board import Sheet
from fulda.engine.core.datafiles import DataFiles, NameList, Record, WordList, parse_toml
from fulda.engine.core.errors import DataError

Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]
LatLon = tuple[Latitude, Longitude]
Outline = Annotated[list[LatLon], Field(min_length=3)]
Span = tuple[int, int]
Window = tuple[Span, Span]
"""The first and last of the grid's own columns, and of its rows."""


class Numbering(Record):
    """One printed mapsheet. Pairs by parity give even columns, then odd."""

    prefix: str = ""
    separator: str = ""
    """Between the column and the row."""
    columns: Span
    first_row: int
    last_row: tuple[int, int]
    column_shift: int = 0
    row_shift: tuple[int, int] = (0, 0)
    turned: int = 0
    """Sixths of a turn anticlockwise, for a mapsheet laid askew."""
    origin: tuple[int, int] = (0, 0)
    """Where its hex 0000 lies once turned, in the grid's axial coordinates."""


class GridPlan(Record):
    numberings: list[Numbering]
    """Where mapsheets overlap, the earlier one gives the label."""
    cuts: list[list[tuple[int, int]]] = Field(default_factory=list)
    """Polygons of (column, row); hexes strictly inside are off the map."""
    windows: list[Window] = Field(default_factory=list)
    """If given, only the hexes within one are on the map."""


class Anchor(Record):
    """A point that belongs at the mean centre of some hexes."""

    name: str
    hexes: WordList
    at: LatLon
    basis: str


class WarpPlan(Record):
    """A spline through anchors, or a rigid grid where the rulebook gives too few."""

    centre: LatLon
    smoothing: float = 0
    anchors: list[Anchor] = Field(default_factory=list)
    rigid: tuple[tuple[float, float, float], tuple[float, float, float]] | None = None
    """Across and down the grid, each as a x + b y + c; x is east and y north, in 100 km."""

    @model_validator(mode="after")
    def _one_method(self) -> Self:
        if self.anchors if self.rigid else len(self.anchors) < 3:
            raise ValueError("give either `rigid` or at least three anchors")
        return self


class Country(Record):
    name: str
    nations: WordList = ()
    """Natural Earth's `adm0_a3` codes."""
    states: WordList = ()
    """ISO 3166-2 codes; a state listed here is taken from its present nation."""
    in_play: bool = True
    """If not, its hexes are left off the map."""


class Zone(Record):
    """Part of a country that the period gave to another, where no state's border serves."""

    country: str
    taken_from: WordList
    outline: Outline


class TerrainRule(Record):
    """A land hex takes the terrain of the first rule whose bounds it meets."""

    terrain: str
    min_relief: float = 0
    min_wooded: float = 0
    max_height: float = math.inf
    countries: WordList = ()
    """Empty for any."""
    latitudes: tuple[float, float] = (-90, 90)
    longitudes: tuple[float, float] = (-180, 180)
    outline: Outline | None = None


class TerrainPlan(Record):
    min_land: float
    drop_islands: bool = False
    """Those without a city."""
    passes_cross: WordList = ("mountain",)
    city: str | None = None
    """The terrain of city hexes, in games where a city replaces the ground beneath it."""
    city_needs: str | None = None
    """If given, only the cities with this feature replace it."""
    pass_: str | None = Field(default=None, alias="pass")
    """The terrain of the hexes that passes cross, in games where that is not a feature."""
    cleared: dict[str, str] = Field(default_factory=dict)
    """What trackless ground becomes along a corridor."""
    settled: dict[str, str] = Field(default_factory=dict)
    """What else changes under a place that has features, so that any unit can stand there."""
    chart: WordList = ()
    """In a game with two terrains to a hex, their order. Every rule that a hex meets counts."""
    rules: list[TerrainRule]


class River(Record):
    name: str
    kind: Literal["river", "major-river", "canal"] = "river"
    traced: tuple[LatLon, LatLon] | None = None
    """Its two ends, between which it follows Natural Earth's river lines."""
    drawn: list[LatLon] = Field(default_factory=list)
    """Its course from there on, where those lines stop or lack it."""
    joins: str | None = None
    """The river, listed earlier, on which it ends."""


class Pass(Record):
    name: str
    route: list[LatLon] = Field(min_length=2)


class Bank(Record):
    river: str
    side_of: str
    """Any hex on the wanted side."""
    whole: bool = False
    """All the land on that side, not only the hexes on the water."""


class Coasts(Record):
    seas: dict[str, Outline] = Field(default_factory=dict)
    """Features for the coast hexes within an outline."""
    ports: Literal["cities", "listed"] = "cities"
    """Every coastal city, or just the places with the feature `port`."""
    mainlands: WordList = ()
    """A hex of each. If given, other land is `island`, and an island of one hex is a port."""
    lakes: bool = False
    """Whether hexes of fresh water are marked `lake`."""


class Area(Record):
    """A feature for the hexes that meet every test given. Later areas may test for it."""

    feature: str
    countries: WordList = ()
    outline: Outline | None = None
    having: WordList = ()
    """Any of these features or terrains."""
    lacking: WordList = ()
    """None of these."""
    hexes: WordList = ()
    rim: bool = False
    """Only hexes on the edge of the map."""


class Joins(Record):
    """The finished maps that this one touches. Their hexes are surveyed but not written again."""

    folders: WordList
    """Beside the output folder."""
    overlap: list[Window] = Field(default_factory=list)
    """Their hexes that this map shows even when played alone."""
    without: WordList = ()
    """Countries left out of the overlap."""
    adds: WordList = ()
    """The features that this recipe may give to the overlap."""
    removes: WordList = ()


class Recipe(Record):
    """`recipe.toml`."""

    output: str
    credits: str
    sheet_id: str = "main"
    sheet: Sheet
    grid: GridPlan
    warp: WarpPlan
    countries: dict[str, Country]
    zones: list[Zone] = Field(default_factory=list)
    terrain: TerrainPlan
    rivers: list[River] = Field(default_factory=list)
    canals_yield: bool = False
    """Whether a hexside that a canal shares with a river is the river's alone."""
    passes: list[Pass] = Field(default_factory=list)
    edges: dict[str, WordList] = Field(default_factory=dict)
    """Features that run along the rim, through the hexes named."""
    banks: dict[str, Bank] = Field(default_factory=dict)
    """Features that line one side of a river."""
    districts: dict[str, str] = Field(default_factory=dict)
    """Features that mark the cities of a region, and that region's name."""
    marks: dict[str, WordList] = Field(default_factory=dict)
    """Features for hexes that the rules list."""
    canals: dict[str, tuple[str, str]] = Field(default_factory=dict)
    """Canals that the rules fix by their banks, each a feature of `marks`."""
    coasts: Coasts | None = None
    """If given, coasts and ports are marked."""
    roads: list[NameList] = Field(default_factory=list)
    """Each road's stops: places or hexes."""
    autobahns: list[NameList] = Field(default_factory=list)
    """Laid before the roads, which give way to them."""
    crossing: float = Field(default=0, ge=0)
    """How many hexes a road will go round to save bridging a river or crossing a border."""
    corridors: list[NameList] = Field(default_factory=list)
    """Roads in a game that has none: they show as passes and as gaps in the wilderness."""
    hexsides: dict[str, list[tuple[str, str]]] = Field(default_factory=dict)
    """Kinds of hexside that the rules list."""
    areas: list[Area] = Field(default_factory=list)
    joins: Joins | None = None


class Site(Record):
    """A row of `places.csv`."""

    name: str
    kind: Literal["capital", "city", "town", "region", "water"]
    country: str = ""
    lat: Latitude
    lon: Longitude
    size: int = Field(default=1, ge=1)
    """In hexes."""
    district: str = ""
    features: WordList = ()
    """For its hexes, such as `oil`."""
    aliases: NameList = ()

    @property
    def is_city(self) -> bool:
        return self.kind in ("capital", "city")

    @property
    def is_settlement(self) -> bool:
        return self.is_city or self.kind == "town"


class Corrections(Record):
    """`corrections.toml`: what overrides the geodata."""

    terrain: dict[str, WordList] = Field(default_factory=dict)
    countries: dict[str, WordList] = Field(default_factory=dict)
    places: dict[str, WordList] = Field(default_factory=dict)
    """A place's first hexes."""
    stands: dict[str, LatLon] = Field(default_factory=dict)
    """For a place or a hex, a point that is on the same side of every river."""
    hexsides: dict[Literal["land", "sea", "bridge"], list[tuple[str, str]]] = Field(
        default_factory=dict
    )
    """Pairs of hexes. A bridge's hexside is sea too."""


@dataclass(frozen=True)
class MapSource:
    recipe: Recipe
    sites: list[Site]
    corrections: Corrections

    @classmethod
    def load(cls, folder: Path) -> "MapSource":
        paths = [*folder.glob("*.toml"), *folder.glob("*.csv")]
        texts = {path.name: _read(path) for path in paths}
        if "recipe.toml" in texts:
            texts["recipe.toml"] = tomli_w.dumps(_with_base(folder / "recipe.toml"))
        files = DataFiles(texts)
        source = cls(
            files.toml("recipe.toml", Recipe),
            files.rows("places.csv", Site),
            files.toml("corrections.toml", Corrections),
        )
        source._check_names()
        return source

    def _check_names(self) -> None:
        names: set[str] = set()
        for site in self.sites:
            if site.name in names:
                raise DataError(f"places.csv: {site.name} is listed twice")
            names.add(site.name)
            if site.is_settlement and site.country not in self.recipe.countries:
                raise DataError(f"places.csv: {site.name} needs one of the recipe's countries")
            if site.district and site.district not in self.recipe.districts:
                raise DataError(f"places.csv: {site.name} is in an unknown district")
        if unknown := self.corrections.places.keys() - names:
            raise DataError(f"corrections.toml: {min(unknown)} is not in places.csv")
        if unknown := self.corrections.countries.keys() - self.recipe.countries.keys():
            raise DataError(f"corrections.toml: {min(unknown)} is not a country of the recipe")
        zoned = {code for zone in self.recipe.zones for code in (zone.country, *zone.taken_from)}
        if unknown := zoned - self.recipe.countries.keys():
            raise DataError(f"recipe.toml: a zone names the unknown country {min(unknown)}")
        named = {code for area in self.recipe.areas for code in area.countries}
        if unknown := named - self.recipe.countries.keys():
            raise DataError(f"recipe.toml: an area names the unknown country {min(unknown)}")
        banks = {bank for pair in self.recipe.canals.values() for bank in pair}
        if unknown := banks - self.recipe.marks.keys():
            raise DataError(f"recipe.toml: the canal bank {min(unknown)} is not among the marks")
        plan = self.recipe.terrain
        terrains = {"sea", plan.city, plan.pass_, *(rule.terrain for rule in plan.rules)}
        if plan.chart and (unknown := {rule.terrain for rule in plan.rules} - set(plan.chart)):
            raise DataError(f"recipe.toml: {min(unknown)} is not on the terrain chart")
        if unknown := {name for name in self.corrections.terrain if name not in terrains}:
            raise DataError(f"corrections.toml: {min(unknown)} is not a terrain of the recipe")


def _with_base(path: Path) -> dict[str, Any]:
    """A recipe over its `base`, a file beside the maps' folders that several of them share."""
    recipe = parse_toml(_read(path), path.name)
    if "base" not in recipe:
        return recipe
    base = path.parent.parent / f"{recipe.pop('base')}.toml"
    if not base.is_file():
        raise DataError(f"recipe.toml: its base {base.name} is missing")
    merged = parse_toml(_read(base), base.name)
    for key, value in recipe.items():
        shared = merged.get(key)
        both_tables = isinstance(shared, dict) and isinstance(value, dict)
        merged[key] = shared | value if both_tables else value
    return merged


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise DataError(f"{path.name} is not UTF-8; save it in that encoding") from None
