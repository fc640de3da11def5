"""The map builder's hex geometry, which needs no geodata."""

import math
import random

import networkx as nx
import pytest

from tools.mapbuilder.geometry import Spot, adjacency, facing, route, side

FIELD = {Spot.of(column, row) for column in range(7) for row in range(7)}
LEVEL = dict.fromkeys(FIELD, 1.0)


def test_odd_columns_lie_half_a_hex_lower():
    # Pincher 9.16 lists these three as a run.
    assert {Spot.of(51, 3), Spot.of(53, 3)} <= set(Spot.of(52, 4).around)
    assert Spot.of(1, 0).centre == pytest.approx((math.sqrt(3) / 2, 0.5))


def test_a_point_is_in_the_hex_with_the_nearest_centre():
    dice = random.Random(1)
    for _ in range(200):
        point = (dice.uniform(1, 4), dice.uniform(1, 5))
        assert Spot.containing(point) == min(FIELD, key=lambda s: math.dist(s.centre, point))


def test_the_suez_canals_banks_share_eleven_hexsides():  # Sandown 4.8
    west = {Spot.of(13, row) for row in range(69, 75)}
    east = {Spot.of(14, row) for row in range(70, 76)}
    assert len(facing(west, east)) == 11
    assert facing(west, east) == facing(east, west)


def test_a_route_over_level_ground_keeps_to_the_straight_line():
    way = route(adjacency(FIELD), LEVEL, Spot.of(0, 3), Spot.of(6, 3))
    assert len(way) == 7
    assert all(abs(spot.centre[1] - 3) <= 0.5 for spot in way)


def test_a_route_goes_round_hard_ground_and_water():
    start, middle, end = (Spot.of(3, row) for row in (1, 2, 3))
    assert route(adjacency(FIELD), LEVEL, start, end) == [start, middle, end]
    assert middle not in route(adjacency(FIELD), LEVEL | {middle: 3}, start, end)
    assert len(route(adjacency(FIELD, [side(start, middle)]), LEVEL, start, end)) == 4


def test_no_route_leaves_an_island():
    island = Spot.of(3, 3)
    land = adjacency(FIELD, [side(island, other) for other in island.around])
    with pytest.raises(nx.NetworkXNoPath):
        route(land, LEVEL, island, Spot.of(0, 0))
