"""A pack makes a scenario of its own on each title's rules: an area, forces, length and victory."""

import re
from typing import NamedTuple

import pytest

from fulda.engine.core import selfplay
from fulda.engine.core.sides import SIDES
from fulda.packs.pictures import pictures_of
from tests.packs.editing import checked, errors


class Duel(NamedTuple):
    """RED, whose attack is left open, next to BLUE. Nobody moves, so the threshold decides."""

    area: str
    columns: str
    red: str
    blue: str
    threshold: str
    verdicts: dict[int, str]
    settings: str = "whole_files,units"
    files: dict[str, str] = {}  # noqa: RUF012


_DIVISIONS = "attack,defence,movement,arrival,hex"
DUELS = {
    "brezhnev": Duel(
        "W4120 E2441",
        _DIVISIONS,
        "{},6,8,start,E1733",
        "3,3,8,start,E1633",
        "victory.objectives.needed",
        {1: "east", 2: "west"},
        "whole_files,units\nfree_setup,no\nvictory.collapse,\n"
        "victory.objectives.places,Kassel|Fulda",
    ),
    "pincher": Duel(
        "2010 3525",
        _DIVISIONS,
        "{},6,8,start,2611",
        "3,3,8,start,2511",
        "maps.europe.points",
        {1: "east", 50: "west"},
    ),
    "sandown": Duel(
        "4547 5953",
        _DIVISIONS,
        "{},6,8,start,4951",
        "3,3,8,start,4952",
        "maps.mideast.points",
        {1: "east", 50: "west"},
    ),
    "tww-germany": Duel(
        "A1814 A3026",
        "attack,defence,proficiency,stacking,hex",
        "{},9,6,3,A2517",
        "3,3,6,1,A2516",
        "levels.2.percent",
        {0: "east", 5: "west"},
        "whole_files,units air\nforward_movement,\nlevels.2.winner,Pact",
        {"air": "handle"},
    ),
    "doomsday-fulda": Duel(
        "18.30 30.40",
        "size_points,primary,hex",
        "{},T80,24.34",
        "3,M1,23.34",
        "lead_to_win",
        {-5: "east", 1: "west"},
        "whole_files,units sites\nedge_sources,yes\nair,none",
        {"sites": "hex,feature\n23.34,objective"},
    ),
}


def duel_of(base, attack, threshold):
    duel = DUELS[base]
    return checked(
        base,
        scenario=f"setting,value\nname,A Duel\nturns,2\narea,{duel.area}\n{duel.settings}\n"
        f"{duel.threshold},{threshold}",
        units=f"handle,name,side,nation,symbol,size,{duel.columns}\n"
        f"RED,Red Division,east,SU,armour,XX,{duel.red.format(attack)}\n"
        f"BLUE,Blue Brigade,west,US,armour,X,{duel.blue}",
        **duel.files,
    )


@pytest.mark.parametrize("base", DUELS)
def test_a_new_scenario_has_its_own_area_forces_length_factors_and_victory(base):
    strengths = []
    for attack, (threshold, winner) in zip((4, 8), DUELS[base].verdicts.items(), strict=True):
        pack = duel_of(base, attack, threshold)
        scenario, title = pack.scenario, pack.scenario.title
        assert list(scenario.counters) == ["RED", "BLUE"]
        assert len(scenario.board.cells) < len(pack.layout.board.cells) / 4

        game = title.new_game(scenario, "duel")
        area, counters = pictures_of(pack.layout, scenario, pack.differences)[:2]
        assert area.view.scenario == "A Duel"
        assert re.match(rf"{attack}\b", counters.changes[0].after.factors)
        odds = title.odds(game, "east", [game.state.units["BLUE"].hex, "with", "RED"])
        strengths.append(int(re.search(r"(\d+) v ", odds.text)[1]))

        played = selfplay.play(scenario, 1, dict.fromkeys(SIDES, selfplay.PLAYERS["idle"]))
        assert played.winner == winner, played.game.state.outcome
        assert played.turns == 2 or winner == "east"
    assert strengths[1] == 2 * strengths[0] > 0
    staffed = selfplay.play(scenario, 1, dict.fromkeys(SIDES, selfplay.PLAYERS["easy"]))
    assert staffed.turns <= 2


def test_an_area_leaves_out_the_units_beyond_it():
    pack = checked("brezhnev", scenario="setting,value\narea,W4128 to E2441\nturns,1")
    board, full = pack.scenario.board, pack.layout.scenario.counters
    inside = [handle for handle, unit in full.items() if not unit.hex or unit.hex in board.cells]
    assert list(pack.scenario.counters) == inside != list(full)
    assert "`goal`" in pack.notes[-1]


def test_an_area_that_loses_a_side_s_map_edge_gives_it_the_new_one():
    pack = checked("tww-germany", scenario="setting,value\narea,A1814-A3026")
    assert pack.scenario.outline.edges == {"east": "edge-east", "west": "edge-west"}
    assert not [note for note in pack.notes if "supply" in note]


def test_an_area_with_no_source_of_supply_is_pointed_out_and_drawn_alone():
    pack = checked("doomsday-fulda", scenario="setting,value\narea,10.28 30.40")
    assert len([note for note in pack.notes if "cannot trace supply" in note]) == 2
    (area,) = pictures_of(pack.layout, pack.scenario, pack.differences)
    assert area.caption == "The pack's area and set-up"


def test_a_threshold_that_ends_the_game_at_once_is_pointed_out():
    pack = checked(scenario="setting,value\nvictory.collapse,50")
    assert "With no orders given, a game ends on Turn 1. The Soviets are down" in pack.notes[0]


def test_each_side_needs_a_unit():
    (error,) = errors(scenario="setting,value\nwhole_files,units", units="handle\n79GT")
    assert "the west side has no units" in error


def test_wording_that_may_no_longer_hold_is_pointed_out():
    (note,) = checked(scenario="setting,value\nturns,2\ngoal,Hold Fulda.").notes
    assert "the built-in `summary` in scenario.csv" in note
