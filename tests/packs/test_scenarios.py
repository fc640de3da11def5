"""Every built-in scenario goes out as a pack and comes back the same."""

import hashlib
import random
import re

import pytest

from fulda.engine import registry
from fulda.engine.core import selfplay, staff
from fulda.engine.core.datafiles import DataFiles
from fulda.packs import export, unpacking
from fulda.packs.check import check
from fulda.packs.layout import layout_of
from tests.packs.editing import rows_of, zipped

# What a spreadsheet takes for a formula, a time, a date or a decimal, in one locale or another.
TURNED = re.compile(r"[=+@].*|-(?!\d+$).*|\d+([-/:.]\d+)+|\d+-?(jan|feb|mar|dec)|\d+e\d+", re.I)
SHEETS = 4


def digest(scenario):
    game, chance = scenario.title.new_game(scenario, "packs"), random.Random(1)
    for _ in range(SHEETS):
        side = game.waiting
        staff.follow(game, side, selfplay.PLAYERS["random"](game, side, chance))
    played = "".join(event.model_dump_json() for event in game.events) + game.state.dump()
    return hashlib.sha256(played.encode()).hexdigest()


@pytest.mark.parametrize("scenario_id", registry.outlines())
def test_an_exported_pack_is_the_built_in_scenario(scenario_id):
    layout = layout_of(scenario_id)
    files = export.as_files(layout)
    for name in (name for name in files if name.endswith(".csv")):
        header, *rows = rows_of(files[name])
        assert {"source", "note"} & set(header), name
        assert [cell for cell in set().union(*rows) if TURNED.fullmatch(cell)] == []

    parcel = unpacking.from_upload("pack.zip", zipped(files))
    assert len(parcel.grids) == len(layout.parts)
    checked = check(parcel)
    assert (checked.differences, checked.notes) == ([], [])
    assert checked.scenario.files.digest == registry.files_of(scenario_id).digest

    # An unchanged file keeps its text, so write each afresh, as a change to it would.
    texts = {file: part.written([]) for file, part in layout.parts.items()}
    rewritten = DataFiles(layout.files.texts | texts)
    assert rewritten != layout.files
    assert digest(layout.title.load(rewritten)) == digest(layout.scenario)

    assert {key[0] for part in layout.rosters for key in part.rows} >= set(layout.scenario.counters)
    assert {"units.csv", "hexes.csv", "hexsides.csv", "scenario.csv"} <= set(files)
