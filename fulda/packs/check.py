"""From a parcel of spreadsheets to a scenario, or to everything that is wrong with it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.errors import quoted
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.text import fold, listed

from . import bases, limits, matching
from .area import within_the_area, without_the_area
from .differences import Difference, differences
from .faults import PackError, Spot, nearest
from .schema.layout import OUTLINE, Layout, layout_of
from .schema.parts import REMOVE, RESULTS, Edit, Reading
from .schema.settings import VALUE
from .spreadsheets.unpacking import Parcel
from .trial import tried

_WORDING = {("name",), ("summary",), ("goal",), ("margin",)}


@dataclass(frozen=True)
class Checked:
    layout: Layout
    """Of the built-in scenario that it changes."""
    scenario: Scenario
    differences: list[Difference]
    notes: list[str]
    whole: set[str]
    """The files that keep only the rows which the pack lists."""


class Earlier(NamedTuple):
    """A stored pack that a parcel adds to."""

    files: DataFiles
    whole: Collection[str]


def check(parcel: Parcel, base: str = "", earlier: Earlier | None = None) -> Checked:
    """Raises `PackError`. The `earlier` pack stands in the files that the parcel does not hold."""
    if not parcel.grids:
        if not parcel.faults:
            parcel.faults.add(Spot(), "", "There is no CSV file or workbook here.")
        raise PackError(parcel.faults)
    layout = layout_of(bases.base_of(parcel, base))
    given = matching.sorted_rows(parcel, layout)
    reading = Reading(parcel.faults, parcel.notes)
    whole = _whole_files(parcel, layout)
    edits: list[Edit] = []
    if earlier:
        stored = [difference.edit for difference in differences(layout, earlier.files)]
        edits = [e for e in without_the_area(layout, stored, earlier.whole) if e.file not in given]
        whole = whole if OUTLINE in given else set(earlier.whole)
    for file in sorted(whole - given.keys() - {edit.file for edit in edits}):
        reading.notes.append(f"{file} is in `{bases.WHOLE}` but was not sent, so is as built in.")
    for file, rows in given.items():
        reading.added |= layout.parts[file].additions(rows)
    for file in {edit.file for edit in edits}:
        part, spot = layout.parts[file], Spot(layout.parts[file].name)
        keys = [dict(zip(part.key, e.key, strict=True)) for e in edits if e.file == file]
        reading.added |= part.additions([(spot, key) for key in keys])
    for file, rows in given.items():
        edits += layout.parts[file].edits(rows, file in whole, reading)
    edits = within_the_area(layout, edits, reading.notes)
    _check_removals(layout, edits, reading)
    _check_handles(layout, edits, reading)
    edits = _on_their_sides(layout, edits, reading)
    scenario = tried(layout, edits, reading)
    _check_new_chart_rows(layout, scenario, edits, reading)
    settings = {edit.key for edit in edits if edit.file == OUTLINE}
    told = [f"`{name}`" for name in ("summary", "goal") if (name,) not in settings]
    if settings - _WORDING and told:
        reading.notes.append(
            f"Players will be shown the built-in {listed(told)} in scenario.csv. "
            "Reword what no longer holds."
        )
    return Checked(layout, scenario, differences(layout, scenario.files), reading.notes, whole)


def _whole_files(parcel: Parcel, layout: Layout) -> set[str]:
    said = bases.stated(parcel, bases.WHOLE)
    open_files = {fold(t.name.removesuffix(".csv")): t.name for t in layout.tables if t.removable}
    found = set()
    for word in filter(None, re.split(r"[ ,;|]", said.value if said else "")):
        if file := open_files.get(fold(word.casefold().removesuffix(".csv"))):
            found.add(file)
        elif said:
            hint = nearest(word, open_files.values())
            parcel.faults.add(said.spot, VALUE, f"{quoted(word)} cannot be replaced whole.{hint}")
    return found


def _check_removals(layout: Layout, edits: Sequence[Edit], reading: Reading) -> None:
    """No row that stays may refer to one that goes."""
    tables = {table.file: table for table in layout.tables}
    gone = {
        (edit.file, edit.key[0]): edit
        for edit in edits
        if edit.row is None and len(tables[edit.file].key) == 1
    }
    users: dict[tuple[str, str], dict[str, list[str]]] = {}
    for table in layout.tables if gone else ():
        rows = {**table.rows, **{e.key: e.row for e in edits if e.file == table.file}}
        for column in (column for column in table.columns() if column.lists):
            for key, row in rows.items():
                for word in column.split(row[column.name]) if row else ():
                    for name in column.lists:
                        uses = users.setdefault((name, word), {})
                        uses.setdefault(column.name, []).append(" ".join(key))
    for key in sorted(gone.keys() & users.keys()):
        roles = [f"the `{name}` of {listed(keys, limit=3)}" for name, keys in users[key].items()]
        cause = f"{quoted(key[1])} cannot be taken out while it is {listed(roles)}."
        reading.faults.add(gone[key].spot, REMOVE, cause)


def _check_new_chart_rows(
    layout: Layout, scenario: Scenario, edits: Sequence[Edit], reading: Reading
) -> None:
    """A row of results that no chart shows would never be rolled on."""
    new = [e for e in edits if RESULTS in (e.row or ()) and e.key not in layout.parts[e.file].rows]
    charts = scenario.title.tables(scenario).values() if new else ()
    shown = {cell for chart in charts for row in (chart.columns, *chart.rows) for cell in row}
    if unused := [edit for edit in new if edit.key[0] not in shown]:
        for edit in unused:
            cause = f"the rules never roll on {quoted(edit.key[0])}, so it cannot be added."
            reading.faults.add(edit.spot, layout.parts[edit.file].key[0], cause)
        raise PackError(reading.faults)


def _on_their_sides(layout: Layout, edits: Sequence[Edit], reading: Reading) -> list[Edit]:
    """The edits, less any that sets a unit against its own nation."""
    sides: dict[str, set[str]] = {}
    for counter in layout.scenario.counters.values():
        sides.setdefault(counter.nation, set()).add(counter.side)
    rosters, kept = {table.file for table in layout.rosters}, []
    for edit in edits:
        if edit.file in rosters and (row := edit.row):
            livery = layout.scenario.liveries.get(row["nation"])
            own = sides.setdefault(row["nation"], {livery.side if livery else row["side"]})
            if row["side"] not in own:
                cause = f"{edit.key[0]} must be on its nation's side, the {min(own)}."
                reading.faults.add(edit.spot, "side" if "side" in edit.changed else "nation", cause)
                continue
        kept.append(edit)
    return kept


def _check_handles(layout: Layout, edits: Sequence[Edit], reading: Reading) -> None:
    """A new unit needs a handle that orders can tell from every other name."""
    rosters = {table.file: table for table in layout.rosters}
    new = [e for e in edits if e.file in rosters and e.key not in rosters[e.file].rows]
    if not new:
        return
    gone = {(edit.file, edit.key) for edit in edits if edit.row is None}
    taken = {fold(label): "a hex" for label in layout.board.cells}
    units = [k for f, table in rosters.items() for k in table.rows if (f, k) not in gone]
    taken |= {fold(key[0]): "another unit" for key in units}
    for edit in new:
        if (key := fold(edit.key[0])) in taken:
            reading.faults.add(edit.spot, "handle", f"{quoted(edit.key[0])} names {taken[key]}.")
        taken[key] = "another unit"
    if len(units) + len(new) > limits.UNITS:
        cause = f"over the limit of {limits.UNITS:,} units."
        reading.faults.add(Spot(new[0].spot.file), "", cause)
        raise PackError(reading.faults)
