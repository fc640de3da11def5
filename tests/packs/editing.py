"""Packs as tests write them, and edits made at random."""

import csv
import io
import random
import zipfile

from fulda.packs import export, unpacking
from fulda.packs.check import check
from fulda.packs.faults import PackError
from fulda.packs.grids import Grid
from fulda.packs.layout import layout_of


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


_ODD = ["", "0", "-1", "1", "2", "99", "999", "0.5", "yes", "no", "east", "west", "sea", "x y"]


def meddled(scenario_id, seed, count=3):
    """A pack of a few rows, each with a cell taken from another row, or an extreme; and what
    was done. Some rows are copied under a new key, or taken out."""
    chance, sheets = random.Random(seed), export.sheets(layout_of(scenario_id))
    names = [*sheets, *(table.name for table in layout_of(scenario_id).rosters * 4), "scenario.csv"]
    pack, done = {}, []
    for name in chance.choices(names, k=count):
        header, *rows = sheets[name]
        rows = [row for row in rows if row[0] not in ("base", "whole_files")]
        if not rows:
            continue
        row, other = list(chance.choice(rows)), chance.choice(rows)
        at = 1 if header[0] == "setting" else chance.randrange(1, len(header))
        row[at] = other[at] if chance.random() < 0.6 else chance.choice(_ODD)
        if header[0] == "setting" and chance.random() < 0.7:
            row[at] = chance.choice(_ODD[:7])
        if name == "scenario.csv" and chance.random() < 0.2:
            corners = chance.sample(sorted(layout_of(scenario_id).board.cells), 2)
            row = ["area", " ".join(corners), ""]
        if header[0] == "handle" and chance.random() < 0.2:
            row[0] = f"NEW{len(done)}"
        elif header[-1] == "remove" and chance.random() < 0.1:
            row[-1] = "yes"
        pack.setdefault(name, [header]).append(row)
        done.append(f"{name} {row[0]} {header[at]}={row[at]!r}" + " removed" * (row[-1] == "yes"))
    return unpacking.Parcel([Grid(name, rows) for name, rows in pack.items()]), done
