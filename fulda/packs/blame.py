"""Tracing a loader's or a trial game's complaint to the row of the pack that caused it."""

import bisect
import re
from collections.abc import Callable, Collection, Sequence

from fulda.engine.core.sides import SIDES

from .faults import Fault, Spot
from .schema.layout import Layout
from .schema.parts import Edit
from .schema.settings import Settings

_FILE = re.compile(r"([\w-]+\.(?:csv|toml))(?: row \d+)?: *")


class Complaint:
    def __init__(self, layout: Layout, text: str) -> None:
        self._layout = layout
        named = _FILE.match(text)
        self._file, cause = (named[1], text[named.end() :]) if named else ("", text)
        for part in layout.parts.values():
            cause = cause.replace(part.file, part.name)
        self._cause = cause.rstrip(".") + "."
        self._words = set(re.findall(r"[\w:./-]*[\w-]", cause.replace("`", " ")))
        # A small number or a side is in too many rows to point to one.
        self._telling = {
            word
            for word in self._words.difference(SIDES)
            if not word.isdecimal() or word in layout.board.cells
        }

    def named(self, edits: Sequence[Edit]) -> Edit | None:
        """The edit that it speaks of most plainly."""
        best = max(edits, key=self._mentions, default=None)
        return best if best and any(self._mentions(best)) else None

    def _mentions(self, edit: Edit) -> tuple[bool, ...]:
        row, here = edit.row or {}, edit.file == self._file
        words = self._words if here else self._telling
        keyed = any(key in words or (" " in key and key in self._cause) for key in edit.key[:2])
        values = {word for name in edit.changed for word in re.split(r"[ |]", row.get(name, ""))}
        valued = not self._telling.isdisjoint(values)
        return keyed, valued, (keyed or valued) and here, row.get("hex") in self._telling

    def against(self, edit: Edit | None) -> Fault:
        parts = self._layout.parts
        if not edit:
            return Fault(
                Spot(parts[self._file].name if self._file in parts else ""), "", self._cause
            )
        part, row = parts[edit.file], edit.row or {}
        columns = [name for name in edit.changed if name in self._words] or [
            name for name in edit.changed if row.get(name) in self._words - set(edit.key)
        ]
        new = edit.key not in part.rows and not isinstance(part, Settings)
        named = ", ".join(columns or (part.key[:1] if new else edit.changed))
        return Fault(edit.spot, named, self._cause)


def first_to_cause(edits: Sequence[Edit], caused: Callable[[Sequence[Edit]], bool]) -> Edit | None:
    """For a complaint that names no row: halve the pack's rows until one is left."""
    spots = list(dict.fromkeys(edit.spot for edit in edits))

    def of(some: Collection[Spot]) -> list[Edit]:
        return [edit for edit in edits if edit.spot in some]

    counts = range(1, len(spots))
    at = bisect.bisect_left(counts, True, key=lambda count: caused(of(set(spots[:count]))))
    return next(iter(of(spots[at : at + 1])), None)
