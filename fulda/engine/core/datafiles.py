"""A scenario's text files, and how they become validated records."""

import csv
import hashlib
import io
import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from .errors import DataError, Flaw


class Record(BaseModel):
    """One row or table of a data file."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    removable: ClassVar[bool] = False
    """Whether a pack may take rows out, which the rules cannot bear in most charts."""


class InPacks(Enum):
    """Marks a field: `Annotated[str, InPacks.FREE]`. See docs/titles.md."""

    FREE = "takes words that the built-in data does not use; the loader checks them if need be"
    FIXED = "is neither exported nor changed"


R = TypeVar("R", bound=BaseModel)
Models = dict[str, dict[type[BaseModel], None]]
"""By file name, the models that it is read with, in order."""

_WATCHED: ContextVar[Models | None] = ContextVar("watched", default=None)


@contextmanager
def watching() -> Iterator[Models]:
    """Note what a loader reads, so that packs need no second description of the data."""
    models: Models = {}
    token = _WATCHED.set(models)
    try:
        yield models
    finally:
        _WATCHED.reset(token)


def _note(name: str, model: type[BaseModel]) -> None:
    if (models := _WATCHED.get()) is not None:
        models.setdefault(name, {})[model] = None


def refuse(flaws: Iterable[str]) -> None:
    """Raise all of a loader's complaints at once. A `Flaw` leads a pack's check to its cell."""
    if found := list(flaws):
        raise DataError(*found)


def _split_on(separator: str | None) -> BeforeValidator:
    def split(value: Any) -> Any:
        if isinstance(value, str):
            return tuple(part.strip() for part in value.split(separator) if part.strip())
        return value

    return BeforeValidator(split)


WordList = Annotated[tuple[str, ...], _split_on(None)]
NameList = Annotated[tuple[str, ...], _split_on("|")]


def validated(model: type[R], value: object, where: str, line: int = 0) -> R:
    _note(where, model)
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"])
        cause = f"{field}: {first['msg']}" if field else first["msg"]
        raise DataError(Flaw(cause, where, column=field, line=line)) from None


def parse_toml(text: str, where: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise DataError(Flaw(str(error), where)) from None


def merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Tables are joined key by key; any other value replaces the one below it."""
    joined = dict(base)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        joined[key] = merged(base[key], value) if both else value
    return joined


def csv_of(rows: Iterable[Mapping[str, object]]) -> str:
    """A file with every column that any row has."""
    rows, text = list(rows), io.StringIO()
    columns = list(dict.fromkeys(column for row in rows for column in row))
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


class DataFiles:
    """File names and their text. A game keeps the files it began with, by `digest`."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = dict(sorted(texts.items()))

    @cached_property
    def digest(self) -> str:
        content = hashlib.sha256()
        for name, text in self.texts.items():
            content.update(f"{name}\0{text}\0".encode())
        return content.hexdigest()[:24]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DataFiles) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def text(self, name: str) -> str:
        if name not in self.texts:
            raise DataError(f"{name} is missing")
        return self.texts[name]

    def toml(self, name: str, model: type[R]) -> R:
        return validated(model, parse_toml(self.text(name), name), name)

    def rows(self, name: str, model: type[R]) -> list[R]:
        """The rows of a CSV file. An empty cell takes the field's default."""
        return list(self.each_row(name, model))

    def each_row(self, name: str, model: type[R]) -> Iterator[R]:
        """One at a time: a large map's rows take more memory than the board made from them."""
        _note(name, model)
        reader = csv.DictReader(io.StringIO(self.text(name)))
        for row in reader:
            if any(row.pop(None, ())):
                cause = "more cells than columns; quote a cell that has a comma"
                raise DataError(Flaw(cause, name, line=reader.line_num))
            # A map repeats its few words, and each label, thousands of times.
            cells = {k: sys.intern(v) for k, v in row.items() if v}
            yield validated(model, cells, name, reader.line_num)
