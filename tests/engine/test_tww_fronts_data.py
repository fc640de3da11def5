"""The shipped maps and forces of the other fronts, alone and joined, against the rulebook."""

import re
from collections import Counter, defaultdict
from functools import cache
from importlib import resources
from pathlib import Path
from types import SimpleNamespace

import networkx as nx
import pytest

from fulda.engine import registry
from fulda.engine.core import forces
from fulda.engine.core.board import Board
from fulda.engine.core.names import Names
from fulda.engine.core.scenario import Colours
from fulda.engine.core.text import fold
from fulda.engine.third_world_war.setup.joined_maps import join_maps, rows_of
from tools.mapbuilder.folders import read_folder

DATA = Path(str(resources.files("fulda.engine"))) / "third_world_war" / "data"
ALL = "germany south arctic links gulf"
FRONTS = ["south", "arctic", "gulf"]
GAMES = [*FRONTS, "germany south", "germany arctic links", ALL]
FOLDERS = {f"tww-{name}": read_folder(DATA / f"tww-{name}") for name in ALL.split()}
LISTS = ("traits", "theatres", "printed")


@cache
def board(game):
    return Board.load(join_maps(FOLDERS, [f"tww-{name}" for name in game.split()]))


def rows(game, table):
    def read(column, text):
        return text.split() if column in LISTS else int(text) if text.isdigit() else text

    found = [row for name in game.split() for row in rows_of(FOLDERS[f"tww-{name}"], table)]
    return [SimpleNamespace(**{k: read(k, v) for k, v in row.items()}) for row in found]


def having(game, trait):
    return [u for u in rows(game, "units.csv") + rows(game, "air.csv") if trait in u.traits]


def at(name):
    return next(place.hexes[0] for place in board(ALL).places if place.name == name)


def countries(game, feature):
    return {board(game).cells[label].country for label in board(game).with_feature(feature)} - {""}


def mechanized_ways(game, without=(), blocked=()):
    """5.4.3 to 5.4.5."""
    cells, graph = board(game).cells, nx.Graph()
    graph.add_nodes_from(
        label
        for label, cell in cells.items()
        if cell.terrain not in ("sea", "mountain") and cell.country not in without
        if not cell.features & {"closed", "wilderness"}
    )
    for a in list(graph):
        for b in board(game).neighbours[a]:
            kinds = board(game).between(a, b)
            dry = ("sea" not in kinds or "bridge" in kinds) and not kinds.intersection(blocked)
            level = "pass" in kinds or "pass" not in (cells[a].terrain, cells[b].terrain)
            if b in graph and dry and level:
                graph.add_edge(a, b)
    return graph


def test_the_named_hexes_of_map_c():  # 6.2.1, 13.4.2.1, 13.4.4, 21.2.2.1
    south = board("south")
    assert (at("Chios"), at("Istanbul"), at("Üsküdar")) == ("C0636", "C1442", "C1342")
    assert {"port", "island", "zone-aegean"} <= south.cells["C0636"].features
    assert "C0636" not in south.with_feature("objective")
    bosphorus = {(s.hex, s.neighbour) for s in south.hexsides if s.kind == "bosphorus"}
    assert bosphorus == {("C1342", "C1442"), ("C1442", "C1443")}
    assert all("sea" in south.between(*side) for side in [*bosphorus, ("C1137", "C1238")])
    ports = south.with_feature("port") & south.with_feature("zone-straits")
    assert ports == {"C1137", "C1238", "C1342", "C1442"}
    assert {"coast", "zone-straits"} <= south.cells["C1338"].features


def test_a_unit_in_c1338_closes_istanbul_but_not_the_dardanelles():  # 13.4.2.1
    south = board("south")
    channel = south.with_feature("channel")
    water = channel | {label for label, cell in south.cells.items() if cell.terrain == "sea"}

    def reached(stops):
        ways = [(a, b) for a in water - stops for b in south.neighbours[a] if b in water]
        return nx.descendants(nx.DiGraph(ways), at("Aegean Sea"))

    assert {"C1342", "C1442", at("Black Sea")} <= reached(set())
    closed = reached(set(south.neighbours["C1338"]))
    assert closed & channel == {"C1137", "C1238"}


def test_only_the_bridge_joins_europe_to_asia():
    assert nx.has_path(mechanized_ways("south"), at("Edirne"), at("Ankara"))
    assert not nx.has_path(mechanized_ways("south", blocked={"bridge"}), at("Edirne"), at("Ankara"))


def test_the_danube_runs_on_across_the_seam():
    ways = mechanized_ways("south", without={"HU"}, blocked={"major-river"})
    assert not nx.has_path(ways, at("Bucharest"), at("Sofia"))


def test_finland_has_one_unit_in_the_arctic():  # 16.3.3
    arctic = board("arctic")
    finns = [u.hex for u in rows("arctic", "units.csv") if u.nation == "FI"]
    assert [label for label in finns if label in arctic.with_feature("arctic")] == ["B1547"]
    assert arctic.cells["B1547"].country == arctic.cells["B1144"].country == "FI"


@pytest.mark.parametrize("game", GAMES)
def test_each_hex_is_in_one_theatre_and_each_water_in_one_zone(game):  # 9.1.1, 13.1
    for label, cell in board(game).cells.items():
        kinds = Counter(feature.split("-")[0] for feature in cell.features)
        salt = (cell.terrain == "sea" and not kinds["lake"]) or "coast" in cell.features
        assert (kinds["theatre"], kinds["zone"]) == (1, salt), label


def test_the_combined_map_has_every_theatre_and_zone():  # 9.1.1, 13.1
    features = set().union(*(cell.features for cell in board(ALL).cells.values()))
    theatres = "northern western southwestern balkan western-asia persian-gulf"
    assert {f[8:] for f in features if f.startswith("theatre-")} == set(theatres.split())
    zones = "north-sea norwegian-sea mediterranean aegean straits persian-gulf"
    zones += " barents bothnia baltic black-sea caspian"
    assert {f[5:] for f in features if f.startswith("zone-")} == set(zones.split())
    for zone in zones.split():
        assert board(ALL).with_feature(f"zone-{zone}") & board(ALL).with_feature("port"), zone


@pytest.mark.parametrize("game", GAMES)
def test_the_pact_edge_is_the_rim_of_its_countries(game):  # 5.8, 8.2.2
    rim = {
        label
        for label, cell in board(game).cells.items()
        if cell.country in ("SU", "PL", "CZ", "HU", "RO") and len(board(game).neighbours[label]) < 6
    }
    assert board(game).with_feature("edge-pact") == rim


def test_the_gulf_has_the_edges_and_regions_of_the_rules():  # 8.2, 16.1.4, 16.1.7, 20.3.7
    edges = {"turkey": "TR", "syria": "SY", "jordan": "JO", "afghanistan": "AF"}
    for edge, country in edges.items():
        assert countries("gulf", f"edge-{edge}") == {country}
    assert all(re.fullmatch(r"E\d\d01", h) for h in board("gulf").with_feature("edge-turkey"))
    assert countries("gulf", "kurdistan") == {"TR", "SY", "IQ", "IR"}
    assert countries("gulf", "closed") == {"PK"}
    assert board("gulf").cells[at("Bahrain")].country == "QA"
    assert {"IR", "IQ", "SA", "KW"} <= countries("gulf", "oilfield")


def test_the_fronts_join_into_two_sheets_without_holes():  # 1.1
    whole = board(ALL)
    assert len(whole.cells) == len(rows(ALL, "hexes.csv"))
    assert nx.number_connected_components(nx.Graph(whole.neighbours)) == len(whole.info.sheets) == 2
    sides = sum(map(len, whole.neighbours.values())) // 2
    corners = sum(nx.triangles(nx.Graph(whole.neighbours)).values()) // 3
    assert len(whole.cells) - sides + corners == 2  # Euler: one less for each hole
    listed = [(frozenset((s.hex, s.neighbour)), s.kind) for s in whole.hexsides]
    assert len(set(listed)) == len(listed) == len(rows(ALL, "hexsides.csv"))
    assert countries(ALL, "closed") == {"CH", "UK", "PK"}
    assert not whole.aliases.keys() & whole.cells.keys()


@pytest.mark.parametrize(
    ("game", "hubs"),
    [("south", "Sofia Roma Palermo Sevastopol"), ("arctic", "Oslo Tallinn"), ("gulf", "Tehran")],
)
def test_every_mainland_objective_can_trace_a_line(game, hubs):  # 8.4, 21.2.2.1
    marked, ways = board(game).with_feature, mechanized_ways(game)
    scoring = ("major-city", "minor-city", "airfield", "oilfield")
    assert marked("objective") == set().union(
        *map(marked, scoring), marked("port") - marked("island")
    )
    reached = set().union(*(nx.node_connected_component(ways, at(hub)) for hub in hubs.split()))
    assert not {board(game).describe(h) for h in marked("objective") - marked("island") - reached}


def test_norway_is_one_road_and_sweden_no_part_of_denmark():
    assert nx.has_path(mechanized_ways("arctic", {"SE", "FI"}), at("Murmansk"), at("Oslo"))
    assert not nx.has_path(mechanized_ways(ALL), at("København"), at("Malmö"))
    assert nx.has_path(mechanized_ways(ALL), at("Kaliningrad"), at("Leningrad"))


def test_handles_and_names_mean_one_thing_on_all_fronts():
    units, formations = rows(ALL, "units.csv") + rows(ALL, "air.csv"), rows(ALL, "formations.csv")
    assert len([u for u in units if vars(u).get("entry") not in ("breakdown", "alternate")]) >= 700
    places = board(ALL).places
    words = Counter(fold(x) for u in units + formations for x in {u.handle, u.name})
    words.update(key for p in places for key in {fold(name) for name in (p.name, *p.aliases)})
    assert not [word for word, count in words.items() if count > 1]
    settled = Counter(p.hexes[0] for p in places if p.kind not in ("region", "water"))
    assert not [label for label, count in settled.items() if count > 1]
    counters = [
        forces.Counter(
            **{"symbol": "", "size": ""}
            | {k: v for k, v in vars(u).items() if k in forces.Counter.model_fields}
        )
        for u in units
    ]
    names = Names(board(ALL), counters, [])
    for unit in units:
        assert [found.name for found in names.read(unit.name.split())] == [unit.handle]


def test_units_match_their_liveries_and_formations():
    sides = [f.toml("sides.toml", Colours) for f in FOLDERS.values() if "sides.toml" in f.texts]
    liveries = {code: livery for side in sides for code, livery in side.liveries.items()}
    units = rows(ALL, "units.csv")
    assert all(u.side == liveries[u.nation].side for u in units + rows(ALL, "air.csv"))
    assert {u.formation for u in units} == {f.handle for f in rows(ALL, "formations.csv")}
    german = rows("germany", "units.csv") + rows("germany", "air.csv")
    lent = [u for u in german if u.nation in ("YU", "HU")]
    assert {row.handle for row in rows("south", "borrowed.csv")} == {u.handle for u in lent}
    assert all(u.hex in board("south").cells for u in lent if "hex" in vars(u))


@pytest.mark.parametrize("game", GAMES)
def test_set_up_is_legal(game):  # 4.2, 4.3, 5.4, 16
    stacks = defaultdict(list)
    for unit in rows(game, "units.csv"):
        if unit.entry == "start":
            stacks[unit.hex].append(unit)
    for label, stack in stacks.items():
        cell = board(game).cells[label]
        limit = {"sea": 0, "swamp": 7, "pass": 4, "mountain": 3}.get(cell.terrain, 10)
        if "arctic" in cell.features:
            limit = min(limit, 1 if cell.terrain in ("mountain", "pass") else 3)
        groups = {unit.army if unit.side == "east" else unit.nation for unit in stack} - {""}
        assert sum(unit.stacking for unit in stack) <= limit - 3 * (len(groups) > 1), label
        assert not cell.features & {"wilderness", "closed"}
        assert cell.terrain != "mountain" or all("mountain" in u.traits for u in stack)


@pytest.mark.parametrize("front", FRONTS)
def test_units_start_and_arrive_where_they_may(front):  # 19.2, 22.2
    homes = dict.fromkeys(("RG", "TU", "IC", "MJ", "KU"), "IR")
    for unit in rows(front, "units.csv"):
        if not unit.hex:
            assert unit.entry in ("breakdown", "alternate", "pool")
            continue
        cell = board(front).cells[unit.hex]
        needs = {"city": {"major-city", "minor-city"}, "port": {"port"}, "edge-pact": {"edge-pact"}}
        assert cell.features & needs.get(unit.entry.removeprefix(f"{front}-"), cell.features), (
            unit.handle
        )
        if unit.entry in ("start", "city") and (unit.nation, cell.country) != ("SU", "AF"):
            assert cell.country == homes.get(unit.nation, unit.nation), unit.handle
        assert not unit.theatres or cell.features & {f"theatre-{t}" for t in unit.theatres}


def test_soviet_divisions_break_down_or_become_mountain_divisions():  # 15.5, 15.6
    units = {unit.handle: unit for unit in rows(ALL, "units.csv")}
    parts = defaultdict(list)
    for row in rows("arctic", "alternates.csv"):
        parts[row.parent].append(units[row.handle])
    assert set(parts) == {"45M", "54M", "37GM", "45GM", "77GM", "111GM", "76GD"}
    for parent, regiments in parts.items():
        assert [regiment.stacking for regiment in regiments] == [1, 1, 1]
        nuclear = sum("nuclear" in regiment.traits for regiment in regiments)
        assert nuclear == ("nuclear" in units[parent].traits)
    mountain = rows("gulf", "alternates.csv")
    assert len(mountain) > 2
    for row in mountain:
        assert units[row.handle].name == units[row.parent].name.replace("Motor Rifle", "Mountain")


def test_the_special_units_that_the_rules_name():
    # 15.3.3
    limited = {"AF", "IQ", "IR", "RG", "IC", "KU", "KW", "MJ", "OM", "QA", "SA", "TU", "AE"}
    assert having(ALL, "limited") == [u for u in rows(ALL, "units.csv") if u.nation in limited]
    assert {u.nation for u in having(ALL, "limited")} == limited
    assert {u.nation for u in having("arctic gulf", "territorial")} == {"IQ", "SE"}  # 15.1
    assert [u.handle for u in having(ALL, "light-mechanized")] == ["9ID"]  # 5.4.5
    assert "3CDO" in [u.handle for u in having("arctic", "amphibious")]  # 13.3.3.3
    assert sum(u.nation == "IL" for u in having("gulf", "airborne")) == 4  # 19.2.2
    assert {u.handle[-1] for u in having("arctic", "norrland")} == {"N"}  # 16.3.7
    carriers = [(u.aircraft, u.theatres) for u in having(ALL, "carrier")]  # 9.12.2
    assert carriers == [("F-14", ["southwestern", "balkan"]), ("F-14", ["persian-gulf"])]
    assert [u.aircraft for u in having(ALL, "off-map")] == ["B-52"]  # 9.12.4
    guards = {u.handle: u.stacking for u in rows("gulf", "units.csv") if u.nation == "RG"}
    assert guards["8P"] == guards["25P"] == 3  # the clarifications
    assert {"12P", "19P", "24P", "29P", "56P"} <= guards.keys()  # 1.2.2


def test_the_gulf_has_the_units_that_the_rulebook_names():
    gulf = registry.built_in("tww-gulf")
    planes = {(plane.nation, plane.aircraft, plane.superiority) for plane in gulf.aircraft.values()}
    assert {("SY", "MiG-21", 2), ("IQ", "MiG-23", 3), ("IQ", "MiG-19", 1)} <= planes  # 9.7.3
    assert ("SY", 1) in {(unit.nation, unit.stacking) for unit in gulf.ground.values()}  # 4.3
    assert [gulf.ground[handle].stacking for handle in ("8P", "25P", "56P")] == [3, 3, 1]  # 1.2.2
