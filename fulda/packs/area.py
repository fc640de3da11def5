"""What a new area does to the units and map edges that lie beyond it."""

from collections.abc import Collection, Sequence

from fulda.engine.core.board import Board
from fulda.engine.core.errors import DataError
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import counted, listed

from .schema.layout import AREA, OUTLINE, Layout
from .schema.parts import Edit, Key, Row
from .schema.settings import VALUE
from .schema.tables import Table

_EDGE = "edge-"


def within_the_area(layout: Layout, edits: Sequence[Edit], notes: list[str]) -> list[Edit]:
    """The edits, with those that follow from the area."""
    area = next((e for e in edits if (e.file, e.key) == AREA), None)
    if not area or not area.row or not area.row[VALUE]:
        return list(edits)
    try:
        board = layout.board.cropped(*area.row[VALUE].split())
    except DataError:
        return list(edits)  # The loader will say so.
    found = {(edit.file, edit.key): edit for edit in edits}
    lost = _lost_edges(layout, board, edits)
    for side in SIDES:
        key: Key = (f"edges.{side}",)
        if layout.parts[OUTLINE].rows.get(key, {}).get(VALUE) in lost:
            moved = Edit(OUTLINE, key, {VALUE: _EDGE + side}, area.spot, (VALUE,))
            found.setdefault((OUTLINE, key), moved)
    if not (gone := _beyond(layout, board, lost, edits)):
        return list(found.values())
    notes.append(f"Left out, as set up or entering beyond the area: {counted(len(gone), 'unit')}.")
    loosed: list[Key] = []
    for table in layout.rosters:
        for key, built_in in table.rows.items():
            edit = found.get((table.file, key), Edit(table.file, key, built_in, area.spot))
            if key[0] in gone:
                found[table.file, key] = Edit(table.file, key, None, area.spot, (VALUE,))
            elif edit.row and (ties := set(_ties(table, edit.row, gone)) - set(edit.changed)):
                row = edit.row | dict.fromkeys(ties, "")
                found[table.file, key] = edit._replace(row=row, changed=edit.changed or (VALUE,))
                loosed.append(key)
    if loosed:
        names = listed([key[0] for key in loosed], limit=5)
        notes.append(f"No longer tied to a unit that is left out: {names}.")
    return list(found.values())


def _lost_edges(layout: Layout, board: Board, edits: Sequence[Edit]) -> set[str]:
    """The map's edges of which the area keeps no hex, and to which the pack gives none."""
    edges = {f for cell in layout.board.cells.values() for f in cell.features if _EDGE in f}
    given = {
        feature
        for edit in edits
        if edit.row and edit.row.get("hex") in board.cells
        for feature in edit.row.get("features", "").split()
    }
    return {edge for edge in edges - given if not board.with_feature(edge)}


def _beyond(layout: Layout, board: Board, lost: set[str], edits: Sequence[Edit]) -> set[str]:
    """The built-in units that come in outside. One that the pack itself puts there is an error."""
    edited = {(edit.file, edit.key): edit.row for edit in edits}
    staying = [
        (table, key[0], row)
        for table in layout.rosters
        for key, built_in in table.rows.items()
        if (row := edited.get((table.file, key), built_in))
        and all(row.get(name) == built_in.get(name) for name in ("hex", "entry"))
    ]
    gone = {
        handle
        for _, handle, row in staying
        if (row.get("hex") and row["hex"] not in board.cells) or row.get("entry") in lost
    }
    # A counter with no hex of its own, such as a division's regiment, goes with its unit.
    return gone | {h for table, h, row in staying if not row.get("hex") and _ties(table, row, gone)}


def without_the_area(layout: Layout, edits: Sequence[Edit], whole: Collection[str]) -> list[Edit]:
    """A stored pack's edits, less those that only follow from its area, which may change."""
    implied = within_the_area(layout, [e for e in edits if (e.file, e.key) == AREA], [])
    rows = {(e.file, e.key): e.row for e in implied if e.file not in (AREA[0], *whole)}
    return [e for e in edits if (e.file, e.key) not in rows or rows[e.file, e.key] != e.row]


def _ties(table: Table, row: Row, handles: Collection[str]) -> list[str]:
    """The columns in which the row names one of these units."""
    return [c.name for c in table.columns() if table.name in c.lists and row[c.name] in handles]
