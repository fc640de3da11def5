"""The flood fill and the path search, held against networkx on real maps."""

import random
from types import SimpleNamespace

import networkx
import pytest

from fulda.engine import registry
from fulda.engine.doomsday.rules.command import lines
from fulda.engine.staff.plans import best_first
from fulda.engine.third_world_war.rules.movement import passage
from fulda.engine.third_world_war.setup.counters import Gait
from fulda.engine.wargame import supply
from fulda.engine.wargame.alike import Alike
from fulda.engine.wargame.areas import Gaps, Grid, Links
from fulda.engine.wargame.distances import Costs, Fares
from fulda.engine.wargame.paths import Search, toward
from fulda.engine.wargame.recall import Terms, searched


@pytest.fixture(scope="module", params=["fulda-gap", "doomsday-berlin", "stalin-campaign"])
def grid(request):
    return Grid(registry.built_in(request.param).board)


def some(chance, grid, share):
    return {at for at in grid.board.cells if chance.random() < share}


def one_way_streets(chance, grid):
    return {
        at: {to: chance.randint(2, 6) for to in around if chance.random() < 0.8}
        for at, around in grid.board.neighbours.items()
    }


def test_areas_behave_as_sets(grid):
    chance = random.Random(1)
    one, other = some(chance, grid, 0.3), some(chance, grid, 0.02)
    a, b = grid.area(one), grid.area(other)
    assert (set(a | b), set(a & b), set(a - b)) == (one | other, one & other, one - other)
    assert {at for at in [*grid.board.cells, "nowhere", None] if at in a} == one
    assert len(a) == len(one) and not a - a and list(a - a) == []


def test_a_flood_reaches_what_a_graph_search_does(grid):
    chance = random.Random(2)
    ways, through, sources = (
        one_way_streets(chance, grid),
        some(chance, grid, 0.7),
        some(chance, grid, 0.02),
    )
    graph = networkx.DiGraph((at, to) for at in ways for to in ways[at] if to in through)
    graph.add_nodes_from(sources)
    steps = networkx.multi_source_dijkstra_path_length(graph, sources)
    links, area = Links(grid, ways.__getitem__), grid.area
    assert set(links.flood(area(sources), area(through))) == set(steps)
    near = {at for at, count in steps.items() if count <= 2}
    assert set(links.flood(area(sources), area(through), 2)) == near


def test_gaps_stop_at_the_edge_of_a_sheet(grid):
    cells = list(grid.board.cells)
    steps = networkx.shortest_path_length(networkx.Graph(grid.board.neighbours), cells[7])
    gaps = Gaps(grid.touching, grid.area([cells[7]]), 999)
    for at in random.Random(3).sample(cells, 100):
        assert gaps[at] == steps.get(at, 999)


def test_costs_are_those_of_the_cheapest_paths_with_their_tolls(grid):
    chance, neighbours = random.Random(5), grid.board.neighbours
    prices = {(at, to): chance.choice((2, 3, 7)) for at in neighbours for to in neighbours[at]}
    sources, tolled = some(chance, grid, 0.01), some(chance, grid, 0.3)
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(
        (at, to, price + 5 * (at in tolled and at not in sources))
        for (at, to), price in prices.items()
    )
    expected = networkx.multi_source_dijkstra_path_length(graph, sources, cutoff=15)
    ways = {at: {to: prices[at, to] - 1 for to in neighbours[at]} for at in neighbours}
    rings = Fares.of(grid, ways).slowed(1).rings(grid.area(sources), 15, {5: grid.area(tolled)})
    costs = Costs(grid, rings, 999)
    assert len(sources) < len(expected) < len(neighbours)
    assert {at: costs[at] for at in neighbours} == dict.fromkeys(neighbours, 999) | expected


def test_a_line_enters_a_zone_only_where_a_friend_stands(grid):
    chance = random.Random(4)
    sources, ground, zones, friends = (some(chance, grid, s) for s in (0.01, 0.9, 0.5, 0.3))
    clear = ground - (zones - friends)
    parts = networkx.connected_components(networkx.Graph(grid.board.neighbours).subgraph(clear))
    expected = {at for part in parts if part & sources for at in part}
    areas = map(grid.area, (sources, ground, zones, friends))
    assert set(supply.lines(grid.touching, *areas)) == expected


@pytest.mark.parametrize("seed", range(3))
def test_a_search_finds_the_cheapest_paths(grid, seed):
    chance = random.Random(seed)
    ways, start = one_way_streets(chance, grid), chance.choice(list(grid.board.cells))
    barred, stops = some(chance, grid, 0.1) - {start}, some(chance, grid, 0.1) - {start}
    entering, leaving = (dict.fromkeys(some(chance, grid, 0.2), toll) for toll in (3, 1))

    def price(at, to, _=None):
        if at not in stops and to not in barred:
            return ways[at][to] + entering.get(to, 0) + leaving.get(at, 0)
        return None

    def search(**more):
        tolls = {"entering": entering, "leaving": leaving}
        return Search(ways, {start: 0}, 30, barred=barred, stops=stops, **tolls, **more)

    graph = networkx.DiGraph({at: list(onward) for at, onward in ways.items()})
    expected = networkx.single_source_dijkstra_path_length(graph, start, 30, price)
    assert search().all() == expected
    unreached = grid.board.cells.keys() - expected.keys()
    assert not search().reaches(unreached) and search().reaches({*unreached, max(expected)})
    lazy = search()
    assert search().paths() == {at: tuple(lazy.path(at)) for at in expected if lazy.reaches([at])}
    lazy = search()
    for goal in chance.sample(sorted(expected), min(10, len(expected))):
        steered = search(floor=toward(grid.board, goal, 2))
        assert lazy.cost(goal, expected[goal] - 1) is None
        assert steered.cost(goal) == lazy.cost(goal) == expected[goal]
        for path in (steered.path(goal), lazy.path(goal)):
            assert path[0] == start and sum(map(price, path, path[1:])) == expected[goal]


@pytest.mark.parametrize("most", [9, 10**6])
def test_fares_cost_what_a_search_does(grid, most):
    chance = random.Random(6)
    ways, starts = one_way_streets(chance, grid), chance.sample(list(grid.board.cells), 3)
    assert (
        Fares.of(grid, ways).costs(starts, most)
        == Search(ways, dict.fromkeys(starts, 0), most).all()
    )


def test_links_can_be_added_to_others(grid):
    ways = one_way_streets(random.Random(7), grid)
    hexes = list(ways)
    links = Links(grid, ways.__getitem__, hexes[::2], Links(grid, ways.__getitem__, hexes[1::2]))
    for at in hexes[::37]:
        assert set(links.around(grid.area([at]))) == set(ways[at])


def test_a_recalled_search_is_a_new_one_however_its_terms_change():
    scenario, chance = registry.built_in("doomsday-berlin"), random.Random(5)
    hexes, ways = sorted(scenario.board.cells), one_way_streets(chance, scenario.grid)
    starts, searches = (hexes[len(hexes) // 2],), []
    parts = {"barred": {}, "entering": {}, "leaving": {}}
    for _ in range(300):
        part, at = chance.choice(list(parts)), chance.choice(hexes)
        parts[part] = dict([*parts[part].items(), (at, chance.randint(1, 3))][-12:])
        terms = parts | {"barred": frozenset(parts["barred"])}
        searches.append(kept := searched(scenario, Terms(ways, **terms), starts, 14))
        new = Search(ways, dict.fromkeys(starts, 0), 14, **terms)
        assert kept.costs == new.all()
        assert all(kept.path(to) == new.path(to) for to in new.costs)
    assert 20 < len(set(searches)) < 280


def test_best_first_can_ask_a_target_again():
    piles = {"a": [1, 5], "b": [3]}

    def top(name):
        return SimpleNamespace(name=name, value=piles[name][-1]) if piles[name] else None

    taken = [piles[plan.name].pop() for plan in best_first(piles, top, again=True)]
    assert taken == [5, 3, 1]


def test_steps_are_sorted_as_if_the_rule_were_asked_about_each(grid):
    chance, board = random.Random(8), grid.board
    kinds = {at: chance.randrange(4) for at in board.cells}

    def rule(at, to):
        return (kinds[at] + 2 * kinds[to] + len("".join(board.between(at, to)))) % 5 or None

    found = Alike(grid, kinds).sorted_by(rule)
    for answer in range(1, 5):
        each = Links(
            grid, lambda at, a=answer: [n for n in board.neighbours[at] if rule(at, n) == a]
        )
        assert found[answer].masks == each.masks
    assert None not in found


@pytest.mark.parametrize("options", [(), ("winter",)])
def test_the_third_world_war_treats_alike_steps_alike(options):
    scenario = registry.built_in("tww-germany-arctic")
    scenario = scenario.title.new_game(scenario, "alike", options).scenario
    for gait in (Gait(), Gait(mountain=True, amphibious=True)):
        legs = passage.unbridged(scenario, gait)
        found = scenario.alike.sorted_by(lambda at, to, legs=legs: legs[at].get(to))
        ways = {at: legs[at] for at in scenario.board.cells}
        assert {cost: each.masks for cost, each in found.items()} == {
            cost: each.masks for cost, each in Fares.of(scenario.grid, ways)._links.items()
        }


def test_doomsdays_area_of_supply_is_where_a_trace_finds_a_line():
    scenario = registry.built_in("doomsday-fulda")
    game = scenario.title.new_game(scenario, "lines", preset="fast")
    kinds = {(game.side_of(h), game.counters[h].kind): h for h in game.alive(game.counters)}
    hexes = [*sorted(scenario.land)[::3], *game.stacks["east"], *game.stacks["west"]]
    answers = set()
    for handle in kinds.values():
        area = lines.Linked(game, handle)
        traced = [lines.trace(game, handle, at) is not None for at in hexes]
        assert [at in area for at in hexes] == traced, handle
        answers.update(traced)
    assert answers == {True, False}
