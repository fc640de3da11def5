"""A CSV file or a workbook's sheet, as rows of text under a header."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from fulda.engine.core.text import fold

from .. import limits
from ..faults import refused
from .cells import Dated, clean, guarded, respelt

HEADER_WITHIN = 30
_SEPARATORS = ",;\t|"
_END = "\x1e"

Rows = Sequence[Sequence[str]]


@lru_cache(512)
def heading(cell: str) -> str:
    """A column's name, however it is spelt."""
    return fold(respelt(cell[:80]))


class Body(NamedTuple):
    header_row: int
    header: list[str]
    rows: list[tuple[int, list[str]]]
    """Each with its number. None is empty."""


@dataclass(frozen=True)
class Grid:
    name: str
    content: str | Rows
    """A CSV file's text, whose separator is known only once its header is found; or the cells."""

    def header(self, wanted: Collection[str]) -> list[str] | None:
        """The first row that names all the wanted columns."""
        found = self._find(wanted)
        return found[2] if found else None

    def body(self, wanted: Collection[str]) -> Body | None:
        if not (found := self._find(wanted)):
            return None
        separator, start, header = found
        rows = []
        for number, row in enumerate(islice(self._rows(separator), start, None), start + 1):
            if number > limits.ROWS:
                raise refused(self.name, f"over the limit of {limits.ROWS:,} rows.")
            if any(row[limits.COLUMNS :]):
                raise refused(self.name, f"over the limit of {limits.COLUMNS} columns.", number)
            if max(map(len, row), default=0) > limits.CELL_CHARACTERS:
                cause = f"a cell is over the limit of {limits.CELL_CHARACTERS:,} characters"
                raise refused(self.name, f"{cause}. Is a quotation mark left open?", number)
            cells = [c if isinstance(c, Dated) else clean(c) for c in row[: limits.COLUMNS]]
            if any(cells) and cells != header and not cells[0].startswith("# "):
                rows.append((number, cells))
        return Body(start, header, rows)

    def _find(self, wanted: Collection[str]) -> tuple[str, int, list[str]] | None:
        keys = set(map(heading, wanted))
        found = [
            (separator, number, [clean(cell) for cell in row[: limits.COLUMNS]])
            for separator in (_SEPARATORS if isinstance(self.content, str) else ",")
            for number, row in enumerate(self._top(separator), 1)
            if keys <= set(map(heading, row[: limits.COLUMNS]))
        ]
        # A title above the header may be one of its words.
        return max(found, key=lambda each: sum(map(bool, each[2])), default=None)

    def _top(self, separator: str) -> Iterable[Sequence[str]]:
        if not isinstance(self.content, str):
            return self.content[:HEADER_WITHIN]
        lines = io.StringIO(self.content[:20_000], newline=None)
        return islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), HEADER_WITHIN)

    def _rows(self, separator: str) -> Iterator[Sequence[str]]:
        if not isinstance(self.content, str):
            yield from self.content
            return
        # The last line is ours, so that a quotation that swallows the file's end is noticed.
        lines = io.StringIO(f"{self.content.rstrip()}\n{_END}", newline=None)
        number = 0
        try:
            for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
                if row and row[-1].endswith(f"\n{_END}"):
                    raise csv.Error
                number += 1
                if row != [_END]:
                    yield row
        except csv.Error:
            cause = "a quotation mark is left open, or a cell is far too long."
            raise refused(self.name, cause, number + 1) from None


def as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(guarded, row) for row in rows)
    # Without the mark, Excel misreads accents.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
