"""A scenario's data as sheets for people to edit."""

import io
import zipfile

from fulda.engine.core.datafiles import DataFiles

from . import guide
from .bases import WHOLE
from .schema.layout import OUTLINE, Layout
from .schema.settings import BASE
from .spreadsheets.grids import as_csv
from .spreadsheets.unpacking import GUIDE


def sheets(layout: Layout, files: DataFiles | None = None) -> dict[str, list[list[str]]]:
    """The built-in data, or a pack's `files`, by the pack's file names."""
    texts = (files or layout.files).texts
    found = {
        part.name: part.exported(part.parse(texts[file]) if files and file in texts else part.rows)
        for file, part in layout.parts.items()
    }
    found[layout.parts[OUTLINE].name][1:1] = [
        [BASE, layout.id, "The built-in scenario that this pack changes"],
        [WHOLE, "", "Files that keep only the rows which the pack lists, such as units.csv"],
    ]
    return found


def as_files(layout: Layout, files: DataFiles | None = None) -> dict[str, bytes]:
    tables = {name: as_csv(rows) for name, rows in sheets(layout, files).items()}
    return tables | {f"{GUIDE}.txt": guide.as_text(layout).encode()}


def as_zip(layout: Layout, files: DataFiles | None = None) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in as_files(layout, files).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def as_workbook(layout: Layout, files: DataFiles | None = None) -> bytes:
    from .spreadsheets import workbook  # openpyxl is large, and most workers never need it.

    return workbook.write(sheets(layout, files), {GUIDE: guide.as_text(layout)})
