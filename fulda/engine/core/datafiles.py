"""A scenario's text files, and how they become validated records."""

import csv
import hashlib
import io
import tomllib
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from .errors import DataError


class Record(BaseModel):
    """One row or table of a data file."""

    model_config = ConfigDict(frozen=True, extra="forbid")


R = TypeVar("R", bound=BaseModel)


def _split_on(separator: str | None) -> BeforeValidator:
    def split(value: Any) -> Any:
        if isinstance(value, str):
            return tuple(part.strip() for part in value.split(separator) if part.strip())
        return value

    return BeforeValidator(split)


WordList = Annotated[tuple[str, ...], _split_on(None)]
NameList = Annotated[tuple[str, ...], _split_on("|")]


def validated(model: type[R], value: object, where: str) -> R:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"])
        raise DataError(f"{where}: {field + ': ' if field else ''}{first['msg']}") from None


def parse_toml(text: str, where: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"{where}: {error}") from None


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
        reader = csv.DictReader(io.StringIO(self.text(name)))
        found = []
        for row in reader:
            where = f"{name} row {reader.line_num}"
            if any(row.pop(None, ())):
                raise DataError(f"{where}: more cells than columns; quote a cell that has a comma")
            found.append(validated(model, {k: v for k, v in row.items() if v}, where))
        return found
