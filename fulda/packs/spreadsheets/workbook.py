"""Workbooks, by openpyxl, which parses through defusedxml. Import this only when it is needed."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Mapping
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from .. import limits
from ..faults import PackError, refused
from .cells import Dated
from .grids import Grid, Rows

_TEXT = "@"


def read(name: str, parts: Mapping[str, bytes]) -> list[Grid]:
    """A grid for each sheet that has anything in it. `parts` have been unpacked within limits."""
    repacked = io.BytesIO()
    with zipfile.ZipFile(repacked, "w") as archive:
        for path, data in parts.items():
            # openpyxl streams the sheets, but holds every other part in memory many times over.
            if len(data) > limits.UPLOAD_BYTES and not path.startswith("xl/worksheets/sheet"):
                raise refused(name, "too much text or formatting. Copy the cells to a new one.")
            archive.writestr(path, data)
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(repacked, read_only=True, keep_links=False)
            grids, room = [], limits.ROWS_IN_ALL
            for sheet in book.worksheets[: limits.ENTRIES]:
                rows = _rows(sheet)
                if (room := room - len(rows)) < 0:
                    raise refused(name, f"over the limit of {limits.ROWS_IN_ALL:,} rows in all.")
                if any(rows):
                    grids.append(Grid(sheet.title, rows))
            return grids
    except PackError:
        raise
    except Exception:  # openpyxl has no error of its own for a malformed part.
        raise refused(name, "the workbook is damaged. Save it again, or as CSV.") from None


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()
    rows: list[list[str]] = []
    for values in sheet.iter_rows(values_only=True, max_col=limits.COLUMNS + 1):
        if len(rows) == limits.ROWS:
            raise refused(sheet.title, f"over the limit of {limits.ROWS:,} rows, empty or not.")
        row = ["" if value is None else _text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
    return rows


def _text(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Dated(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value) if isinstance(value, str | int) else "={…}"  # An array formula.


def write(sheets: Mapping[str, Rows], pages: Mapping[str, str] | None = None) -> bytes:
    """Every cell but a plain number is formatted as text, so what is typed there stays text.

    `pages` are sheets of prose, which come first.
    """
    book = openpyxl.Workbook(write_only=True)
    for name, page in (pages or {}).items():
        sheet = book.create_sheet(name)
        sheet.column_dimensions["A"].width = 110
        for line in page.splitlines():
            sheet.append([_cell(sheet, line, bold=line.endswith(".csv") and " " not in line)])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.removesuffix(".csv")[:31])
        sheet.freeze_panes = "B2"
        for index, column in enumerate(zip(*rows, strict=True), 1):
            layout = sheet.column_dimensions[get_column_letter(index)]
            layout.width, layout.number_format = min(max(map(len, column)) + 3, 50), _TEXT
        for number, row in enumerate(rows):
            sheet.append([_cell(sheet, text, bold=not number) for text in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _cell(sheet: Any, text: str, bold: bool) -> object:
    if not text:
        return None
    if text.removeprefix("-").isdecimal() and str(int(text)) == text:
        return int(text)
    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.number_format = "s", _TEXT
    if bold:
        cell.font = Font(bold=True)
    return cell
