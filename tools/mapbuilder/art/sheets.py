"""The steps from a finished map and the geodata to the layers of its art."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely  # type: ignore[import-untyped]
from scipy import ndimage  # type: ignore[import-untyped]

from fulda.engine.core.board import Board, Cell
from fulda.render.drawing.geometry import Point
from fulda.render.map import courses, grid
from fulda.render.map.artwork import CHUNK, DENSITY
from fulda.render.map.grid import Edge, Node
from fulda.render.map.palette import landform_of

from .. import geodata
from ..geodata import Geodata
from ..recipe import Recipe
from ..warp import Floats
from . import bends, relief, shores
from .canvas import Canvas, blurred, noise

# How deep the valleys cut at least, so that a hex looks like what the rules say it is.
_DEPTH = {"mountain": 1.5, "pass": 1.1, "rough": 0.85, "rough-wilderness": 0.85}
_WATERS = ("river", "major-river")


class Drawing(NamedTuple):
    corner: tuple[int, int]
    layers: dict[str, Floats]
    """Each runs from -1 to 1."""
    bends: dict[Node, Point]


def draw(board: Board, sheet: str, recipe: Recipe, natural_earth: Path, geo: Path) -> Drawing:
    pointed = board.info.sheets[sheet].tops == "pointed"
    canvas = Canvas({h: c for h, c in board.cells.items() if c.sheet == sheet}, pointed, recipe)
    cells = canvas.cells
    data = Geodata(natural_earth, geo, canvas.globe.reshape(2, -1).T)
    rivers, straits = [], set()
    for side in board.hexsides:
        a, b = board.cells[side.hex], board.cells[side.neighbour]
        if a.sheet == sheet and side.kind in _WATERS:
            rivers.append(grid.edge((a.q, a.r), board.direction(side.hex, side.neighbour)))
        elif a.sheet == sheet and side.kind == "sea":
            straits.add(frozenset(((a.q, a.r), (b.q, b.r))))
    streams = canvas.projected(shapely.LineString(line[:, ::-1]) for line in data.river_lines())
    leaning: dict[Node, Point] = {}
    bends.lean(rivers, streams, pointed, leaning)
    bends.lean(_borders(cells), canvas.projected(_real_borders(data, recipe)), pointed, leaning)

    inland = shores.inland(canvas, data, straits)
    drawn = [shapely.LineString(courses.course(c, pointed, leaning)) for c in grid.chains(rivers)]
    metres = blurred(canvas.sample(geodata.metres()), 0.1)
    # In hex radii, much exaggerated. The root lets low hills show beside the Alps.
    land = np.sqrt(np.maximum(metres, 0) + 150) / 17
    slope = blurred(np.hypot(*np.gradient(land * DENSITY)), 0.5)
    ruled = canvas.by_hex([_DEPTH.get(landform_of(cell), 0.08) for cell in cells], np.nan)
    depth = blurred(np.where(np.isnan(ruled), np.minimum(4 * slope, 1.5), ruled), 0.3)
    above = _spread(land - blurred(land, 0.9))
    outlets = (inland < 0) | canvas.drawn(drawn) | relief.hollows(land + 1e-3 * above)
    ridges = relief.ridges(outlets, 0.5 * above + _lie(canvas.shape))
    spurs = _spread(ridges - blurred(ridges, 0.5))
    wooded = canvas.sample(geodata.woodland()) * 2 - 1
    urban = blurred(canvas.drawn(canvas.projected(data.urban_areas())), 0.07) * 2 - 1
    layers = _layers(land + ridges * depth, 0.6 * above + spurs, wooded, urban)
    for field in layers.values():
        field[inland < -0.5] = 0
    layers["land"] = np.where(inland > 0.5, 1, inland / (abs(inland) + 0.35))
    layers["land"][inland < -1.6] = -1
    return Drawing((int(canvas.corner[0]), int(canvas.corner[1])), layers, leaning)


def nowhere() -> Drawing:
    """Drawn three by three and cut from the middle, so that it repeats without a seam."""
    shape = CHUNK, CHUNK
    swell = np.tile(noise(shape, 0.9, 3), (3, 3))
    ridges = relief.ridges(relief.hollows(swell), 0.4 * swell + np.tile(_lie(shape), (3, 3)))
    spurs = _spread(ridges - blurred(ridges, 0.5))
    height, spurs = (np.tile(f[CHUNK:-CHUNK, CHUNK:-CHUNK], (3, 3)) for f in (ridges, spurs))
    wooded, urban = (np.tile(noise(shape, 0.25, seed), (3, 3)) / 2 for seed in (4, 5))
    layers = _layers(0.12 * swell + 1.1 * height, spurs, wooded, urban, shape)
    return Drawing((0, 0), {name: f[CHUNK:-CHUNK, CHUNK:-CHUNK] for name, f in layers.items()}, {})


def _spread(field: Floats) -> Floats:
    """In deviations of its own neighbourhood, so that plains have their ups and downs too."""
    return np.asarray(field / np.sqrt(ndimage.uniform_filter(field**2, 6 * DENSITY) + 1e-5))


def _lie(shape: tuple[int, ...]) -> Floats:
    return 0.45 * noise(shape, 0.2, 6) + 0.7 * noise(shape, 0.05, 7)


def _layers(
    height: Floats, spurs: Floats, wooded: Floats, urban: Floats, period: tuple[int, ...] = ()
) -> dict[str, Floats]:
    """The land cover has a point every 5 km. Within that, woods take the high ground."""
    shape = period or height.shape
    fine, coarse = (
        np.tile(noise(shape, radii, seed), height.shape[0] // shape[0] * np.ones(2, int))
        for radii, seed in ((0.07, 8), (0.16, 9))
    )
    return {
        "shade": relief.shade(height),
        "height": np.tanh(0.5 * spurs + 0.12 * fine),
        "woods": np.tanh(0.6 * wooded + 0.22 * spurs + 0.25 * coarse + 0.24 * fine),
        "built": np.tanh(0.5 * urban + 0.28 * coarse + 0.24 * fine),
    }


def _borders(cells: list[Cell]) -> list[Edge]:
    owners = {(c.q, c.r): c.country for c in cells if c.terrain != "sea"}
    return [
        grid.edge(at, direction)
        for at, owner in owners.items()
        for direction, other in grid.around(at)
        if owners.get(other, owner) != owner
    ]


def _real_borders(data: Geodata, recipe: Recipe) -> list[Any]:
    states = {state: code for code, c in recipe.countries.items() for state in c.states}
    nations = {nation: code for code, c in recipe.countries.items() for nation in c.nations}
    held = defaultdict(list)
    for province in data.provinces():
        owner = states.get(province.state) or nations.get(province.nation, province.nation)
        held[owner].append(shapely.make_valid(data.clipped(province.outline)))
    return [shapely.union_all(parts).buffer(0).boundary for _, parts in sorted(held.items())]
