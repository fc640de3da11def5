"""Which of a scenario's files each grid is, and its rows by their columns."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from fulda.engine.core.board import Hexside, Site
from fulda.engine.core.errors import quoted
from fulda.engine.core.text import listed

from . import limits
from .bases import WHOLE
from .faults import PackError, Spot, nearest, refused
from .schema.layout import Layout
from .schema.parts import NOTE, REMOVE, RESULTS, Given, Part
from .schema.settings import BASE, SETTING, Settings
from .schema.tables import Table
from .spreadsheets.grids import HEADER_WITHIN, Grid, heading
from .spreadsheets.unpacking import Parcel

_REMARKS = (NOTE, "notes", "comment", "comments")
_SAMPLE = 300
_DIE = re.compile(r"(?:die|roll)? ?(\d\d?)(?:[.,]0+)?", re.IGNORECASE)


def sorted_rows(parcel: Parcel, layout: Layout) -> dict[str, list[Given]]:
    """The pack's rows, by the scenario's file that they are for."""
    found: dict[str, list[Given]] = {}
    sources: dict[str, str] = {}
    remarks = [grid for grid in parcel.grids if _only_remarks(grid, layout)]
    for grid in parcel.grids:
        if grid in remarks and len(remarks) < len(parcel.grids):
            parcel.notes.append(f"{quoted(grid.name)} has no table's header, so was not read.")
            continue
        try:
            part = _part_for(grid, layout)
            if part.file in sources:
                other = quoted(sources[part.file])
                raise refused(grid.name, f"this and {other} are both {part.name}. Keep one.")
            sources[part.file] = grid.name
            found[part.file] = _given(grid, part, parcel)
        except PackError as error:
            parcel.faults += error.faults
        if sum(map(len, found.values())) > limits.ROWS_IN_ALL:
            raise refused(grid.name, f"over the limit of {limits.ROWS_IN_ALL:,} rows in all.")
    return found


def _only_remarks(grid: Grid, layout: Layout) -> bool:
    """A sheet or a text file of the sender's own, which nothing marks as one of the tables."""
    if grid.name.casefold().endswith((".csv", ".tsv")):
        return False
    parts = layout.parts.values()
    if any(_words(part.name) in _words(grid.name) for part in parts):
        return False
    return not any(grid.header(part.key[:1]) for part in parts)


def _words(name: str) -> str:
    stem = re.sub(r"(\.(csv|tsv|txt))+$", "", name.casefold())
    return f" {' '.join(re.findall(r'[a-z]+', stem))} "


def _part_for(grid: Grid, layout: Layout) -> Part:
    """By its name, as in `units (2).csv`; failing that, by its header."""
    parts = list(layout.parts.values())
    named = [part for part in parts if _words(part.name) in _words(grid.name)]
    if exact := [part for part in named if _words(part.name) == _words(grid.name)]:
        return exact[0]
    headers = {part.name: grid.header(_needed(part)) for part in parts}
    if fitting := [part for part in named if headers[part.name]]:
        return max(fitting, key=lambda part: len(part.name))

    def fit(part: Part) -> tuple[int, int]:
        """The columns that it has, then the keys."""
        header = set(map(heading, headers[part.name] or ()))
        body = grid.body(_needed(part)) if header else None
        keys = {key[0].casefold() for key in part.rows} | {BASE} if body else set()
        cells = [cell.casefold() for _, row in body.rows[:_SAMPLE] for cell in row] if body else []
        return len(header.intersection(map(heading, part.headings))), len(keys.intersection(cells))

    fits = {part.name: fit(part) for part in parts}
    best = [part for part in parts if fits[part.name] == max(fits.values()) and headers[part.name]]
    if len(best) == 1 or (named and not best):
        return (best or named)[0]
    names = listed([part.name for part in best or parts], "or", limit=30)
    raise refused(grid.name, f"it is not clear which table this is. Name it {names}.")


def _needed(part: Part) -> Sequence[str]:
    return part.headings if isinstance(part, Settings) else part.key


def _dice(header: Sequence[str]) -> list[int]:
    """Where a chart typed as a grid has its columns for the rolls, lowest first."""
    rolls = [(int(die[1]), at) for at, cell in enumerate(header) if (die := _DIE.fullmatch(cell))]
    return [at for _, at in sorted(rolls)]


def _given(grid: Grid, part: Part, parcel: Parcel) -> list[Given]:
    faults = parcel.faults
    short = isinstance(part, Table) and not part.holds(Hexside, Site)
    if not (body := grid.body(_needed(part)) or (grid.body(part.key[:1]) if short else None)):
        needed = listed([f"`{name}`" for name in _needed(part)])
        raise refused(
            grid.name, f"none of the first {HEADER_WITHIN} rows is a header with {needed}."
        )
    known = {heading(name): name for name in (*part.headings, REMOVE)}
    top, names = Spot(grid.name, body.header_row), []
    # Beside all the real columns, a strange one cannot be one of them misspelt.
    complete = set(map(heading, part.headings)) <= set(map(heading, body.header))
    if not body.rows and part.rows:
        parcel.notes.append(f"{quoted(grid.name)} has a header and no rows.")
    dice = _dice(body.header) if RESULTS in part.headings else []
    for at, cell in enumerate(body.header):
        name = RESULTS if at in dice[:1] else known.get(heading(cell), "")
        if name and name in names:
            faults.add(top, cell, "the header has this column twice.")
        elif name or not cell or at in dice or heading(cell) in _REMARKS:
            pass
        elif complete:
            parcel.notes.append(f"The column {quoted(cell)} of {part.name} was not read.")
        else:
            hint = nearest(cell, part.headings)
            faults.add(
                top, cell, f"{part.name} has no such column.{hint} Remarks go under `{NOTE}`."
            )
        names.append(name)
    given, own = [], (heading(BASE), heading(WHOLE))
    unnamed = [at for at, cell in enumerate(body.header) if not cell]
    for number, cells in body.rows:
        spot = Spot(grid.name, number)
        beyond = range(len(names), len(cells))
        if stray := [at for at in (*unnamed, *beyond) if at < len(cells) and cells[at]]:
            cause = "is under no heading. Quote a cell that has a comma in it."
            faults.add(spot, str(stray[0] + 1), f"{quoted(cells[stray[0]])} {cause}")
            continue
        row = {name: cell for name, cell in zip_longest(names, cells, fillvalue="") if name}
        if dice:
            row[RESULTS] = " ".join(cells[at] for at in dice if at < len(cells)).strip()
        if any(row.values()) and heading(row.get(SETTING, "")) not in own:
            given.append((spot, row))
    return given
