"""The Doomsday Project's maps and ground forces, against the rulebook and real geography."""

import csv
import io
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import networkx as nx
import pytest

from fulda.engine.core.board import Board
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.forces import Counter as Printed
from fulda.engine.core.forces import Formation
from fulda.engine.core.names import Names
from fulda.engine.core.text import words_of

DATA = Path(__file__).parents[2] / "fulda/engine/doomsday/data"
AREAS = {
    "campaign": None,
    "northag": ("01.01", "42.30"),
    "fulda": ("01.26", "42.44"),
    "bavaria": ("16.35", "52.60"),
    "berlin": None,
}
CHART = ["city", "mountain", "marsh", "forest", "town", "rough", "clear"]
ROADS = {"road", "autobahn"}
WATERS = {"river", "major-river", "canal"}
PACT = {"SU", "EG", "CZ", "PL"}
MP = 6  # costs are in sixths
EQUIPMENT = {  # 7.7.4.2
    "US": "M1 M60 M2 M113",
    "WG": "M48 Leo1 Leo2 M113 Marder",
    "UK": "Chieftain Challenger Fv-432",
    "NL": "Leo1 Leo2 Centurion YPR-765 YP-408",
    "BE": "Leo1 M113",
    "DK": "Leo1 Centurion M113",
    "CA": "Leo1 M113",
    "FR": "AMX-30 AMX-10 VAB",
    "SU": "T80 T72 T64 T62 BMP",
    "EG": "T72 T55 BMP BTR60",
    "CZ": "T72 T55 BMP OT64",
    "PL": "T55 BMP OT64",
}
FRENCH_ARRIVALS = {  # 19.2, where 18ID is a slip for 8ID
    (2, "01.44"): "IFRHQ, 151 RdL/1AD, 35 RdL/7AD, F3AD, 3 RdC/3AD",
    (3, "01.57"): "F7AD, 3 RdC/7AD, 1 RdD/7AD",
    (3, "01.49"): "170 RdL/7AD",
    (3, "01.30"): "3FRHQ, F8ID, 7 RdCh/8ID, 8 RdL/8ID, 67 RdL/8ID, 94 RdL/8ID",
    (4, "01.57"): "5 RdD/7AD, 19 GdC/3AD",
    (4, "01.30"): "F10AD, 150 RdL/10AD, 151 RdL/10AD, 2 RdCh/10AD, 4 RdD/10AD, 503 RdC/10AD, "
    "1 GdC/10AD",
    (5, "01.30"): "F2AD, 6 RdC/2AD, 2 RdD/2AD, 501 RdC/2AD, 39 RdL/2AD, RMT/2AD, 5 RdL/2AD",
    (5, "01.49"): "14LAD",
    (6, "01.57"): "F15ID, 92 RdL/15ID, 5 RdC/15ID, 99 RdL/15ID, 126 RdL/15ID",
    (7, "01.49"): "12LAD",
}

every_scenario = pytest.mark.parametrize("name", AREAS)


class Setup:
    """A scenario's files, read without the rules so that the two check each other."""

    def __init__(self, name):
        folders = [DATA / "doomsday-campaign", DATA / f"doomsday-{name}"]
        self.files = DataFiles({p.name: p.read_text("utf-8") for f in folders for p in f.iterdir()})
        self.board = Board.load(self.files)
        if AREAS[name]:
            self.board = self.board.cropped(*AREAS[name])
        self.pieces = {row["handle"]: row for row in self.rows("units.csv")}
        self.placed = self.entering("start")

    def rows(self, file):
        return list(csv.DictReader(io.StringIO(self.files.text(file))))

    def entering(self, *entries):
        return [piece for piece in self.pieces.values() if piece["entry"] in entries]

    def sources(self, nation):
        return self.board.with_feature(f"source-{nation}")

    def sector(self, at):
        return self.board.cells[at].features & {"northag", "centag"}

    def open(self, at):
        cell = self.board.cells[at]
        return cell.terrain != "sea" and "closed" not in cell.features

    def crossings(self, kinds):
        return nx.Graph((s.hex, s.neighbour) for s in self.board.hexsides if s.kind in kinds)


@cache
def setup(name):
    return Setup(name)


BOARD = setup("campaign").board
PIECES = setup("campaign").pieces


def place(name):
    return next(p.hexes[0] for p in BOARD.places if p.name == name)


@cache
def trace_costs(name, side, unbridged):
    """3.6.8. The terrain chart is missing, so `unbridged` gives the cost of a river."""
    scenario = setup(name)
    board = scenario.board
    units = [p for p in scenario.placed if p["kind"] in ("unit", "cadre")]
    enemy = {p["hex"] for p in scenario.placed if p["side"] != side}
    zones = {n for p in units if p["side"] != side for n in board.neighbours[p["hex"]]}
    zones -= {p["hex"] for p in units if p["side"] == side}
    graph = nx.DiGraph()
    for a, around in board.neighbours.items():
        for b in around:
            kinds = board.between(a, b)
            if scenario.open(b) and b not in enemy and "sea" not in kinds:
                rough = MP * (1 + unbridged * bool(kinds & WATERS))
                cost = 2 if "autobahn" in kinds else 3 if "road" in kinds else rough
                graph.add_edge(a, b, weight=cost + MP * (b in zones))
    return graph


def reaches(name, piece, goals, points, unbridged=3):
    graph = trace_costs(name, piece["side"], unbridged)
    near = nx.single_source_dijkstra_path_length(graph, piece["hex"], points * MP)
    return not near.keys().isdisjoint(goals)


@pytest.mark.parametrize(
    ("label", "town", "within"),
    [
        ("15.38", "Frankfurt", 1),  # 10.2.2: Rhein-Main
        ("24.40", "Würzburg", 0),  # 3.6: the garrisons of the units in the example
        ("26.39", "Schweinfurt", 1),
        ("23.37", "Bad Kissingen", 1),
    ],
)
def test_the_hexes_that_the_book_names_lie_at_their_garrisons(label, town, within):
    assert BOARD.distance(label, place(town)) <= within


@pytest.mark.parametrize(
    ("one", "other", "km"),
    [("Hamburg", "München", 612), ("Köln", "Dresden", 474), ("Fulda", "Frankfurt", 85)],
)
def test_distances_are_those_on_the_ground(one, other, km):
    # A walk by hexes is up to 15% longer than the straight line.
    walked = BOARD.distance(place(one), place(other)) * 13
    assert km - 20 <= walked <= km * 1.155 + 20


def test_west_is_the_two_hexes_north_west_and_south_west():  # 1.1
    assert [BOARD.step("23.37", d) for d in (0, 4, 5)] == ["23.36", "22.38", "22.37"]


@pytest.mark.parametrize(
    ("town", "country", "sector"),
    [
        ("Lübeck", "WG", "northag"),
        ("Helmstedt", "WG", "northag"),
        ("Bonn", "WG", "northag"),
        ("Kassel", "WG", "centag"),
        ("Eisenach", "EG", "centag"),
        ("West Berlin", "WB", "northag"),
        ("Cheb", "CZ", "centag"),
        ("Szczecin", "PL", "northag"),
        ("Groningen", "NL", "northag"),
        ("Strasbourg", "FR", "centag"),
    ],
)
def test_countries_and_sectors(town, country, sector):
    assert BOARD.cells[place(town)].country == country
    assert setup("campaign").sector(place(town)) == {sector}


def test_austria_and_switzerland_are_closed_and_berlin_is_an_island():  # 17.0
    closed = {h for h, cell in BOARD.cells.items() if cell.country in ("AT", "CH")}
    assert BOARD.with_feature("closed") == closed >= {place("Salzburg"), place("Basel")}
    berlin = BOARD.with_feature("berlin")
    around = {n for h in berlin for n in BOARD.neighbours[h]} - berlin
    assert {BOARD.cells[h].country for h in around} == {"EG"}


@pytest.mark.parametrize(
    ("region", "terrain"),
    [("Harz", "mountain"), ("Alps", "mountain"), ("Spessart", "forest"), ("Altmark", "clear")],
)
def test_the_lie_of_the_land(region, terrain):
    assert BOARD.cells[place(region)].terrain == terrain


@pytest.mark.parametrize(
    ("river", "one_bank", "other_bank"),
    [
        ("Rhine", "Köln Bonn Koblenz Mainz Strasbourg", "Düsseldorf Wiesbaden Mannheim Karlsruhe"),
        ("Elbe", "Magdeburg Stendal Lüneburg Stade", "Hamburg Wittenberge Burg Wittenberg"),
    ],
)
def test_great_rivers_are_unbroken_and_towns_keep_their_banks(river, one_bank, other_bank):
    sides = [s for s in BOARD.hexsides if s.name == river]
    assert {s.kind for s in sides} == {"major-river"}
    land = nx.Graph(
        (a, b)
        for a, around in BOARD.neighbours.items()
        for b in around
        if setup("campaign").open(a) and setup("campaign").open(b)
    )
    land.remove_edges_from((s.hex, s.neighbour) for s in sides)
    land.remove_edges_from(setup("campaign").crossings({"sea"}).edges)  # the estuary
    bank = nx.node_connected_component(land, place(one_bank.split()[0]))
    assert {town for town in f"{one_bank} {other_bank}".split() if place(town) in bank} == set(
        one_bank.split()
    )


@pytest.mark.parametrize(
    ("one", "other", "km"),
    [("Hannover", "West Berlin", 285), ("Hamburg", "Kassel", 310), ("Nürnberg", "München", 170)],
)
def test_autobahns_run_about_their_true_length(one, other, km):
    net = setup("campaign").crossings({"autobahn"})
    assert nx.shortest_path_length(net, place(one), place(other)) * 13 == pytest.approx(km, rel=0.2)


def test_autobahns_cross_the_iron_curtain_at_the_four_transit_points():
    gates = [
        s.hex
        for s in BOARD.hexsides
        if s.kind == "autobahn"
        and {BOARD.cells[h].country for h in (s.hex, s.neighbour)} in ({"WG", "EG"}, {"WG", "CZ"})
    ]
    towns = ("Mölln", "Helmstedt", "Eisenach", "Hof")
    assert len(gates) == 4
    assert all(min(BOARD.distance(place(town), gate) for gate in gates) <= 3 for town in towns)


@pytest.mark.parametrize("name", ["campaign", "berlin"])
def test_hexes_and_hexsides_are_well_formed(name):
    scenario = setup(name)
    for label, cell in scenario.board.cells.items():
        assert len(scenario.sector(label)) == 1
        assert sum(feature.startswith("also-") for feature in cell.features) <= 1
        if cell.secondary:  # 7.4.2
            assert CHART.index(cell.terrain) < CHART.index(cell.secondary) < CHART.index("clear")
        built = {cell.terrain, cell.secondary} & {"city", "town"}
        assert bool(built) == (label in scenario.board.settlement)
    for side in scenario.board.hexsides:
        kinds = scenario.board.between(side.hex, side.neighbour)
        assert len(kinds & WATERS) <= 1
        assert len(kinds & {*ROADS, "sea"}) <= 1
        if side.kind in ROADS:
            assert scenario.open(side.hex), side
            assert scenario.open(side.neighbour), side


def test_the_sites_that_the_book_prints():
    assert "01.39" in BOARD.with_feature("source-US")  # 3.6
    assert BOARD.with_feature("second-airfield") == {"15.38"} < BOARD.with_feature("airfield")
    assert BOARD.with_feature("source-FR") == {at for _, at in FRENCH_ARRIVALS}


@every_scenario
def test_sites_are_in_play_and_sources_are_on_one_road_net(name):
    scenario = setup(name)
    roads = max(nx.connected_components(scenario.crossings(ROADS)), key=len)
    for site in scenario.rows("sites.csv"):
        assert scenario.open(site["hex"]), site
        country = scenario.board.cells[site["hex"]].country
        if nation := site["feature"].partition("source-")[2]:
            assert site["hex"] in roads, site
            assert (nation in PACT) == (country in PACT), site
        else:
            assert country in ("WG", "WB"), site
    assert all(scenario.sources(piece["nation"]) for piece in scenario.pieces.values())


def test_the_counters_that_the_book_describes():
    assert len(setup("campaign").entering("start", "source", "reforger", "france")) >= 250
    assert [PIECES[h]["hex"] for h in ("11ACR", "3ID1", "3ID")] == ["23.37", "26.39", "24.40"]
    stripes = [(PIECES[h]["division"], PIECES[h]["corps"]) for h in ("11ACR", "2ACR", "3ID1")]
    assert stripes == [("", "VHQ"), ("", "VIIHQ"), ("3ID", "VIIHQ")]  # 3.6
    assert PIECES["GSFG"]["range"] == "15"  # 12.1
    assert PIECES["3ID"]["secondary"] == PIECES["3ID2"]["secondary"] == "M2"  # 12.2.1
    assert PIECES["3ID3"]["primary"] == "M2"
    assert (PIECES["2ADF"]["division"], PIECES["2AD3"]["replaces"]) == ("", "2ADF")  # errata
    assert (PIECES["79GTD"]["size_points"], PIECES["SUR1"]["size_points"]) == ("6", "3")  # 14.1


def test_french_reinforcements_are_as_printed():
    found = defaultdict(set)
    for piece in setup("campaign").entering("france"):
        name = piece["name"] if "/" in piece["name"] else piece["handle"]
        found[int(piece["turn"]), piece["hex"]].add(name)
    assert found == {when: set(names.split(", ")) for when, names in FRENCH_ARRIVALS.items()}
    french = Counter(p["entry"] for p in PIECES.values() if p["nation"] == "FR")
    assert (french["pool"], french["airmobile"]) == (6, 3)


@every_scenario
def test_counters_are_consistent(name):
    scenario = setup(name)
    pieces = scenario.pieces
    formations = {row["handle"] for row in scenario.rows("formations.csv")}
    for piece in pieces.values():
        nation = piece["nation"]
        assert nation != "FR" or name == "campaign"  # 19.0
        assert (piece["side"] == "east") == (nation in PACT)
        assert {piece["primary"], piece["secondary"]} <= {"", *EQUIPMENT[nation].split()}, piece
        assert piece["primary"] or not piece["secondary"]
        assert bool(piece["range"]) == (piece["kind"] != "unit")
        assert piece["formation"] in {"", *formations}
        assert piece["source"] == "reconstructed"
        for column, kind in (("division", "cadre"), ("corps", "corps"), ("replaces", "unit")):
            assert not piece[column] or pieces[piece[column]]["kind"] == kind, piece
        commanders = [hq for hq in pieces.values() if nation in hq["commands"].split()]
        assert commanders, piece


@every_scenario
def test_every_piece_is_found_by_its_handle_and_its_name(name):
    scenario = setup(name)
    counters = [
        Printed(**{key: value for key, value in piece.items() if key in Printed.model_fields})
        for piece in scenario.pieces.values()
    ]
    assert len(counters) == len(scenario.rows("units.csv"))
    names = Names(scenario.board, counters, scenario.files.rows("formations.csv", Formation))
    for counter in counters:
        for typed in (counter.handle, counter.name):
            found = names.read(words_of(typed), counter.side)
            assert [named.members for named in found] == [(counter.handle,)], typed


@every_scenario
def test_set_ups_are_legal(name):
    scenario = setup(name)
    stacks = defaultdict(list)
    for piece in scenario.placed:
        assert scenario.open(piece["hex"]), piece
        home = scenario.board.cells[piece["hex"]].country
        assert (home in PACT) == (piece["side"] == "east"), piece  # 3.9
        assert (home == "WB") == ("berlin" in piece["traits"]), piece
        if piece["kind"] in ("unit", "cadre"):
            stacks[piece["hex"]].append(piece)
    for at, stack in stacks.items():  # 3.5.1, were they all Spent
        one_division = stack[0]["division"] and len({p["division"] for p in stack}) == 1
        assert one_division or sum(int(p["size_points"]) for p in stack) <= 6, at


@every_scenario
def test_reinforcements_have_somewhere_to_arrive(name):
    scenario = setup(name)
    for piece in scenario.entering("source", "france"):  # 15.1.1
        assert piece["hex"] in scenario.sources(piece["nation"]), piece
    for piece in scenario.entering("territorial"):  # 15.1.4
        assert scenario.board.cells[piece["hex"]].country == "WG", piece
        assert scenario.pieces[piece["corps"]]["nation"] == "WG"
    lifts = {(p["hex"], p["turn"]) for p in scenario.entering("reforger")}  # 15.1.2
    assert sorted(at for at, _ in lifts) == sorted(scenario.board.with_feature("pomcus"))
    for piece in scenario.pieces.values():
        off_map = piece["entry"] in ("pool", "airmobile", "spetsnaz")
        assert off_map == (not piece["hex"])
        assert (piece["turn"] == "0") == (off_map or piece["entry"] == "start")


def superiors(scenario, piece):
    """Whom a piece may trace to (3.6.5)."""
    if piece["kind"] == "unit" and piece["division"]:
        return [scenario.pieces[piece["division"]]]
    friends = [p for p in scenario.placed if p["side"] == piece["side"]]
    if piece["kind"] != "corps":
        return [p for p in friends if p["kind"] == "corps" and piece["corps"] in ("", p["handle"])]
    return [
        p
        for p in friends
        if p["kind"] == "army-group"
        and (piece["side"] == "east" or scenario.sector(p["hex"]) == scenario.sector(piece["hex"]))
    ]


@every_scenario
def test_all_but_the_campaigns_berlin_garrison_start_in_communication(name):
    scenario = setup(name)
    by_source = set()
    for piece in scenario.placed:
        if name == "campaign" and "berlin" in piece["traits"]:
            continue
        if piece["kind"] == "army-group":  # 12.1
            roads = scenario.crossings(ROADS)
            enemy = [p["hex"] for p in scenario.placed if p["side"] != piece["side"]]
            roads.remove_nodes_from(h for at in enemy for h in scenario.board.within(at, 1))
            net = nx.node_connected_component(roads, piece["hex"])
            assert net & scenario.sources(piece["nation"]), piece
        elif not any(
            other["entry"] == "start" and reaches(name, piece, [other["hex"]], int(other["range"]))
            for other in superiors(scenario, piece)
        ):
            assert reaches(name, piece, scenario.sources(piece["nation"]), 15), piece  # 3.6.3
            by_source.add(piece["handle"])
    # Only these have no superior on the map.
    assert by_source <= ({"BERHQ", "20GAHQ"} if name == "berlin" else {"2ADF"})


@every_scenario
def test_every_unit_starts_within_activation_range(name):  # 5.5
    scenario = setup(name)
    for piece in scenario.placed:
        if not piece["commands"] and not (name == "campaign" and "berlin" in piece["traits"]):
            hqs = [p["hex"] for p in scenario.placed if piece["nation"] in p["commands"].split()]
            assert reaches(name, piece, hqs, 10), piece


def test_the_campaigns_berlin_garrison_is_cut_off():  # 3.6, design notes
    scenario = setup("campaign")
    corps = [p["hex"] for p in scenario.placed if p["side"] == "west" and p["kind"] == "corps"]
    garrison = [p for p in scenario.placed if "berlin" in p["traits"]]
    assert {p["nation"] for p in garrison} == {"US", "UK", "FR"}
    for piece in garrison:
        assert not reaches("campaign", piece, corps, 10, unbridged=0)
        assert not reaches("campaign", piece, scenario.sources(piece["nation"]), 15, unbridged=0)
