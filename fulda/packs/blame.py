"""Tracing a loader's or a trial game's complaint to the row of the pack that caused it."""

import bisect
from collections.abc import Callable, Collection, Sequence

from fulda.engine.core.errors import Flaw

from .faults import Fault, Spot
from .schema.layout import Layout
from .schema.parts import Edit
from .schema.settings import Settings


def likeliest(flaw: Flaw, edits: Sequence[Edit]) -> Edit | None:
    """The edit to which the flaw's facts point most plainly, if they point to any."""

    def evidence(edit: Edit) -> tuple[bool, ...]:
        its_row = bool(flaw.row) and flaw.row in edit.key[:2]
        its_value = bool(flaw.value) and flaw.value in edit.key[:2]
        holds = bool(_holding(flaw, edit))
        its_cell = its_row and (flaw.column in edit.changed or holds)
        its_file = (its_row or its_value) and edit.file == flaw.file
        return its_cell, its_row and its_value, its_value, its_file, its_row, holds

    best = max(edits, key=evidence, default=None)
    return best if best and any(evidence(best)) else None


def _holding(flaw: Flaw, edit: Edit) -> list[str]:
    """The changed columns whose cell is the flaw's value, or lists it."""
    cells = {name: (edit.row or {}).get(name, "") for name in edit.changed if flaw.value}
    return [name for name, cell in cells.items() if flaw.value in (*cell.split(), *cell.split("|"))]


def fault_of(flaw: Flaw, edit: Edit | None, layout: Layout) -> Fault:
    cause = flaw.cause.rstrip(".") + "."
    if not edit:
        file = layout.parts[flaw.file].name if flaw.file in layout.parts else flaw.file
        return Fault(Spot(file), "", cause)
    part = layout.parts[edit.file]
    columns = [flaw.column] if flaw.column in edit.changed else _holding(flaw, edit)
    new = edit.key not in part.rows and not isinstance(part, Settings)
    return Fault(edit.spot, ", ".join(columns or (part.key[:1] if new else edit.changed)), cause)


def first_to_cause(edits: Sequence[Edit], caused: Callable[[Sequence[Edit]], bool]) -> Edit | None:
    """For a complaint that names no row: halve the pack's rows until one is left."""
    spots = list(dict.fromkeys(edit.spot for edit in edits))

    def of(some: Collection[Spot]) -> list[Edit]:
        return [edit for edit in edits if edit.spot in some]

    counts = range(1, len(spots))
    at = bisect.bisect_left(counts, True, key=lambda count: caused(of(set(spots[:count]))))
    return next(iter(of(spots[at : at + 1])), None)
