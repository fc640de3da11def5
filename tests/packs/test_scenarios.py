"""Every built-in scenario goes out as a pack and comes back the same."""

import re

import pytest

from fulda.engine import registry
from fulda.engine.core import selfplay
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.sides import SIDES
from fulda.packs import export
from fulda.packs.check import check
from fulda.packs.schema.layout import layout_of
from fulda.packs.spreadsheets import unpacking
from tests.packs.editing import rows_of

# What a spreadsheet takes for a formula, a time, a date or a decimal, in one locale or another.
TURNED = re.compile(r"[=+@].*|-(?!\d+$).*|\d+([-/:.]\d+)+|\d+-?(jan|feb|mar|dec)|\d+e\d+", re.I)
DIPLOMACY = {"cards.csv", "influence.csv", "invasion-sequence.csv"}


def scenarios(*quick):
    return [
        pytest.param(each, marks=[] if each in quick else [pytest.mark.long])
        for each in registry.outlines()
    ]


@pytest.mark.parametrize(
    "scenario_id", scenarios("fulda-gap", "sandown", "tww-gulf", "doomsday-berlin")
)
def test_an_exported_pack_is_the_built_in_scenario(scenario_id):
    layout = layout_of(scenario_id)
    files = export.as_files(layout)
    guide = files.pop("README.txt").decode()
    for name in files:
        header, *rows = rows_of(files[name])
        assert {"source", "note"} & set(header), name
        assert [cell for cell in set().union(*rows) if TURNED.fullmatch(cell)] == []
        assert f"\n{name}\n" in guide
    # The cards belong to the games that have the Persian Gulf.
    unused = set() if scenario_id in ("tww-gulf", "tww-combined") else DIPLOMACY
    assert set(layout.files.texts) - set(layout.parts) - unused == {"board.toml"}
    assert {key[0] for part in layout.rosters for key in part.rows} >= set(layout.scenario.counters)

    checked = check(unpacking.from_upload("pack.zip", export.as_zip(layout)))
    assert (checked.differences, checked.notes) == ([], [])
    assert checked.scenario.files.digest == registry.files_of(scenario_id).digest


@pytest.mark.parametrize("scenario_id", scenarios("fulda-gap", "doomsday-berlin"))
def test_a_whole_game_on_an_exported_pack_has_the_same_digest(scenario_id):
    # An unchanged file keeps its very text, so write each afresh, as a change to it would.
    layout = layout_of(scenario_id)
    texts = {file: part.written([]) for file, part in layout.parts.items()}
    rewritten = DataFiles(layout.files.texts | texts)
    assert rewritten != layout.files
    players = dict.fromkeys(SIDES, selfplay.PLAYERS["random"])
    on_pack = selfplay.play(layout.title.load(rewritten), 1, players)
    assert on_pack.digest == selfplay.play(layout.scenario, 1, players).digest
    assert on_pack.events


@pytest.mark.long
@pytest.mark.parametrize("scenario_id", ["stalin-campaign", "tww-combined", "doomsday-campaign"])
def test_the_largest_workbooks_are_within_the_limits_and_come_back(scenario_id):
    data = export.as_workbook(layout_of(scenario_id))
    checked = check(unpacking.from_upload("pack.xlsx", data))
    assert (checked.differences, checked.notes) == ([], [])
