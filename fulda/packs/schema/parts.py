"""One of a scenario's files as a pack sees it: rows under keys, which edits replace."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic_core import ErrorDetails

from fulda.engine.core.errors import quoted

from ..faults import Faults, Spot
from .columns import Column

REMOVE, NOTE = "remove", "note"
RESULTS = "results"
"""The column of a chart that holds a result for each roll."""

Key = tuple[str, ...]
Row = dict[str, str]
Given = tuple[Spot, Row]
"""A row of the pack, by the names of the columns that it has."""


class Edit(NamedTuple):
    file: str
    """The scenario's file."""
    key: Key
    row: Row | None
    """All of the row as it will be; None to take it out."""
    spot: Spot
    changed: tuple[str, ...] = ()


@dataclass
class Reading:
    """What is gathered while a pack is read."""

    faults: Faults
    notes: list[str]
    added: dict[str, set[str]] = field(default_factory=dict)
    """The keys that the pack adds to each list."""


class Part(ABC):
    file: str
    """As the scenario has it."""
    name: str
    """As a pack has it."""
    key: tuple[str, ...]
    """The columns that tell one row from another."""
    headings: Sequence[str]
    """The columns that are read."""
    rows: dict[Key, Row]
    """Built in."""

    @abstractmethod
    def parse(self, text: str) -> dict[Key, Row]: ...

    @abstractmethod
    def written(self, edits: Sequence[Edit]) -> str:
        """The scenario's file, edited."""

    @abstractmethod
    def exported(self, rows: Mapping[Key, Row]) -> list[list[str]]:
        """A header and rows which, read as a pack, turn the built-in rows into these."""

    @abstractmethod
    def columns(self) -> Iterator[Column]: ...

    @abstractmethod
    def explained(self) -> Iterator[tuple[str, Column, str]]:
        """Each column or setting by name, with what its model says that it means."""

    @abstractmethod
    def lists(self) -> Mapping[str, Collection[str]]:
        """Its keys that other columns may refer to, by the name of their list."""

    @abstractmethod
    def additions(self, given: Sequence[Given]) -> Mapping[str, set[str]]:
        """The keys that these rows would add to its lists."""

    @abstractmethod
    def edits(self, given: Sequence[Given], whole: bool, reading: Reading) -> list[Edit]:
        """Those that can be taken. If `whole`, rows that are not given are taken out."""


def cause_of(error: ErrorDetails, cell: str) -> str:
    """A model's complaint, for someone who has never heard of the model."""
    if error["type"] == "missing" and cell:
        return f"{quoted(cell)} has too few items."
    if error["type"] == "missing":
        return "this needs a value."
    if error["type"] == "string_pattern_mismatch" and error["loc"] == ("handle",):
        return f"{quoted(cell)} must be 1 to 6 letters and digits."
    if error["type"] in ("too_short", "too_long"):
        context = error.get("ctx", {})
        least = context.get("min_length")
        limit = f"at least {least}" if least else f"at most {context.get('max_length')}"
        return f"this needs {limit} items, and has {context.get('actual_length') or 'more'}."
    text = error["msg"].removeprefix("Value error, ")
    text = text.replace("greater than or equal to", "at least")
    text = text.replace("less than or equal to", "at most")
    return text.replace("Input should", f"{quoted(cell)} must" if cell else "This must") + "."
