"""Close-ups of what happened: marks gathered into as few and as close maps as will show them."""

import heapq
import math
from collections.abc import Sequence
from itertools import combinations

from fulda.engine.core.board import Board, Hex
from fulda.engine.core.view import Mark

from ..drawing.encode import numbered, part_of
from ..drawing.geometry import Box
from ..drawing.style import WIDTH
from ..specs import WORKING_WIDTH, ChangesSpec, MapSpec, Picture
from .frame import TALLEST, Frame, radius_for, theatre, working
from .geography import Geography, sheets
from .maps import draw_map, draw_maps

# A few fixed scales, so that snippets share their terrain tiles.
_ZOOMS = (WORKING_WIDTH, 13, 17, 22, 28, 36)
_MARGIN = 1.5

Cluster = tuple[Geography, Box]


def _zoom(box: Box) -> int:
    """The index of the closest scale that holds a box; one past the last for none."""
    radius = min(WIDTH / box.width, TALLEST / box.height)
    return sum(radius_for(across) > radius for across in _ZOOMS)


def _cost(a: Cluster, b: Cluster) -> float:
    box = a[1].joined(b[1])
    return max(box.width / WIDTH, box.height / TALLEST)


def _clusters(sheet: Geography, spots: Sequence[Sequence[Hex]]) -> list[Cluster]:
    """Groups that each fit a working map, or are as large as one long mark makes them."""
    boxes = [
        Box.of(points).grown(_MARGIN)
        for spot in spots
        if (points := [sheet.centres[h] for h in spot if h in sheet.centres])
    ]
    groups: list[Box] = []
    for box in sorted(boxes):
        for index, group in enumerate(groups):
            if _zoom(joined := group.joined(box)) == 0:
                groups[index] = joined
                break
        else:
            groups.append(box)
    return [(sheet, box) for box in groups]


def _merged(clusters: list[Cluster], limit: int) -> list[Cluster]:
    """Joins the closest pairs while there are too many, and any pair that costs no zoom."""
    alive = dict(enumerate(clusters))
    pairs = [
        (_cost(a, b), i, j) for (i, a), (j, b) in combinations(alive.items(), 2) if a[0] is b[0]
    ]
    heapq.heapify(pairs)
    fresh = len(clusters)
    while pairs:
        _, i, j = heapq.heappop(pairs)
        if i not in alive or j not in alive:
            continue
        (sheet, a), (_, b) = alive[i], alive[j]
        joined = sheet, a.joined(b)
        if len(alive) > limit or _zoom(joined[1]) == min(_zoom(a), _zoom(b)):
            del alive[i], alive[j]
            for k, other in alive.items():
                if other[0] is sheet:
                    heapq.heappush(pairs, (_cost(joined, other), k, fresh))
            alive[fresh] = joined
            fresh += 1
    return list(alive.values())


def snippets(
    board: Board, marks: Sequence[Mark], limit: int, picked: Sequence[Hex] = ()
) -> list[Frame]:
    """North to south. Sheets cannot share a picture, so each with a mark gets one regardless."""
    found = sheets(board)
    spots = [mark.path + mark.sources for mark in marks] + [[at] for at in picked]
    clusters = _merged([c for sheet in found for c in _clusters(sheet, spots)], limit)
    clusters.sort(key=lambda cluster: (found.index(cluster[0]), cluster[1].centre[::-1]))
    return [
        working(sheet, box.centre, _ZOOMS[zoom], box.height)
        if (zoom := _zoom(box)) < len(_ZOOMS)
        else theatre(sheet, box)
        for sheet, box in clusters
    ]


def draw_close_ups(spec: ChangesSpec, board: Board) -> list[Picture]:
    frames = snippets(board, spec.marks, spec.limit, spec.picked)
    if not frames:
        return draw_maps(MapSpec(view=spec.view, caption=spec.caption), board)[: max(1, spec.limit)]
    pictures = []
    for index, frame in enumerate(frames):
        marked = [h for mark in spec.marks for h in mark.path if frame.shows(h)]
        marked += filter(frame.shows, spec.picked)
        centre = min(
            marked or frame.hexes, key=lambda h: math.dist(frame.hexes[h], frame.box.centre)
        )
        name, caption = (
            numbered("changes", index, len(frames)),
            part_of(spec.caption, index, len(frames)),
        )
        shown = MapSpec(
            view=spec.view,
            caption=caption,
            centre=centre,
            marks=spec.marks,
            picked=spec.picked,
            before=spec.before,
        )
        pictures.append(draw_map(name, frame, shown))
    return pictures
