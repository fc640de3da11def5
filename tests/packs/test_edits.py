"""What a pack may change, and what it is told when it may not."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fulda import render
from fulda.cli import app
from fulda.engine import registry
from fulda.engine.core.errors import DataError, Flaw
from fulda.packs import export, limits
from fulda.packs.check import check
from fulda.packs.pictures import pictures_of
from fulda.packs.schema.layout import layout_of
from fulda.packs.spreadsheets import unpacking
from fulda.play.services import Limits
from tests.packs.editing import changes, checked, errors
from tests.packs.meddling import meddled, play_on, weeded

MANUAL = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
NEW = "handle,name,side,nation,symbol,size,attack,defence,movement,arrival,hex\n"


def test_all_errors_come_at_once_with_file_row_and_column():
    found = errors(
        units="Title\nhandle,atack,defence,hex,traits,nation\n"
        "79GT,1,many,E9999,paradorp,SU\n\n20G,1,-1,E2033,,SU\n79TG,1,1,E2033,,SU\n"
        "39G,1,1.000,E2033,,SU\n57G,1,1,W2508,,SU\n57G,1,2,E2033,,SU\n",
        hexes="hex,terrain\nE1733,swamp\n",
        terrain="terrain,cost,remove\nrough,0,\nclear,1,yes\n",
        combat="odds,results\n1:1,DR DR\n",
        scenario="setting,value\nturns,2.5\nturnz,2\n",
    )
    wanted = [
        "`combat.csv` row 2, column `results`: this needs at least 6 items, and has 2.",
        "`hexes.csv` row 2, column `terrain`: `swamp` is not in terrain.csv. Choose",
        "`scenario.csv` row 2, column `value`: `2.5` is not a whole number.",
        "`scenario.csv` row 3, column `setting`: `turnz` is not a setting. Did you mean `turns`?",
        "`terrain.csv` row 2, column `cost`: `0` must be at least 1.",
        "`terrain.csv` row 3, column `remove`: the rules need every row of terrain.csv.",
        "`units.csv` row 2, column `atack`: units.csv has no such column. Did you mean `attack`?",
        "`units.csv` row 3, column `defence`: `many` is not a whole number.",
        "`units.csv` row 3, column `hex`: `E9999` is not a hex of this map.",
        "`units.csv` row 3, column `traits`: `paradorp` is not a word that the rules know here. "
        "Did you mean `paradrop`?",
        "`units.csv` row 5, column `defence`: `-1` must be at least 0.",
        "`units.csv` row 6, column `handle`: there is no row `79TG`. Did you mean `79GT`?",
        "`units.csv` row 7, column `defence`: `1.000` could be thousands or a decimal.",
        "`units.csv` row 8, column `hex`: 57G must start in a land hex of the map.",
        "`units.csv` row 9, column `handle`: `57G` is also in row 8.",
    ]
    assert [line[: len(start)] for line, start in zip(found, wanted, strict=True)] == wanted


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"units": "handle,attack\n79GT,"}, "column `attack`: this needs a value"),
        ({"units": "handle,movement\n79GT,1000"}, "above 99, the most"),
        ({"units": "handle,reduced_attack\n79GT,"}, "needs both an attack and a defence"),
        ({"units": "handle,name\n79GT,**{p9}**"}, "has the character `*`"),
        ({"units": "handle,name\n79GT,a\ue000@1\ue001"}, "has the character U+E000"),
        ({"units": "handle,name\n79GT,Tank, heavy"}, "column `3`: `heavy` is under no heading"),
        ({"units": "handle,attack\n79th Guards Tank Division,1"}, "handle of that name is `79GT`"),
        ({"units": "handle,side\n79GT,west"}, "column `side`: 79GT must be on its nation's side"),
        ({"units": "handle,arrival\n79GT,pool us"}, "column `arrival`: 79GT has an arrival"),
        ({"units": "handle,formation\n79GT,9XX"}, "`9XX` is not in formations.csv"),
        ({"units": NEW + "A,B,west,US,armour,X,1,1,1,start,E2033"}, "row 2, column `hex`: E2033"),
        ({"units": NEW + "e1733,B,west,US,armour,X,1,1,1,turn 2,"}, "`e1733` names a hex"),
        ({"units": NEW + "A-1,B,west,US,armour,X,1,1,1,turn 2,"}, "1 to 6 letters and digits"),
        ({"units": "handle,name\n20G,79GT"}, "orders could not tell 79GT from"),
        ({"hexes": "hex,aliases\nE1733,E1833"}, "row 2, column `aliases`: orders could not tell"),
        ({"formations": "handle,remove\n8GA,yes"}, "`8GA` cannot be taken out while it is the"),
        ({"hexes": "hex,terrain\nE2033,sea"}, "`hexes.csv` row 2, column `terrain`"),
        ({"hexes": "hex,q\nE2033,5"}, "hexes.csv has no such column"),
        ({"hexsides": "hex,neighbour,kind\nE2033,E1733,river"}, "row 2, column `hex`: E1733 does"),
        ({"places": "name,remove\nFulda,yes"}, "`places.csv` row 2, column `remove`: Fulda"),
        ({"combat": "odds,results\n9:1,DE DE DE DE DE DE"}, "row 2, column `odds`"),
        ({"sides": "setting,value\nliveries.SU.fill,red"}, "`red` is not a colour"),
        ({"scenario": "setting,value\nturns,0"}, "`0` must be at least 1"),
        ({"scenario": "setting,value\ntitle,tww"}, "`title` is not a setting"),
        ({"scenario": "setting,value\nvictory.objectives.needed,6"}, "row 2, column `value`"),
        ({"scenario": "setting,value\nbase,pincher"}, "is for `pincher`, not `fulda-gap`"),
        ({"scenario": "setting,value\nwhole_files,combat"}, "cannot be replaced whole"),
    ],
)
def test_a_wrong_value_is_refused(files, error):
    assert error in "\n".join(errors(**files))


@pytest.mark.parametrize("scenario_id", ["brezhnev", "tww-germany", "doomsday-fulda"])
def test_every_unit_that_is_set_up_at_sea_is_named_at_once(scenario_id):
    scenario = layout_of(scenario_id).scenario
    cells = layout_of(scenario_id).board.cells
    sea = next(at for at in cells if cells[at].terrain == "sea")
    placed = [h for h, counter in scenario.counters.items() if getattr(counter, "hex", None)][:20]
    found = errors(scenario_id, units="handle,hex\n" + "".join(f"{h},{sea}\n" for h in placed))
    assert [line.partition(":")[0] for line in found] == [
        f"`units.csv` row {row}, column `hex`" for row in range(2, 22)
    ]


def test_new_rows_can_refer_to_each_other():
    pack = checked(
        formations="handle,name,side\nTF,Task Force,west",
        units=NEW.replace("hex", "formation") + "NEW,New Brigade,WEST,us,Armour,x,1,2,3,Turn 6,tf",
        scenario="setting,value\nloyalty.modifiers.eg,-1",
    )
    new = pack.scenario.counters["NEW"]
    assert (new.nation, new.size, new.arrival, new.formation) == ("US", "X", "turn 6", "TF")
    assert pack.scenario.outline.loyalty.modifiers == {"EG": -1}


def test_rows_left_out_of_a_whole_file_stay_and_the_reply_says_so():
    lines = export.as_files(layout_of("fulda-gap"))["units.csv"].splitlines(keepends=True)
    pack = checked(units=b"".join(line for line in lines if not line.startswith(b"79GT")))
    assert pack.differences == []
    assert "leaves out 1 row (`79GT`), kept as built in" in pack.notes[0]


def test_a_hexside_s_new_kind_takes_the_place_of_the_old():
    assert changes(hexsides="hex,neighbour,kind\nS1121,S1120,river") == [
        "hexsides.csv `S1120 S1121 sea`: removed",
        "hexsides.csv `S1120 S1121 river`: added",
    ]


def test_a_road_is_added_beside_a_river():
    (at, to, _) = next(key for key in hexsides_of("doomsday-berlin") if key[2] == "river")
    found = changes("doomsday-berlin", hexsides=f"hex,neighbour,kind\n{at},{to},autobahn")
    assert found == [f"hexsides.csv `{at} {to} autobahn`: added"]


def hexsides_of(scenario_id):
    return layout_of(scenario_id).parts["hexsides.csv"].rows


def test_a_chart_takes_a_new_row_only_if_the_rules_roll_on_it():
    longer = "odds,results,source\n7:1,DE DE DE DE DE DR,printed"
    assert changes(combat=longer) == ["combat.csv `7:1`: added"]
    (error,) = errors("tww-germany", combat="column,results,source\n11:1,EX EX EX EX EX EX,printed")
    assert error.startswith("`combat.csv` row 2, column `column`: the rules never roll on `11:1`")


def test_a_modifier_can_change_its_sign():
    found = changes("doomsday-berlin", sam_fire="mission,modifier\nsupport,-1")
    assert found[0].startswith("sam-fire.csv `support`: modifier ") and "→ -1" in found[0]


def test_a_chain_of_command_cannot_run_in_a_circle():
    found = errors("doomsday-fulda", units="handle,division,corps\nWG4,WG5,\nWG5,WG4,\n2PG,2PG,2PG")
    assert [line.partition(":")[0] for line in found] == [
        "`units.csv` row 2, column `division`",
        "`units.csv` row 3, column `division`",
        "`units.csv` row 4, column `corps`",
    ]


def test_changed_figures_are_listed_before_rows_that_are_only_marked_printed():
    found = changes(units="handle,attack,source\n79GT,12,printed\n20G,1,printed")
    assert [line.split("`")[1] for line in found] == ["20G", "79GT"]


def test_a_change_late_in_a_long_text_can_be_seen():
    goal = layout_of("fulda-gap").scenario.outline.goal
    (found,) = changes(scenario=f'setting,value\ngoal,"{goal} Or by luck."')
    assert found.endswith(" Or by luck.`") and len(goal) > 60


def test_the_guide_says_what_a_column_means_and_takes():
    guide = " ".join(export.as_files(layout_of("fulda-gap"))["README.txt"].decode().split())
    assert "mountain_cost: What mountain infantry pays. Takes 1 to 99." in guide
    assert "results: Takes a list parted by spaces: AL1, DE, DR or EX." in guide
    assert "GeoNames (CC BY 4.0)" in guide


def test_a_changed_figure_is_no_longer_called_printed():
    scenario = checked(terrain="terrain,cost,source\nrough,3,printed").scenario
    assert scenario.title.tables(scenario)["terrain"].note == "Some figures are reconstructed."


def test_items_of_a_list_of_settings_are_changed_added_and_removed():
    pack = checked(
        "tww-germany",
        scenario="setting,value\nturns,1\nlevels.4.percent,20\nchits.AT.4.name,Late\n"
        "chits.AT.4.turn,7\nchits.YU.1.name,",
        combat="column,results\n1:5,E/- E/- 4D/- 3D/- 2D/- 4D/4DR",
    )
    outline = pack.scenario.outline
    assert pack.scenario.charts.combat["1:5"].read(6) == "4D/4DR"
    assert outline.levels[3].percent == 20
    assert [chit.turn for chit in outline.chits["AT"]] == [None, None, 3, 7]
    assert [chit.name for chit in outline.chits["YU"]] == ["NATO Turn 4", "NATO if Austria Invaded"]


def test_a_pack_with_no_base_is_matched_by_its_rows_or_asked_for_one():
    pack = checked("", units="handle,attack,movement\n79GT,14,10")
    assert pack.layout.id == "brezhnev"
    assert "the rows fit `brezhnev`" in pack.notes[0]
    (error,) = errors("", terrain="terrain,cost\nclear,2")
    assert "do not say which scenario" in error


def test_a_pack_s_own_export_gives_the_same_pack():
    pack = checked(
        units="handle,attack,remove\n79GT,14,\n57G,,yes",
        scenario="setting,value\nturns,2\nvictory.cities,30\nloyalty.modifiers.EG,1",
    )
    data = export.as_zip(pack.layout, pack.scenario.files)
    again = check(unpacking.from_upload("again.zip", data))
    assert len(pack.differences) == 5
    assert list(map(str, again.differences)) == list(map(str, pack.differences))


def test_changed_counters_hexes_and_charts_are_drawn():
    held = layout_of("brezhnev").scenario.counters["WG1PG"].hex
    pack = checked(
        "brezhnev",
        units="handle,attack\n79GT,14\n106GAB,9",
        hexes=f"hex,terrain\n{held},mountain",
        terrain="terrain,cost\nrough,3",
    )
    counters, hexes, chart = pictures_of(pack.layout, pack.scenario, pack.differences)
    (on_map, off_map) = counters.changes
    assert (on_map.before.factors, on_map.after.factors) == ("12-8-10", "14-8-10")
    assert off_map.after.factors.startswith("9-")
    assert (hexes.picked, chart.table.title) == ([held], "Terrain")
    assert hexes.view.faces and held not in {face.hex for face in hexes.view.faces}
    (picture,) = render.draw(counters, None)
    assert "79th Guards Tank Division: attack 12 to 14" in picture.alt


@pytest.mark.parametrize(
    "scenario_id",
    [
        "doomsday-berlin",
        *(
            pytest.param(each, marks=pytest.mark.long)
            for each in ("fulda-gap", "sandown", "tww-arctic", "tww-gulf", "doomsday-fulda")
        ),
    ],
)
def test_whatever_passes_of_random_edits_plays(scenario_id):
    pack, refusals = weeded(scenario_id, meddled(scenario_id, 1, count=25))
    assert refusals and pack.differences
    assert [f for faults in refusals for f in faults if not (f.spot.row and f.column)] == []
    game = play_on(pack.scenario, 1, 60)
    assert game.state.outcome or game.state.turn > 1


def test_the_manual_s_examples_print_what_it_says(tmp_path):
    examples = [part for part in MANUAL.split("\n## ") if "```csv" in part]
    assert len(examples) == 2
    for number, example in enumerate(examples):
        (folder := tmp_path / str(number)).mkdir()
        for name, text in re.findall(r"^`(\S+)`[^\n]*:\n\n```csv\n(.*?)```", example, re.S | re.M):
            (folder / name).write_text(text, "utf-8")
        result = CliRunner().invoke(app, ["pack", "check", str(folder)])
        printed = re.search(r"```text\n(.*?)```", example, re.S)[1]
        assert result.output[: len(printed)] == printed, result.exception
    scenario = check(unpacking.from_path(folder)).scenario
    assert (list(scenario.counters), scenario.outline.turns) == (["79GT", "9TK", "BLUE"], 2)
    assert len(scenario.board.cells) < len(registry.built_in("brezhnev").board.cells) / 4
    assert play_on(scenario, 1, 200).state.outcome


def test_the_manual_states_the_limits():
    stated = re.findall(r"\| ([\d,]+)(?: MiB)? \|\n", MANUAL.partition("## Limits")[2])
    assert [int(figure.replace(",", "")) for figure in stated] == [
        *(limits.UPLOAD_BYTES // limits.MIB, limits.UNPACKED_BYTES // limits.MIB, limits.ENTRIES),
        *(limits.ROWS, limits.ROWS_IN_ALL, limits.NEW_ROWS, limits.COLUMNS, limits.UNITS),
        *(limits.NAME_CHARACTERS, limits.PROSE_CHARACTERS, limits.CELL_CHARACTERS, limits.FAULTS),
        Limits().packs_per_server,
    ]


def test_the_command_exports_and_checks_and_overwrites_no_edit(tmp_path):
    def fulda(*words):
        return CliRunner().invoke(app, ["pack", *words, str(tmp_path)])

    assert fulda("export", "fulda-gap").exit_code == 0
    assert fulda("check").output == "fulda-gap: no differences from the built-in data.\n"
    (tmp_path / "units.csv").write_text("handle,attack\n79GT,x\n")
    assert "row 2, column `attack`" in str(fulda("check").exception)
    assert "may hold your edits" in str(fulda("export", "fulda-gap").exception)
    assert (tmp_path / "units.csv").read_text() == "handle,attack\n79GT,x\n"


def test_a_loader_s_error_is_traced_by_its_facts_whatever_its_words(monkeypatch):
    title = type(layout_of("fulda-gap").title)
    load = title.load

    def fussy(self, files):
        scenario = load(self, files)
        if scenario.counters["79GT"].defence == 2:
            raise DataError(Flaw("20G has a bad attack", "units.csv", "79GT", "defence"))
        if scenario.counters["39G"].attack == 3:
            raise DataError("units.csv: 20G is named by a plain sentence")
        return scenario

    monkeypatch.setattr(title, "load", fussy)
    found = errors(units="handle,attack,defence\n20G,1,1\n79GT,2,2\n39G,3,3")
    assert [line.partition(":")[0] for line in found] == [
        "`units.csv` row 3, column `defence`",
        "`units.csv` row 4, column `attack, defence`",
    ]


def test_every_unit_that_is_set_up_on_an_enemy_is_named_at_once():
    counters = layout_of("brezhnev").scenario.counters.values()
    placed = [counter for counter in counters if counter.arrival == "start"]
    west = sorted({counter.hex for counter in placed if counter.side == "west"})
    east = [counter.handle for counter in placed if counter.side == "east"][:12]
    rows = "".join(f"{handle},{at}\n" for handle, at in zip(east, west, strict=False))
    assert {line.partition(":")[0] for line in errors("brezhnev", units=f"handle,hex\n{rows}")} == {
        f"`units.csv` row {row}, column `hex`" for row in range(2, 14)
    }
