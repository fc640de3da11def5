"""The real shore, moved only as far as it takes for every land hex to have land in its middle."""

import numpy as np
import shapely  # type: ignore[import-untyped]
from scipy import ndimage  # type: ignore[import-untyped]

from fulda.render.map import grid
from fulda.render.map.artwork import DENSITY
from fulda.render.map.grid import Axial

from ..geodata import Geodata
from ..warp import Floats
from .canvas import Canvas, blurred, distance, noise

FOOTING = 0.44
"""Hex radii of land around the middle of a land hex."""
_PULLS = 3
_AROUND = np.array([(x, y) for x in range(-4, 5) for y in range(-4, 5) if x * x + y * y <= 16]) / 7


def inland(canvas: Canvas, data: Geodata, straits: set[frozenset[Axial]]) -> Floats:
    """The distance from the shore in hex radii, negative on water."""
    water = canvas.drawn(canvas.projected(data.oceans()), 2)
    water = water | canvas.drawn(canvas.projected(data.lakes()), 2)
    fine = (distance(water) - distance(~water)) / 2
    field = fine.reshape(canvas.shape[0], 2, -1, 2).mean(axis=(1, 3))
    for _ in range(_PULLS):
        field = _pulled(canvas, field)
    rough = 0.7 * noise(canvas.shape, 0.16, 1) + 0.5 * noise(canvas.shape, 0.07, 2)
    land = canvas.centres[[cell.terrain != "sea" for cell in canvas.cells]]
    middles = canvas.drawn(shapely.linestrings(np.stack([land, land + 0.01], axis=1)))
    field = np.maximum(field, FOOTING + 0.08 - distance(middles) + 0.05 * rough)
    causeways, channels = _crossings(canvas, field, straits)
    if causeways:
        field = np.maximum(field, 0.2 - distance(canvas.drawn(causeways)) + 0.05 * rough)
    if channels:
        field = np.minimum(field, distance(canvas.drawn(channels)) - 0.13 + 0.03 * rough)
    return blurred(field + 0.012 * rough, 0.04)


def _at(canvas: Canvas, field: Floats, points: Floats) -> Floats:
    found = ndimage.map_coordinates(field, canvas.index(points.reshape(-1, 2)), order=1)
    return np.asarray(found.reshape(points.shape[:-1]))


def _pulled(canvas: Canvas, field: Floats) -> Floats:
    """Stretches the ground like a rubber sheet, which keeps a coast's character."""
    wanted = np.array([-0.6 if cell.terrain == "sea" else 1 for cell in canvas.cells])
    near = _at(canvas, field, canvas.centres[:, None] + _AROUND) * np.sign(wanted)[:, None]
    worth = np.minimum(near, FOOTING * abs(wanted)[:, None]) - 0.3 * np.hypot(*_AROUND.T)
    pulls = _AROUND[worth.argmax(axis=1)] * 0.55
    # An island that the map leaves out stays whole.
    pulls[(wanted < 0) & ((near > 0).mean(axis=1) < 0.5)] = 0
    at = np.indices(canvas.shape, dtype=np.float32)
    for axis in (0, 1):
        at[axis] += blurred(canvas.by_hex(list(pulls[:, 1 - axis]), 0), 0.45) * DENSITY
    return np.asarray(ndimage.map_coordinates(field, at, order=1, mode="nearest"))


def _crossings(
    canvas: Canvas, field: Floats, straits: set[frozenset[Axial]]
) -> tuple[list[shapely.LineString], list[shapely.LineString]]:
    """Land where units may cross a hexside that is all water, and water where they may not."""
    land = {(cell.q, cell.r) for cell in canvas.cells if cell.terrain != "sea"}
    causeways, channels = [], []
    for at in sorted(land):
        for direction, other in grid.around(at):
            if other not in land or other < at:
                continue
            ends = np.array([grid.point(n, canvas.pointed) for n in grid.edge(at, direction)])
            if frozenset((at, other)) in straits:
                channels.append(shapely.LineString(ends))
            elif _at(canvas, field, np.linspace(ends[0], ends[1], 7)).max() < 0.05:
                middles = [grid.point(grid.node(each), canvas.pointed) for each in (at, other)]
                causeways.append(shapely.LineString(middles))
    return causeways, channels
