"""The shipped map and forces of Battle for Germany, against The Third World War's rulebook."""

import csv
import io
import re
from collections import Counter, defaultdict
from importlib import resources
from types import SimpleNamespace

import networkx as nx
import pytest

from fulda.engine.core import forces
from fulda.engine.core.board import Board
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.names import Names
from fulda.engine.core.scenario import Colours
from fulda.engine.core.text import fold, spellings

FOLDER = resources.files("fulda.engine") / "third_world_war" / "data" / "tww-germany"
TABLES = ("hexes", "hexsides", "places", "units", "air", "formations")
FILES = DataFiles(
    {
        name: (FOLDER / name).read_text(encoding="utf-8")
        for name in ("board.toml", "sides.toml", *(f"{table}.csv" for table in TABLES))
    }
)
LISTS = ("traits", "theatres", "all_weather", "printed")
PACT = {"SU", "EG", "PL", "CZ", "HU", "RO"}
STACKING = {"swamp": 7, "pass": 4, "mountain": 3}  # 4.2


def rows(name):
    def read(column, text):
        return text.split() if column in LISTS else int(text) if text.isdigit() else text

    table = csv.DictReader(io.StringIO(FILES.text(name)))
    return [SimpleNamespace(**{k: read(k, v) for k, v in row.items()}) for row in table]


BOARD = Board.load(FILES)
CELLS, marked = BOARD.cells, BOARD.with_feature
AT = {place.name: place.hexes[0] for place in BOARD.places}
LAND = {at for at, cell in CELLS.items() if cell.terrain != "sea"}
CITIES = marked("major-city") | marked("minor-city")
UNITS, AIR = rows("units.csv"), rows("air.csv")
FORMATIONS = FILES.rows("formations.csv", forces.Formation)
SET_UP = [unit for unit in UNITS if unit.entry == "start"]


def countries(hexes):
    return {CELLS[at].country for at in hexes}


def having(trait):
    return [unit for unit in UNITS if trait in unit.traits]


def sides(kind):
    return [(side.hex, side.neighbour) for side in BOARD.hexsides if side.kind == kind]


def mechanized_ways(without=()):
    """5.4.2 to 5.4.4."""
    ground = {at for at in LAND - marked("closed") if CELLS[at].terrain != "mountain"}
    ground -= {at for at in ground if CELLS[at].country in without}
    graph = nx.Graph()
    graph.add_nodes_from(ground)
    for a in ground:
        for b in ground.intersection(BOARD.neighbours[a]):
            kinds = BOARD.between(a, b)
            dry = "sea" not in kinds or "bridge" in kinds
            if dry and ("pass" in kinds or "pass" not in (CELLS[a].terrain, CELLS[b].terrain)):
                graph.add_edge(a, b)
    return graph


def test_kiel_is_a_city_and_port_in_a3118():  # 21.2.2.1
    assert AT["Kiel"] == "A3118"
    assert {"minor-city", "port", "zone-baltic"} <= CELLS["A3118"].features
    assert {"minor-city", "port", "zone-baltic"} <= CELLS[AT["Lübeck"]].features  # 13.4.1


def test_labels_count_north_then_east():
    assert BOARD.info.sheets["europe"].tops == "pointed"
    # Clockwise from the north-west; odd rows lie half a hex east, as on map C (6.2.1, 13.4.2.1).
    around = ("A3218", "A3219", "A3119", "A3019", "A3018", "A3117")
    assert BOARD.neighbours["A3118"] == around


def test_the_map_has_the_countries_of_1989():
    held = {"Leipzig": "EG", "Bratislava": "CZ", "Zagreb": "YU", "Kaliningrad": "SU"}
    assert {name: CELLS[AT[name]].country for name in held} == held
    assert marked("west-berlin") == {AT["West Berlin"]}
    assert countries(BOARD.neighbours[AT["West Berlin"]]) == {"EG"}
    assert {at for at in LAND if CELLS[at].country == "CH"} <= marked("closed")  # 16.1.1
    assert countries(marked("closed")) == {"CH", "SE", "UK"}


def test_each_hex_is_in_one_theatre_and_each_water_in_one_zone():  # 9.1.1, 13.1
    for at, cell in CELLS.items():
        kinds = Counter(feature.split("-")[0] for feature in cell.features)
        assert kinds["theatre"] == 1, at
        assert kinds["zone"] == (cell.terrain == "sea" or "coast" in cell.features), at
    assert marked("port") <= marked("coast") <= LAND


def test_the_northern_theatre_has_denmark_holstein_and_the_baltic_coast():  # 22.2
    north = marked("theatre-northern")
    assert {at for at in LAND if CELLS[at].country == "DK"} <= north
    assert {AT[name] for name in ("Kiel", "Lübeck", "Flensburg", "Rostock", "Gdańsk")} <= north
    assert AT["Hannover"] in marked("theatre-western")
    assert AT["Venezia"] in marked("theatre-southwestern")


@pytest.mark.parametrize(
    ("zone", "owners"),
    [
        ("baltic", {"WG", "DK", "EG", "PL", "SU"}),  # 13.4.1
        ("north-sea", {"WG", "DK", "NL", "BE", "FR"}),
        ("mediterranean", {"FR", "IT", "YU"}),
    ],
)
def test_ports_lie_in_their_zones(zone, owners):
    assert countries(marked("port") & marked(f"zone-{zone}") - marked("closed")) == owners


def test_the_edges_are_those_of_the_rules():
    rim = {at for at in LAND if len(BOARD.neighbours[at]) < 6}
    assert marked("edge-pact") == {at for at in rim if CELLS[at].country in PACT}  # 5.8, 8.2.2
    west = {at for at in rim if CELLS[at].country == "FR" and at.endswith("01")}
    assert marked("edge-west") == west  # 8.2.1
    assert marked("edge-south") == {at for at in rim if CELLS[at].country == "IT"}


def test_objectives_are_cities_airfields_and_mainland_ports():  # 21.2.2.1
    assert marked("objective") == CITIES | marked("airfield") | marked("port") - marked("island")
    assert {p.hexes[0] for p in BOARD.places if p.kind in ("capital", "city")} == CITIES
    assert marked("major-city") == {at for at in LAND if CELLS[at].terrain == "city"}
    assert not marked("airfield") & (CITIES | marked("port"))
    assert AT["Rønne"] in marked("port") - marked("objective")  # 13.2
    assert AT["Odense"] not in marked("island")


def test_hexsides_agree_with_their_hexes():
    assert sides("bridge") and set(sides("bridge")) <= set(sides("sea"))
    assert countries(at for side in sides("bridge") for at in side) == {"DK"}  # 13.4.1
    assert not set(sides("river")) & set(sides("major-river"))
    passes = {at for at in LAND if CELLS[at].terrain == "pass"}
    assert all(passes.intersection(side) for side in sides("pass"))
    assert passes <= {at for side in sides("pass") for at in side}


def test_no_army_walks_round_the_rhine():
    graph = mechanized_ways(without={"AT", "YU"})
    graph.remove_edges_from(sides("major-river") + sides("river"))
    assert not nx.has_path(graph, AT["Karlsruhe"], AT["Strasbourg"])


def test_every_mainland_objective_can_trace_a_line():  # 8.4
    reached = nx.node_connected_component(mechanized_ways(), AT["Paris"])
    assert marked("objective") - marked("island") <= reached
    assert nx.has_path(mechanized_ways({"AT", "YU"}), AT["Paris"], AT["Trieste"])
    assert nx.shortest_path_length(mechanized_ways(), AT["Innsbruck"], AT["Bolzano"]) <= 3


def test_no_open_hex_is_far_from_a_name():
    for at in LAND - marked("closed"):
        assert any(near in BOARD.settlement for near in BOARD.within(at, 2)), at


def test_the_forces_are_full_size():
    assert len(UNITS) >= 250
    assert len(AIR) >= 50
    assert {unit.source for unit in UNITS + AIR} == {"reconstructed"}


def test_handles_are_short_and_mean_one_thing():
    handles = [unit.handle for unit in UNITS + AIR + FORMATIONS]
    assert len({fold(handle) for handle in handles}) == len(handles)
    for handle in handles:
        assert re.fullmatch(r"[A-Z0-9]{1,6}", handle), handle
        assert not re.fullmatch(r"[A-Z]?\d+", handle), handle
    words = "air all and at by for from hold in move near of on the to via with attack strike"
    places = [name for place in BOARD.places for name in (place.name, *place.aliases)]
    taken = {key for name in (*words.split(), *places) for key in spellings(name)}
    assert not taken & {fold(handle) for handle in handles}


def test_every_name_finds_its_owner():
    fields = forces.Counter.model_fields.keys() - {"front"}
    counters = [forces.Counter(**{k: vars(unit)[k] for k in fields}) for unit in UNITS]
    names = Names(BOARD, counters, FORMATIONS)
    wanted = [(name, x.handle) for x in counters + FORMATIONS for name in (x.handle, x.name)]
    wanted += [(name, p.name) for p in BOARD.places for name in (p.name, *p.aliases)]
    for typed, meant in wanted:
        assert [found.name for found in names.read(typed.split())] == [meant]


def test_units_match_their_liveries_and_formations():
    liveries = FILES.toml("sides.toml", Colours).liveries
    formations = {formation.handle: formation.side for formation in FORMATIONS}
    for unit in UNITS + AIR:
        assert unit.side == liveries[unit.nation].side
        assert (unit.side == "east") == (unit.nation in PACT)
    assert {(unit.formation, unit.side) for unit in UNITS} == set(formations.items())
    assert all(unit.army in ("", unit.formation) for unit in UNITS)


def test_set_up_is_legal():  # 4.2, 4.3, 5.4, 16
    stacks = defaultdict(list)
    for unit in SET_UP:
        stacks[unit.hex].append(unit)
        cell = CELLS[unit.hex]
        assert unit.hex in LAND - marked("closed")
        assert (cell.country in PACT) == (unit.side == "east"), unit.handle
        if {cell.country, unit.nation} & {"AT", "YU"}:
            assert cell.country == unit.nation
        if cell.terrain == "mountain":
            assert "mountain" in unit.traits or unit.mobility == "airmobile"
    for at, stack in stacks.items():
        groups = {unit.army if unit.side == "east" else unit.nation for unit in stack} - {""}
        limit = STACKING.get(CELLS[at].terrain, 10) - 3 * (len(groups) > 1)
        assert sum(unit.stacking for unit in stack) <= limit, at
    assert stacks[AT["West Berlin"]] == having("berlin")  # 8.2.1


def test_each_reinforcement_prefers_a_hex_that_its_entry_allows():  # 19.2
    for unit in UNITS:
        assert (unit.turn == 0) == (unit.entry == "start")
        allowed = {
            "start": LAND,
            "city": {at for at in CITIES if CELLS[at].country == unit.nation},
            "pomcus": {at for at in CITIES if CELLS[at].country in ("WG", "NL", "BE")},
            "port": marked("port") & marked("zone-north-sea"),
        }.get(unit.entry) or marked(unit.entry)
        assert unit.hex in allowed, unit.handle


def test_units_start_within_their_theatres():  # 22.2
    for unit in UNITS:
        if unit.theatres:
            assert any(unit.hex in marked(f"theatre-{t}") for t in unit.theatres), unit.handle
    assert all(unit.theatre in unit.theatres for unit in AIR if unit.theatres)


def test_airmobile_units_and_us_divisions_have_airmobile_zones():  # 3.1
    assert {unit.mobility for unit in UNITS} == {"airmobile", "mechanized", "motorized", "leg"}
    assert having("airmobile-zoc") == [
        u for u in UNITS if u.mobility == "airmobile" or (u.nation, u.size) == ("US", "XX")
    ]


def test_stacking_points_count_brigades():  # 4.1, 4.3
    assert {unit.stacking for unit in UNITS if unit.size in ("X", "III")} == {1}
    assert {unit.stacking for unit in UNITS if (unit.nation, unit.size) == ("SU", "XX")} == {3}


def test_territorials_come_from_the_listed_nations_on_turn_one():  # 15.1
    assert {unit.nation for unit in having("territorial")} == {"AT", "BE", "DK", "NL", "WG"}
    assert {(unit.turn, unit.entry) for unit in having("territorial")} == {(1, "city")}


def test_the_pact_has_the_special_units_that_the_rules_name():
    assert any((u.nation, u.mobility) == ("SU", "mechanized") for u in having("airborne"))  # 12.2
    assert any((u.side, u.stacking) == ("east", 1) for u in having("amphibious"))  # 13.3.3.1
    trained = having("amphibious-trained")
    assert trained and all("Motor Rifle" in unit.name for unit in trained)  # 13.3.3.2
    for army in ("3GTA", "5GTA", "6GTA", "7GTA"):  # 22.3.1
        assert {tuple(u.theatres) for u in UNITS if u.army == army} == {("western", "southwestern")}


@pytest.mark.parametrize(
    ("aircraft", "figures"),
    [
        ("F-18", {"ground_attack": 1}),  # 9.5.2
        ("MiG-23", {"superiority": 3}),  # 9.7.3
        ("MiG-21", {"superiority": 2}),
        ("Su-24", {"superiority": 1, "ground_attack": 2, "strike": 3, "all_weather": ["strike"]}),
    ],
)
def test_aircraft_have_their_printed_ratings(aircraft, figures):
    units = [unit for unit in AIR if unit.aircraft == aircraft]
    assert units
    for unit in units:
        assert {column: vars(unit)[column] for column in unit.printed} == figures


def test_air_units_are_named_for_their_aircraft():
    assert all(unit.name.endswith(unit.aircraft) for unit in AIR)
    assert {u.aircraft for u in AIR if u.printed} == {"F-18", "MiG-23", "MiG-21", "Su-24"}


def test_the_stealth_units_are_alternatives():  # 1.2.1, 9.12.1
    stealth = [unit for unit in AIR if "stealth" in unit.traits]
    assert stealth == [unit for unit in AIR if unit.variant]
    assert [(unit.nation, unit.aircraft) for unit in stealth] == [("US", "F-117"), ("US", "F-19")]
