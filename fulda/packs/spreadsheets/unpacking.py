"""From an upload or a folder to grids, within the limits. Nothing is written to disk."""

import io
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

import ftfy

from fulda.engine.core.errors import Malformed, quoted
from fulda.engine.core.text import decode

from .. import limits
from ..faults import Faults, PackError, refused
from .grids import Grid

GUIDE = "README"
"""The file or sheet that explains an export."""
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".zip")
_LITTER = ("thumbs.db", "desktop.ini", "readme.txt", "readme.csv")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError)
_SAVE_AS = "Save it as CSV or as an .xlsx workbook."


@dataclass
class Parcel:
    """All that was sent."""

    grids: list[Grid] = field(default_factory=list)
    faults: Faults = field(default_factory=Faults)
    notes: list[str] = field(default_factory=list)
    single: bool = False
    """It is one CSV file."""
    _unpacked: int = 0

    def take(self, path: str, read: Callable[[], bytes]) -> None:
        """One of the files in a folder or a zip."""
        *folders, name = PurePosixPath(path.replace("\\", "/")).parts or ("",)
        if "__MACOSX" in folders or name.startswith((".", "~$")) or name.casefold() in _LITTER:
            return
        if not name.casefold().endswith(_TABLES):
            self.notes.append(f"{quoted(name)} is not a CSV file or a workbook, so was not read.")
            return
        try:
            self.open(name, read(), inside=True)
        except PackError as error:
            self.faults += error.faults

    def open(self, name: str, data: bytes, inside: bool = False) -> None:
        if len(data) > limits.UPLOAD_BYTES:
            raise refused(name, f"over the limit of {limits.UPLOAD_BYTES // limits.MIB} MiB.")
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise refused(name, f"an old .xls workbook, or one with a password. {_SAVE_AS}")
        if data.startswith((b"PK\3\4", b"PK\5\6")):
            self._open_archive(name, data, inside)
            return
        try:
            # A spreadsheet that opened UTF-8 as Windows-1252 saves `Köln` as `KÃ¶ln`.
            text = ftfy.fix_encoding(decode(data)).lstrip("\ufeff")
        except Malformed:
            raise refused(name, "not a CSV file, an .xlsx workbook or a zip.") from None
        if not inside:
            self._spend(name, len(data))
        if not text.strip(" \t\r\n,;"):
            raise refused(name, "the file is empty.")
        self.grids.append(Grid(name, text))
        self.single = not inside

    def _open_archive(self, name: str, data: bytes, inside: bool) -> None:
        parts = self._unzip(name, data)
        if "xl/workbook.xml" in parts:
            from . import workbook  # openpyxl is large, and most workers never need it.

            self.grids += [grid for grid in workbook.read(name, parts) if grid.name != GUIDE]
        elif "mimetype" in parts or any(p.endswith((".iwa", "Types].xml")) for p in parts):
            raise refused(name, f"a kind of document that is not read. {_SAVE_AS}")
        elif inside:
            raise refused(name, "a zip inside a zip or a folder is not opened.")
        else:
            for path in parts:
                self.take(path, partial(parts.__getitem__, path))

    def _unzip(self, name: str, data: bytes) -> dict[str, bytes]:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                entries = [entry for entry in archive.infolist() if not entry.is_dir()]
                if len(entries) > limits.ENTRIES:
                    raise refused(name, f"over the limit of {limits.ENTRIES} files.")
                self._spend(name, sum(entry.file_size for entry in entries))
                return {entry.filename: _member(name, archive, entry) for entry in entries}
        except _DAMAGE:
            raise refused(name, "the file is damaged or cut short. Save it again.") from None

    def _spend(self, name: str, size: int) -> None:
        self._unpacked += size
        if self._unpacked > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // limits.MIB
            raise refused(name, f"over the limit of {most} MiB when unpacked.")

    def _read(self, path: Path) -> bytes:
        data = _start_of(path)
        self._spend(path.name, len(data))
        return data


def _member(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise refused(name, "the zip has a password. Make one without.")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise refused(name, "the zip uses an unusual compression. Make an ordinary one.")
    with archive.open(entry) as file:
        # Asking for a size holds the unpacking to it, whatever the entry really holds.
        return file.read(entry.file_size + 1)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.UPLOAD_BYTES + 1)


def from_upload(name: str, data: bytes) -> Parcel:
    parcel = Parcel()
    parcel.open(name, data)
    return parcel


def from_path(path: Path) -> Parcel:
    """A folder, or a file such as one would upload."""
    if not path.is_dir():
        return from_upload(path.name, _start_of(path))
    entries = sorted(islice(path.iterdir(), limits.ENTRIES + 1))
    if len(entries) > limits.ENTRIES:
        raise refused(path.name, f"over the limit of {limits.ENTRIES} files.")
    parcel = Parcel()
    for entry in entries:
        if entry.is_file():
            parcel.take(entry.name, partial(parcel._read, entry))
        elif not entry.name.startswith((".", "__")):
            parcel.notes.append(f"The folder {quoted(entry.name)} was not read.")
    return parcel
