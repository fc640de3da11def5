"""A scenario's own spreadsheets, with a wrong cell or damaged bytes."""

import io
import zipfile
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fulda.packs import export
from fulda.packs.check import check
from fulda.packs.faults import PackError
from fulda.packs.schema.layout import layout_of
from fulda.packs.spreadsheets import unpacking, workbook
from fulda.packs.spreadsheets.grids import as_csv
from tests.packs.editing import zipped

from .mangling import AWKWARD, damaged, fuzzed, mangled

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
@fuzzed(25)
@given(st.data())
def test_a_wrong_cell_is_named(scenario, data):
    name = data.draw(st.sampled_from(list(sheets(scenario))))
    header, *rows = sheets(scenario)[name]
    table = [list(header), list(data.draw(st.sampled_from(rows)) if rows else header)]
    row = data.draw(st.sampled_from([*table, *[table[1]] * 4]))
    at = data.draw(st.integers(0, len(row) - 1))
    row[at] = data.draw(st.sampled_from(AWKWARD) | mangled(row[at], table[1]))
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
@fuzzed(10)
@given(st.data())
def test_a_damaged_file_is_named(name, data):
    loads_or_says_why(name, data.draw(damaged(samples()[name])), "doomsday-berlin")


@fuzzed(15)
@given(st.data())
def test_a_workbook_with_a_damaged_part_is_named(data):
    with zipfile.ZipFile(io.BytesIO(samples()["a.xlsx"])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from([name for name in parts if name.startswith(("xl/w", "xl/s"))]))
    # The values of attributes, which lie between the quotation marks.
    pieces = parts[name].decode().split('"')
    pieces[data.draw(st.sampled_from(range(1, len(pieces), 2)))] = data.draw(
        st.sampled_from(AWKWARD)
    )
    parts[name] = data.draw(st.just('"'.join(pieces).encode()) | damaged(parts[name]))
    loads_or_says_why("a.xlsx", zipped(parts), "doomsday-berlin")
