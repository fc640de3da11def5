"""Between the globe and the grid: a rigid fit, or a thin-plate spline through anchors."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.interpolate import RBFInterpolator  # type: ignore[import-untyped]

from .geometry import Point
from .grid import Grid
from .recipe import LatLon, WarpPlan

Floats = NDArray[np.float64]

EARTH_RADIUS = 63.71  # in the 100 km units that a recipe's smoothing assumes
NEWTON_STEPS = 6


class Warp:
    """Points are rows: (latitude, longitude) on the globe, (across, down) on the grid."""

    def __init__(self, plan: WarpPlan, grid: Grid) -> None:
        self._centre = plan.centre
        self._fit: Callable[[Floats], Floats]
        if plan.rigid:
            terms = np.array(plan.rigid)
            self._fit = lambda plane: plane @ terms[:, :2].T + terms[:, 2]
            return
        targets = [np.mean([grid.spot(h).centre for h in a.hexes], axis=0) for a in plan.anchors]
        self._fit = RBFInterpolator(
            self._project([anchor.at for anchor in plan.anchors]),
            np.array(targets),
            degree=1,
            smoothing=plan.smoothing,
        )

    def _project(self, points: ArrayLike) -> Floats:
        """Azimuthal equidistant, about the centre."""
        lat, lon = np.radians(np.asarray(points, dtype=float) - (0, self._centre[1])).T
        lat0 = np.radians(self._centre[0])
        cosine = np.sin(lat0) * np.sin(lat) + np.cos(lat0) * np.cos(lat) * np.cos(lon)
        scale = EARTH_RADIUS / np.sinc(np.arccos(np.clip(cosine, -1, 1)) / np.pi)
        east = np.cos(lat) * np.sin(lon)
        north = np.cos(lat0) * np.sin(lat) - np.sin(lat0) * np.cos(lat) * np.cos(lon)
        return np.column_stack([scale * east, scale * north])

    def to_grid(self, points: ArrayLike) -> Floats:
        return np.asarray(self._fit(self._project(points)), dtype=float)

    def point(self, at: LatLon) -> Point:
        across, down = self.to_grid([at])[0]
        return float(across), float(down)

    def to_globe(self, points: ArrayLike) -> Floats:
        """The spline has no closed inverse, so use Newton's method."""
        target = np.asarray(points, dtype=float)
        guess = np.tile(np.array(self._centre, dtype=float), (len(target), 1))
        nudge = 1e-4
        for _ in range(NEWTON_STEPS):
            here = self.to_grid(guess)
            slopes = [(self.to_grid(guess + step) - here) / nudge for step in np.eye(2) * nudge]
            guess += np.linalg.solve(np.stack(slopes, axis=-1), (target - here)[..., None])[..., 0]
        return guess
