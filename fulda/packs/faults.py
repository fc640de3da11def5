"""What is wrong with a pack, and where."""

import difflib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from fulda.engine.core.errors import DataError, quoted
from fulda.engine.core.text import listed

from . import limits


class Spot(NamedTuple):
    """A file, and the row as a spreadsheet numbers it; 0 for the whole file."""

    file: str = ""
    row: int = 0


class Fault(NamedTuple):
    spot: Spot
    column: str
    cause: str

    def __str__(self) -> str:
        file, row = self.spot
        where = (quoted(file) if file else "") + (f" row {row}" if row else "")
        where += f", column {quoted(self.column)}" if self.column else ""
        return f"{where}: {self.cause}" if where else self.cause


class PackError(DataError):
    def __init__(self, faults: Sequence[Fault], more: bool = False) -> None:
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.spot)
        self.lines = [str(fault) for fault in self.faults]
        if more:
            self.lines.append("The check stopped here, so there may be more.")
        super().__init__("\n".join(self.lines))


def refused(file: str, cause: str, row: int = 0) -> PackError:
    return PackError([Fault(Spot(file, row), "", cause)])


class Wrong(Exception):
    """A cell cannot be taken. The text is the cause; whoever catches it knows the place."""


class Faults(list[Fault]):
    def add(self, spot: Spot, column: str, cause: object) -> None:
        if len(self) >= limits.FAULTS:
            raise PackError(self, more=True)
        self.append(Fault(spot, column, str(cause)))


def nearest(word: str, known: Collection[str]) -> str:
    """A sentence that offers the likeliest of the known words, or all of them if they are few."""
    by_key = {each.casefold(): each for each in known}
    if near := difflib.get_close_matches(word[:60].casefold(), by_key, n=1, cutoff=0.7):
        # `minor river` is nearer to `major-river` in its letters, and to `river` in its sense.
        held = [each for each in word[:60].casefold().split() if each in by_key]
        likely = [quoted(by_key[each]) for each in dict.fromkeys([*held, *near])]
        return f" Did you mean {listed(likely, 'or')}?"
    few = 0 < len(by_key) <= 24
    return f" Choose {listed([quoted(each) for each in sorted(known)], 'or', 24)}." if few else ""
