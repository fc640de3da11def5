"""The shipped map and order of battle of Brezhnev's War, against its rulebook and geography."""

import csv
import io
import re
from collections import Counter, defaultdict
from importlib import resources

import networkx as nx
import pytest

from fulda.engine.core.board import Board
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.text import spellings

FOLDER = resources.files("fulda.engine") / "stalin_brezhnev" / "data" / "brezhnev"
NAMES = ("board.toml", "hexes.csv", "hexsides.csv", "places.csv", "units.csv", "formations.csv")
FILES = DataFiles({name: (FOLDER / name).read_text(encoding="utf-8") for name in NAMES})
BOARD = Board.load(FILES)
CELLS = BOARD.cells
PLACES = {place.name: place for place in BOARD.places}
LAND = {label for label, cell in CELLS.items() if cell.terrain != "sea"}
CITY_HEXES = {label for label, cell in CELLS.items() if cell.terrain == "city"}
UNITS = list(csv.DictReader(io.StringIO(FILES.text("units.csv"))))
FORMATIONS = list(csv.DictReader(io.StringIO(FILES.text("formations.csv"))))


def countries(hexes):
    return {CELLS[label].country for label in hexes}


def touching(hexes, barriers=()):
    graph = nx.Graph()
    graph.add_nodes_from(hexes)
    graph.add_edges_from((a, b) for a in hexes for b in BOARD.neighbours[a] if b in hexes)
    graph.remove_edges_from((side.hex, side.neighbour) for side in barriers)
    return graph


def river(name):
    return [side for side in BOARD.hexsides if side.kind == "river" and side.name == name]


def corners(side):
    """A hexside's two ends, each as the three positions that meet there."""
    pair = [(CELLS[label].q, CELLS[label].r) for label in (side.hex, side.neighbour)]
    steps = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
    a, b = ({(q + dq, r + dr) for dq, dr in steps} for q, r in pair)
    return [frozenset([*pair, third]) for third in a & b]


def course(*names):
    return nx.Graph(corners(side) for name in names for side in river(name))


def units(**wanted):
    return [unit for unit in UNITS if all(unit[key] == value for key, value in wanted.items())]


def with_trait(trait):
    return [unit for unit in UNITS if trait in unit["traits"].split()]


def on_border(label):
    return "WG" in countries(BOARD.neighbours[label])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("W4200", "E1000"),
        ("W4236", "E1036"),
        ("W4244", "E1044"),
        ("W2543", "S0101"),
        ("W2644", "S0201"),
        ("E4143", "S4901"),
        ("E4244", "S5001"),
    ],
)
def test_mapsheets_overlap_as_in_rule_1_3(first, second):
    assert BOARD.aliases[second] == first


def test_odd_columns_sit_lower_and_hexes_touch_across_the_seams():
    assert set(BOARD.neighbours["W3603"]) >= {"W3702", "W3703"}  # 2.2
    assert set(BOARD.neighbours["W4244"]) == {"W4243", "W4143", "E1143", "S1702", "S1802", "S1902"}


@pytest.mark.parametrize(
    ("name", "label"),
    [("Siegen", "W3827"), ("Karlsruhe", "S1306"), ("Zwickau", "E3639"), ("Frankfurt", "W4236")],
)
def test_cities_stand_where_rules_1_5_and_10_13_say(name, label):
    assert (PLACES[name].kind, PLACES[name].hexes[0]) == ("city", label)


def test_groningen_is_the_three_hexes_of_rule_2_2():
    assert set(PLACES["Groningen"].hexes) == {"W3603", "W3702", "W3703"}


def test_city_counts_of_rules_4_4_and_4_5():
    ruhr = BOARD.with_feature("ruhr")
    assert len(CITY_HEXES) == 169
    assert sum(CELLS[label].country in ("EG", "CZ") for label in CITY_HEXES) == 24
    assert len(ruhr) == 25
    assert ruhr <= CITY_HEXES
    assert ruhr == set(PLACES["Ruhr"].hexes)
    assert nx.is_connected(touching(ruhr))


def test_each_city_hex_is_in_one_city_and_each_city_in_one_piece():
    cities = [place for place in BOARD.places if place.kind == "city"]
    assert sorted(label for city in cities for label in city.hexes) == sorted(CITY_HEXES)
    for city in cities:
        assert nx.is_connected(touching(set(city.hexes))), city.name
        assert len(countries(city.hexes)) == 1, city.name


def test_towns_have_a_land_hex_each_to_themselves():
    hexes = [place.hexes for place in BOARD.places if place.kind == "town"]
    assert {len(each) for each in hexes} == {1}
    assert len(set(hexes)) == len(hexes)
    assert {label for (label,) in hexes} <= LAND - CITY_HEXES


def test_west_german_cities_can_supply_and_hold_the_territorials():
    sizes = [
        len(place.hexes)
        for place in BOARD.places
        if place.kind == "city" and countries(place.hexes) == {"WG"}
    ]
    assert max(sizes) >= 3  # 10.14
    assert sum(-(-size // 3) for size in sizes) >= 15  # 11.11


def test_land_has_a_known_terrain_and_country_and_can_all_be_reached():
    terrains = {cell.terrain for cell in CELLS.values()}
    assert terrains == {"clear", "rough", "mountain", "heath", "city", "sea"}  # 12.8, 12.15
    assert countries(LAND) == set(BOARD.info.countries)
    assert nx.is_connected(touching(LAND, [s for s in BOARD.hexsides if s.kind == "sea"]))
    assert all({side.hex, side.neighbour} <= LAND for side in BOARD.hexsides)


@pytest.mark.parametrize("country", ["WG", "EG", "CZ"])
def test_no_border_leaves_an_enclave(country):
    assert nx.is_connected(touching({h for h in LAND if CELLS[h].country == country}))


def test_edges_of_rule_1_4_reach_every_supply_source_of_rule_10_14():
    west, east = BOARD.with_feature("edge-west"), BOARD.with_feature("edge-east")
    assert west >= {"W3100", "W2508", "W2543", "S0122"}
    assert east >= {"E4244", "S5017"}
    assert {label for label in LAND if label.startswith(("W25", "S01"))} <= west
    assert {label for label in LAND if label.startswith(("E42", "S50"))} == east
    assert all(label in LAND and len(BOARD.neighbours[label]) < 6 for label in west)
    assert countries(west) >= {"NL", "BE", "FR", "WG"}
    assert countries(east) == {"EG", "CZ"}


def test_north_of_moselle_ends_at_the_moselle():
    west = BOARD.with_feature("edge-west")
    (crossing,) = [side for side in river("Moselle") if {side.hex, side.neighbour} <= west]
    last_row = min(CELLS[crossing.hex].r, CELLS[crossing.neighbour].r)
    north = {label for label in west if CELLS[label].r <= last_row}
    assert BOARD.with_feature("north-of-moselle") == north


def test_rhine_and_its_west_bank_run_between_the_limits_of_rule_4_6():
    rhine, bank = river("Rhine"), BOARD.with_feature("rhine-west")
    pairs = [{side.hex, side.neighbour} for side in rhine]
    assert {"W2511", "W2512"} in pairs
    assert {"S0113", "S0114"} in pairs
    assert {"W2512", "S0113"} <= bank
    assert all(len(pair & bank) == 1 for pair in pairs)
    assert bank <= set().union(*pairs)
    assert nx.is_connected(touching(bank))


@pytest.mark.parametrize("name", sorted({s.name for s in BOARD.hexsides if s.kind == "river"}))
def test_each_river_is_one_unbroken_line(name):
    line = course(name)
    assert nx.is_tree(line)
    assert max(degree for _, degree in line.degree) <= 2


@pytest.mark.parametrize(
    ("main", "tributaries"),
    [
        ("Rhine", "Waal IJssel Moselle Main Neckar Lahn Ruhr Lippe"),
        ("Main", "Regnitz"),
        ("Weser", "Werra Fulda Aller"),
        ("Aller", "Leine"),
        ("Elbe", "Saale Mulde Havel"),
        ("Danube", "Lech Naab Isar"),
    ],
)
def test_tributaries_reach_their_river(main, tributaries):
    for name in tributaries.split():
        assert set(course(name)) & set(course(main)), name


@pytest.mark.parametrize(
    ("name", "left", "right"),
    [
        (
            "Rhine",
            "Strasbourg Speyer Ludwigshafen Worms Mainz Koblenz Remagen Bonn Köln Neuss Krefeld"
            " Moers Kleve Nijmegen",
            "Karlsruhe Mannheim Wiesbaden Leverkusen Düsseldorf Duisburg Dinslaken Wesel Arnhem",
        ),
        ("Main", "Offenbach", "Schweinfurt Würzburg Aschaffenburg Hanau Frankfurt"),
        ("Elbe", "Torgau Dessau Magdeburg Stade", "Wittenberg Wittenberge Lauenburg Hamburg"),
        ("Weser", "Höxter Minden", "Hameln Nienburg Bremen Bremerhaven"),
        ("Fulda", "Bad_Hersfeld Kassel", "Fulda"),
        ("Danube", "Ulm Donauwörth Ingolstadt Deggendorf", "Günzburg Regensburg Straubing"),
        ("Neckar", "Tübingen Stuttgart Heidelberg", "Heilbronn Mannheim"),
        ("Moselle", "Cochem", "Trier Koblenz"),
        ("Saale", "Jena", "Naumburg Halle"),
        ("Leine", "", "Göttingen Alfeld Hannover"),
        ("IJssel", "Apeldoorn", "Deventer Zwolle"),
        ("Lippe", "Hamm Marl Dorsten Dinslaken", "Wesel"),
        ("Ruhr", "Hagen", "Dortmund Witten Essen Mülheim"),
        ("Lahn", "Gießen Wetzlar Limburg", "Marburg"),
        ("Maas", "Oss", "Roermond Venlo Nijmegen"),
        ("Lech", "Augsburg", "Landsberg"),
        ("Aller", "Wolfsburg Celle", "Verden"),
        ("Isar", "München Freising", "Landshut"),
    ],
)
def test_places_are_on_their_true_banks(name, left, right):
    sides = river(name)
    shores = touching({label for side in sides for label in (side.hex, side.neighbour)}, sides)

    def bank(place):
        home = PLACES[place.replace("_", " ")].hexes[0]
        nearest = min(sorted(shores), key=lambda label: BOARD.distance(home, label))
        return min(nx.node_connected_component(shores, nearest))

    lefts, rights = ({place: bank(place) for place in names.split()} for names in (left, right))
    assert len(set(lefts.values())) <= 1, lefts
    assert len(set(rights.values())) == 1, rights
    assert not set(lefts.values()) & set(rights.values())


def test_passes_join_pass_hexes_through_mountains():
    steps = [(side.hex, side.neighbour) for side in BOARD.hexsides if side.kind == "pass"]
    assert steps
    assert {label for step in steps for label in step} == BOARD.with_feature("pass")
    assert all("mountain" in (CELLS[a].terrain, CELLS[b].terrain) for a, b in steps)


def test_no_name_means_two_things():
    things = [(place.name, *place.aliases) for place in BOARD.places]
    things += [(unit["handle"], unit["name"]) for unit in UNITS]
    things += [(f["handle"], f["name"], *filter(None, f["aliases"].split("|"))) for f in FORMATIONS]
    meanings = Counter(
        key for names in things for key in set().union(*(spellings(name) for name in names))
    )
    assert [key for key, count in meanings.items() if count > 1] == []


def test_handles_fit_a_counter_and_look_like_no_hex():
    for unit in UNITS:
        assert re.fullmatch(r"(?=.*[A-Z])[A-Z0-9]{1,6}", unit["handle"])
        assert not re.fullmatch(r"[A-Z]?\d{3,5}", unit["handle"])


def test_every_unit_is_in_a_handy_formation_of_its_side():
    sizes = Counter((unit["formation"], unit["side"]) for unit in UNITS)
    assert set(sizes) == {(formation["handle"], formation["side"]) for formation in FORMATIONS}
    assert all(3 <= size <= 8 for size in sizes.values())


def test_units_are_marked_reconstructed_and_have_sound_factors():
    for unit in UNITS:
        assert unit["source"] == "reconstructed"
        assert unit["side"] == ("east" if unit["nation"] in ("SU", "EG", "CZ") else "west")
        assert unit["size"] in ("XX", "X", "III")
        assert bool(unit["hex"]) == (unit["arrival"] == "start")
        assert bool(unit["reduced_attack"]) == bool(unit["reduced_defence"])
        for factor in ("attack", "defence"):
            assert int(unit[f"reduced_{factor}"] or -1) < int(unit[factor])  # 2.11
        assert (unit["movement"] == "0") == ("static" in unit["traits"])


def test_soviet_set_up_obeys_rules_3_3_and_5_7():
    guards = with_trait("8ga")
    (gap,) = {unit["hex"] for unit in guards}
    assert len(guards) == 4
    assert units(hex=gap) == guards
    assert CELLS[gap].country == "EG"
    assert on_border(gap)
    assert [unit["name"] for unit in with_trait("8ga-artillery")] == [
        "34th Guards Artillery Division"
    ]
    for unit in units(side="east", arrival="start"):
        homes = ("EG", "CZ") if unit["nation"] == "SU" else (unit["nation"],)
        assert CELLS[unit["hex"]].country in homes
        assert unit in guards or not on_border(unit["hex"]), unit["handle"]


def test_set_up_stacks_obey_rules_8_3_and_8_9():
    stacks = defaultdict(list)
    for unit in units(arrival="start"):
        stacks[unit["hex"]].append(unit)
    for label, stack in stacks.items():
        assert label in LAND
        assert sum(2 if unit["size"] == "XX" else 1 for unit in stack) <= 8
        assert not {"EG", "CZ"} <= {unit["nation"] for unit in stack}
    assert countries(unit["hex"] for unit in units(side="west", arrival="start")) <= {"WG", "NL"}


def test_each_nation_arrives_as_section_11_says():
    arrivals = defaultdict(set)
    for unit in UNITS:
        arrivals[unit["nation"]].add(re.sub(r" [1-9]$", "", unit["arrival"]))
    assert arrivals == {
        "SU": {"start", "airborne", "pool soviet", "pool artillery"},
        "EG": {"start"},
        "CZ": {"start"},
        "US": {"start", "pool us"},
        "CA": {"start", "pool us"},
        "UK": {"start", "pool uk"},
        "WG": {"start", "territorials"},
        "NL": {"start", "turn"},
        "BE": {"start", "turn"},
        "FR": {"start", "turn"},
    }


def test_reinforcements_that_the_rules_count_or_name():
    assert len(units(arrival="pool soviet")) > sum(range(1, 10))  # 11.2
    assert [unit["symbol"] for unit in units(arrival="pool artillery")] == ["artillery"] * 7  # 3.3
    assert with_trait("gaa") == units(arrival="airborne")
    assert len(with_trait("gaa")) == 4  # 11.4
    assert units(handle="NL4M")[0]["arrival"] == "turn 2"  # 11.9
    drops = {unit["handle"]: unit["arrival"] for unit in with_trait("paradrop")}
    assert drops == {"US82": "pool us", "FR11P": "turn 2"}  # 11.10
    statics = Counter((unit["nation"], unit["hex"]) for unit in with_trait("static"))
    assert statics == {("WG", ""): 15, ("NL", PLACES["Arnhem"].hexes[0]): 1}  # 11.11
    assert PLACES["Arnhem"].kind == "city"
