"""The map builder's recipes and grids, which need its libraries but no geodata."""

import shutil
from pathlib import Path

import pytest

from fulda.engine.core.errors import DataError
from tools.mapbuilder.geometry import Spot
from tools.mapbuilder.grid import Grid
from tools.mapbuilder.recipe import GridPlan, MapSource, Numbering, WarpPlan
from tools.mapbuilder.warp import Warp

MAPS = Path(__file__).parents[2] / "tools" / "mapbuilder" / "maps"
GERMANY = MapSource.load(MAPS / "tww-germany").recipe
SIZE = {"columns": (1, 20), "first_row": 1, "last_row": (50, 50)}
EUROPE = Grid(
    GridPlan(
        numberings=[
            *GERMANY.grid.numberings,
            Numbering(prefix="B", turned=1, origin=(37, 8), **SIZE),
            Numbering(prefix="C", **SIZE),
        ]
    )
)


@pytest.mark.parametrize(
    ("at", "label"),
    [
        ((54.32, 10.13), "A3118"),  # Kiel, 21.2.2.1
        ((38.37, 26.13), "C0636"),  # Chios, 21.2.2.1
        ((41.08, 28.85), "C1442"),  # Istanbul, 6.2.1
        ((68.39, 23.63), "B1547"),  # Finnish Lapland, 16.3.3
    ],
)
def test_the_lettered_sheets_lie_on_one_grid(at, label):
    assert Spot.containing(Warp(GERMANY.warp, EUROPE).point(at)) == EUROPE.spot(label)


def test_a_turned_sheet_keeps_its_neighbours():
    assert EUROPE.spot("B1548") in EUROPE.spot("B1547").around
    assert EUROPE.spot("B1648") in EUROPE.spot("B1547").around


def test_a_missing_base_is_named(tmp_path):
    folder = shutil.copytree(MAPS / "tww-germany", tmp_path / "tww-germany")
    with pytest.raises(DataError, match=r"tww-europe\.toml is missing"):
        MapSource.load(folder)


def test_a_warp_needs_anchors_or_a_rigid_grid():
    with pytest.raises(ValueError, match="three anchors"):
        WarpPlan(centre=(50, 20))
