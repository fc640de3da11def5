"""A built-in scenario's files, and what its loader reads each of them as."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from fulda.engine import registry
from fulda.engine.core.board import Board
from fulda.engine.core.datafiles import DataFiles, parse_toml, watching
from fulda.engine.core.forces import Counter
from fulda.engine.core.text import fold
from fulda.render.counters.symbols import SYMBOLS

from .columns import Hexes
from .parts import Edit, Part
from .settings import Settings
from .tables import Table

OUTLINE = "scenario.toml"
AREA = OUTLINE, ("area",)
"""The file and key of the setting that crops the map."""
_BOARD = "board.toml"
"""Not exported: the grid is fixed, and the credits are ours to give."""
_ON_COUNTERS = {"symbol": SYMBOLS, "size": ("I", "II", "III", "X", "XX", "XXX", "XXXX", "XXXXX")}


class Layout:
    def __init__(self, scenario_id: str) -> None:
        self.id = scenario_id
        self.title = registry.TITLES[registry.outlines()[scenario_id].title]
        self.files = registry.files_of(scenario_id)
        with watching() as models:
            self.scenario = self.title.load(self.files)
        self.board = Board.load(self.files) if self.scenario.outline.area else self.scenario.board
        """All of it, whatever the scenario's area."""
        hexes = Hexes(self.board)
        self._kindred: dict[tuple[str, str], set[str]] = {}
        self.parts: dict[str, Part] = {}
        """By the scenario's file names."""
        for file, text in sorted(self.files.texts.items(), key=lambda each: each[0] != OUTLINE):
            if not (read_as := list(models.get(file, ()))) or file == _BOARD:
                continue
            if file.endswith(".toml"):
                fullest = max(read_as, key=lambda model: len(model.model_fields))
                self.parts[file] = Settings(file, text, fullest, hexes, self._elsewhere)
            else:
                self.parts[file] = Table(file, text, read_as, hexes, self._elsewhere)
        self._link()

    @property
    def tables(self) -> list[Table]:
        return [part for part in self.parts.values() if isinstance(part, Table)]

    @property
    def rosters(self) -> list[Table]:
        return [table for table in self.tables if table.holds(Counter)]

    def _link(self) -> None:
        """A column refers to the lists that hold the most of its built-in words, if most."""
        lists: dict[str, Collection[str]] = {"the map's countries": self.board.info.countries}
        for part in self.parts.values():
            lists |= part.lists()
        every_key: set[str] = set().union(*lists.values())
        names: dict[str, str] = {
            fold(name): side for side, name in self.scenario.side_names.items()
        }
        names |= {fold(each.name): code for code, each in self.scenario.liveries.items()}
        names |= {fold(name): code for code, name in self.board.info.countries.items()}
        for part in self.parts.values():
            if isinstance(part, Settings):
                part.every_key = every_key
            for column in part.columns():
                column.every_key, column.full_names = every_key, names
                if part in self.rosters:
                    column.also = _ON_COUNTERS.get(column.name, ())
                if column.part.kind != "text" or column.free or column.holds_hexes or column.lists:
                    continue
                held = {name: len(column.words.intersection(keys)) for name, keys in lists.items()}
                if not column.words and (own := f"{column.name}s.csv") in lists:
                    column.lists = {own: lists[own]}
                elif (most := max(held.values())) > len(column.words) / 2:
                    column.lists = {name: lists[name] for name in lists if held[name] == most}

    @cached_property
    def _kin(self) -> set[tuple[str, str]]:
        """The names and texts of the files of all the title's scenarios."""
        return {
            item
            for each in self.title.scenario_ids
            for item in registry.files_of(each).texts.items()
        }

    def _elsewhere(self, file: str, column: str) -> Iterable[str]:
        if (file, column) not in self._kindred:
            found = self._kindred[file, column] = set()
            for text in (text for name, text in self._kin if name == file):
                if file.endswith(".toml"):
                    found.update(_under(column, parse_toml(text, file)))
                else:
                    found.update(row.get(column) or "" for row in csv.DictReader(io.StringIO(text)))
        return self._kindred[file, column]

    def edited(self, edits: Sequence[Edit]) -> DataFiles:
        """A file with no edit keeps its very text, so an unedited pack has the built-in digest."""
        texts = dict(self.files.texts)
        for file in {edit.file for edit in edits}:
            texts[file] = self.parts[file].written([edit for edit in edits if edit.file == file])
        return DataFiles(texts)


def _under(name: str, value: object, inside: bool = False) -> Iterator[str]:
    """The words that a TOML table has under this key, at any depth."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _under(name, inner, inside or key == name)
    elif isinstance(value, list):
        for inner in value:
            yield from _under(name, inner, inside)
    elif inside and isinstance(value, str):
        yield value


@lru_cache(1)
def layout_of(scenario_id: str) -> Layout:
    return Layout(scenario_id)
