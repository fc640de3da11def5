"""Packs as tests write them."""

import csv
import io
import zipfile

from fulda.packs.check import check
from fulda.packs.faults import PackError
from fulda.packs.spreadsheets import unpacking


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def checked(base="fulda-gap", **files):
    """`units="handle,attack\\n79GT,14"` is a pack of one file."""
    data = zipped({f"{name.replace('_', '-')}.csv": text for name, text in files.items()})
    return check(unpacking.from_upload("pack.zip", data), base)


def changes(base="fulda-gap", **files):
    return [str(each) for each in checked(base, **files).differences]


def errors(base="fulda-gap", **files):
    try:
        found = changes(base, **files)
    except PackError as error:
        return error.lines
    raise AssertionError(f"The pack passed, with {found}")


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
