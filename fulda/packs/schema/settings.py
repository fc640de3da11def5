"""A scenario's TOML file as a sheet of settings: `victory.ruhr,13`."""

import copy
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import tomli_w
from pydantic import BaseModel, ValidationError

from fulda.engine.core.datafiles import InPacks, parse_toml
from fulda.engine.core.errors import quoted

from ..faults import Spot, Wrong, nearest
from ..spreadsheets.grids import heading
from .columns import Column, Hexes, among
from .fields import Shape, field_shape, fields_of, meanings, purpose, shape_of
from .parts import NOTE, Edit, Given, Key, Part, Reading, Row, cause_of

SETTING, VALUE = "setting", "value"
BASE = "base"
"""In a pack, the scenario that it changes; not the folder that that one is laid over."""
_MOST_ITEMS = 50

Path = tuple[str | int, ...]


class _Leaf(NamedTuple):
    path: Path
    pattern: tuple[str, ...]
    """The path with `*` for each key and index, so that like settings share their words."""
    shape: Shape
    value: Any = None


def _name(path: Path) -> str:
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in path)


def _open_fields(model: type[BaseModel]) -> dict[str, Shape]:
    shapes = {name: field_shape(info) for name, info in fields_of(model).items()}
    return {name: shape for name, shape in shapes.items() if not shape.marked(InPacks.FIXED)}


def _leaves(at: _Leaf) -> Iterator[_Leaf]:
    """Every setting, with those that are not set, so that an export shows what can be."""
    path, pattern, shape, value = at
    if not shape.nested:
        yield at
    elif model := shape.model:
        for name, inner in _open_fields(model).items():
            yield from _leaves(
                _Leaf((*path, name), (*pattern, name), inner, (value or {}).get(name))
            )
    elif inner_shape := shape.entry or shape.item:
        # A table with a few set keys and none filled would not show at all.
        entries = (value or dict.fromkeys(shape.keys)).items() if shape.entry else ()
        for key, held in entries or enumerate(value or ()):
            yield from _leaves(_Leaf((*path, key), (*pattern, "*"), inner_shape, held))


def _cell(value: Any, joint: str = "|") -> str:
    if isinstance(value, list):
        return joint.join(map(_cell, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


class Settings(Part):
    key = (SETTING,)
    headings = (SETTING, VALUE)

    def __init__(
        self,
        file: str,
        text: str,
        model: type[BaseModel],
        hexes: Hexes,
        elsewhere: Callable[[str, str], Iterable[str]],
    ) -> None:
        self._elsewhere = elsewhere
        self.file, self.name = file, file.removesuffix(".toml") + ".csv"
        self._model, self._hexes, self._raw = model, hexes, parse_toml(text, file)
        self._known = {_name(leaf.path): leaf for leaf in self._flattened(text)}
        self._samples: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for leaf in self._known.values():
            values = leaf.value if isinstance(leaf.value, list) else [leaf.value]
            self._samples[leaf.pattern].update(filter(None, map(_cell, values)))
        self._columns: dict[tuple[str, ...], Column] = {}
        self.every_key: set[str] = set()
        """The keys of all the scenario's lists: a table of plain values can take no other."""
        self.rows = self.parse(text)

    def _flattened(self, text: str) -> Iterator[_Leaf]:
        settings = self._model.model_validate(parse_toml(text, self.file))
        dumped = settings.model_dump(mode="json", by_alias=True)
        leaves = _leaves(_Leaf((), (), shape_of(self._model), dumped))
        return (leaf for leaf in leaves if leaf.path != (BASE,))

    def _column(self, leaf: _Leaf) -> Column:
        if leaf.pattern not in self._columns:
            name = next(part for part in reversed(leaf.pattern) if part != "*")
            samples = self._samples.get(leaf.pattern, ())
            elsewhere = partial(self._elsewhere, self.file, name)
            self._columns[leaf.pattern] = Column(
                name,
                leaf.shape,
                self._hexes,
                samples,
                elsewhere=elsewhere,
                every_key=self.every_key,
            )
        return self._columns[leaf.pattern]

    def parse(self, text: str) -> dict[Key, Row]:
        return {
            (_name(leaf.path),): {VALUE: _cell(leaf.value, self._column(leaf).joint)}
            for leaf in self._flattened(text)
        }

    def exported(self, rows: Mapping[Key, Row]) -> list[list[str]]:
        sheet = [[SETTING, VALUE, NOTE]]
        for key in self.rows | dict(rows):
            name, cell = key[0], rows.get(key, {VALUE: ""})[VALUE]
            column = self._column(self._leaf(name))
            printed = any(
                f"{name}.".startswith(f"{each}.") for each in self._raw.get("printed", ())
            )
            if cell != self.rows.get(key, {VALUE: ""})[VALUE]:
                note = "edited"
            elif not cell or column.free or cell.startswith("#"):
                note = ""
            else:
                note = "printed" if printed else "reconstructed"
            sheet.append([name, column.shown(cell), note])
        return sheet

    def columns(self) -> Iterator[Column]:
        return iter({leaf.pattern: self._column(leaf) for leaf in self._known.values()}.values())

    def explained(self) -> Iterator[tuple[str, Column, str]]:
        for pattern, leaf in {leaf.pattern: leaf for leaf in self._known.values()}.items():
            shape, meaning = shape_of(self._model), ""
            for step in pattern:
                if model := shape.model:
                    shape = _open_fields(model)[step]
                    meaning = meanings(model).get(step) or meaning
                else:
                    shape = shape.entry or shape.item or shape
                meaning = (shape.model and purpose(shape.model)) or meaning
            yield ".".join(pattern), self._column(leaf), meaning

    def lists(self) -> Mapping[str, Collection[str]]:
        return self._keys_in(self._known.values())

    def _keys_in(self, leaves: Collection[_Leaf]) -> dict[str, set[str]]:
        found = defaultdict(set)
        for path, pattern, *_ in leaves:
            if pattern[1:2] == ("*",) and pattern[2:] and isinstance(path[1], str):
                found[f"{path[0]} in {self.name}"].add(path[1])
        return found

    def additions(self, given: Sequence[Given]) -> Mapping[str, set[str]]:
        leaves = []
        for _, row in given:
            with suppress(Wrong):
                leaves.append(self._leaf(row.get(SETTING, ""), checked=False))
        return self._keys_in(leaves)

    def _leaf(self, name: str, checked: bool = False, added: Collection[str] = ()) -> _Leaf:
        """The setting of this name, which may be a new entry in a table or a list."""
        if known := among(name, self._known):
            return self._known[known]
        unknown = Wrong(f"{quoted(name)} is not a setting.{nearest(name, self._known)}")
        at = _Leaf((), (), shape_of(self._model))
        for word in name.split("."):
            word, step, shape = word.strip(), "*", at.shape
            part: str | int
            if model := shape.model:
                fields = _open_fields(model)
                part = step = next((f for f in fields if heading(f) == heading(word)), "")
                inner = fields.get(step)
            elif inner := shape.entry:
                own = {str(k.path[len(at.path)]) for k in self._under(at.path)}
                part = among(word, {*own, *shape.keys}) or among(word, {*self.every_key, *added})
                new = inner.model or not checked
                part = part or (word if new and re.fullmatch(r"[\w-]{1,24}", word) else "")
            else:
                numbered = shape.nested and word.isdecimal() and 1 <= int(word[:4]) <= _MOST_ITEMS
                part, inner = (int(word) - 1, shape.item) if numbered else ("", None)
            if part == "" or not inner:
                raise unknown
            at = _Leaf((*at.path, part), (*at.pattern, step), inner)
        if at.shape.nested:
            raise unknown
        return at

    def _under(self, path: Path) -> list[_Leaf]:
        return [leaf for leaf in self._known.values() if leaf.path[: len(path)] == path]

    def edits(self, given: Sequence[Given], whole: bool, reading: Reading) -> list[Edit]:
        seen: dict[Key, tuple[Spot, str]] = {}
        edits, added = [], set().union(*reading.added.values())
        for spot, row in given:
            at = SETTING
            try:
                leaf = self._leaf(row.get(SETTING, ""), True, added)
                key, cell = (_name(leaf.path),), row.get(VALUE, "")
                if seen.setdefault(key, (spot, cell))[1] != cell:
                    raise Wrong(f"{quoted(key[0])} is also in row {seen[key][0].row}. Keep one.")
                original, at = self.rows.get(key, {VALUE: ""})[VALUE], VALUE
                if (value := self._column(leaf).read(cell, original, reading.added)) != original:
                    edits.append(Edit(self.file, key, {VALUE: value}, spot, (VALUE,)))
            except Wrong as wrong:
                reading.faults.add(spot, at, wrong)
        return self._valid(edits, reading)

    def _valid(self, edits: list[Edit], reading: Reading) -> list[Edit]:
        try:
            self._model.model_validate(self._edited(edits))
        except ValidationError as refusal:
            errors = refusal.errors()
        else:
            return edits
        blamed = set()
        for error in errors:
            name = _name(error["loc"])
            edit = max(edits, key=lambda each: _shared(each.key[0], name))
            exact = _shared(edit.key[0], name) > edit.key[0].count(".")
            cause = cause_of(error, (edit.row or {})[VALUE] if exact else "")
            if not exact or edit.key not in blamed:
                about = "" if exact else f"with this, {quoted(name)} is wrong: "
                reading.faults.add(edit.spot, VALUE, about + cause)
            blamed.add(edit.key)
        tables = {key[0].partition(".")[0] for key in blamed}
        return [edit for edit in edits if edit.key[0].partition(".")[0] not in tables]

    def written(self, edits: Sequence[Edit]) -> str:
        return tomli_w.dumps(self._edited(edits))

    def _edited(self, edits: Sequence[Edit]) -> dict[str, Any]:
        data = copy.deepcopy(self._raw)
        emptied = []
        for edit in edits:
            leaf, cell = self._leaf(edit.key[0]), (edit.row or {})[VALUE]
            holder: Any = data
            for part, following in zip(leaf.path, leaf.path[1:], strict=False):
                empty: Any = [] if isinstance(following, int) else {}
                if isinstance(part, int):
                    holder += [copy.copy(empty) for _ in range(len(holder), part + 1)]
                holder = holder[part] if isinstance(part, int) else holder.setdefault(part, empty)
            last = leaf.path[-1]
            if isinstance(last, int):
                holder += [[] for _ in range(len(holder), last + 1)]
            holder[last] = self._typed(leaf, cell) if cell else None
            if not cell:
                emptied.append(leaf.path[0])
        for name in map(str, set(emptied)):
            if (kept := _pruned(data.pop(name))) is not None:
                data[name] = kept
        if edits:  # A hint speaks of the built-in scenario.
            data.pop("hints", None)
            data.pop("teaches", None)
        return data

    def _typed(self, leaf: _Leaf, cell: str) -> Any:
        column = self._column(leaf)

        def typed(word: str) -> Any:
            kind = "text" if word in column.part.options else column.part.kind
            if kind == "number" and Fraction not in column.part.types:
                return float(word)
            return int(word) if kind == "whole" else word == "true" if kind == "flag" else word

        return [typed(word) for word in column.split(cell)] if column.joint else typed(cell)


def _shared(one: str, other: str) -> int:
    """How many parts two settings' names begin with in common."""
    pairs = list(zip(one.split("."), other.split("."), strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _pruned(value: Any) -> Any:
    """Without what has been emptied; None if that leaves nothing."""
    if isinstance(value, dict):
        return {k: kept for k, v in value.items() if (kept := _pruned(v)) is not None} or None
    if isinstance(value, list):
        return [kept for v in value if (kept := _pruned(v)) is not None] or None
    return value
