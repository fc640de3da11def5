"""The shipped maps and orders of battle of Pincher (P) and Sandown (S), against their rulebooks."""

import re
import tomllib
from collections import Counter
from importlib import resources

import networkx as nx
import pytest

from fulda.engine.core.board import Board
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.forces import Formation
from fulda.engine.core.text import spellings
from fulda.engine.stalin_brezhnev.setup.counters import Counter as CounterRow

DATA = resources.files("fulda.engine") / "stalin_brezhnev" / "data"
TABLES = ("hexes.csv", "hexsides.csv", "places.csv", "units.csv", "formations.csv")
COMMUNIST = {"SU", "EG", "PL", "CZ", "HU", "RO", "SZ"}


class Game:
    def __init__(self, name):
        names = ("board.toml", "sides.toml", *TABLES)
        files = DataFiles({n: (DATA / name / n).read_text(encoding="utf-8") for n in names})
        self.board = Board.load(files)
        self.cells = self.board.cells
        self.marked = self.board.with_feature
        self.units = files.rows("units.csv", CounterRow)
        self.formations = files.rows("formations.csv", Formation)
        self.liveries = tomllib.loads(files.text("sides.toml"))["liveries"]
        self.at = {place.name: place.hexes[0] for place in self.board.places}
        self.land = {at for at, cell in self.cells.items() if cell.terrain != "sea"}
        self.cities = {at for at, cell in self.cells.items() if cell.terrain == "city"}

    def countries(self, hexes):
        return {self.cells[at].country for at in hexes}

    def having(self, trait):
        return [unit for unit in self.units if trait in unit.traits]

    def arriving(self, arrival):
        return [unit for unit in self.units if unit.arrival == arrival]

    def sides(self, kind):
        return [(side.hex, side.neighbour) for side in self.board.hexsides if side.kind == kind]

    def overland(self, *barriers):
        around = self.board.neighbours
        graph = nx.Graph((a, b) for a in self.land for b in around[a] if b in self.land)
        graph.remove_edges_from(side for kind in ("sea", *barriers) for side in self.sides(kind))
        return graph


P, S = Game("pincher"), Game("sandown")
both = pytest.mark.parametrize("game", [P, S], ids=["pincher", "sandown"])


def column(prefix, first, last):
    return {f"{prefix}{number}" for number in range(first, last + 1)}


def handles(units):
    return {unit.handle for unit in units}


def pincher_points(countries):  # P 4.3
    worth = {"EG WG CZ HU YU": 1, "NL BE LU": 2, "FR CH IT": 3}
    by_country = {code: points for codes, points in worth.items() for code in codes.split()}
    held = [P.cells[at].country for at in P.cities]
    return sum(by_country.get(code, 0) for code in held if code in countries)


def sandown_points(countries):  # S 4.3
    held = [S.cells[at] for at in S.cities if S.cells[at].country in countries]
    return sum(5 if "oil" in c.features else 3 if "capital" in c.features else 2 for c in held)


@pytest.mark.parametrize(
    ("game", "name", "at", "country"),
    [
        (P, "Berlin", "P5414", "EG"),
        (S, "Suez", "S1374", "ET"),
        (S, "Famagusta", "S2360", "CY"),
        (S, "Jerusalem", "S2471", "IL"),
        (S, "Tel Aviv", "S2370", "IL"),
        (S, "Eilat", "S2176", "IL"),
        (S, "Kuwait City", "S6384", "KW"),
    ],
)
def test_cities_are_in_the_hexes_that_the_rules_give(game, name, at, country):
    assert game.at[name] == at
    assert at in game.cities
    assert game.cells[at].country == country


def test_opening_scores():
    berlin = 1  # its NATO garrison holds it (P 3.3)
    assert pincher_points(COMMUNIST) - berlin == 7  # P 3.9
    assert sandown_points({"SU"}) == 4  # S 3.7
    assert sum(S.cells[at].country == "SU" for at in S.cities) == 2  # S 3.5


def test_a_win_on_points_needs_a_deep_advance_but_not_the_whole_map():
    to_the_french_border = COMMUNIST | {"WG", "NL", "BE", "LU", "YU"}
    assert pincher_points(to_the_french_border) <= 60
    assert pincher_points(to_the_french_border | {"FR"}) > 60
    assert sandown_points({"SU", "IR", "IQ"}) <= 65
    assert sandown_points({"SU", "IR", "IQ", "TR"}) > 65


def test_capitals():
    assert {P.at[name] for name in ("Beograd", "Bern")} <= P.marked("capital")  # P 4.4, 4.5
    nations = {"TR", "IL", "ET", "IR", "IQ", "JO", "KW", "LB", "SY"}
    assert S.countries(S.marked("capital")) == nations
    assert {"capital", "oil"} <= S.cells["S6384"].features  # S 4.3


@both
def test_cities_have_one_hex_each_and_ports_are_the_coastal_ones(game):
    cities = [place for place in game.board.places if place.kind in ("city", "capital")]
    assert sorted(at for place in cities for at in place.hexes) == sorted(game.cities)
    assert game.marked("capital") == {p.hexes[0] for p in cities if p.kind == "capital"}
    assert game.marked("port") == game.cities & game.marked("coast")  # 9.15
    assert game.marked("oil") <= game.cities


def test_terrain_is_each_books_own():  # 11.7
    shared = {"clear", "rough", "mountain", "city", "sea"}
    assert {cell.terrain for cell in P.cells.values()} == shared | {"polder"}
    assert {cell.terrain for cell in S.cells.values()} == shared | {"marsh"}
    assert not P.sides("road") and not S.sides("pass")  # S 14.9


def test_pincher_supply_hexes():
    assert P.marked("edge-east") == column("P", 5712, 5743)  # 9.17
    assert P.countries(P.marked("edge-east")) <= COMMUNIST
    assert P.marked("supply-italy") == {
        f"P{c}44" if c % 2 == 0 else f"P{c}43" for c in range(30, 37)
    }
    assert P.countries(P.marked("supply-italy")) == {"IT"}  # 9.16
    assert P.marked("supply-denmark") == {"P5103", "P5204", "P5303"}


def test_the_kiel_canal_cuts_off_the_north():  # P 9.16
    north = nx.node_connected_component(P.overland("canal"), "P5204")
    assert north == P.marked("north-of-kiel-canal")
    assert P.countries(north) == {"DK", "WG"}
    assert P.at["Hamburg"] not in north


def test_sandown_supply_and_entry_hexes():
    assert {"S5245", "S5948", "S7154"} <= S.marked("edge-soviet")  # 4.9, 9.16
    assert S.countries(S.marked("edge-soviet")) == {"SU"}
    assert S.marked("edge-turkish") == column("S", 1144, 1151)  # 10.4
    assert S.countries(S.marked("edge-turkish")) == {"TR"}
    assert S.marked("road-entry-soviet") == {"S5245", "S5948"}  # 4.9
    assert S.marked("road-entry-south") == {"S2776", "S5788", "S6988"}  # 9.15
    for at in S.marked("road-entry-soviet") | S.marked("road-entry-south"):
        assert len(S.board.neighbours[at]) < 6


def test_the_suez_canal_parts_sinai_from_the_nile():  # S 4.8
    assert S.marked("canal-west") == column("S", 1369, 1374)
    assert S.marked("canal-east") == column("S", 1470, 1475)
    assert not nx.has_path(S.overland("canal"), S.at["Cairo"], S.at["Jerusalem"])
    assert nx.has_path(S.overland(), S.at["Cairo"], S.at["Jerusalem"])


def test_the_inland_seas_have_their_own_coasts():  # S 9.18, 9.19
    assert S.countries(S.marked("black-sea")) == {"SU", "TR"}
    assert S.countries(S.marked("caspian")) == {"SU", "IR"}
    open_sea = S.marked("coast") - S.marked("black-sea") - S.marked("caspian")
    assert "SU" not in S.countries(open_sea)
    assert {S.at[name] for name in ("Eilat", "Suez", "Famagusta", "Kuwait City")} <= open_sea
    assert S.at["Van"] not in S.marked("coast")


def test_one_road_net_joins_the_entries_and_the_mainland_capitals():
    roads = nx.Graph(S.sides("road"))
    assert nx.is_connected(roads)
    for feature in ("road-entry-soviet", "road-entry-south", "capital", "oil"):
        assert S.marked(feature) <= set(roads)


@both
def test_every_city_but_famagusta_can_be_reached_overland(game):
    mainland = max(nx.connected_components(game.overland()), key=len)
    assert game.cities - mainland <= {"S2360"}


@both
def test_every_country_is_in_one_piece(game):
    land = game.overland()
    for code in game.board.info.countries:
        home = land.subgraph(at for at in game.land if game.cells[at].country == code)
        assert nx.is_connected(home), code


@pytest.mark.parametrize(
    ("river", "left", "right"),
    [
        ("Rhine", "Köln", "Düsseldorf"),
        ("Rhine", "Bonn", "Siegen"),
        ("Elbe", "Lüneburg", "Schwerin"),
    ],
)
def test_rivers_part_the_places_on_their_banks(river, left, right):
    ends = (P.at[left], P.at[right])
    graph = P.overland()
    graph.remove_edges_from((s.hex, s.neighbour) for s in P.board.hexsides if s.name == river)
    assert nx.shortest_path_length(graph, *ends) > P.board.distance(*ends) + 5


def test_both_games_can_share_one_table():  # S 14.1
    assert not P.board.info.sheets.keys() & S.board.info.sheets.keys()
    assert not P.cells.keys() & S.cells.keys()
    for code in P.board.info.countries.keys() & S.board.info.countries.keys():
        assert P.board.info.countries[code] == S.board.info.countries[code]
    for code in P.liveries.keys() & S.liveries.keys():
        assert P.liveries[code] == S.liveries[code]
    names = [
        group
        for game in (P, S)
        for group in (
            *([place.name, *place.aliases] for place in game.board.places),
            *([unit.handle, unit.name] for unit in game.units),
            *([f.handle, f.name, *f.aliases] for f in game.formations),
        )
    ]
    keys = Counter(key for group in names for key in set().union(*map(spellings, group)))
    assert [key for key, count in keys.items() if count > 1] == []


@both
def test_counters_are_well_formed(game):
    for unit in game.units:
        assert re.fullmatch(r"(?=.*[A-Z])[A-Z0-9]{1,6}", unit.handle)
        assert not re.fullmatch(r"[A-Z]?\d{3,5}", unit.handle)
        assert unit.source == "reconstructed"
        assert unit.side == game.liveries[unit.nation]["side"]
        assert (unit.side == "east") == (unit.nation in COMMUNIST)
        assert (unit.movement == 0) == ("static" in unit.traits)
        if unit.two_step:
            assert unit.reduced_attack < unit.attack and unit.reduced_defence < unit.defence
    sizes = Counter((unit.formation, unit.side) for unit in game.units)
    assert set(sizes) == {(formation.handle, formation.side) for formation in game.formations}
    assert all(2 <= size <= 8 for size in sizes.values())


@both
def test_the_default_set_up_stacks_legally_whatever_is_drawn(game):  # 7.1, 7.3
    steps, sides = Counter(), {}
    for unit in game.units:
        drawn = unit.arrival == "mix" and "paradrop" not in unit.traits
        assert bool(unit.hex) == (unit.arrival == "start" or drawn)
        if unit.hex:
            assert unit.hex in game.land
            assert sides.setdefault(unit.hex, unit.side) == unit.side
            steps[unit.hex] += 1 + unit.two_step
    assert max(steps.values()) <= 10


def test_pincher_units_start_where_they_may():  # P 3.2-3.8
    for unit in P.arriving("start"):
        if "berlin" in unit.traits:
            assert unit.hex == "P5414"
            continue
        if "austria" in unit.traits:
            allowed = "SZ" if unit.side == "east" else "AT"
        elif "hungary" in unit.traits:
            allowed = "HU"
        elif unit.nation in ("CH", "YU", "IT", "WG", "HU", "RO"):
            allowed = unit.nation
        elif unit.side == "east":
            allowed = "EG PL RO CZ HU" if unit.nation == "SU" else "EG PL RO CZ"
        else:
            allowed = "WG FR NL BE LU"
        assert P.cells[unit.hex].country in allowed.split(), unit.handle


def test_sandown_units_start_where_they_may():  # S 3.3, 3.5
    for unit in S.units:
        if unit.handle == "BFC":
            assert unit.hex == "S2360"
        elif unit.nation == "UK":
            assert S.board.distance(unit.hex, "S1374") <= 1
        elif unit.hex:
            assert S.cells[unit.hex].country == unit.nation, unit.handle
            assert unit.nation in ("SU", "TR", "IL") or unit.hex in S.marked("capital")


def test_pincher_has_the_units_that_its_rules_count():
    assert handles(P.having("static")) == handles(P.having("berlin")) == {"BCB", "FCB", "USBC"}
    assert handles(u for u in P.having("austria") if u.side == "west") == {"BFA", "FFA", "USFA"}
    for trait in ("austria", "hungary"):  # 3.6
        assert [u.symbol for u in P.having(trait) if u.nation == "SU"] == ["mechanized"] * 2
    assert [u.traits for u in P.arriving("airborne")] == [("paradrop",)] * 7  # 3.7
    assert len(P.arriving("pool french") + P.arriving("pool german")) == 20  # 3.4
    started = P.arriving("start")
    assert handles(u for u in started if u.size == "III") == {"2ACR", "14ACR"}  # 3.4
    assert [(u.handle, u.two_step) for u in started if u.nation == "WG"] == [("BGS", True)]  # 10.6
    assert {u.nation for u in P.having("javelin")} == {"FR"}  # 13.6
    overseas = P.arriving("pool overseas")
    assert {(u.nation, u.size) for u in overseas} == {("US", "III"), ("UK", "X")}  # 3.4
    assert {u.nation for u in overseas if "paradrop" in u.traits} == {"US", "UK"}  # 10.7
    assert all("augmenter" in unit.traits for unit in overseas)  # 10.6


def test_sandown_has_the_units_that_its_rules_count():
    mix = S.arriving("mix")
    assert len(mix) >= 33 + 6  # 3.4
    assert sum("paradrop" in unit.traits for unit in mix) == 7  # 10.2
    assert handles(S.having("static")) == {"BFC"}  # 2.10
    assert sum(u.nation == "UK" and u.size == "XX" for u in S.units) == 2  # 3.3
    assert [(u.nation, u.two_step) for u in S.arriving("marines")] == [("US", True)]  # 10.7
    assert [u.traits for u in S.units if (u.nation, u.symbol) == ("IL", "airborne")] == [()]  # 10.6
    assert {u.nation for u in S.having("paradrop")} == {"SU", "US"}
    assert {u.nation for u in S.arriving("pool turkish")} == {"TR"}  # 10.4


@pytest.mark.parametrize(
    ("game", "pool"),
    [(P, "pool french"), (P, "pool german"), (P, "second formations"), (S, "second formations")],
)
def test_untried_units_differ_only_in_number_and_strength(game, pool):  # P 10.4, S 10.9
    units = game.arriving(pool)
    assert len({(u.nation, u.symbol, u.size, u.movement, u.traits) for u in units}) == 1
    assert len({re.sub(r"\d+(st|nd|rd|th)", "", u.name) for u in units}) == 1
    assert all("untried" in u.traits and not u.two_step for u in units)
    assert 0 < sum((u.attack, u.defence) == (0, 0) for u in units) < len(units)
