"""What a new area does to the units that set up beyond it."""

from collections.abc import Collection, Sequence

from fulda.engine.core.errors import DataError
from fulda.engine.core.text import counted, listed

from .layout import AREA, Layout
from .parts import Edit, Key, Row
from .settings import VALUE
from .tables import Table


def within_the_area(layout: Layout, edits: Sequence[Edit], notes: list[str]) -> list[Edit]:
    """The edits, with those that leave such units out, unless the pack changes them."""
    area = next((e for e in edits if (e.file, e.key) == AREA), None)
    if not area or not area.row or not area.row[VALUE]:
        return list(edits)
    try:
        inside = layout.board.cropped(*area.row[VALUE].split()).cells
    except DataError:
        return list(edits)  # The loader will say so.
    found = {(edit.file, edit.key): edit for edit in edits}
    unedited = [
        (table, key, row)
        for table in layout.rosters
        for key, row in table.rows.items()
        if (table.file, key) not in found
    ]
    gone = {key[0] for _, key, row in unedited if row.get("hex") and row["hex"] not in inside}
    # A counter with no hex of its own, such as a division's regiment, goes with its unit.
    gone |= {k[0] for table, k, row in unedited if not row.get("hex") and _ties(table, row, gone)}
    if not gone:
        return list(edits)
    notes.append(f"Left out, as set up beyond the area: {counted(len(gone), 'unit')}.")
    loosed: list[Key] = []
    for table in layout.rosters:
        for key, built_in in table.rows.items():
            edit = found.get((table.file, key), Edit(table.file, key, built_in, area.spot))
            if key[0] in gone:
                found[table.file, key] = edit._replace(row=None, changed=(VALUE,))
            elif edit.row and (ties := set(_ties(table, edit.row, gone)) - set(edit.changed)):
                row = edit.row | dict.fromkeys(ties, "")
                found[table.file, key] = edit._replace(row=row, changed=edit.changed or (VALUE,))
                loosed.append(key)
    if loosed:
        names = listed([key[0] for key in loosed], limit=5)
        notes.append(f"No longer tied to a unit that is left out: {names}.")
    return list(found.values())


def without_the_area(layout: Layout, edits: Sequence[Edit], whole: Collection[str]) -> list[Edit]:
    """A stored pack's edits, less those that only follow from its area, which may change."""
    implied = within_the_area(layout, [e for e in edits if (e.file, e.key) == AREA], [])
    rows = {(e.file, e.key): e.row for e in implied if e.file not in (AREA[0], *whole)}
    return [e for e in edits if (e.file, e.key) not in rows or rows[e.file, e.key] != e.row]


def _ties(table: Table, row: Row, handles: Collection[str]) -> list[str]:
    """The columns in which the row names one of these units."""
    return [c.name for c in table.columns() if table.name in c.lists and row[c.name] in handles]
