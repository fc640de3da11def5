"""Events and ratings as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from fulda.engine.core.text import shows, tidy
from fulda.play.tournaments.event import Event

from ..chat.messages import TextFile
from . import charts

Cell = str | float


def _inert(cell: Cell) -> str:
    """A spreadsheet reads a cell as a formula by its first visible character."""
    if not isinstance(cell, str):
        return f"{cell:g}"
    text = " ".join("".join(c if shows(c) else " " for c in cell).split())
    return f"'{text}" if tidy(text).lstrip().startswith(("=", "+", "-", "@")) else text


def sheet(filename: str, heads: Sequence[str], rows: Iterable[Sequence[Cell]]) -> TextFile:
    # The mark tells Excel that this is UTF-8. All is quoted, as some locales split on `;`.
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows([_inert(cell) for cell in row] for row in (heads, *rows))
    return TextFile(filename=filename, text="\ufeff" + out.getvalue())


def standings(event: Event) -> TextFile:
    heads = "place name seed status points wins draws losses buchholz sonneborn_berger head_to_head"
    rows: list[list[Cell]] = [
        [
            place,
            event.name_of(row.entrant),
            row.entrant + 1,
            event.entrants[row.entrant].status,
            row.points,
            *charts.tally(row),
            row.buchholz,
            row.sonneborn_berger,
            row.head_to_head,
        ]
        for place, row in enumerate(event.table(), 1)
    ]
    return sheet("standings.csv", heads.split(), rows)


def crosstable(event: Event) -> TextFile:
    heads, cells, _ = charts.crossings(event)
    rows: list[list[Cell]] = [
        [place, event.name_of(row.entrant), row.points, *met]
        for place, (row, met) in enumerate(zip(event.table(), cells, strict=True), 1)
    ]
    return sheet("crosstable.csv", ["place", "name", "points", *heads], rows)


def pairings(event: Event) -> TextFile:
    """In a knockout, this is the bracket."""
    rows: list[list[Cell]] = []
    for number, meetings in enumerate(event.pairings, 1):
        for table, meeting in enumerate(meetings, 1):
            names = [*map(event.name_of, meeting.players), "", ""][:2]
            points: list[Cell] = [*(meeting.points or ()), "", ""]
            rows.append([number, table, *names, *points[:2], "yes" if meeting.forfeit else ""])
    heads = ["round", "table", "east", "west", "east_points", "west_points", "forfeit"]
    return sheet("pairings.csv", heads, rows)
