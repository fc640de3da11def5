"""Files as people really save them."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from fulda.engine.core.board import Board, BoardInfo, HexRow, Sheet
from fulda.packs import export, limits
from fulda.packs.check import check
from fulda.packs.faults import PackError, Wrong
from fulda.packs.schema.columns import Hexes
from fulda.packs.schema.layout import layout_of
from fulda.packs.spreadsheets import cells, unpacking
from tests.packs.editing import changes, checked, errors, zipped

CLEAN = "handle,name,attack,hex\n79GT,Tümmler Division,14,E2033\n"
CHANGED = [
    "units.csv `79GT`: name `79th Guards Tank Division` → `Tümmler Division`, attack 12 → 14"
]


def uploaded(data, name="units.csv", base="fulda-gap"):
    data = data.encode() if isinstance(data, str) else data
    return [str(each) for each in check(unpacking.from_upload(name, data), base).differences]


def refusal(data, name="units.csv"):
    with pytest.raises(PackError) as refused:
        uploaded(data, name)
    return str(refused.value)


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a line that names the separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ü", "u\u0308"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "letter case": "HANDLE,Name,Attack,Hex\n79gt,Tümmler Division,14,e2033",
    "column order": "hex,attack,name,handle\nE2033,14,Tümmler Division,79GT\n",
    "spaces": ' handle , name, attack ,hex\n 79GT\xa0, "Tümmler  Division" , 14 ,E2033 \n',
    "spaced and American headers": "Handle,Name,Attack,Reduced Defense\n79GT,Tümmler Division,14,4",
    "empty rows": "\n,,,\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "a title": "My counters, by handle, 1st printing\nhandle\n\n" + CLEAN.replace(",", ";"),
    "a repeated header and row": CLEAN + CLEAN,
    "remarks": "handle,name,attack,Notes\n# From the box\n79GT,Tümmler Division,14,faded\n",
    "8.0": CLEAN.replace("14", "14.0"),
    "an exponent": CLEAN.replace("14", "1.40E+01"),
    "a decimal comma": CLEAN.replace(",", ";").replace("14", "14,00"),
    "a workbook": workbook(
        Units=[["Mine"], [], ["Handle", "name", "attack"], ["79GT", "Tümmler Division", 14.0]]
    ),
    "a workbook with a sheet of remarks": workbook(
        **{"Read me": [["From my box"]], "Sheet1": [row.split(",") for row in CLEAN.splitlines()]}
    ),
    "a zip with remarks": zipped({"units.csv": CLEAN, "my notes.txt": "From my box"}),
    "bars": CLEAN.replace(",", "|"),
    "a zip from a Mac": zipped(
        {"pack/Units (2).CSV": CLEAN, "__MACOSX/pack/._units.csv": b"\0\5", ".DS_Store": b"\0"}
    ),
    "a workbook in a zip": zipped(
        {"a.xlsx": workbook(Tabelle1=[row.split(",") for row in CLEAN.splitlines()])}
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_file(form):
    assert uploaded(FORMS[form], "Book 1.csv") == CHANGED


def test_a_column_of_one_s_own_beside_all_the_real_ones_is_passed_over():
    pack = checked(combat="odds,results,source,checked\n1:2,DR EX EX AL1 AL1 AL1,printed,May")
    assert pack.notes == ["The column `checked` of combat.csv was not read."]


def test_utf_8_that_a_spreadsheet_opened_as_windows_1252_is_no_change():
    places = export.as_files(layout_of("brezhnev"))["places.csv"].decode("utf-8-sig")
    saved = places.encode().decode("sloppy-windows-1252").encode()
    assert "KÃ¶ln".encode() in saved
    assert checked("brezhnev", places=saved).differences == []


def test_letters_that_windows_1252_lacks_are_no_change():
    places = export.as_files(layout_of("fulda-gap"))["places.csv"].decode("utf-8-sig")
    saved = places.encode("cp1252", "replace")
    assert b"Plze?" in saved
    assert uploaded(saved, "places.csv") == []


@pytest.mark.parametrize(
    ("labels", "typed", "meant"),
    [
        ("0113 1130", ["113", "113.0", "113,00", "0113"], "0113"),
        ("01.30 01.03 13.00", ["1.3", "1,3", "01.30", "1.30"], "01.30"),
        ("01.30 01.03 13.00", ["13", "1300"], "13.00"),
        ("E0113 W0114", ["113", "e0113"], "E0113"),
    ],
)
def test_a_hex_is_found_without_its_zeros(labels, typed, meant):
    assert {hexes_of(labels).read(cell) for cell in typed} == {meant}


def test_hexes_that_a_spreadsheet_saved_as_numbers_are_found_on_the_real_maps():
    wanted = ["hexes.csv `01.30`: aliases nothing → `here`"]
    book = workbook(hexes=[["hex", "aliases"], [1.3, "here"]])
    assert uploaded(book, "pack.xlsx", "doomsday-fulda") == wanted
    assert uploaded("hex;aliases\n1,3;here", "hexes.csv", "doomsday-fulda") == wanted
    area = checked("doomsday-fulda", scenario="setting;value\narea;1,26 42,4").scenario.outline.area
    assert list(area) == ["01.26", "42.40"]
    found = changes("tww-germany", hexes="hex,aliases\n113,here")
    assert found == ["hexes.csv `A0113`: aliases nothing → `here`"]


def test_words_read_the_same_in_other_spellings_and_by_their_names():
    same = "handle,side,nation,symbol,hex\n16GT,Pact,Soviet Union,Armor,a2720"
    river = next(k for k in layout_of("tww-germany").parts["hexsides.csv"].rows if "-" in k[2])
    sides = f"hex,neighbor,kind\n{river[1]},{river[0]},Major River"
    shares = "setting,value\nshaken,25%\nlevels.3.percent,7 %"
    assert changes("tww-germany", units=same, hexsides=sides, scenario=shares) == []
    (error,) = errors("tww-germany", hexsides=sides.replace("Major", "Minor"))
    assert error.endswith("Did you mean `river` or `major-river`?")


@pytest.mark.parametrize(
    "chart",
    [
        "column,1,2,3,4,5,6\n1.5:1,D/-,D/-,D/D,-/R,D/DR,EX",
        "Column;Die 6;Die 5;Die 4;Die 3;Die 2;Die 1\n1,5:1;EX;D/DR;'-/R;D/D;D/-;D/-",
        "column,results\n1.5-1,D/- D/- D/D -/R D/DR EX",
    ],
)
def test_a_chart_can_be_typed_as_it_is_printed(chart):
    combat = checked("tww-germany", combat=chart).scenario.charts.combat
    assert list(combat["1.5:1"].results) == ["D/-", "D/-", "D/D", "-/R", "D/DR", "EX"]


def test_a_gap_in_a_chart_s_grid_is_an_error():
    (error,) = errors(combat="odds,1,2,3,4,5,6\n3:1,DE,,DR,DR,EX,EX")
    assert error.endswith("this needs at least 6 items, and has 5.")


def test_a_space_in_a_handle_is_passed_over():
    assert changes(units="handle,attack\n79 GT,14") == ["units.csv `79GT`: attack 12 → 14"]


def test_a_curled_apostrophe_is_no_change():
    assert cells.same_text("NATO\u2019s", "NATO's")


def test_a_number_on_two_map_sheets_is_ambiguous():
    with pytest.raises(Wrong, match="could be hex E0113 or W0113"):
        hexes_of("E0113 W0113").read("113")


def hexes_of(labels):
    rows = [
        HexRow(hex=label, sheet="a", q=q, r=0, terrain="clear")
        for q, label in enumerate(labels.split())
    ]
    return Hexes(Board(BoardInfo(sheets={"a": Sheet(name="A", km_per_hex=1)}), rows))


def test_a_share_reads_as_a_fraction_or_a_decimal():
    same = "setting;value\nshaken;0,25\ndemoralized;0.5\ntheatres.2.main;WAHR\n"
    assert changes("tww-germany", scenario=same) == []


@pytest.mark.parametrize(
    "value",
    ["1:2", "1.5:1", "1/4", "3-4", "01.30", "2MAR", "1E5", "-/- D/-", "=A1", "+1", "@x", "'s"],
)
def test_what_a_spreadsheet_would_turn_is_guarded_and_comes_back(value):
    assert cells.guarded(value) == f"'{value}"
    assert cells.clean(cells.guarded(value)) == value


@pytest.mark.parametrize("turned", ["01:02", "1:02:00 AM", "04-Jan", "2027-01-04", "1/4/2027"])
def test_a_value_turned_into_a_date_is_named(turned):
    (error,) = errors(combat=f"odds,results\n{turned},DR DR DR DR DR DR")
    assert error.startswith(f"`combat.csv` row 2, column `odds`: `{turned}` is a date or a time")


@pytest.mark.parametrize("turned", ["#NAME?", "=-/- D/-", "Err:510"])
def test_a_value_turned_into_a_formula_is_named(turned):
    (error,) = errors(combat=f"odds,results\n1:2,{turned}")
    assert error.startswith(f"`combat.csv` row 2, column `results`: `{turned}` is a formula")


def test_a_workbook_s_dates_and_formulas_are_named():
    data = workbook(
        combat=[["odds", "source"], [datetime.time(1, 2), "printed"]],
        units=[["handle", "attack", "name"], ["79GT", "=6*2", datetime.date(2027, 3, 2)]],
    )
    odds, attack, name = refusal(data, "pack.xlsx").splitlines()
    assert odds.startswith("`combat` row 2, column `odds`: `01:02:00` is a date or a time")
    assert attack.startswith("`units` row 2, column `attack`: `=6*2` is a formula")
    assert name.startswith("`units` row 2, column `name`: `2027-03-02` is a date")


def test_an_exported_workbook_holds_text_and_numbers_and_comes_back(monkeypatch):
    sheets = export.sheets
    with monkeypatch.context() as patch:  # The map's thousands of rows would only add time.
        patch.setattr(export, "sheets", lambda *a: {n: r[:40] for n, r in sheets(*a).items()})
        data = export.as_workbook(layout_of("fulda-gap"))
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    assert (book["combat"]["A2"].value, book["combat"]["A2"].number_format) == ("1:2", "@")
    assert uploaded(data, "pack.xlsx", base="") == []


def understated(data):
    """A zip whose directory says that its one entry is small."""
    archive = bytearray(data)
    at = archive.rindex(b"PK\1\2") + 24
    archive[at : at + 4] = (100).to_bytes(4, "little")
    return bytes(archive)


def with_entities():
    with zipfile.ZipFile(io.BytesIO(workbook(units=[["handle"]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet2.xml"
    return zipped(parts | {sheet: b'<!DOCTYPE x [<!ENTITY a "b">]>' + parts[sheet]})


UNREADABLE = {
    "the file is empty": lambda: b" \n",
    "not a CSV file": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\r\1",
    "old .xls": lambda: b"\xd0\xcf\x11\xe0" + bytes(99),
    "Save it as CSV": lambda: zipped({"mimetype": "spreadsheet", "content.xml": "<a/>"}),
    "damaged or cut short": lambda: zipped({"units.csv": CLEAN})[:-30],
    "file is damaged": lambda: understated(zipped({"units.csv": "a" * 10**6})),
    "workbook is damaged": with_entities,
    "zip inside a zip": lambda: zipped({"a.zip": zipped({"units.csv": CLEAN})}),
    "no CSV file or workbook": lambda: zipped({"rules.py": "print(1)"}),
    "row 3: a quotation mark is left open": lambda: CLEAN + '20G,"Open,9,E2033\n39G,A,9,E2033',
    "a header with `handle`": lambda: "79GT,14\n",
    "are both units.csv": lambda: zipped({"units.csv": CLEAN, "units (1).csv": CLEAN}),
    "limit of 2 MiB": lambda: b"a" * (limits.UPLOAD_BYTES + 1),
    "limit of 12 MiB when unpacked": lambda: zipped({"a.csv": bytes(limits.UNPACKED_BYTES + 1)}),
    "limit of 200 files": lambda: zipped({f"{n}.csv": "" for n in range(limits.ENTRIES + 1)}),
    "limit of 20,000 rows": lambda: "handle\n" + "79GT\n" * limits.ROWS,
    "limit of 60 columns": lambda: "handle\n79GT" + ",1" * limits.COLUMNS,
    "limit of 80 characters": lambda: "handle,name\n79GT," + "n" * 81,
    "limit of 4,000 characters": lambda: "handle,note\n79GT," + "n" * 4001,
    "limit of 600 characters": lambda: zipped({"scenario.csv": "setting,value\ngoal," + "n" * 601}),
    "limit of 50,000 rows in all": lambda: zipped(
        {
            f"{name}.csv": f"{key}\n" + "x\n" * 17_000
            for name, key in (("units", "handle"), ("hexes", "hex"), ("terrain", "terrain"))
        }
    ),
    "limit of 2,000 new rows": lambda: zipped(
        {"formations.csv": "handle,name,side\n" + "".join(f"F{n},F,east\n" for n in range(2001))}
    ),
    "limit of 2,000 units": lambda: (
        "handle,name,side,nation,symbol,size,attack,defence,movement,arrival\n"
        + "".join(f"N{n},New,east,SU,armour,X,1,1,1,turn 2\n" for n in range(limits.UNITS - 5))
    ),
    "stopped here": lambda: "handle,attack\n" + "".join(f"N{n},x\n" for n in range(300)),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_gets_its_cause(cause):
    assert cause in refusal(UNREADABLE[cause]())
