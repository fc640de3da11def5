"""Shaded relief. The elevation data has a point every 9 km, so the smaller valleys are grown.

They branch uphill from the real rivers and hollows, and cut as deep as the real ground is rugged.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse  # type: ignore[import-untyped]

from fulda.render.map.artwork import DENSITY

from ..warp import Floats
from .canvas import blurred, distance

# For each order of valley: the cells that it drains, its width in hex radii, and its depth.
_ORDERS = ((300, 1.2, 0.62), (60, 0.8, 0.62), (16, 0.4, 0.22))


def _drained(cost: Floats, outlets: NDArray[np.bool_]) -> Floats:
    """How many cells have their cheapest way to an outlet through each cell."""
    cells = np.arange(cost.size, dtype=np.int32).reshape(cost.shape)
    pairs = (
        (cells[:, :-1], cells[:, 1:], 1),
        (cells[:-1], cells[1:], 1),
        (cells[:-1, :-1], cells[1:, 1:], 2**0.5),
        (cells[:-1, 1:], cells[1:, :-1], 2**0.5),
    )
    a = np.concatenate([start.ravel() for start, _, _ in pairs])
    b = np.concatenate([end.ravel() for _, end, _ in pairs])
    lengths = np.concatenate([np.full(pair[0].size, pair[2], np.float32) for pair in pairs])
    flat, wet = cost.ravel(), outlets.ravel()
    dry = ~(wet[a] & wet[b])
    weights = (flat[a] + flat[b]) * lengths
    graph = sparse.csr_array((weights[dry], (a[dry], b[dry])), (cost.size, cost.size))
    far, onward, _ = sparse.csgraph.dijkstra(
        graph, False, np.flatnonzero(wet), return_predecessors=True, min_only=True
    )
    drained, below = [1] * cost.size, onward.tolist()
    for cell in np.argsort(-far, kind="stable")[: int((~wet).sum())].tolist():
        drained[below[cell]] += drained[cell]
    return np.array(drained).reshape(cost.shape)


def ridges(outlets: NDArray[np.bool_], lie: Floats) -> Floats:
    """Height about the mean, in hex radii. Valleys seek the cells where `lie` is low."""
    drained = _drained(np.exp(np.clip(lie, -3, 3)), outlets)
    height = np.zeros(outlets.shape, np.float32)
    for least, width, depth in _ORDERS:
        height += depth * width * np.tanh(distance(outlets | (drained >= least)) / width)
    return blurred(height, 0.04) - blurred(height, 0.8)


def hollows(metres: Floats) -> NDArray[np.bool_]:
    return np.asarray(metres == ndimage.minimum_filter(metres, 3 * DENSITY))


def shade(height: Floats) -> Floats:
    """From -1 to 1, lit from the top left whichever way the sheet is turned."""
    down, across = np.gradient(height * DENSITY)
    return np.asarray(np.tanh(0.62 * (down + across) - 0.06 * np.hypot(down, across)))
