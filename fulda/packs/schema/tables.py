"""A scenario's CSV file: its rows, and how a pack's rows change, add to and remove them."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import permutations

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from fulda.engine.core.board import HexRow, Hexside, Place, Site
from fulda.engine.core.datafiles import InPacks
from fulda.engine.core.errors import quoted
from fulda.engine.core.text import counted, fold, listed, spellings

from .. import limits
from ..faults import Spot, Wrong, nearest
from ..spreadsheets import cells
from .columns import Column, Hexes, among, flag
from .fields import field_shape, fields_of, meanings
from .parts import NOTE, REMOVE, Edit, Given, Key, Part, Reading, Row, cause_of

POSITION = "row"
"""The key of a file whose own columns do not tell its rows apart."""
PRINTED = "printed"
"""The column that names the rulebook's figures in a row of estimates."""
_GRID = ("sheet", "q", "r")
_LONGEST_KEY = 3


class Table(Part):
    def __init__(
        self,
        file: str,
        text: str,
        models: Sequence[type[BaseModel]],
        hexes: Hexes,
        elsewhere: Callable[[str, str], Iterable[str]],
    ) -> None:
        self.file = self.name = file
        self.models = models
        reader = csv.DictReader(io.StringIO(text))
        records = list(reader)
        fields = {name: info for model in models for name, info in fields_of(model).items()}
        self._order = list(dict.fromkeys([*(reader.fieldnames or ()), *fields]))
        self.by_name = {
            name: Column(
                name,
                field_shape(fields[name]),
                hexes,
                {cell for record in records if (cell := record.get(name))},
                _default(fields[name]),
                partial(elsewhere, file, name),
            )
            for name in self._order
            if name in fields
            and not field_shape(fields[name]).marked(InPacks.FIXED)
            and not (self.holds(HexRow) and name in _GRID)
        }
        if (printed := self.by_name.get(PRINTED)) and printed.shape.item:
            printed.lists = {f"the columns of {file}": printed.words.union(self.by_name)}
        self.key = self._key(records)
        self.headings = list(dict.fromkeys([*self.key, *self.by_name]))
        self.rows = self.parse(text)
        self.removable = self.holds(Hexside, Place, Site) or getattr(models[0], "removable", False)
        self.extensible = all(n in self.by_name or not f.is_required() for n, f in fields.items())

    def holds(self, *models: type[BaseModel]) -> bool:
        return issubclass(self.models[0], models)

    def _key(self, records: Sequence[Row]) -> tuple[str, ...]:
        if self.holds(Hexside):
            return "hex", "neighbour", "kind"
        if self.holds(Site):
            return "hex", "feature"
        first, *rest = self.by_name
        names = [first, *(name for name in rest if name != "name")]  # So that it can be changed.
        for size in range(1, _LONGEST_KEY + 1):
            keys = {tuple(record.get(name) for name in names[:size]) for record in records}
            if len(keys) == len(records):
                return tuple(names[:size])
        return (POSITION,)

    def _key_of(self, row: Row) -> Key:
        key = tuple(row.get(name, "") for name in self.key)
        # Either of a hexside's hexes may come first.
        return (*sorted(key[:2]), key[2]) if self.holds(Hexside) else key

    def parse(self, text: str) -> dict[Key, Row]:
        rows = [
            {name: str(number) for name in self.key if name not in self._order}
            | {name: record.get(name) or "" for name in self._order}
            for number, record in enumerate(csv.DictReader(io.StringIO(text)), 1)
        ]
        return {self._key_of(row): row for row in rows}

    def written(self, edits: Sequence[Edit]) -> str:
        rows = {**self.rows, **{edit.key: edit.row for edit in edits}}
        text = io.StringIO()
        writer = csv.DictWriter(text, self._order, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(filter(None, rows.values()))
        return text.getvalue()

    def exported(self, rows: Mapping[Key, Row]) -> list[list[str]]:
        extra = {} if "source" in self.by_name else {NOTE: "reconstructed"}
        sheet = [[*self.headings, *extra]]
        if self.removable:
            sheet[0].append(REMOVE)
        for key, row in (self.rows | dict(rows)).items():
            shown = [
                self.by_name[n].shown(row[n]) if n in self.by_name else row[n]
                for n in self.headings
            ]
            notes = [note if row == self.rows.get(key) else "edited" for note in extra.values()]
            sheet.append([*shown, *notes])
            if self.removable:
                sheet[-1].append("" if key in rows else "yes")
        return sheet

    def columns(self) -> Iterator[Column]:
        return (column for name, column in self.by_name.items() if (name,) != self.key)

    def explained(self) -> Iterator[tuple[str, Column, str]]:
        said = {name: text for model in self.models for name, text in meanings(model).items()}
        return ((name, column, said.get(name, "")) for name, column in self.by_name.items())

    def lists(self) -> Mapping[str, Collection[str]]:
        if self.holds(HexRow) or self.key == (POSITION,):
            return {}
        # Of a longer key, only a word of the pack's own choosing, such as a nation's equipment.
        listing = len(self.key) == 1 or self.by_name[self.key[-1]].free
        return {self.name: {key[-1] for key in self.rows}} if listing else {}

    def additions(self, given: Sequence[Given]) -> Mapping[str, set[str]]:
        added = set()
        for _, row in given if self.lists() else ():
            with suppress(Wrong):
                added.add(self._find(row, {})[-1])
        return {name: added.difference(keys) for name, keys in self.lists().items()}

    def edits(self, given: Sequence[Given], whole: bool, reading: Reading) -> list[Edit]:
        seen: dict[Key, Given] = {}
        edits: list[Edit] = []
        faults_before = len(reading.faults)
        for spot, row in given:
            if not (key := self._located(spot, row, reading)):
                continue
            if key not in seen:
                seen[key] = spot, row
                edits += filter(None, [self._edit(key, spot, row, reading)])
            elif seen[key][1] != row:
                cause = f"{quoted(' '.join(key))} is also in row {seen[key][0].row}. Keep one."
                reading.faults.add(spot, self.key[0], cause)
        added = [edit for edit in edits if edit.key not in self.rows]
        if len(added) > limits.NEW_ROWS:
            cause = f"over the limit of {limits.NEW_ROWS:,} new rows."
            reading.faults.add(Spot(added[0].spot.file), "", cause)
            return []
        if len(reading.faults) > faults_before or not (given or whole):
            return edits
        spot = Spot(given[0][0].file if given else self.name)
        left = [key for key in self.rows if key not in seen]
        gone = set(left) if whole else self._recast(left, [edit.key for edit in added])
        left = [key for key in left if key not in gone]
        if self.removable and left and len(left) < len(self.rows) / 2:
            names = listed([quoted(" ".join(key)) for key in left], limit=3)
            reading.notes.append(
                f"{self.name} leaves out {counted(len(left), 'row')} ({names}), kept as built in. "
                f"`yes` in the `{REMOVE}` column takes a row out."
            )
        return edits + [Edit(self.file, key, None, spot) for key in self.rows if key in gone]

    def _recast(self, left: Sequence[Key], added: Sequence[Key]) -> set[Key]:
        """The hexsides, of those `left` out of the pack, whose place a new kind takes."""
        if not (added and self.holds(Hexside)):
            return set()
        old, new = _kinds(self.rows), _kinds(added)
        # In a copy of the whole file, a kind that is missing was typed over. In a few rows, a
        # road leaves a river be, as the map has the two together elsewhere.
        copied = len(left) < len(self.rows) / 2
        together = set() if copied else {p for k in old.values() for p in permutations(k, 2)}
        return {
            key for key in left if any((key[2], k) not in together for k in new.get(key[:2], ()))
        }

    def _located(self, spot: Spot, row: Row, reading: Reading) -> Key | None:
        try:
            return self._find(row, reading.added)
        except _WrongKey as wrong:
            reading.faults.add(spot, wrong.column, wrong)
            return None

    def _find(self, row: Row, added: Mapping[str, Collection[str]]) -> Key:
        """The key of the built-in row that is meant, or else of a new one."""
        if (key := self._key_of(row)) in self.rows:
            return key
        found: Row = {}
        for name in self.key:
            try:
                cell = row[name] if name in row else self._implied(name, found)
                found[name] = self._key_cell(name, cell, added)
            except Wrong as wrong:
                raise _WrongKey(name, str(wrong)) from None
        return self._key_of(found)

    def _implied(self, name: str, found: Row) -> str:
        """For a column of the key that the pack lacks, if those before it tell the row."""
        fits = {row[name] for row in self.rows.values() if found.items() <= row.items()}
        return fits.pop() if len(fits) == 1 else ""

    def _key_cell(self, name: str, cell: str, added: Mapping[str, Collection[str]]) -> str:
        column, known = self.by_name.get(name), self._key_cells[name]
        if cell in known and not isinstance(cell, cells.Dated):
            return cell
        if not cell:
            raise Wrong("this needs a value, to say which row is meant.")
        if column and column.free and name != self.key[0] and (word := among(cell, known)):
            return word
        if column and (column.holds_hexes or column.part.kind != "text" or name != self.key[0]):
            return column.read(cell, "", added)
        if isinstance(cell, cells.Dated):
            cells.check_unturned(cell)
        if word := among(cell.replace(" ", "") if name == "handle" else cell, known):
            return word
        if (odds := cells.odds(cell)) and any(map(cells.odds, known)):
            return odds
        alike = [
            word
            for word in known
            if not word.isascii() and (cells.same_text(cell, word) or fold(cell) in spellings(word))
        ]
        if len(alike) == 1:
            return alike[0]
        cells.check_unturned(cell)
        if not column and not cell.isdecimal():
            raise Wrong(f"{quoted(cell)} is not a row's number.")
        return column.text(cell) if column else cell

    @cached_property
    def _key_cells(self) -> Mapping[str, set[str]]:
        return {name: {row[name] for row in self.rows.values()} for name in self.key}

    def _edit(self, key: Key, spot: Spot, given: Row, reading: Reading) -> Edit | None:
        faults, original = reading.faults, self.rows.get(key)
        before = len(faults)
        try:
            if given.get(REMOVE) and flag(given[REMOVE]):
                if not original:
                    raise Wrong(f"there is no row {self._stranger(key)}")
                if not self.removable:
                    raise Wrong(f"the rules need every row of {self.name}.")
                return Edit(self.file, key, None, spot, (REMOVE,))
        except Wrong as wrong:
            faults.add(spot, REMOVE, wrong)
            return None
        if not original and not self.extensible:
            faults.add(spot, self.key[0], f"no row can be added, and none is {self._stranger(key)}")
            return None
        row = dict(
            original or dict.fromkeys(self._order, "") | dict(zip(self.key, key, strict=True))
        )
        unread = set()
        for name, cell in given.items():
            if name in self.by_name and name not in self.key and cell != row[name]:
                try:
                    row[name] = self.by_name[name].read(cell, row[name], reading.added)
                except Wrong as wrong:
                    faults.add(spot, name, wrong)
                    unread.add(name)
        if row == original:
            return None
        changed = tuple(name for name in row if row[name] != (original or {}).get(name, ""))
        if original and set(changed) - {"source", PRINTED}:
            row |= self._no_longer_printed(original, row, changed)
        self._validate(key, row, spot, changed, unread, reading)
        return Edit(self.file, key, row, spot, changed) if len(faults) == before else None

    def _no_longer_printed(self, original: Row, row: Row, changed: Key) -> Row:
        """A figure that is changed is not the rulebook's, unless the pack says that it is."""
        marks = {}
        if original.get("source") == row.get("source") == "printed":
            marks["source"] = "reconstructed"
        named = re.findall(r"\w+", row.get(PRINTED, ""))
        if PRINTED not in changed and set(named) & set(changed):
            marks[PRINTED] = " ".join(n for n in named if n in self.by_name and n not in changed)
        return marks

    def _validate(
        self, key: Key, row: Row, spot: Spot, changed: Key, unread: set[str], reading: Reading
    ) -> None:
        filled = {name: row[name] for name in self._order if row[name]}
        complaints = []
        for model in self.models:
            try:
                model.model_validate(filled)
            except ValidationError as error:
                complaints.append(error.errors())
            else:
                return
        errors = [e for e in min(complaints, key=len) if unread.isdisjoint(e["loc"][:1])]
        missing = [str(error["loc"][0]) for error in errors if error["type"] == "missing"]
        if key not in self.rows and missing:
            needs = listed([f"`{name}`" for name in missing], limit=limits.COLUMNS)
            cause = f"there is no row {self._stranger(key)} A new row also needs {needs}."
            reading.faults.add(spot, self.key[0], cause)
            errors = [error for error in errors if error["type"] != "missing"]
        for each in errors:
            if each["loc"] or not unread:
                name = str(each["loc"][0]) if each["loc"] else ", ".join(changed)
                reading.faults.add(spot, name, cause_of(each, row.get(name, "")))

    def _stranger(self, key: Key) -> str:
        named = [k for k, row in self.rows.items() if fold(row.get("name", "")) == fold(key[0])]
        hint = nearest(key[0], self._key_cells[self.key[0]]) if len(key) == 1 else ""
        if len(named) == 1:
            hint = f" The {self.key[0]} of that name is {quoted(named[0][0])}."
        return f"{quoted(' '.join(key))}.{hint}"


def _kinds(hexsides: Iterable[Key]) -> dict[Key, list[str]]:
    found: dict[Key, list[str]] = {}
    for key in hexsides:
        found.setdefault(key[:2], []).append(key[2])
    return found


class _WrongKey(Wrong):
    def __init__(self, column: str, cause: str) -> None:
        super().__init__(cause)
        self.column = column


def _default(info: FieldInfo) -> str:
    value = info.default
    return str(value).lower() if isinstance(value, int) else value if isinstance(value, str) else ""
