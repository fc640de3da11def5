"""A scenario's own spreadsheets, with a wrong cell or damaged bytes."""

import io
import zipfile
from functools import cache

import pytest

from fulda.packs import export
from fulda.packs.check import check
from fulda.packs.faults import PackError
from fulda.packs.schema.layout import layout_of
from fulda.packs.spreadsheets import unpacking, workbook
from fulda.packs.spreadsheets.grids import as_csv
from tests.packs.editing import zipped

from .mangling import AWKWARD, damaged, mangled

SCENARIOS = [
    "doomsday-berlin",
    *(
        pytest.param(each, marks=pytest.mark.long)
        for each in ("fulda-gap", "sandown", "tww-arctic")
    ),
]


@cache
def sheets(scenario):
    return export.sheets(layout_of(scenario))


def loads_or_says_why(name, file, scenario):
    try:
        loaded = check(unpacking.from_upload(name, file), scenario).scenario
    except PackError as error:
        assert error.lines and all(error.lines)
    else:
        assert not loaded.title.faults(loaded.title.new_game(loaded, "fuzz"))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_wrong_cell_is_named(scenario, chances):
    for chance in chances(40):
        name = chance.choice(list(sheets(scenario)))
        header, *rows = sheets(scenario)[name]
        table = [list(header), list(chance.choice(rows or [header]))]
        row = chance.choices(table, [1, 9])[0]
        at = chance.randrange(len(row))
        row[at] = mangled(chance, row[at], table[1])
        loads_or_says_why(name, as_csv(table), scenario)


@cache
def samples():
    few = {"units.csv": sheets("doomsday-berlin")["units.csv"][:3]}
    table = as_csv(few["units.csv"])
    return {
        "units.csv": table,
        "a.zip": zipped({"units.csv": table}),
        "a.xlsx": workbook.write(few, {}),
    }


@pytest.mark.parametrize("name", ["units.csv", "a.zip", "a.xlsx"])
def test_a_damaged_file_is_named(name, chances):
    for chance in chances(15):
        loads_or_says_why(name, damaged(chance, samples()[name]), "doomsday-berlin")


def test_a_workbook_with_a_damaged_part_is_named(chances):
    with zipfile.ZipFile(io.BytesIO(samples()["a.xlsx"])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for chance in chances(20):
        name = chance.choice([name for name in parts if name.startswith(("xl/w", "xl/s"))])
        # The values of attributes lie between the quotation marks.
        pieces = parts[name].decode().split('"')
        pieces[chance.randrange(1, len(pieces), 2)] = chance.choice(AWKWARD)
        part = chance.choice(['"'.join(pieces).encode(), damaged(chance, parts[name])])
        loads_or_says_why("a.xlsx", zipped(parts | {name: part}), "doomsday-berlin")
